"""The default topics: the authors' groups, and clusters of the other pages that one name fits.

1. The authors' groups are kept as they are. X-means clusters the other pages, which are called loose.
2. A few named groups are chosen to cover the loose pages. Where that makes too many topics, similar ones are merged.
3. Each loose page is assigned to the topic whose pages and name it is nearest to, or to none.

Subtopics skip step 2: they are X-means' clusters themselves.
"""

from dataclasses import dataclass, replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, cohesion, groups_of, unit_rows
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.site.outline import DOMINANT
from sitesummarizer.models.topics.authors import SMALLEST_GROUP, AuthorGroup
from sitesummarizer.models.topics.clusters import find_clusters, greedy_cover
from sitesummarizer.models.topics.naming import Name, Namer
from sitesummarizer.models.topics.tree import Node, best_choices, merge_tree

# Set by AMI against the authors' categories, by steadiness, and by reading topics.
_MOST_TOPICS = 24
_LEAST_FOUND = 3  # topics of our own that may stand beside however many of the authors'
_NAME_WEIGHT = 0.3  # of a name's fit to a page, beside 1 for the page's cosine with the group's centre
_CHANCE_POWER = 0.35  # of the chance that an editor would keep a candidate's name
_LEAST_GAIN = 1.0  # what one more topic must add to the pages' affinities
_SAME_SUBJECT = 0.5  # cosine between two groups' centres
_CLEAR_COHESION = 0.25  # a group with less is partly a mixed bag
_ACCIDENT = 0.015  # pages of random words fall into groups that are no clearer; such a site is one topic
_LEAST_AFFINITY = 0.35  # below it, a page fits no topic
_MOST_LEFT_OUT = 0.07  # share of the pages, so that with lists and service pages they stay near a tenth
_TOO_MANY_FOR_PAIRS = 40  # pages; among so many, two that are alike are no subject of the site's
_WELL_NAMED = 0.25  # chance of a subtopic's name; of 120 read, those below it were words such as "Life" and "Price"
_NO_PAGES = np.zeros(0, int)


@dataclass(frozen=True)
class Cluster:
    fixed: Ints  # the pages that the authors put together
    loose: Ints  # the pages that we did
    authors: AuthorGroup | None = None  # the group whose name it bears

    @property
    def pages(self) -> Ints:
        return np.concatenate([self.fixed, self.loose])


