"""A site's outline: the sections that its authors reveal in breadcrumbs, addresses or menus, and their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from urllib.parse import unquote

import numpy as np

from sitesummarizer.models.arrays import Ints, column_counts
from sitesummarizer.models.language.profiles import pattern_for
from sitesummarizer.models.records.list_addresses import ARCHIVE, CATEGORY, TAG
from sitesummarizer.models.records.urls import path_of, site_of
from sitesummarizer.models.site.columns import ROLE
from sitesummarizer.models.site.graph import Edge, LinkGraph
from sitesummarizer.models.site.names import without_numbering
from sitesummarizer.models.site.site import Site

Path = tuple[str, ...]
_IN_NO_SECTION = (TAG, ARCHIVE, "picture")  # their folders, such as /tag/ and /author/, are no part of an outline
_DEEPEST = 12
_MOST_CRUMBS = 6  # with more, each crumb has a drop-down of its siblings, and which is the parent cannot be told
_PAGES_WITH_MENUS = 20  # the start page and the first that it links to
DOMINANT = 0.75  # nearly all the pages; a section with more is the site itself, and its parts are the sections
# A row of such links only looks like breadcrumbs.
_CALL_TO_READ_ON = re.compile(rf"\s\S+\s\S+\s?[→›»]$|^\W*(?:{pattern_for('paging').pattern})\W*$", re.IGNORECASE)
_FILE_ENDING = re.compile(r"(?:/(?:index|default))?\.\w{2,5}$")


@dataclass(frozen=True)
class Section:
    name: str  # "" where the authors give it none
    folder: str  # its name in addresses, or ""
    pages: Ints  # with those of its parts
    hub: int | None  # the page that heads it
    parts: list["Section"]


@dataclass(frozen=True)
class Outline:
    """Each page's path from the top down to itself, and what the nodes on the way are called."""

    paths: list[Path]
    names: dict[str, str]
    hubs: dict[str, int]  # node -> its page
    named_by_authors: bool = True

    def sections(self, site: Site, pages: Ints) -> list[Section]:
        """The highest division of these pages that divides them. A page alone in its section has none."""
        sections = self._parts(site, pages.tolist(), 0)
        while sections and len(sections[0].pages) > DOMINANT * len(pages):
            largest = sections[0]
            is_the_site = not largest.folder if largest.hub is None else not site.pages[largest.hub].depth
            if not is_the_site and 2 * sum(len(part.pages) for part in largest.parts) < len(largest.pages):
                break
            sections = sorted(sections[1:] + sections[0].parts, key=lambda section: -len(section.pages))
        return sections

    def _parts(self, site: Site, pages: list[int], level: int) -> list[Section]:
        """The largest first."""
        by_node = defaultdict(list)
        for page in pages:
            if level < min(len(self.paths[page]), _DEEPEST):
                by_node[self.paths[page][level]].append(page)
        parts = []
        for node, members in by_node.items():
            if len(members) > 1:
                hub, label = self.hubs.get(node), self.names.get(node, "")
                title = "" if hub is None else site.titles[hub]
                # A crumb is the authors' short name for a section. A folder's name is not written for readers.
                if any(map(str.isdigit, label)) and title.startswith(label):  # "CHEM 101" says less than its title
                    label = title.removeprefix(label).strip(" :-–") or label
                name, folder = (label or title, "") if self.named_by_authors else (title, label)
                below = self._parts(site, members, level + 1)
                parts.append(Section(without_numbering(name), folder, np.array(members), hub, below))
        return sorted(parts, key=lambda section: -len(section.pages))


def divisions(site: Site) -> list[list[Section]]:
    """The site's sections by each outline that it shows, the best first."""
    is_filed = np.array([reason not in _IN_NO_SECTION for reason in site.reasons])
    pages = np.flatnonzero((site.graph.depth > 0) & is_filed)
    outlines = (_from_trails, _from_addresses, _from_menus)
    by_trails, by_addresses, by_menus = (
        [section for section in outline(site).sections(site, pages) if not _holds_only_categories(site, section)]
        for outline in outlines
    )
    found = [by_trails, _with_names_from(by_menus, _with_names_from(by_trails, by_addresses)), by_menus]
    placed = [sum(len(section.pages) for section in sections) for sections in found]
    # They are listed by trust, which decides among those that place nearly as many pages as any.
    order = sorted(range(len(found)), key=lambda index: placed[index] < DOMINANT * max(placed))
    return [found[index] for index in order]


