"""Which pages make up which topic, and under which title, by whichever clustering the method names."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, Numbering, groups_of, unit_rows
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.papers.grid import Grid
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.outline import top_down
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.topics.authors import AuthorGroups
from sitesummarizer.models.topics.finder import Cluster, TopicFinder
from sitesummarizer.models.topics.naming import Namer, Titles

_PAGES_FOR_SUBTOPICS, _MOST_SUBTOPICS = 30, 36
_LEAST_WORDS = 10  # on a topic's median page; listings of code have fewer, and no subtopics
_HOME_STANDS_APART = 6  # on a site with this many pages, the start page speaks of all topics and joins none


@dataclass(frozen=True)
class Group:
    title: str
    pages: Ints  # without duplicates
    hub: int | None = None  # the page that heads the authors' section
    parts: list["Group"] = field(default_factory=list)


class Grouping:
    def __init__(self, site: Site, space: Space, terms: Terms, authors: AuthorGroups, method: Method) -> None:
        self._site, self._space, self._terms, self._method = site, space, terms, method
        self._authors = authors
        pages = site.telling_pages
        has_home = not site.raw_text and site.pages[pages[0]].depth == 0
        is_large = len(pages) >= max(_HOME_STANDS_APART, (method.topics or 0) + 1)
        self.pages = pages[1:] if has_home and is_large else pages

    @cached_property
    def grid(self) -> Grid:
        numbers, labels = Numbering(), self._method.labels
        keys = (page_key(self._site.pages[page].url) for page in self.pages)
        classes = np.array([numbers[labels[key]] if key in labels else -1 for key in keys])
        return Grid(self._site, self.pages, classes)

    def groups(self) -> list[Group]:
        method = self._method
        if method.clustering != "subjects":
            titles = Titles(self._site, Namer(self._terms, self.pages, self._space.pages))
            found = self._clusters(method.clustering, method.seed)[: method.largest_topics]
            return [Group(self._site.name if len(found) == 1 else titles.title(pages), pages) for pages in found]
        clusters = self._finder.topics(method.seed, method.topics)
        titles = Titles(self._site, self._finder.namer)
        names = [self._site.name] if len(clusters) == 1 else [_title(titles, cluster) for cluster in clusters]
        members = self._with_lists(clusters, self.pages)[: method.largest_topics]
        return [
            Group(name, pages, _hub(cluster), self._parts(cluster, pages, frozenset(names)))
            for name, pages, cluster in zip(names, members, clusters, strict=False)
        ]

    def topic_of_every_page(self, clustering: Configuration | str, seed: int) -> Ints:
        """Shape (n_pages,). A duplicate goes with its original; a page in no topic gets -1."""
        found = (
            self._with_lists(self._finder.topics(seed, self._method.topics), self.pages)
            if clustering == "subjects"
            else self._clusters(clustering, seed)
        )
        topics = np.full(len(self._site.pages), -1)
        for number, pages in enumerate(found):
            topics[pages] = number
        return topics[self._site.original]

    def _clusters(self, clustering: Configuration | str, seed: int) -> list[Ints]:
        """By one of the papers' methods, the largest first."""
        if not isinstance(clustering, Configuration):
            return [self.pages]
        return [self.pages[members] for members in groups_of(self.grid.split(clustering, seed, self._method.topics))]

    @cached_property
    def _clustered(self) -> Ints:
        """The pages that make the topics. Lists and pages in another language are added afterwards."""
        site = self._site
        pages = self.pages[~(site.is_list | site.opening.is_foreign_page)[self.pages]]
        return pages if len(pages) >= max(self._method.topics or 1, len(self.pages) / 4) else self.pages

    @cached_property
    def _finder(self) -> TopicFinder:
        groups = self._authors.among(self._clustered, self._authors.divisions)
        return TopicFinder(self._terms, self._space.pages, self._clustered, groups)

    def _with_lists(self, clusters: list[Cluster], scope: Ints) -> list[Ints]:
        """Each cluster's pages. A page that was not clustered goes where most of its section or its entries are."""
        site, others = self._site, np.setdiff1d(scope, self._clustered)
        topic_of = np.full(len(site.pages), -1)
        for number, cluster in enumerate(clusters):
            topic_of[cluster.pages] = number

        def majority(pages: Ints) -> int:
            counts = np.bincount(topic_of[pages][topic_of[pages] >= 0], minlength=1)
            return int(counts.argmax()) if counts.max() > counts.sum() / 2 else -1

        by_section = np.full(len(site.pages), -1)
        for section in top_down(self._authors.divisions[0]):
            if (topic := majority(section.pages)) >= 0:
                by_section[section.pages] = topic
        places = by_section[others]
        for index, page in enumerate(others.tolist()):
            if places[index] < 0 and site.is_list[page] and not self._authors.names_no_subject(site.titles[page]):
                places[index] = majority(site.graph.listed_by(page))
        return [np.concatenate([cluster.pages, others[places == number]]) for number, cluster in enumerate(clusters)]

    def _parts(self, cluster: Cluster, with_lists: Ints, taken: frozenset[str]) -> list[Group]:
        pages = np.sort(cluster.pages)
        if len(pages) < _PAGES_FOR_SUBTOPICS or np.median(self._site.word_counts[pages]) < _LEAST_WORDS:
            return []
        divided = [list(cluster.authors.parts)] if cluster.authors else self._authors.divisions
        finder = TopicFinder(self._terms, self._seen_from(pages), pages, self._authors.among(pages, divided))
        parts = finder.subtopics(self._method.seed)[:_MOST_SUBTOPICS]
        if len(parts) < 2:
            return []
        titles = Titles(self._site, finder.namer, taken)
        members = self._with_lists(parts, with_lists)
        return [Group(_title(titles, part), pages, _hub(part)) for part, pages in zip(parts, members, strict=True)]

    def _seen_from(self, pages: Ints) -> Floats:
        """The vectors of these pages without what they all share, so that their differences show."""
        vectors = np.zeros_like(self._space.pages)
        vectors[pages] = unit_rows(self._space.pages[pages] - self._space.pages[pages].mean(axis=0))
        return vectors


def _title(titles: Titles, cluster: Cluster) -> str:
    return titles.title(cluster.pages, cluster.authors.name if cluster.authors else "")


def _hub(cluster: Cluster) -> int | None:
    return cluster.authors.hub if cluster.authors else None
