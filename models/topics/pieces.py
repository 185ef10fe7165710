"""Cut pages into small, tight pieces with X-means. Topics are then put together from the pieces."""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, count_matrix, groups_of, leading_directions, unit_rows
from sitesummarizer.models.topics.clusterers import centroids, nearest, spread_centres, x_means
from sitesummarizer.models.topics.tree import cut, merge_tree

# Set by AMI against the authors' categories on eight sites cut to bare text, and by steadiness. None is critical.
_NEIGHBOURS, _PAGES_A_NEIGHBOUR = 12, 10  # a page has this many, or one for each ten pages of a small site
_SMOOTHING_ROUNDS = 3
_DIMENSIONS = 30
_STARTING_SHARE = 0.6  # of the most pieces; X-means decides how many more the pages bear
_PIECES_BY_ROOT = 1.7  # times the square root of the number of pages
_MOST_PIECES = 36
_MOST_PAGES = 1500  # more are sampled, since finding neighbours takes quadratic time


def find_pieces(vectors: Floats, seed: int, run_count: int, least: int = 1) -> list[Ints]:
    """Groups of the rows of `vectors`, which has shape (n_pages, n_dimensions)."""
    if len(vectors) > _MOST_PAGES:
        sample = vectors[np.linspace(0, len(vectors) - 1, _MOST_PAGES).astype(int)]
        centres = unit_rows(
            np.array([sample[piece].mean(axis=0) for piece in find_pieces(sample, seed, run_count, least)])
        )
        return groups_of(nearest(vectors, centres))
    most = max(least, min(_MOST_PIECES, round(_PIECES_BY_ROOT * len(vectors) ** 0.5), len(vectors) // 3))
    if most < 2 or len(vectors) < 2:
        return [np.arange(len(vectors))] if len(vectors) else []
    points = _smoothed(vectors)
    points -= points.mean(axis=0)
    points = unit_rows(points @ leading_directions(points, _DIMENSIONS)).astype(float)
    # One run depends on where it starts. Pages that every run puts together form a cell, and cells that most runs
    # put together form a piece.
    generator = np.random.default_rng(seed)
    start_count = max(2, least, round(_STARTING_SHARE * most))
    runs = []
    for run_seed in generator.integers(2**30, size=run_count).tolist():
        runs.append(x_means(points, spread_centres(points, start_count, run_seed), most, run_seed))
    cell = np.unique(np.column_stack(runs), axis=0, return_inverse=True)[1].ravel()
    votes = np.hstack([np.eye(labels.max() + 1)[labels] for labels in runs]) / np.sqrt(run_count)
    tree = merge_tree(centroids(np.hstack([votes, points]), cell), np.bincount(cell))
    count = max(labels.max() + 1 for labels in runs)
    return [np.flatnonzero(np.isin(cell, node.leaves)) for node in cut(tree, count)]


def _smoothed(vectors: Floats) -> Floats:
    """Each page moved towards its nearest neighbours, so that what it shares with them outweighs its own detail."""
    count = len(vectors)
    neighbour_count = min(count - 1, int(np.clip(count // _PAGES_A_NEIGHBOUR, 2, _NEIGHBOURS)))
    similarities = vectors @ vectors.T
    least = np.partition(similarities, -neighbour_count - 1, axis=1)[:, [-neighbour_count - 1]]  # itself is the nearest
    pages, neighbours = np.nonzero((similarities >= least) & (similarities > 0))
    graph = count_matrix(pages, neighbours, (count, count), similarities[pages, neighbours])
    graph = graph + graph.T
    for _ in range(_SMOOTHING_ROUNDS):
        vectors = unit_rows(graph @ vectors)
    return vectors