def _holds_only_categories(site: Site, section: Section) -> bool:
    """As /category/ does on a blog. Its lists head the sections, and are none themselves."""
    return all(site.list_kinds[page] == CATEGORY for page in section.pages.tolist())


def _with_names_from(named: list[Section], folders: list[Section]) -> list[Section]:
    """A folder whose hub was not read has no name, but breadcrumbs or a menu may name nearly the same pages."""
    number_of = {page: number for number, section in enumerate(named) for page in section.pages.tolist()}

    def name_of(folder: Section) -> str:
        shared_pages = Counter(number_of[page] for page in folder.pages.tolist() if page in number_of)
        for number, shared in shared_pages.most_common(1):
            if shared >= DOMINANT * (len(folder.pages) + len(named[number].pages) - shared):
                return named[number].name
        return ""

    return [replace(folder, name=folder.name or name_of(folder)) for folder in folders]


def _from_trails(site: Site) -> Outline:
    graph = site.graph
    parents: dict[int, int] = {}
    implied: dict[int, int] = {}
    anchors: defaultdict[str, Counter[str]] = defaultdict(Counter)
    # An unread address that one page alone links to is that page's tool ("View source"), not a section above it.
    is_unread = graph.target >= graph.page_count
    is_step = (graph.role == ROLE["trail"]) | (graph.role == ROLE["up"])
    is_led_to = np.bincount(graph.target[is_step], minlength=len(graph.urls)) > 0
    is_shared = column_counts(graph.matrix(is_unread & is_led_to[graph.target])) > 1
    for page, edges in graph.links_of(is_step & (~is_unread | is_shared[graph.target])):
        edges = [edge for edge in edges if not _CALL_TO_READ_ON.search(edge.anchor)]
        crumbs = {edge.node: edge.anchor for edge in edges if edge.role == ROLE["trail"] and edge.node != page}
        if len(crumbs) > _MOST_CRUMBS:
            continue
        for edge in edges:
            if edge.node in crumbs and edge.anchor:
                anchors[graph.urls[edge.node]][edge.anchor] += 1
        trail = list(crumbs) or [edge.node for edge in edges if edge.node != page][:1]
        for parent, child in pairwise(trail):
            implied.setdefault(child, parent)
        if trail:
            parents[page] = trail[-1]
    # Crumbs such as "Help" and "Billing" may lead to one page, at /help/ and /help/#billing. The commonest names it.
    names = {url: counts.most_common(1)[0][0] for url, counts in anchors.items()}
    return _from_parents(site, implied | parents, names, graph.urls)


def _from_menus(site: Site) -> Outline:
    """In a nested list, a link stands under the last link of the list around it."""
    parents: dict[int, int] = {}
    graph = site.graph
    # The nested lists of an article are its notes, not the site's outline.
    is_in_menu = (graph.role != ROLE["content"]) | site.is_list[graph.source] | (graph.source == 0)
    for _, edges in graph.links_of(is_in_menu & (graph.source < _PAGES_WITH_MENUS)):
        above: list[Edge] = []
        for edge in edges:
            while above and above[-1].level >= edge.level:
                above.pop()
            if above and above[-1].node != edge.node:
                parents.setdefault(edge.node, above[-1].node)
            if edge.level:
                above.append(edge)
    labels = _add_dropdowns(site, parents)
    return _from_parents(site, parents, labels, graph.urls + list(labels))


