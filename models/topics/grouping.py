"""Which pages make up which topic, by whichever clustering the method names."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sitesummarizer.models.arrays import Ints, groups_of
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.phrases.methods import PhraseMethods
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.outline import Outline, outlines
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.topics.default import TopicFinder
from sitesummarizer.models.topics.grid import Grid

_PAGES_FOR_SUBTOPICS = 30
_MOST_SUBTOPICS = 36
_PAGES_A_SUBTOPIC = 10
_LEAST_WORDS = 10
_HOME_STANDS_APART = 6  # on a site with this many pages, the start page speaks of all topics and joins none


@dataclass
class Group:
    pages: Ints  # without duplicates
    parts: list["Group"] = field(default_factory=list)


class Grouping:
    def __init__(self, site: Site, phrases: PhraseMethods, method: Method) -> None:
        self._site, self._phrases, self._method = site, phrases, method
        pages = site.telling_pages
        has_home = not site.raw_text and site.pages[pages[0]].depth == 0
        self.pages = (
            pages[1:] if has_home and len(pages) >= max(_HOME_STANDS_APART, (method.topics or 0) + 1) else pages
        )

    @cached_property
    def outlines(self) -> list[Outline]:
        return outlines(self._site)

    @cached_property
    def finder(self) -> TopicFinder:
        return TopicFinder(self._site, self.pages, self.outlines)

    @cached_property
    def grid(self) -> Grid:
        numbers, labels = Numbering(), self._method.labels
        keys = (page_key(self._site.pages[page].url) for page in self.pages)
        classes = np.array([numbers[labels[key]] if key in labels else -1 for key in keys])
        return Grid(self._site, self._phrases, self.pages, classes)

    def labels(self, clustering: Configuration | str, seed: int) -> Ints:
        """A topic for each of `self.pages`."""
        if isinstance(clustering, Configuration):
            return self.grid.split(clustering, seed, self._method.topics)
        if clustering == "single":
            return np.zeros(len(self.pages), int)
        return self.finder.split(np.arange(len(self.pages)), seed, count=self._method.topics)

    def topic_of_every_page(self, labels: Ints) -> Ints:
        """A duplicate goes with its original; a page in no topic gets -1."""
        topics = np.full(len(self._site.pages), -1)
        topics[self.pages] = labels
        return topics[self._site.original]

    def groups(self) -> list[Group]:
        method = self._method
        groups = groups_of(self.labels(method.clustering, method.seed))[: method.largest_topics]
        return [Group(self.pages[members], self._parts(members)) for members in groups]

    def _parts(self, members: Ints) -> list[Group]:
        if self._method.clustering != "views" or len(members) < _PAGES_FOR_SUBTOPICS:
            return []
        if np.median(self._site.word_counts[self.pages[members]]) < _LEAST_WORDS:  # listings of code, say
            return []
        most = min(_MOST_SUBTOPICS, len(members) // _PAGES_A_SUBTOPIC + 4)
        parts = groups_of(self.finder.split(members, self._method.seed, most=most))
        return [Group(self.pages[members[part]]) for part in parts] if len(parts) > 1 else []
