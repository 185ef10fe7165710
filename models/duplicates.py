"""Exact and near duplicates, in time linear in the text: weighted MinHash, then an exact check."""

import numpy as np
from scipy.sparse import csr_array

from models.arrays import Ints, column_counts, unit_sparse_rows, with_values

_BANDS, _HASHES_A_BAND = 6, 2
_SAME = 0.95  # cosine; a changed date or name stays above it, two articles on one subject do not
_LEAST_WORDS = 12  # distinct; shorter pages are duplicates only by their exact text


def find_originals(counts: csr_array, texts: list[bytes]) -> Ints:
    """For each page, the first page that it duplicates, or itself. `counts` is pages by words."""
    first: dict[bytes, int] = {}
    original = np.array([first.setdefault(text, page) if text else page for page, text in enumerate(texts)])
    pages = np.flatnonzero((original == np.arange(len(texts))) & (np.diff(counts.indptr) >= _LEAST_WORDS))
    if len(pages) < 2:
        return original
    counts = counts[pages]
    # Rare words decide, so that a large template does not make all pages alike.
    rarity = np.log((len(pages) + 1.5) / np.maximum(column_counts(counts), 1))
    vectors = unit_sparse_rows(with_values(counts, rarity[counts.indices]))
    later, earlier = _candidate_pairs(vectors, rarity)
    alike = (vectors[later] * vectors[earlier]).sum(axis=1) >= _SAME
    for page, other in zip(pages[later[alike]], pages[earlier[alike]], strict=True):
        original[page] = min(original[page], original[other])
    return original[original]


def _candidate_pairs(vectors: csr_array, weights: np.ndarray) -> tuple[Ints, Ints]:
    random, count = np.random.default_rng(0), vectors.shape[0]
    pairs = []
    for _ in range(_BANDS):
        draws = (random.exponential(size=(_HASHES_A_BAND, len(weights))) / weights**2).astype(np.float32)
        band = sum(np.minimum.reduceat(draw[vectors.indices], vectors.indptr[:-1]).astype(float) for draw in draws)
        _, firsts, bucket = np.unique(band, return_index=True, return_inverse=True)
        pairs.append(np.arange(count) * count + firsts[bucket])
    later, earlier = np.divmod(np.unique(pairs), count)
    return later[later != earlier], earlier[later != earlier]
