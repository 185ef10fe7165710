"""X-means (Pelleg and Moore, 2000) and K-means. The only module that knows pyclustering."""

import random
import warnings
from contextlib import redirect_stdout
from functools import cache
from io import StringIO

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints
from sitesummarizer.models.slim_imports import standing_in_for

# pyclustering loads these for its plots. They would add 0.3 s to every run.
with standing_in_for(
    "matplotlib", "matplotlib.animation", "matplotlib.gridspec", "matplotlib.pyplot", "mpl_toolkits.mplot3d", "PIL"
):
    from pyclustering.cluster.xmeans import xmeans
    from pyclustering.core.wrapper import ccore_library

# pyclustering's Python path, which runs wherever its x86 core does not, calls numpy.warnings.
setattr(np, "warnings", warnings)  # noqa: B010

_MOST_ROUNDS = 100


@cache
def has_compiled_core() -> bool:
    """pyclustering's core is built for x86 alone. Elsewhere loading it raises, or prints advice, and Python serves."""
    try:
        with redirect_stdout(StringIO()):
            return bool(ccore_library.workable())
    except OSError:
        return False


def x_means(points: Floats, centres: Floats, most: int, seed: int) -> Ints:
    """Labels 0..k-1, with k between the number of `centres` given and `most`."""
    distinct = len({row.tobytes() for row in points.round(5) + 0.0})
    if distinct <= len(centres):
        return nearest(points, centres)
    # Its criterion divides by a cluster's spread, so equal points are moved apart by a hair.
    points = points + np.random.default_rng(seed).normal(scale=1e-6, size=points.shape)
    state = random.getstate()  # the Python path seeds the global generator
    try:
        with warnings.catch_warnings(action="ignore"):
            # The compiled core takes a seed of 0 to mean the clock.
            model = xmeans(
                points, centres, kmax=min(most, distinct), ccore=has_compiled_core(), random_state=seed + 1
            ).process()
    finally:
        random.setstate(state)
    labels = np.zeros(len(points), int)
    for label, members in enumerate(model.get_clusters()):
        labels[members] = label
    return renumbered(labels)


def k_means(points: Floats, centres: Floats) -> Ints:
    """Lloyd's rounds from the given centres, until no point moves. A centre left empty is dropped."""
    labels = nearest(points, centres)
    for _ in range(_MOST_ROUNDS):
        labels, before = nearest(points, centroids(points, labels)), labels
        if np.array_equal(labels, before):
            break
    return labels


def spread_centres(points: Floats, count: int, seed: int, given: Floats | None = None) -> Floats:
    """k-means++: each further centre is drawn by its distance from those so far. Equal points give fewer."""
    generator = np.random.default_rng(seed)
    centres = list(given) if given is not None and len(given) else [points[generator.integers(len(points))]]
    distances = _distances(points, np.array(centres)).min(axis=1).astype(float)
    while len(centres) < count and distances.max() > 1e-5:
        weights = np.where(distances > 1e-5, distances, 0)
        centres.append(points[generator.choice(len(points), p=weights / weights.sum())])
        distances = np.minimum(distances, ((points - centres[-1]) ** 2).sum(axis=1))
    return np.array(centres)


def centroids(points: Floats, labels: Ints) -> Floats:
    members = np.equal.outer(np.arange(labels.max() + 1), labels).astype(points.dtype)
    return members @ points / members.sum(axis=1, keepdims=True)


def nearest(points: Floats, centres: Floats) -> Ints:
    return renumbered(_distances(points, centres).argmin(axis=1))


def renumbered(labels: Ints) -> Ints:
    return np.unique(labels, return_inverse=True)[1]


def _distances(points: Floats, centres: Floats) -> Floats:
    return (points**2).sum(axis=1)[:, None] - 2 * points @ centres.T + (centres**2).sum(axis=1)


def random_centres(points: Floats, count: int, seed: int) -> Floats:
    """Distinct points drawn at random, as the 2008 paper's K-means starts."""
    drawn = {points[row].tobytes(): row for row in np.random.default_rng(seed).permutation(len(points))}
    return points[list(drawn.values())[:count]]


def bayesian_information(points: Floats, labels: Ints) -> float:
    """Of spherical Gaussians with one variance, as X-means models the clusters. Higher is better."""
    (count, dimensions), sizes = points.shape, np.bincount(labels)
    if count <= len(sizes):
        return -np.inf
    variance = ((points - centroids(points, labels)[labels]) ** 2).sum() / (dimensions * (count - len(sizes)))
    likelihood = sizes @ np.log(sizes / count) - count * dimensions / 2 * np.log(max(variance, 1e-12))
    return float(likelihood - len(sizes) * (dimensions + 1) / 2 * np.log(count))
