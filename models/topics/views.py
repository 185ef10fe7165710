"""Four ways of seeing a page, each as a short unit vector: its text, out-links, in-links and shared blocks."""

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from sitesummarizer.models.arrays import Floats, Ints, column_counts, unit_rows, unit_sparse_rows, with_values
from sitesummarizer.models.site.site import Site

_DIMENSIONS = 30
_POWER_ROUNDS = 2


def page_views(site: Site, pages: Ints) -> dict[str, Floats]:
    graph, counts = site.graph, site.stem_counts[pages]
    # A page counts as linking to itself, which joins a hub to the pages that it lists.
    itself = eye_array(*graph.out_links.shape, format="csr", dtype=np.float32)
    # Lists by month or tag join pages that have nothing else in common.
    counts_as_link = np.ones(len(graph.urls), np.float32)
    counts_as_link[: graph.page_count] = [reason is None for reason in site.reasons]
    mask = diags_array(counts_as_link, format="csr")
    matrices = {
        "text": with_values(counts, 1 + np.log(counts.data)),
        "out": (graph.out_links + itself)[pages] @ mask,
        "in": (graph.between_pages.T @ itself + itself).tocsr()[pages] @ mask,
        "blocks": site.blocks[pages],
    }
    return {name: unit_rows(reduce(_weighted(matrix), _DIMENSIONS)) for name, matrix in matrices.items()}


def reduce(matrix: csr_array | Floats, dimensions: int) -> Floats:
    """The rows' coordinates on the leading singular vectors, by subspace iteration (Halko and others, 2011)."""
    width = min(dimensions + 10, *matrix.shape)
    if not width:
        return np.zeros((matrix.shape[0], 1), np.float32)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(_POWER_ROUNDS + 1):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis))[0]
    projected = matrix.T @ basis
    values, rotation = np.linalg.eigh(projected.T @ projected)
    return (basis @ rotation * np.sqrt(np.maximum(values, 0)))[:, ::-1][:, :dimensions]


def _weighted(matrix: csr_array) -> csr_array:
    """By inverse document frequency. What one page has, or all have, tells no pages apart."""
    pages = column_counts(matrix)
    telling = np.flatnonzero((pages > 1) & (pages < 0.95 * matrix.shape[0]))
    matrix = matrix[:, telling]
    return unit_sparse_rows(with_values(matrix, matrix.data * np.log(matrix.shape[0] / pages[telling])[matrix.indices]))
