"""Which of the authors' own sections and categories are subjects, and so stand as topics.

The others are containers, such as "Posts" or "Products". Their pages are left loose, to be grouped by what they say.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask, count_matrix
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.language.people import is_full_name
from sitesummarizer.models.language.profiles import with_english
from sitesummarizer.models.language.tagging import singular
from sitesummarizer.models.site.categories import Category, listed_together, under_headings
from sitesummarizer.models.site.names import is_no_title, title_parts, without_list_wording, without_numbering
from sitesummarizer.models.site.outline import DOMINANT, Section, divisions
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.topics.naming import as_title
from sitesummarizer.models.topics.titles import MOST_WORDS, without_subtitle

# Cohesion is the mean similarity of two pages. On seventeen sites, containers had 0 to 0.12 and most subjects 0.15
# or more. But so broad a subject as a manual's part has 0.01 to 0.1, so a section with a name of its own is trusted.
_CLEAR_COHESION = 0.15
_TAG_COHESION, _CATEGORY_COHESION = 0.12, 0.07
_ANY_COHESION = -1
_NAME_CLOSENESS = 0.2  # cosine with its centre, for the name of a category that is less cohesive
_LARGEST_CATEGORY = 0.55  # share of the pages; a larger one is what the whole site is about
_SMALLEST_SHARE, _SMALLEST = 0.008, 3  # of the pages, and in pages, for a category
_LEAST_LEFT = 0.45  # share of its pages that a set must still have when better ones have taken theirs
_SIZE_POWER = 0.75  # sets take their pages in the order of cohesion times size to this power
_BROAD_PARENT = 0.2  # share of the pages; a larger category gives way to the categories that fill it
_FILLED, _LEAST_CHILDREN = 0.6, 3
_IN_MENU = 0.5  # share of the pages that link to a hub by one label
_ORNAMENTS = " →›»>←‹«<"
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(frozen=True)
class Standing:
    """A set of pages that the authors put together, and that stays together."""

    name: str  # "" where they gave it none
    pages: Ints
    parts: tuple[Section, ...] = ()
    hub: int | None = None
    source: str = ""  # the container that it stands in, or the kind of set that it is


class AuthorsGroups:
    def __init__(
        self, site: Site, space: Space, kinds: list[str], categories: list[Category], tags: list[Category]
    ) -> None:
        self._site, self._space = site, space
        self._is_item = np.array([kind not in ("", "service page") for kind in kinds])
        self._containers = {singular(word) for language in with_english(site.language) for word in language.containers}
        self._name_words = set(re.findall(r"\w+", site.name.lower()))
        self.divisions = divisions(site)
        self._categories = [Standing(each.name, each.pages, source="category") for each in categories]
        weaker = (under_headings(site), tags, listed_together(site))
        self._weaker = [[Standing(each.name, each.pages, source="list") for each in found] for found in weaker]

    def among(self, pages: Ints, divided: list[list[Section]]) -> list[Standing]:
        """Sets of these pages that do not overlap. `divided` holds their sections by each outline, the best first.

        The more trusted kinds take their pages first. A chapter is a section of pages that are no posts or products.
        """
        inside = np.zeros(len(self._site.pages), bool)
        inside[pages] = True
        free = inside.copy()
        standing: list[Standing] = []
        sections = [list(self._subjects(division, inside)) for division in divided]
        chapters = [[each for each in found if not self._holds_items(each.pages)] for found in sections]
        standing += self._take(chapters[0], free, 2)
        # Sections of posts or products compete with categories, since a post may be in several.
        filed = self._categories + self._item_sections(sections)
        smallest = max(_SMALLEST, _SMALLEST_SHARE * len(pages))
        standing += self._take(
            self._ranked(_without_broad_parents(filed, len(pages)), inside, _ANY_COHESION), free, smallest
        )
        for found in chapters[1:]:
            standing += self._take(found, free, smallest)
        for found in self._weaker:
            standing += self._take(self._ranked(found, inside, _TAG_COHESION), free, smallest)
        return _with_one_set_a_name(standing)

    def _subjects(self, sections: list[Section], inside: Mask, source: str = "") -> Iterator[Standing]:
        """These sections, with each container replaced by its parts."""
        for section in sections:
            pages = section.pages[inside[section.pages]]
            if len(pages) < 2:
                continue
            name = self._name(section)
            holds_a_kind = self.is_container(section.name.partition(", ")[0]) or self.is_container(section.folder)
            # The pages below a post's own address are its pictures and attachments.
            holds_a_kind |= bool(section.folder) and section.hub is not None and bool(self._is_item[section.hub])
            is_the_site = len(pages) > DOMINANT * inside.sum()
            if not holds_a_kind and not is_the_site and (name or self._space.cohesion(pages) >= _CLEAR_COHESION):
                yield Standing(name, pages, tuple(section.parts), section.hub, source)
                if self._holds_items(pages):
                    yield from self._subjects(section.parts, inside)
            else:
                yield from self._subjects(section.parts, inside, section.name or section.folder)

    def _name(self, section: Section) -> str:
        """A hub's title may be written for search engines. The start page's link to it is written for readers."""
        name = self._usable(section.name)
        if section.hub is None:
            holds_people = not self._site.language.words_for_people.isdisjoint(section.folder.split())
            return name or as_title(section.folder if holds_people else "")
        labels = self._labels(section.hub)
        if section.name == without_numbering(self._site.titles[section.hub]):
            in_menu = (label for label, uses in labels.most_common() if uses >= _IN_MENU * len(self._site.pages))
            own_words = word_set(f"{name} {section.folder}")
            name = next((label for label in in_menu if word_set(label) & own_words), name)
        if name and len(without_subtitle(name).split()) <= MOST_WORDS:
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

    def _item_sections(self, sections: list[list[Standing]]) -> list[Standing]:
        """A name that stands twice in one outline, under "News" and under "Posts", is that of the items' source."""
        found = []
        for of_outline in sections:
            times = Counter(section.name for section in of_outline)
            found += [each for each in of_outline if self._holds_items(each.pages) and times[each.name] == 1]
        return found

    def _ranked(self, sets: list[Standing], inside: Mask, least_cohesion: float) -> list[Standing]:
        scored = []
        for each in sets:
            pages = each.pages[inside[each.pages]]
            has_the_size = 1 < len(pages) <= _LARGEST_CATEGORY * inside.sum() and 2 * len(pages) > len(each.pages)
            if not has_the_size or self._files_by_source(each.name) or not (name := self._usable(each.name)):
                continue
            cohesion = self._space.cohesion(pages)
            if cohesion >= least_cohesion and (cohesion >= _CATEGORY_COHESION or self._name_fits(each.name, pages)):
                scored.append((cohesion * len(pages) ** _SIZE_POWER, replace(each, name=name, pages=pages)))
        return [each for _, each in sorted(scored, key=lambda pair: -pair[0])]

    def _take(self, sets: list[Standing], free: Mask, smallest: float) -> Iterator[Standing]:
        """Each set in turn takes those of its pages that are still free."""
        for each in sets:
            pages = each.pages[free[each.pages]]
            if len(pages) >= max(smallest, _LEAST_LEFT * len(each.pages)):
                free[pages] = False
                yield replace(each, pages=pages)

    def _name_fits(self, name: str, pages: Ints) -> bool:
        """Posts under "Blockchains" differ widely, but are about that. Those under a column's pet name are not."""
        corpus = self._site.corpus
        words = corpus.grammar.content_words(name)
        if not corpus.grammar.tagger or not corpus.language.headings.isdisjoint(words):
            return True
        stems = np.array([stem for stem in corpus.vocabulary.known_stems(words) if stem >= 0], int)
        counts = count_matrix(np.zeros_like(stems), stems, (1, len(corpus.vocabulary.stem_numbering)))
        return bool(self._space.vectors(counts, by_meaning=True)[0] @ self._space.centre(pages) >= _NAME_CLOSENESS)

    def _holds_items(self, pages: Ints) -> bool:
        return bool(self._is_item[pages].mean() > 0.5)

    def _usable(self, name: str) -> str:
        # A post in two categories may be filed under "Blog, Divorce".
        name = ", ".join(part for part in title_parts(name)[0].split(", ") if not self.is_container(part))
        name = without_list_wording(name).strip(_ORNAMENTS)
        words = set(re.findall(r"\w+", name.lower()))
        return "" if is_no_title(name) or self.is_container(name) or words <= self._name_words else name

    def is_container(self, name: str) -> bool:
        words = re.findall(r"[^\W\d_]+", title_parts(name)[0].lower())
        own = [word for word in words if word not in self._name_words] or words
        return bool(name) and self._containers.issuperset(map(singular, own))

    def _files_by_source(self, name: str) -> bool:
        """Years and authors say when and by whom, not what about."""
        return bool(_YEAR.search(name)) or is_full_name(name.title() if name.islower() else name)


def _without_broad_parents(sets: list[Standing], page_count: int) -> list[Standing]:
    """A category such as "Anatomy" is no subject if "Knee", "Foot" and "Wrist" hold most of its pages."""

    def is_filled(parent: Standing) -> bool:
        smaller = (each for each in sets if 2 * len(each.pages) <= len(parent.pages))
        children = [each.pages for each in smaller if np.isin(each.pages, parent.pages).all()]
        if len(children) < _LEAST_CHILDREN:
            return False
        return len(np.unique(np.concatenate(children))) >= _FILLED * len(parent.pages)

    return [each for each in sets if len(each.pages) <= _BROAD_PARENT * page_count or not is_filled(each)]


def _with_one_set_a_name(sets: list[Standing]) -> list[Standing]:
    """A section called "Vietnam" and a category called "Vietnam" are one subject."""
    by_name: dict[object, Standing] = {}
    for index, each in enumerate(sets):
        key = each.name.casefold() or index
        first = by_name.setdefault(key, each)
        if first is not each:
            by_name[key] = replace(first, pages=np.concatenate([first.pages, each.pages]))
    return list(by_name.values())
