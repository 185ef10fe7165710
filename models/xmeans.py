"""X-means (Pelleg and Moore, 2000). The only module that knows pyclustering."""

import random
import warnings
from contextlib import redirect_stdout
from functools import cache
from io import StringIO

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints
from sitesummarizer.models.slim_imports import standing_in_for

# pyclustering loads these for its plots. They would add 0.3 s to every run.
# Its docstrings hold escapes that Python 3.12 warns of.
with (
    warnings.catch_warnings(action="ignore", category=SyntaxWarning),
    standing_in_for(
        "matplotlib", "matplotlib.animation", "matplotlib.gridspec", "matplotlib.pyplot", "mpl_toolkits.mplot3d", "PIL"
    ),
):
    from pyclustering.cluster.xmeans import xmeans
    from pyclustering.core.wrapper import ccore_library

# pyclustering's Python path, which runs wherever its x86 core does not, calls numpy.warnings.
setattr(np, "warnings", warnings)  # noqa: B010


@cache
def has_compiled_core() -> bool:
    """pyclustering's core is built for x86 alone. Elsewhere loading it raises, or prints advice, and Python serves."""
    try:
        with redirect_stdout(StringIO()):
            return bool(ccore_library.workable())
    except OSError:
        return False


def x_means(points: Floats, centres: Floats, most: int, seed: int) -> Ints:
    """Labels 0..k-1 for `points`, shape (n_points, n_dimensions). k lies between len(centres) and `most`."""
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
                points.tolist(),
                centres.tolist(),
                kmax=min(most, distinct),
                ccore=has_compiled_core(),
                random_state=seed + 1,
            ).process()
    finally:
        random.setstate(state)
    labels = np.zeros(len(points), int)
    for label, members in enumerate(model.get_clusters()):
        labels[members] = label
    return renumbered(labels)


def nearest(points: Floats, centres: Floats) -> Ints:
    # The squared distance, less the point's own squared length, which is the same for every centre.
    return renumbered(((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1))


def renumbered(labels: Ints) -> Ints:
    return np.unique(labels, return_inverse=True)[1]
