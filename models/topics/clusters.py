"""Small, tight clusters of pages. X-means decides how many there are."""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, Mask, count_matrix, groups_of, leading_directions, unit_rows
from sitesummarizer.models.xmeans import nearest, x_means

# Set by the clusters' purity and steadiness on sites cut to bare text.
_NEIGHBOURS = 12  # of a page; fewer on a small site
_SMOOTHING_ROUNDS = 3
_OWN_WEIGHT = 0.5  # of a page's own vector, beside the smoothed one; with none, X-means splits tight groups for ever
_DIMENSIONS = 30
_PAGES_A_CLUSTER, _MOST_CLUSTERS = 5, 60  # these bound X-means' count
_MOST_PAGES = 1500  # more are sampled, since finding neighbours takes quadratic time


def find_clusters(vectors: Floats, seed: int) -> list[Ints]:
    """Groups of the rows of `vectors`, which has shape (n_pages, n_dimensions). The largest comes first."""
    count = len(vectors)
    if count > _MOST_PAGES:
        sample = vectors[np.linspace(0, count - 1, _MOST_PAGES).astype(int)]
        centres = unit_rows(np.array([sample[cluster].mean(axis=0) for cluster in find_clusters(sample, seed)]))
        return groups_of(nearest(vectors, centres))
    if count <= 2:
        return groups_of(np.arange(count))
    points = _smoothed(vectors) + _OWN_WEIGHT * vectors
    points -= points.mean(axis=0)
    points = unit_rows(points @ leading_directions(points, _DIMENSIONS))
    # X-means only splits. It starts from the pages that best stand for the others, which a random draw would not.
    starts = greedy_cover(np.maximum(0, points @ points.T), np.zeros(count, np.float32), round(count**0.5)) or [0]
    most = max(len(starts), min(_MOST_CLUSTERS, count // _PAGES_A_CLUSTER))
    return groups_of(x_means(points.astype(float), points[starts].astype(float), most, seed))


def greedy_cover(
    scores: Floats, floor: Floats, most: int, least_gain: float = 0, excludes: Mask | None = None
) -> list[int]:
    """Chooses columns of `scores` in turn, each for how much it raises the rows' best scores, which start at `floor`.

    `excludes` says which two columns may not both be chosen.
    """
    chosen: list[int] = []
    while len(chosen) < most:
        gains = np.maximum(0, scores - floor[:, None]).sum(axis=0)
        if excludes is not None:
            gains[excludes[chosen].any(axis=0)] = 0
        if gains.max() <= least_gain:
            break
        chosen.append(int(gains.argmax()))
        floor = np.maximum(floor, scores[:, chosen[-1]])
    return chosen


def _smoothed(vectors: Floats) -> Floats:
    """Each page moved towards its nearest neighbours. Without this, X-means sees one cloud and splits nothing."""
    count = len(vectors)
    neighbour_count = min(_NEIGHBOURS, max(2, count // _NEIGHBOURS))
    similarities = vectors @ vectors.T
    least = np.partition(similarities, -neighbour_count - 1, axis=1)[:, [-neighbour_count - 1]]  # itself is the nearest
    pages, neighbours = np.nonzero((similarities >= least) & (similarities > 0))
    graph = count_matrix(pages, neighbours, (count, count), similarities[pages, neighbours])
    graph = graph + graph.T
    for _ in range(_SMOOTHING_ROUNDS):
        vectors = unit_rows(graph @ vectors)
    return vectors
