"""The sets of pages that authors name outside their outline: categories, tags, and headings over lists of links."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.language.profiles import pattern_for
from sitesummarizer.models.records.list_addresses import CATEGORY, TAG, kind_by_address, turn_of
from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.columns import ROLE, is_widespread
from sitesummarizer.models.site.graph import Edge
from sitesummarizer.models.site.kinds import PLAIN
from sitesummarizer.models.site.names import NAME_WORDS, is_no_title, without_list_wording
from sitesummarizer.models.site.site import Site

_MOST_A_PAGE = 10  # links to categories; more are a menu
_HUB_DEPTH = 1  # deeper pages' headings divide an article, not the site


@dataclass(frozen=True)
class Category:
    name: str
    pages: Ints  # no lists and no duplicates


class _Collector:
    """Gathers pages by name, whatever its capitals. A category may show in several ways on one site."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._names: dict[str, str] = {}
        self._pages: defaultdict[str, set[int]] = defaultdict(set)

    def add(self, name: str, pages: list[int]) -> None:
        name = _bare_name(name)
        self._names.setdefault(name.casefold(), name)
        self._pages[name.casefold()].update(self._site.original[pages].tolist())

    def categories(self) -> list[Category]:
        found = []
        for key, pages in self._pages.items():
            members = np.array([page for page in sorted(pages) if not self._site.is_list[page]], int)
            if key and len(members) > 1:
                found.append(Category(self._names[key], members))
        return found


@lru_cache(1 << 10)  # each of its pages names it
def _bare_name(name: str) -> str:
    return without_list_wording(title_parts(name)[0]).strip('#"“” ')


def categories(site: Site) -> list[Category]:
    return _filed_under(site, "category", CATEGORY, [page.document.categories for page in site.pages])


def tags(site: Site) -> list[Category]:
    return _filed_under(site, "tag", TAG, [page.document.tags for page in site.pages])


def listed_together(site: Site) -> list[Category]:
    """The pages of each other list, under its title."""
    collector = _Collector(site)
    for page, kind in enumerate(site.list_kinds):
        is_one_of_a_series = site.titles[page][-1:].isdigit()  # "Issue 11", with its links to other issues
        if kind == PLAIN and site.pages[page].depth and site.reasons[page] is None and not is_one_of_a_series:
            collector.add(site.titles[page], site.graph.listed_by(page).tolist())
    return collector.categories()


def under_headings(site: Site) -> list[Category]:
    """On the lists near the start page, the links that follow each heading."""
    collector, rows, graph = _Collector(site), site.rows, site.graph
    for hub in np.flatnonzero(site.is_list & (graph.depth <= _HUB_DEPTH)).tolist():
        if site.reasons[hub]:
            continue
        targets = graph.targets_by_anchor(hub)
        heading = ""
        for row in site.rows_of(hub).tolist():
            text = site.corpus.text(rows.number[row])
            if rows.in_menu[row] or rows.is_title[row]:
                heading = ""
            elif rows.is_link[row] and text in targets:
                collector.add(heading, [targets[text]])
            elif rows.is_heading[row]:
                is_a_name = site.row_words[row] < NAME_WORDS and not any(map(str.isdigit, text))
                heading = text if is_a_name and not site.is_template[row] else ""
    return collector.categories()


def _filed_under(site: Site, role: str, list_kind: str, stated: list[list[str]]) -> list[Category]:
    """By what pages tell machines, by their links to the category, and by the category's own list."""
    collector, graph = _Collector(site), site.graph
    every_name = {name for names in stated for name in names}
    for page, names in enumerate(stated):
        for name in names:
            # "Politics, Mali" is two categories if one of them also stands alone.
            parts = name.split(", ")
            for part in [name] if every_name.isdisjoint(parts) else parts:
                collector.add(part, [page])
    for page, edges in graph.links_of((graph.role == ROLE[role]) | _unmarked_filing_links(site, list_kind)):
        for edge in edges:
            collector.add(_name_of_list(site, edge), [page])
    first_pages = {page_key(page.url): index for index, page in enumerate(site.pages)}
    for page, kind in enumerate(site.list_kinds):
        if kind == list_kind:
            turn = turn_of(site.pages[page].url)
            first = first_pages.get(turn.first_page, page) if turn and turn.is_plain else page
            collector.add(site.titles[first], graph.listed_by(page).tolist())
    return collector.categories()


def _name_of_list(site: Site, link: Edge) -> str:
    """The link's text, unless that is a call such as "See all our tents" and ends in the list's title."""
    name = _bare_name(link.anchor)
    title = _bare_name(site.titles[link.node]) if link.node < len(site.pages) else ""
    if name.casefold() != title.casefold():  # a shop may well have a category called "Back to School"
        name = pattern_for("way_back").sub("", name)
    is_a_call = name.casefold().endswith(f" {title.casefold()}")
    return title if is_a_call and not is_no_title(title) else name


def _unmarked_filing_links(site: Site, list_kind: str) -> Mask:
    """Shape (n_links,). A link to such a list files its page too, unless it is one of a sidebar's."""
    graph = site.graph
    leads_to_list = np.array([kind_by_address(url) == list_kind for url in graph.urls])
    leads_to_list[: graph.page_count] &= site.is_list
    links = leads_to_list[graph.target] & (graph.role != ROLE["trail"])
    # By anchor, since some sites have one page for all tags: /tags/#name.
    links &= ~is_widespread(graph.pages_with_anchor(links), graph.page_count)[graph.anchor]
    return links & (np.bincount(graph.source[links], minlength=graph.page_count) <= _MOST_A_PAGE)[graph.source]
