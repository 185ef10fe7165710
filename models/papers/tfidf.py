"""TFIDF key words: the 2008 paper's baseline (section 3.3.1)."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, best_first, count_matrix, sum_before
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseTable, content_roles
from sitesummarizer.models.weighting import tf_idf

_A_PAGE = 5
_CANDIDATES = 200


class TfIdf:
    def __init__(self, stream: Stream, page_count: int) -> None:
        self._table = PhraseTable(stream, content_roles(stream), range(1, 2), page_count)
        self._counts = self._table.counts()

    @cached_property
    def _weights(self) -> csr_array:
        return tf_idf(self._counts)

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        return rank_by_votes(self._table, self._weights[pages], pages)

    def feature_counts(self) -> csr_array:
        return self._counts


def page_favourites(weights: csr_array, count: int) -> csr_array:
    """Only each page's `count` heaviest phrases."""
    rows = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
    order = np.lexsort((-weights.data, rows))  # by page, and within it the heaviest first
    kept = order[sum_before(rows, np.ones(len(rows), int)) < count]
    return count_matrix(rows[kept], weights.indices[kept], weights.shape, weights.data[kept] + 1e-6)


def rank_by_votes(table: PhraseTable, weights: csr_array, pages: Ints) -> Iterator[KeyPhrase]:
    """These methods rank within one page, so each page puts up its best five, and their weights are summed."""
    totals: Floats = page_favourites(weights, _A_PAGE).sum(axis=0)
    best = best_first(totals, _CANDIDATES)
    best = best[totals[best] > 0]
    return table.ranked(best, totals[best], table.on(pages))