def _add_dropdowns(site: Site, parents: dict[int, int]) -> dict[str, str]:
    """Gives each of the start page's drop-downs a node, numbered on from the graph's. Returns their labels."""
    graph = site.graph
    labels: dict[str, str] = {}
    holders: dict[int, int] = {}  # a page's node -> that of the innermost drop-down so far that lists it
    members_of: dict[int, set[int]] = {}
    for dropdown in site.pages[0].document.dropdowns:
        node = len(graph.urls) + len(labels)
        members = set(map(graph.node_of, dropdown.urls)) - {-1}
        if members in members_of.values():  # the same menu again, for phones
            continue
        around = [other for other, listed in members_of.items() if members < listed][-1:]
        parents.update((node, other) for other in around)
        labels[f"drop-down {node}"], members_of[node] = dropdown.label, members
        may_be_parents = members - {graph.node_of(dropdown.borrowed_url)} if dropdown.borrowed_url else members
        for member in members:
            if member not in holders or holders[member] in around:
                holders[member] = node
                if parents.get(member) not in may_be_parents:
                    parents[member] = node
    return labels


def _from_parents(site: Site, parents: dict[int, int], names: dict[str, str], keys: list[str]) -> Outline:
    """`keys` has what each node is called in the outline's paths."""
    home = 0 if site.pages[0].depth == 0 else -1
    paths = []
    for node in range(len(site.pages)):
        path: list[int] = []
        while node not in (-1, home) and node not in path and len(path) < _DEEPEST:
            path.append(node)
            node = parents.get(node, -1)
        paths.append(tuple(keys[node] for node in reversed(path)))
    return Outline(paths, names, {page.url: index for index, page in enumerate(site.pages)})


def _from_addresses(site: Site) -> Outline:
    paths = []
    names: dict[str, str] = {}
    hubs: dict[str, int] = {}
    for index, page in enumerate(site.pages):
        segments = _FILE_ENDING.sub("", unquote(path_of(page.url))).rstrip("/").split("/")
        # Dates and numbers file pages; they do not say what the pages are about.
        named = [site_of(page.url), *(segment for segment in segments if segment and not segment.isdigit())]
        path = tuple("/".join(named[:end]) for end in range(1, len(named) + 1))
        names.update(zip(path[1:], named[1:], strict=True))
        if not segments[-1].isdigit():
            hubs.setdefault(path[-1], index)
        paths.append(path)
    return Outline(paths, {node: re.sub(r"[-_]+", " ", name).strip() for node, name in names.items()}, hubs, False)


def top_down(sections: list[Section]) -> Iterator[Section]:
    for section in sections:
        yield section
        yield from top_down(section.parts)


def positions(site: Site, sections: list[Section]) -> list[int]:
    """Each page's place in the authors' order, from 0. A section's pages stand together, after its hub."""
    whole = Section("", "", np.arange(len(site.pages)), 0, sections)
    return np.argsort(list(_in_order(site.graph, whole, {}))).tolist()


def _in_order(graph: LinkGraph, section: Section, outer_places: dict[int, int]) -> Iterator[int]:
    """`outer_places` are those that the section above gives, which serve where this one has no contents page."""
    pages = section.pages.tolist()
    in_parts = {page for part in section.parts for page in part.pages.tolist()}
    loose = [page for page in pages if page not in in_parts]
    if section.hub is not None:
        places = _places_on(graph, section.hub)
    elif all(page in outer_places for page in loose):
        places = outer_places
    else:  # any of its pages may have a menu of the others
        places = {min(pages): -1} | _places_on(graph, min(pages))

    def place(entry: Section | int) -> tuple[bool, float, int]:
        """What no link names comes last, in the order in which it was found."""
        members = entry.pages.tolist() if isinstance(entry, Section) else [entry]
        return members != [section.hub], min(places.get(page, np.inf) for page in members), min(members)

    for entry in sorted([*section.parts, *loose], key=place):
        if isinstance(entry, Section):
            yield from _in_order(graph, entry, places)
        else:
            yield entry


def _places_on(graph: LinkGraph, page: int) -> dict[int, int]:
    """The pages that this one links to, numbered in its order.

    A table of contents counts before a menu, and a menu before a mention in the text. But the start page shows off
    a few pages, and its menu has the order.
    """
    rows = graph.rows_of(page)
    is_content, is_listed = graph.role[rows] == ROLE["content"], graph.level[rows] > 0
    is_first_choice = is_listed & (is_content if page else ~is_content)
    tier: Ints = np.where(is_first_choice, 0, np.where(is_listed, 1, 2))
    targets = graph.target[rows][np.argsort(tier, kind="stable")].tolist()
    return {target: place for place, target in enumerate(dict.fromkeys(targets))}
