"""Which of the authors' own sections and categories are subjects, and so become topics.

The others are containers, such as "Posts" or "Products". Their pages are left loose, to be grouped by what they say.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.language.lexicons import is_full_name
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.language.profiles import with_english
from sitesummarizer.models.language.tagging import singular
from sitesummarizer.models.records.names import STORAGE_FOLDERS, title_parts
from sitesummarizer.models.site.categories import Category, listed_together, under_headings
from sitesummarizer.models.site.columns import is_widespread
from sitesummarizer.models.site.names import NAME_WORDS, is_no_title, without_list_wording, without_numbering
from sitesummarizer.models.site.outline import DOMINANT, Section, divisions
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.topics.naming import as_title, without_subtitle

# Cohesion is the mean similarity of two pages. On seventeen sites, containers had 0 to 0.12 and most subjects 0.15
# or more. But so broad a subject as a manual's part has 0.01 to 0.1, so a named section or a category is trusted.
_LEAST_COHESION = 0.13
SMALLEST_GROUP = 3  # pages; only the authors' chapters may be pairs
_ORNAMENTS = " →›»>←‹«<"
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(frozen=True)
class AuthorGroup:
    """Pages that the authors put together, and that stay together."""

    name: str  # "" where they gave it none
    pages: Ints
    parts: tuple[Section, ...] = ()
    hub: int | None = None


class AuthorGroups:
    def __init__(self, site: Site, space: Space, categories: list[Category], tags: list[Category]) -> None:
        self._site, self._space = site, space
        self._is_item = np.array([kind not in ("", "service page") for kind in site.kinds])
        containers = STORAGE_FOLDERS.union(*(language.containers for language in with_english(site.language)))
        self._containers = set(map(singular, containers))
        self._name_words = set(re.findall(r"\w+", site.name.lower()))
        self.divisions = divisions(site)
        self._categories = [AuthorGroup(each.name, each.pages) for each in categories]
        weaker = (under_headings(site), tags, listed_together(site))
        self._weaker = [[AuthorGroup(each.name, each.pages) for each in found] for found in weaker]

    def among(self, pages: Ints, divided: list[list[Section]]) -> list[AuthorGroup]:
        """Groups of these pages that do not overlap. `divided` holds their sections by each outline, the best first.

        A page goes to its most trusted group. A chapter is a section of pages that are no posts or products.
        """
        inside = np.zeros(len(self._site.pages), bool)
        inside[pages] = True
        sections = [list(self._subjects(division, inside)) for division in divided]
        chapters = [each for each in sections[0] if not self._holds_items(each.pages)]
        # Sections of posts or products compete with categories, since a post may be in several.
        others = self._ranked(self._categories + self._item_sections(sections), inside)
        for found in self._weaker:
            others += filter(self._is_cohesive, self._ranked(found, inside))
        is_free, groups = inside, []
        for rank, group in enumerate(chapters + others):
            free = group.pages[is_free[group.pages]]
            if len(free) >= (2 if rank < len(chapters) else SMALLEST_GROUP):
                is_free[free] = False
                groups.append(replace(group, pages=free))
        return groups

    def _subjects(self, sections: list[Section], inside: Mask) -> Iterator[AuthorGroup]:
        """These sections, with each container replaced by its parts."""
        for section in sections:
            pages = section.pages[inside[section.pages]]
            if len(pages) < 2:
                continue
            name = self._name(section)
            holds_a_kind = any(map(self.names_no_subject, (section.name.partition(", ")[0], section.folder)))
            # The pages below a post's own address are its pictures and attachments.
            holds_a_kind |= bool(section.folder) and section.hub is not None and bool(self._is_item[section.hub])
            is_the_site = len(pages) > DOMINANT * inside.sum()
            if not holds_a_kind and not is_the_site and (name or self._space.cohesion(pages) >= _LEAST_COHESION):
                yield AuthorGroup(name, pages, tuple(section.parts), section.hub)
                if self._holds_items(pages):
                    yield from self._subjects(section.parts, inside)
            else:
                yield from self._subjects(section.parts, inside)

    def _name(self, section: Section) -> str:
        """A hub's title may be written for search engines. The start page's link to it is written for readers."""
        name = self._usable(section.name)
        if section.hub is None:
            holds_people = not self._site.language.words_for_people.isdisjoint(section.folder.split())
            return name or as_title(section.folder if holds_people else "")
        labels = self._labels(section.hub)
        if section.name == without_numbering(self._site.titles[section.hub]):
            in_menu = (label for label, uses in labels.most_common() if is_widespread(uses, len(self._site.pages)))
            own_words = word_set(f"{name} {section.folder}")
            name = next((label for label in in_menu if word_set(label) & own_words), name)
        if name and len(without_subtitle(name).split()) <= NAME_WORDS:
            return name
        return min(filter(None, (name, *labels)), key=len, default="")

    def _labels(self, hub: int) -> Counter[str]:
        """The start page's words for the hub, with the number of links on the whole site that use each."""
        graph = self._site.graph
        to_hub = graph.target == hub
        uses = Counter(graph.anchor[to_hub].tolist())
        anchors = dict.fromkeys(graph.anchor[to_hub & (graph.source == 0)].tolist())
        labels = {self._usable(without_numbering(graph.anchors[anchor])): uses[anchor] for anchor in anchors}
        return Counter({label: count for label, count in labels.items() if label})

    def _item_sections(self, sections: list[list[AuthorGroup]]) -> list[AuthorGroup]:
        """A name that stands twice in one outline, under "News" and under "Posts", is that of the items' source."""
        found = []
        for of_outline in sections:
            times = Counter(section.name for section in of_outline)
            found += [each for each in of_outline if self._holds_items(each.pages) and times[each.name] == 1]
        return found

    def _ranked(self, groups: list[AuthorGroup], inside: Mask) -> list[AuthorGroup]:
        """Those that name a subject and lie mostly inside, the largest and most cohesive first."""
        usable = []
        for each in groups:
            pages = each.pages[inside[each.pages]]
            has_the_size = 1 < len(pages) <= DOMINANT * inside.sum() and 2 * len(pages) > len(each.pages)
            if has_the_size and not self._files_by_source(each.name) and (name := self._usable(each.name)):
                usable.append(replace(each, name=name, pages=pages))
        return sorted(usable, key=lambda each: -self._space.cohesion(each.pages) * np.sqrt(len(each.pages)))

    def _is_cohesive(self, group: AuthorGroup) -> bool:
        return self._space.cohesion(group.pages) >= _LEAST_COHESION

    def _holds_items(self, pages: Ints) -> bool:
        return bool(self._is_item[pages].sum() > len(pages) / 2)

    def _usable(self, name: str) -> str:
        # A post in two categories may be filed under "Blog, Divorce".
        name = ", ".join(part for part in title_parts(name)[0].split(", ") if not self.names_no_subject(part))
        name = without_list_wording(name).strip(_ORNAMENTS)
        words = set(re.findall(r"\w+", name.lower()))
        return "" if is_no_title(name) or self.names_no_subject(name) or words <= self._name_words else name

    def names_no_subject(self, name: str) -> bool:
        """Whether it only says how pages are stored, or what kind they are, as "Latest news" does."""
        words = re.findall(r"[^\W\d_]+", title_parts(name)[0].lower())
        own = [word for word in words if word not in self._name_words] or words
        return bool(name) and self._containers.issuperset(map(singular, own))

    def _files_by_source(self, name: str) -> bool:
        """Years and authors say when and by whom, not what about."""
        return bool(_YEAR.search(name)) or is_full_name(name.title() if name.islower() else name)
