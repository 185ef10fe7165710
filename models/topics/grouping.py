"""Which pages make up which topic, and under which title, by whichever clustering the method names."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, groups_of, unit_rows
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.phrases.methods import PhraseMethods
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.topics.default import TopicFinder
from sitesummarizer.models.topics.followers import place_followers
from sitesummarizer.models.topics.grid import Grid
from sitesummarizer.models.topics.naming import Namer
from sitesummarizer.models.topics.standing import AuthorsGroups
from sitesummarizer.models.topics.subject import Subject
from sitesummarizer.models.topics.titles import Titles

MOST_TOPICS = 24
_RUNS, _RUNS_FOR_SUBTOPICS = 8, 1  # of X-means; more make the result steadier, and cost time
_PAGES_FOR_SUBTOPICS = 30
_MOST_SUBTOPICS, _PAGES_A_SUBTOPIC = 36, 6
_WELL_NAMED = 0.25  # chance of a subtopic's title; of 120 read, those below it were words such as "Life" and "Price"
_LEAST_WORDS = 10  # on a topic's median page; listings of code have fewer, and no subtopics
_HOME_STANDS_APART = 6  # on a site with this many pages, the start page speaks of all topics and joins none


@dataclass(frozen=True)
class Group:
    title: str
    pages: Ints  # without duplicates
    hub: int | None = None  # the page that heads the authors' section
    parts: list["Group"] = field(default_factory=list)


class Grouping:
    def __init__(
        self, site: Site, space: Space, phrases: PhraseMethods, authors: AuthorsGroups, method: Method
    ) -> None:
        self._site, self._space, self._phrases, self._method = site, space, phrases, method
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
        return Grid(self._site, self._phrases, self.pages, classes)

    def groups(self) -> list[Group]:
        method = self._method
        if method.clustering != "subjects":
            titles = Titles(self._site, Namer(self._phrases.terms, self.pages, self._space.pages))
            found = self._clusters(method.clustering, method.seed)[: method.largest_topics]
            return [Group(self._site.name if len(found) == 1 else titles.title(pages), pages) for pages in found]
        subjects = self._subjects(method.seed)
        titles = Titles(self._site, self._finder.namer)
        names = [self._site.name] if len(subjects) == 1 else [_title(titles, subject) for subject in subjects]
        members = self._with_followers(subjects, self.pages)[: method.largest_topics]
        return [
            Group(name, pages, subject.hub, self._parts(subject, pages, frozenset(names)))
            for name, pages, subject in zip(names, members, subjects, strict=False)
        ]

    def topic_of_every_page(self, clustering: Configuration | str, seed: int) -> Ints:
        """Shape (n_pages,). A duplicate goes with its original; a page in no topic gets -1."""
        found = (
            self._with_followers(self._subjects(seed), self.pages)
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
    def _leaders(self) -> Ints:
        """The pages that make the topics. Lists and pages in another language only follow them."""
        site = self._site
        leaders = self.pages[~(site.is_list | site.opening.is_foreign_page)[self.pages]]
        return leaders if len(leaders) >= max(self._method.topics or 1, len(self.pages) / 4) else self.pages

    @cached_property
    def _finder(self) -> TopicFinder:
        standing = self._authors.among(self._leaders, self._authors.divisions)
        return TopicFinder(self._phrases.terms, self._space.pages, self._leaders, standing, _RUNS)

    def _subjects(self, seed: int) -> list[Subject]:
        found = self._finder.subjects(seed, MOST_TOPICS, count=self._method.topics)
        return sorted(found, key=lambda subject: -len(subject.pages))

    def _with_followers(self, subjects: list[Subject], scope: Ints) -> list[Ints]:
        followers = np.setdiff1d(scope, self._leaders)
        return place_followers(self._site, [subject.pages for subject in subjects], followers, self._authors)

    def _parts(self, subject: Subject, with_followers: Ints, taken: frozenset[str]) -> list[Group]:
        pages = np.sort(subject.pages)
        if len(pages) < _PAGES_FOR_SUBTOPICS or np.median(self._site.word_counts[pages]) < _LEAST_WORDS:
            return []
        divided = [list(subject.authors.parts)] if subject.authors else self._authors.divisions
        standing = self._authors.among(pages, divided)
        finder = TopicFinder(self._phrases.terms, self._seen_from(pages), pages, standing, _RUNS_FOR_SUBTOPICS)
        parts = finder.subjects(self._method.seed, min(_MOST_SUBTOPICS, len(pages) // _PAGES_A_SUBTOPIC))
        parts = [part for part in parts if part.authors or finder.chance_of_name(part) >= _WELL_NAMED]
        if len(parts) < 2:
            return []
        parts.sort(key=lambda part: -len(part.pages))
        titles = Titles(self._site, finder.namer, taken)
        members = self._with_followers(parts, with_followers)
        return [Group(_title(titles, part), pages, part.hub) for part, pages in zip(parts, members, strict=True)]

    def _seen_from(self, pages: Ints) -> Floats:
        """The vectors of these pages without what they all share, so that their differences show."""
        vectors = np.zeros_like(self._space.pages)
        vectors[pages] = unit_rows(self._space.pages[pages] - self._space.pages[pages].mean(axis=0))
        return vectors


def _title(titles: Titles, subject: Subject) -> str:
    return titles.title(subject.pages, subject.authors.name if subject.authors else "")