class TopicFinder:
    def __init__(self, terms: Terms, vectors: Floats, pages: Ints, authors: list[AuthorGroup]) -> None:
        """Divides `pages`. `vectors` has a row for every page of the site."""
        self._vectors, self._pages = vectors, pages
        self._authors = _by_size([Cluster(group.pages, _NO_PAGES, group) for group in authors])
        self._loose = np.setdiff1d(pages, np.concatenate([_NO_PAGES, *(group.pages for group in authors)]))
        self.namer = Namer(terms, pages, vectors)

    def topics(self, seed: int, count: int | None = None) -> list[Cluster]:
        """The largest first. Exactly `count` of them, if it is given and there are pages enough."""
        room = max(_LEAST_FOUND, max(_MOST_TOPICS, count or 0) - len(self._authors))
        clusters = self._authors + self._cover(seed, room) or [_loose(self._pages)]
        if count:
            clusters = self._merge(self._split(clusters, count, seed), count, exactly=True)
            assigned = self._assign(clusters)
            return _by_size(assigned if all(len(cluster.pages) for cluster in assigned) else clusters)
        if len(clusters) > _MOST_TOPICS:
            clusters = self._merge(clusters, _MOST_TOPICS, exactly=False)
        # The second pass places the pages of the clusters that the first left too small.
        for _ in range(2):
            clusters = list(filter(self._is_large_enough, self._assign(clusters))) or clusters
        is_accident = not self._authors and self._clarity(clusters) < _ACCIDENT
        return [_loose(self._pages)] if is_accident else _by_size(clusters)

    def subtopics(self, seed: int) -> list[Cluster]:
        """The largest first. Clusters that are alike, or of one name, are merged. One with no good name is left out."""
        found = list(map(_loose, self._x_means(self._loose, seed)))
        centres = unit_rows(self._sums(found)) if found else np.zeros((0, 1))
        terms = np.array([name.term if (name := self._name(each.pages)) else -1 for each in found], int)
        is_alike = (centres @ centres.T >= _SAME_SUBJECT) | (terms == terms[:, None])
        hosts = np.array([row.argmax() for row in is_alike], int)  # the largest that each is like
        merged = [_merged([found[index] for index in members]) for members in groups_of(hosts)]
        clusters = self._assign(self._authors + merged)
        kept = filter(self._is_large_enough, clusters)
        return _by_size([each for each in kept if each.authors or self._chance_of_name(each) >= _WELL_NAMED])

    def _x_means(self, pages: Ints, seed: int) -> list[Ints]:
        return [pages[members] for members in find_clusters(self._vectors[pages], seed)]

    def _cover(self, seed: int, most: int) -> list[Cluster]:
        """Named groups of the loose pages. A page that an authors' group suits better is in none."""
        named = [(_loose(pages), name) for pages in self._candidates(seed) if (name := self._name(pages))]
        if not named:
            return []
        candidates, terms = [cluster for cluster, _ in named], np.array([name.term for _, name in named])
        # Shape (n_loose_pages, n_candidates).
        scores = np.maximum(0, self._cosines(self._loose, candidates))
        scores += _NAME_WEIGHT * self.namer.fits(self._loose, terms)
        scores *= np.array([name.chance for _, name in named]) ** _CHANCE_POWER
        floor = np.zeros(len(self._loose))
        if self._authors:
            floor = self._cosines(self._loose, self._authors).max(axis=1, initial=0)
        centres = unit_rows(self._sums(candidates + self._authors))
        is_alike = centres @ centres[: len(named)].T >= _SAME_SUBJECT
        scores[:, is_alike[len(named) :].any(axis=0)] = 0
        excludes = is_alike[: len(named)] | (terms == terms[:, None])
        chosen = greedy_cover(scores, floor, most, _LEAST_GAIN, excludes)
        best = np.column_stack([scores[:, chosen], floor]).argmax(axis=1)
        return [_loose(self._loose[best == index]) for index in np.unique(best) if index < len(chosen)]

    def _candidates(self, seed: int) -> list[Ints]:
        """They overlap: X-means' clusters, the unions of similar ones, and the pages that each common name fits."""
        if not len(self._loose):
            return []
        clusters = list(map(_loose, self._x_means(self._loose, seed)))
        unions = [_merged([clusters[leaf] for leaf in node.leaves]).pages for node in self._tree(clusters).nodes()]
        candidates = unions + self.namer.pages_by_name(self._loose)
        return [pages for pages in candidates if 1 < len(pages) <= DOMINANT * len(self._pages)]

    def _assign(self, clusters: list[Cluster]) -> list[Cluster]:
        """The same clusters with new loose pages. One may be left with none."""
        pages = np.setdiff1d(self._pages, _merged(clusters).fixed)
        affinity = self._cosines(pages, clusters)
        names = {index: self._name(cluster.pages) for index, cluster in enumerate(clusters) if not cluster.authors}
        terms = {index: name.term for index, name in names.items() if name}
        affinity[:, list(terms)] += _NAME_WEIGHT * self.namer.fits(pages, np.array(list(terms.values()), int))
        chosen, strength = affinity.argmax(axis=1), affinity.max(axis=1)
        if len(clusters) > 1:
            weakest_first = best_first(-strength, among=strength < _LEAST_AFFINITY)
            chosen[weakest_first[: int(_MOST_LEFT_OUT * len(self._pages))]] = -1
        return [replace(cluster, loose=pages[chosen == index]) for index, cluster in enumerate(clusters)]

    def _split(self, clusters: list[Cluster], count: int, seed: int) -> list[Cluster]:
        """Divides the largest until there are enough."""
        left_out = np.setdiff1d(self._pages, _merged(clusters).pages)
        if len(clusters) < count and len(left_out):
            clusters = [*clusters, _loose(left_out)]
        clusters = _by_size(clusters)
        while len(clusters) < count and len(pages := clusters[0].pages) > 1:
            parts = self._x_means(pages, seed)
            if len(parts) < 2:  # pages that look the same
                parts = np.array_split(pages, 2)
            clusters = _by_size([*clusters[1:], *map(_loose, parts)])
        return clusters

    def _merge(self, clusters: list[Cluster], most: int, *, exactly: bool) -> list[Cluster]:
        """The nodes of the clusters' tree compete, each worth its pages times how well it can be named."""

        def cluster_of(node: Node) -> Cluster:
            return _merged([clusters[leaf] for leaf in node.leaves])

        def value(node: Node) -> float:
            cluster = cluster_of(node)
            size, fit = len(cluster.pages), 1.0
            if not cluster.authors:
                tightness = np.clip(cohesion(self._vectors[cluster.pages]) / _CLEAR_COHESION, 0, 1)
                fit = self._chance_of_name(cluster) * float(tightness)
            # Asked for a number, the user wants the whole site in topics of like size, however they are named.
            return (1 + fit) * (size * len(self._pages) / most) ** 0.5 if exactly else fit * size

        def left_out(node: Node) -> float:
            return -len(cluster_of(node).pages) if exactly else 0

        tree = self._tree(clusters)
        choices = best_choices(tree, value, left_out, most)
        count = max(choices) if exactly else max(choices, key=lambda count: choices[count].value)
        return [cluster_of(node) for node in choices[count].nodes or [tree]]

    def _tree(self, clusters: list[Cluster]) -> Node:
        sizes = np.array([len(cluster.pages) for cluster in clusters])
        return merge_tree(self._sums(clusters) / sizes[:, None], sizes)

    def _sums(self, clusters: list[Cluster]) -> Floats:
        """Shape (n_clusters, n_dimensions)."""
        return np.array([self._vectors[cluster.pages].sum(axis=0) for cluster in clusters])

    def _cosines(self, pages: Ints, clusters: list[Cluster]) -> Floats:
        """Shape (len(pages), n_clusters). A page is left out of its own cluster, or it would fit any small one."""
        vectors, sums = self._vectors[pages], self._sums(clusters)
        # A page's vector has length 1 if it has words, so taking it out lowers its product with the sum by 1.
        has_words = np.any(vectors != 0, axis=1, keepdims=True)
        is_inside = np.column_stack([np.isin(pages, cluster.loose) for cluster in clusters]) & has_words
        products = vectors @ sums.T - is_inside
        squared_lengths = (sums**2).sum(axis=1) - is_inside * (2 * products + 1)
        return products / np.sqrt(np.maximum(squared_lengths, 1e-6))

    def _is_large_enough(self, cluster: Cluster) -> bool:
        may_be_a_pair = cluster.authors or len(self._pages) < _TOO_MANY_FOR_PAIRS
        return len(cluster.pages) >= (2 if may_be_a_pair else SMALLEST_GROUP)

    def _clarity(self, clusters: list[Cluster]) -> float:
        """Over all their pages: how alike a cluster's pages are, times how good its name is."""
        each = [cohesion(self._vectors[cluster.pages]) * self._chance_of_name(cluster) for cluster in clusters]
        return float(np.average(each, weights=[len(cluster.pages) for cluster in clusters]))

    def _name(self, pages: Ints) -> Name | None:
        return next(iter(self.namer.names(pages)), None)

    def _chance_of_name(self, cluster: Cluster) -> float:
        return name.chance if (name := self._name(cluster.pages)) else 0


def _loose(pages: Ints) -> Cluster:
    return Cluster(_NO_PAGES, pages)


def _merged(clusters: list[Cluster]) -> Cluster:
    """No one of the authors' names covers several."""
    if len(clusters) == 1:
        return clusters[0]
    return Cluster(np.concatenate([each.fixed for each in clusters]), np.concatenate([each.loose for each in clusters]))


def _by_size(clusters: list[Cluster]) -> list[Cluster]:
    return sorted(clusters, key=lambda cluster: -len(cluster.pages))
