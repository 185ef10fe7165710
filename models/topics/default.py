"""The default topics: the authors' subjects, and groups of the other pages that one name fits.

1. The authors' sections and categories that are subjects stand as they are.
2. X-means cuts the loose pages into pieces. A piece on the subject of a standing set joins it.
3. Sets and pieces are joined into a tree, and the nodes that names fit best become the topics.
4. Each loose page goes to the topic whose pages and name it is nearest to, or to none.
"""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, cohesion
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.topics.joining import join_alike, join_namesakes
from sitesummarizer.models.topics.naming import Namer
from sitesummarizer.models.topics.pieces import find_pieces
from sitesummarizer.models.topics.settling import settle
from sitesummarizer.models.topics.standing import Standing
from sitesummarizer.models.topics.subject import NO_PAGES, Subject, joined
from sitesummarizer.models.topics.tree import Node, best_choices, merge_tree

# These were set by reading the topics of seventeen sites, and by AMI on those whose authors give categories.
_AUTHORS_FIT = 1.0  # how well the authors' name fits their set, on the scale of the names that we find
_BEST_FIT = 0.85  # of any name that we find, so that the authors' own come first
_MIXED_BAG = 0.05  # cohesion; below it, a group that one broad word fits is still no subject
_TIGHT_FIT = 0.45  # times its cohesion: pages that are plainly alike stay together under a modest name
_FIT_POWER = 1.3  # above 1, a few pages well named are worth more than many vaguely named
_NO_NAME_FIT = 0.12  # a group that no name fits better is broken up
# One more topic must name so many pages better: this share of them, and at least this number.
_TOPIC_COST_SHARE, _TOPIC_COST = 0.004, 0.6
_SETTLING_ROUNDS = 2


class TopicFinder:
    def __init__(self, terms: Terms, vectors: Floats, pages: Ints, standing: list[Standing], runs: int) -> None:
        """Divides `pages`. `vectors` has a row for every page of the site. X-means is run `runs` times."""
        self._runs = runs
        self._vectors, self._pages, self._standing = vectors, pages, standing
        self._loose = np.setdiff1d(pages, np.concatenate([NO_PAGES, *(each.pages for each in standing)]))
        self.namer = Namer(terms, pages, vectors)

    def subjects(self, seed: int, most: int, *, count: int | None = None) -> list[Subject]:
        """Up to `most` of them, or exactly `count` if there are pages enough."""
        groups = self._first_groups(seed)
        if count:
            groups = self._at_least(groups, count, seed)
        subjects = self._choose(groups, count or most, exactly=bool(count))
        for _ in range(_SETTLING_ROUNDS):
            if not count:
                subjects = join_namesakes(subjects, self._vectors, self.namer)
            settled = settle(subjects, self._pages, self._vectors, self.namer)
            if not count:
                subjects = [subject for subject in settled if len(subject.pages) > 1] or subjects
            elif all(len(subject.pages) for subject in settled):
                subjects = settled
        return subjects

    def _first_groups(self, seed: int) -> list[Subject]:
        """The standing sets, the largest first, and then the pieces."""
        by_size = sorted(self._standing, key=lambda each: -len(each.pages))
        pieces = find_pieces(self._vectors[self._loose], seed, self._runs)
        groups = [Subject(each.pages, NO_PAGES, each) for each in by_size]
        groups += [Subject(NO_PAGES, self._loose[piece]) for piece in pieces]
        return join_alike(groups, self._vectors)

    def _at_least(self, groups: list[Subject], count: int, seed: int) -> list[Subject]:
        """Divides the largest until there are enough."""
        groups = sorted(groups, key=lambda group: len(group.pages))
        while len(groups) < count and len(pages := groups[-1].pages) > 1:
            pieces = find_pieces(self._vectors[pages], seed, self._runs, least=2)
            if len(pieces) < 2:  # pages that look the same
                pieces = np.array_split(np.arange(len(pages)), 2)
            groups[-1:] = [Subject(NO_PAGES, pages[piece]) for piece in pieces]
            groups.sort(key=lambda group: len(group.pages))
        return groups

    def _choose(self, groups: list[Subject], most: int, *, exactly: bool) -> list[Subject]:
        """A node is worth its pages times the fit of its name."""
        sizes = np.array([len(group.pages) for group in groups])
        tree = merge_tree(np.array([self._vectors[group.pages].mean(axis=0) for group in groups]), sizes)

        def subject_of(node: Node) -> Subject:
            return joined([groups[leaf] for leaf in node.leaves])

        def value(node: Node) -> float:
            subject = subject_of(node)
            fit = self._fit(subject)
            size = len(subject.pages)
            # Asked for a number, the user wants the whole site in topics of like size, however they are named.
            if exactly:
                return (1 + fit) * (size * len(self._pages) / most) ** 0.5
            return fit**_FIT_POWER * size

        def left_out(node: Node) -> float:
            size = sizes[node.leaves].sum()
            return -float(size) if exactly else _NO_NAME_FIT**_FIT_POWER * size

        choices = best_choices(tree, value, left_out, most)
        cost = max(_TOPIC_COST, _TOPIC_COST_SHARE * len(self._pages))
        count = max(choices) if exactly else max(choices, key=lambda count: choices[count].value - cost * count)
        return [subject_of(node) for node in choices[count].nodes or [tree]]

    def _fit(self, subject: Subject) -> float:
        """How well it can be named, from 0 to 1."""
        if subject.authors:
            return _AUTHORS_FIT
        best = next((name.fit for name in self.namer.names(subject.pages)), 0)
        tightness = max(0, cohesion(self._vectors[subject.pages]))
        return min(_BEST_FIT, max(best * min(1, tightness / _MIXED_BAG), _TIGHT_FIT * tightness))
