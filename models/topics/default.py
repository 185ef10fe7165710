"""The default topics: the authors' subjects, and groups of the other pages that one name fits.

1. The authors' sections and categories that are subjects stand as they are.
2. X-means cuts the loose pages into pieces. A piece on the subject of a standing set joins it.
3. A few named groups are chosen to cover the other pieces. Where that makes too many topics, like ones are joined.
4. Each loose page goes to the topic whose pages and name it is nearest to, or to none.
"""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, cohesion
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.topics.covering import cover
from sitesummarizer.models.topics.joining import join_alike, join_namesakes
from sitesummarizer.models.topics.naming import Namer
from sitesummarizer.models.topics.pieces import find_pieces
from sitesummarizer.models.topics.settling import settle
from sitesummarizer.models.topics.standing import Standing
from sitesummarizer.models.topics.subject import NO_PAGES, Subject, joined
from sitesummarizer.models.topics.tree import Node, best_choices, merge_tree

# These were set by reading the topics of seventeen sites, and by AMI on those whose authors give categories.
_AUTHORS_FIT = 1.0  # how well the authors' name fits their set, on the scale of the names that we find
_NO_NAME_FIT = 0.2  # added to a name's chance, since pages that are alike belong together under a modest name too
_CLEAR_COHESION = 0.25  # a group with less is partly a mixed bag
_LEFT_OUT = 0.06  # the worth of a page that is in none of the topics
_LEAST_FOUND = 3  # topics of our own that may stand beside however many of the authors'
_ACCIDENT = 0.015  # pages of random words fall into groups that are no clearer; such a site is one topic
_TOO_MANY_FOR_PAIRS = 40  # pages; among so many, two that are alike are no subject of the site's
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
        subjects = self._first_groups(seed, max(most, count or 0))
        if count:
            subjects = self._join(self._at_least(subjects, count, seed), count, exactly=True)
        elif len(subjects) > most:
            subjects = self._join(subjects, most, exactly=False)
        for _ in range(_SETTLING_ROUNDS):
            if not count:
                subjects = join_namesakes(subjects, self._vectors, self.namer)
            settled = settle(subjects, self._pages, self._vectors, self.namer)
            if not count:
                subjects = list(filter(self._is_large_enough, settled)) or subjects
            elif all(len(subject.pages) for subject in settled):
                subjects = settled
        if not count and not self._standing and self._clarity(subjects) < _ACCIDENT:
            return [Subject(NO_PAGES, self._pages)]
        return subjects

    def _first_groups(self, seed: int, most: int) -> list[Subject]:
        """The standing sets, the largest first, and then our own."""
        by_size = sorted(self._standing, key=lambda each: -len(each.pages))
        pieces = find_pieces(self._vectors[self._loose], seed, self._runs)
        groups = [Subject(each.pages, NO_PAGES, each) for each in by_size]
        groups += [Subject(NO_PAGES, self._loose[piece]) for piece in pieces]
        groups = join_alike(groups, self._vectors)
        standing = [group for group in groups if group.authors]
        pieces = [group.pages for group in groups if not group.authors]
        if not pieces:
            return standing
        return standing + cover(standing, pieces, self._vectors, self.namer, max(_LEAST_FOUND, most - len(standing)))

    def _is_large_enough(self, subject: Subject) -> bool:
        may_be_a_pair = subject.authors or len(self._pages) < _TOO_MANY_FOR_PAIRS
        return len(subject.pages) >= (2 if may_be_a_pair else 3)

    def _at_least(self, groups: list[Subject], count: int, seed: int) -> list[Subject]:
        """Divides the largest until there are enough."""
        left_out = np.setdiff1d(self._pages, joined(groups).pages)
        if len(groups) < count and len(left_out):
            groups = [*groups, Subject(NO_PAGES, left_out)]
        groups = sorted(groups, key=lambda group: len(group.pages))
        while len(groups) < count and len(pages := groups[-1].pages) > 1:
            pieces = find_pieces(self._vectors[pages], seed, self._runs, least=2)
            if len(pieces) < 2:  # pages that look the same
                pieces = np.array_split(np.arange(len(pages)), 2)
            groups[-1:] = [Subject(NO_PAGES, pages[piece]) for piece in pieces]
            groups.sort(key=lambda group: len(group.pages))
        return groups

    def _join(self, groups: list[Subject], most: int, *, exactly: bool) -> list[Subject]:
        """Like groups are joined into a tree. Its nodes compete, each worth its pages times the fit of its name."""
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
            return fit * size

        def left_out(node: Node) -> float:
            size = sizes[node.leaves].sum()
            return -float(size) if exactly else _LEFT_OUT * size

        choices = best_choices(tree, value, left_out, most)
        count = max(choices) if exactly else max(choices, key=lambda count: choices[count].value)
        return [subject_of(node) for node in choices[count].nodes or [tree]]

    def _fit(self, subject: Subject) -> float:
        """How well it can be named, from 0 to 1."""
        if subject.authors:
            return _AUTHORS_FIT
        tightness = float(np.clip(cohesion(self._vectors[subject.pages]) / _CLEAR_COHESION, 0, 1))
        return min(1, self.chance_of_name(subject) + _NO_NAME_FIT) * tightness

    def _clarity(self, subjects: list[Subject]) -> float:
        """Over all their pages: how alike a subject's pages are, times how good its name is."""
        each = [cohesion(self._vectors[subject.pages]) * self.chance_of_name(subject) for subject in subjects]
        return float(np.average(each, weights=[len(subject.pages) for subject in subjects]))

    def chance_of_name(self, subject: Subject) -> float:
        return next((name.chance for name in self.namer.names(subject.pages)), 0)
