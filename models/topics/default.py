"""The default topics: the authors' subjects, and groups of the other pages that one name fits.

1. The authors' sections and categories that are subjects stand as they are.
2. X-means cuts the loose pages into pieces. A piece on the subject of a standing set joins it.
3. Sets and pieces are joined into a tree, and the nodes that names fit best become the topics.
4. Each loose page goes to the topic whose pages and name it is nearest to, or to none.
"""

from dataclasses import dataclass, replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, cohesion, unit_rows
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.topics.naming import Namer
from sitesummarizer.models.topics.pieces import find_pieces
from sitesummarizer.models.topics.standing import Standing
from sitesummarizer.models.topics.tree import Node, best_choices, merge_tree

# These were set by reading the topics of seventeen sites, and by AMI on those whose authors give categories.
_SAME_SUBJECT, _RELATED = 0.6, 0.3  # cosines between two groups' centres
_MOST_JOINING = 2  # times its own size; a larger piece would make a standing set into something else
_AUTHORS_FIT = 1.0  # how well the authors' name fits their set, on the scale of the names that we find
_BEST_FIT = 0.85  # of any name that we find, so that the authors' own come first
_MIXED_BAG = 0.05  # cohesion; below it, a group that one broad word fits is still no subject
_TIGHT_FIT = 0.45  # times its cohesion: pages that are plainly alike stay together under a modest name
_FIT_POWER = 1.5  # above 1, a few pages well named are worth more than many vaguely named
_NO_NAME_FIT = 0.12  # a group that no name fits better is broken up
# One more topic must name so many pages better: this share of them, and at least this number.
_TOPIC_COST_SHARE, _TOPIC_COST = 0.004, 0.6
_AUTHORS_PULL = 1.2  # times a page's cosine with a standing set, whose name is not weighed
_NAME_WEIGHT = 0.4  # of a name's fit to a page, beside 1 for its cosine with the topic's centre
_LEAST_BELONGING = 0.35  # on that scale; below it, a page fits no topic
_MOST_LEFT_OUT = 0.085  # share of the pages
_SETTLING_ROUNDS = 2

_NO_PAGES = np.zeros(0, int)


@dataclass(frozen=True)
class Subject:
    """A topic in the making."""

    fixed: Ints  # the pages that the authors put together
    loose: Ints  # the pages that we did
    authors: Standing | None = None  # the set whose name it bears

    @property
    def hub(self) -> int | None:
        return self.authors.hub if self.authors else None

    @property
    def pages(self) -> Ints:
        return np.concatenate([self.fixed, self.loose])


