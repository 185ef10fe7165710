"""The default topics: weigh the views, let X-means over-split, and merge back to the best silhouette.

The constants were set on seven real sites, with and without their outlines, where none is critical.
"""

from collections.abc import Iterator

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, unit_rows
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.site.outline import Outline
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.topics.clusterers import centroids, renumbered, spread_centres, x_means
from sitesummarizer.models.topics.views import page_views, reduce

MOST_TOPICS = 20
_DIMENSIONS = 18
_SECTION_WEIGHT = 1.2  # beside 1 for all four views together
_MOST_SECTIONS = 60
_TEXT_WEIGHT, _LEAST_WEIGHT = 0.7, 0.35  # the other views weigh up to 1
_FULL_AGREEMENT = 0.3
_LEAST_CENTRES, _SPARE_CENTRES, _SPARE_SPLITS = 8, 4, 12  # from two centres, X-means often stops at two
_SMALLEST_SHARE = 0.005
_LEAST_SILHOUETTE = 0.2  # below it, the pages are one topic
_AS_GOOD = 0.01  # of silhouettes this close, the fewest topics win


class TopicFinder:
    def __init__(self, site: Site, pages: Ints, outlines: list[Outline]) -> None:
        self._pages = pages
        self._outlines = outlines
        views = page_views(site, pages)
        self.weights = _weights(views)
        self._vectors = unit_rows(np.hstack([views[name] * weight for name, weight in self.weights.items()]))

    def split(self, members: Ints, seed: int, *, count: int | None = None, most: int = MOST_TOPICS) -> Ints:
        """A label for each of `members`, which index this finder's pages."""
        if len(members) < (2 if count else 4):
            return np.zeros(len(members), int)
        sections = self._sections(members)
        points = self._points(members, sections, max(_DIMENSIONS, most - 2, count or 0))
        labels = _over_split(points, sections, seed, count or 1, max(most, count or 0))
        if count:
            return next(labels for labels in _merges(points, _at_least(labels, count), 1) if labels.max() < count)
        smallest = max(2, _SMALLEST_SHARE * len(members))
        merges = _merges(points, labels, smallest)
        allowed = [labels for labels in merges if labels.max() < most and np.bincount(labels).min() >= smallest]
        scores = np.array([silhouette(points, labels) if labels.max() else _LEAST_SILHOUETTE for labels in allowed])
        return allowed[np.flatnonzero(scores >= scores.max() - _AS_GOOD)[-1]]

    def _sections(self, members: Ints) -> Ints:
        """By the most trusted outline that places nearly as many pages as any; -1 for a page that it does not."""
        options = [outline.sections(self._pages[members]) for outline in self._outlines]
        placed = [len(members) - sections.count(None) for sections in options]
        chosen = (sections for sections, count in zip(options, placed, strict=True) if count >= 0.8 * max(placed))
        numbers = Numbering()
        return np.array([numbers[section] if section else -1 for section in next(chosen, [None] * len(members))])

    def _points(self, members: Ints, sections: Ints, dimensions: int) -> Floats:
        vectors = self._vectors[members]
        largest = best_first(np.bincount(sections + 1)[1:], _MOST_SECTIONS)
        marks = _SECTION_WEIGHT * np.equal.outer(sections, largest).astype(np.float32)
        return unit_rows(
            reduce(np.hstack([unit_rows(vectors - vectors.mean(axis=0)), marks]), dimensions).astype(float)
        )


def _over_split(points: Floats, sections: Ints, seed: int, least: int, most: int) -> Ints:
    """X-means, started from the authors' sections and a few centres more."""
    placed, room = sections >= 0, max(least, len(points) // 2)
    known = points[:0]
    if placed.any():
        known = centroids(points[placed], sections[placed])[
            best_first(np.bincount(sections[placed]), most + _SPARE_CENTRES)
        ]
    start = max(least, min(room, max(_LEAST_CENTRES, len(known) + _SPARE_CENTRES)))
    centres = spread_centres(points, start, seed, known)
    return x_means(points, centres, max(len(centres), min(room, most + _SPARE_SPLITS)), seed)


def _at_least(labels: Ints, count: int) -> Ints:
    """Pages that look the same give too few clusters; halve the largest until there are enough."""
    labels = labels.copy()
    while labels.max() + 1 < min(count, len(labels)):
        members = np.flatnonzero(labels == np.bincount(labels).argmax())
        labels[members[len(members) // 2 :]] = labels.max() + 1
    return labels


def silhouette(points: Floats, labels: Ints) -> float:
    """With cosine distance, the mean distance to a cluster comes from its centroid, so this is linear."""
    sizes = np.bincount(labels)[labels]
    distances = 1 - points @ centroids(points, labels).T
    rows = np.arange(len(points))
    inside = distances[rows, labels] * sizes / np.maximum(sizes - 1, 1)
    distances[rows, labels] = np.inf
    outside = distances.min(axis=1)
    return float(np.where(sizes > 1, (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-9), 0).mean())


def _merges(points: Floats, labels: Ints, least: float) -> Iterator[Ints]:
    """The clustering, then each coarser one down to a single cluster. Clusters too small to stand go first."""
    yield labels
    while labels.max():
        centres, sizes = centroids(points, labels), np.bincount(labels)
        gaps = ((centres[:, None] - centres) ** 2).sum(axis=2)
        # Halfway between centroid linkage and Ward's, which would rather join small sections than leave one large.
        cost = gaps * np.sqrt(np.outer(sizes, sizes) / np.add.outer(sizes, sizes))
        np.fill_diagonal(cost, np.inf)
        if sizes.min() < least:
            cost[sizes >= least] = np.inf
        source, target = np.unravel_index(cost.argmin(), cost.shape)
        labels = renumbered(np.where(labels == source, target, labels))
        yield labels


def _weights(views: dict[str, Floats]) -> dict[str, float]:
    """Links and blocks count as far as they agree with the text, which the 2008 paper found the more reliable.

    Agreement is centred kernel alignment, less what it would be with the pages shuffled. The least
    weight still lets links decide on a site whose text tells no pages apart.
    """
    centred = {name: view - view.mean(axis=0) for name, view in views.items()}
    text = centred.pop("text")
    shuffled = np.random.default_rng(0).permutation(text)
    weights = {"text": _TEXT_WEIGHT}
    for name, view in centred.items():
        scale = float(np.linalg.norm(text.T @ text) * np.linalg.norm(view.T @ view))
        agreement = float(((text.T @ view) ** 2).sum() - ((shuffled.T @ view) ** 2).sum()) / max(scale, 1e-9)
        weights[name] = float(np.clip(agreement / _FULL_AGREEMENT, _LEAST_WEIGHT, 1))
    return weights
