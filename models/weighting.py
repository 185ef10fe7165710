"""Term weights: equations 1 and 2 of the 2008 paper. Matrices have shape (n_pages, n_terms)."""

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, column_counts, unit_sparse_rows, with_values


def inverse_frequency(pages_with_term: Ints, page_count: int) -> Floats:
    """IDF, in nats. A term that no page has counts as on one."""
    return np.log(page_count / np.maximum(pages_with_term, 1))


def tf_idf(counts: csr_array, page_count: int | None = None) -> csr_array:
    """Each page's vector has length 1. `page_count` is for a matrix in which some rows only hold a place."""
    rarity = inverse_frequency(column_counts(counts), page_count or counts.shape[0])
    return unit_sparse_rows(with_values(counts, counts.data * rarity[counts.indices]))