class TopicFinder:
    def __init__(self, terms: Terms, vectors: Floats, pages: Ints, standing: list[Standing], runs: int) -> None:
        """Divides `pages`. `vectors` has a row for every page of the site. X-means is run `runs` times."""
        self._runs = runs
        self._vectors, self._pages, self._standing = vectors, pages, standing
        self._loose = np.setdiff1d(pages, np.concatenate([_NO_PAGES, *(each.pages for each in standing)]))
        self.namer = Namer(terms, pages, vectors)

    def subjects(self, seed: int, most: int, *, count: int | None = None) -> list[Subject]:
        """Up to `most` of them, or exactly `count` if there are pages enough."""
        groups = self._first_groups(seed)
        if count:
            groups = self._at_least(groups, count, seed)
        subjects = self._choose(groups, count or most, exactly=bool(count))
        for _ in range(_SETTLING_ROUNDS):
            if not count:
                subjects = self._join_namesakes(subjects)
            subjects = self._settle(subjects, may_vanish=not count)
        return subjects

    def _first_groups(self, seed: int) -> list[Subject]:
        """The standing sets and the pieces. One that is on the subject of a larger standing set joins it."""
        by_size = sorted(self._standing, key=lambda each: -len(each.pages))
        newcomers = [Subject(each.pages, _NO_PAGES, each) for each in by_size]
        newcomers += [
            Subject(_NO_PAGES, self._loose[piece])
            for piece in find_pieces(self._vectors[self._loose], seed, self._runs)
        ]
        centres = self._centres(newcomers)
        groups: dict[int, Subject] = {}
        for index, newcomer in enumerate(newcomers):
            hosts = [host for host in groups if _may_join(newcomer, newcomers[host])]
            closeness = centres[hosts] @ centres[index]
            if closeness.max(initial=0) >= _SAME_SUBJECT:
                host = hosts[closeness.argmax()]
                groups[host] = _hosted(groups[host], newcomer)
            else:
                groups[index] = newcomer
        return list(groups.values())

    def _at_least(self, groups: list[Subject], count: int, seed: int) -> list[Subject]:
        """Divides the largest until there are enough, and none is out of proportion."""
        groups = sorted(groups, key=lambda group: len(group.pages))
        while len(groups) < count and len(pages := groups[-1].pages) > 1:
            pieces = find_pieces(self._vectors[pages], seed, self._runs, least=2)
            if len(pieces) < 2:  # pages that look the same
                pieces = np.array_split(np.arange(len(pages)), 2)
            groups[-1:] = [Subject(_NO_PAGES, pages[piece]) for piece in pieces]
            groups.sort(key=lambda group: len(group.pages))
        return groups

    def _choose(self, groups: list[Subject], most: int, *, exactly: bool) -> list[Subject]:
        """A node is worth its pages times the fit of its name."""
        sizes = np.array([len(group.pages) for group in groups])
        tree = merge_tree(np.array([self._vectors[group.pages].mean(axis=0) for group in groups]), sizes)

        def joined(node: Node) -> Subject:
            return _joined([groups[leaf] for leaf in node.leaves])

        def value(node: Node) -> float:
            subject = joined(node)
            fit = self._fit(subject)
            size = len(subject.pages)
            # Asked for a number, the user wants the whole site in topics of like size, however they are named.
            return (1 + fit) * (size * len(self._pages) / most) ** 0.5 if exactly else fit**_FIT_POWER * size

        def left_out(node: Node) -> float:
            size = sizes[node.leaves].sum()
            return -float(size) if exactly else _NO_NAME_FIT**_FIT_POWER * size

        choices = best_choices(tree, value, left_out, most)
        cost = max(_TOPIC_COST, _TOPIC_COST_SHARE * len(self._pages))
        count = max(choices) if exactly else max(choices, key=lambda count: choices[count].value - cost * count)
        return [joined(node) for node in choices[count].nodes or [tree]]

    def _fit(self, subject: Subject) -> float:
        """How well it can be named, from 0 to 1."""
        if subject.authors:
            return _AUTHORS_FIT
        best = next((name.fit for name in self.namer.names(subject.pages)), 0)
        tightness = max(0, cohesion(self._vectors[subject.pages]))
        return min(_BEST_FIT, max(best * min(1, tightness / _MIXED_BAG), _TIGHT_FIT * tightness))

    def _join_namesakes(self, subjects: list[Subject]) -> list[Subject]:
        """A topic best called "Taxes" joins the authors' "Payments and taxes", or another "Taxes" of ours."""
        subjects = sorted(subjects, key=lambda subject: (not subject.authors, -len(subject.pages)))
        centres, found = self._centres(subjects), [next(self.namer.titles(each.pages), "") for each in subjects]
        kept: dict[int, Subject] = {}
        for index, subject in enumerate(subjects):
            words = word_set(found[index])
            hosts = [
                host
                for host, other in kept.items()
                if words
                and (words <= word_set(other.authors.name) if other.authors else words == word_set(found[host]))
                and not _are_siblings(subject, other)
                and centres[host] @ centres[index] >= _RELATED
            ]
            if hosts:
                kept[hosts[0]] = _hosted(kept[hosts[0]], subject)
            else:
                kept[index] = subject
        return list(kept.values())

    def _settle(self, subjects: list[Subject], *, may_vanish: bool) -> list[Subject]:
        """Places every page that no standing set among the subjects holds."""
        pages = np.setdiff1d(self._pages, np.concatenate([subject.fixed for subject in subjects]))
        belonging = self._belonging(pages, subjects)
        chosen, strength = belonging.argmax(axis=1), belonging.max(axis=1)
        if len(subjects) > 1:
            weakest = best_first(-strength, among=strength < _LEAST_BELONGING)
            chosen[weakest[: int(_MOST_LEFT_OUT * len(self._pages))]] = -1
        settled = [replace(subject, loose=pages[chosen == index]) for index, subject in enumerate(subjects)]
        if may_vanish:
            return [subject for subject in settled if len(subject.pages) > 1] or subjects
        return settled if all(len(subject.pages) for subject in settled) else subjects

    def _belonging(self, pages: Ints, subjects: list[Subject]) -> Floats:
        """Shape (len(pages), len(subjects))."""
        vectors = self._vectors[pages]
        sums = np.array([self._vectors[subject.pages].sum(axis=0) for subject in subjects])
        # A page's cosine is with the sum of the others, or every page would fit a small topic that it is already in.
        # Page vectors have length 1, so taking one out lowers its product with the sum by 1.
        has_words = np.any(vectors != 0, axis=1, keepdims=True)
        is_inside = np.column_stack([np.isin(pages, subject.loose) for subject in subjects]) & has_words
        products = vectors @ sums.T - is_inside
        squared_lengths = (sums**2).sum(axis=1) - is_inside * (2 * products + 1)
        belonging = products / np.sqrt(np.maximum(squared_lengths, 1e-6))

        belonging[:, [subject.authors is not None for subject in subjects]] *= _AUTHORS_PULL
        names = {index: self.namer.names(each.pages) for index, each in enumerate(subjects) if not each.authors}
        best = {index: found[0].term for index, found in names.items() if found}
        belonging[:, list(best)] += _NAME_WEIGHT * self.namer.fits(pages, np.array(list(best.values()), int))
        return belonging

    def _centres(self, groups: list[Subject]) -> Floats:
        sums = [self._vectors[group.pages].sum(axis=0) for group in groups]
        return unit_rows(np.array(sums).reshape(len(groups), self._vectors.shape[1]))


def _may_join(newcomer: Subject, host: Subject) -> bool:
    is_in_proportion = len(newcomer.pages) <= _MOST_JOINING * len(host.pages)
    return host.authors is not None and is_in_proportion and not _are_siblings(newcomer, host)


def _are_siblings(one: Subject, other: Subject) -> bool:
    """Authors who set two sections side by side meant them to be two."""
    return bool(one.authors and other.authors and one.authors.source == other.authors.source)


def _hosted(host: Subject, newcomer: Subject) -> Subject:
    return replace(_joined([host, newcomer]), authors=host.authors)


def _joined(subjects: list[Subject]) -> Subject:
    if len(subjects) == 1:
        return subjects[0]
    return Subject(np.concatenate([each.fixed for each in subjects]), np.concatenate([each.loose for each in subjects]))
