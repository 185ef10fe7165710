"""Feature selection: equations 3 to 6 of the 2008 paper. Matrices are pages by terms."""

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, column_counts, count_matrix, with_values


def document_frequency(counts: csr_array) -> Floats:
    return column_counts(counts).astype(float)


def term_variance(counts: csr_array) -> Floats:
    """Equation 3."""
    values = counts.data.astype(float)
    squares, sums = (np.bincount(counts.indices, powers, counts.shape[1]) for powers in (values**2, values))
    return squares - sums**2 / counts.shape[0]


def information_gain(counts: csr_array, classes: Ints) -> Floats:
    """Equation 4, in bits."""
    m, n, sizes, total = _contingency(counts, classes)
    given_present, given_absent = m / np.maximum(n, 1), (sizes - m) / np.maximum(total - n, 1)
    prior, present, absent = (_times_log(p, p).sum(axis=0) for p in (sizes / total, given_present, given_absent))
    return (-prior + n / total * present + (1 - n / total) * absent) / np.log(2)


def mutual_information(counts: csr_array, classes: Ints) -> Floats:
    """Equation 5, in bits."""
    m, n, sizes, total = _contingency(counts, classes)
    n = np.maximum(n, 1)
    return _times_log(m / n, m / sizes / (n / total)).sum(axis=0) / np.log(2)


def _times_log(factors: Floats, values: Floats) -> Floats:
    """It is 0 where the factor is, whatever the value."""
    from scipy.special import xlogy  # only the papers' methods pay for this import

    return xlogy(factors, values)


def chi_square(counts: csr_array, classes: Ints) -> Floats:
    """Equation 6. As the paper says, a class in which the term never occurs adds nothing."""
    m, n, sizes, total = _contingency(counts, classes)
    term, topic = n / total, sizes / total
    both, neither = m / total, 1 - (n + sizes - m) / total
    difference = both * neither - (n - m) / total * (sizes - m) / total
    spread = term * (1 - term) * topic * (1 - topic)
    parts = np.divide(
        topic * total * difference**2, spread, out=np.zeros_like(difference), where=(spread > 0) & (m > 0)
    )
    return parts.sum(axis=0)


UNSUPERVISED = {"df": document_frequency, "tv": term_variance}
SUPERVISED = {"ig": information_gain, "mi": mutual_information, "chi": chi_square}


def _contingency(counts: csr_array, classes: Ints) -> tuple[Floats, Floats, Floats, int]:
    """In the paper's letters: m (classes by terms), n, |T| and N."""
    names, classes = np.unique(classes, return_inverse=True)
    members = count_matrix(classes, np.arange(len(classes)), (len(names), len(classes)))
    m = (members @ with_values(counts, np.ones(counts.nnz))).toarray().astype(float)
    return m, m.sum(axis=0), np.bincount(classes).astype(float)[:, None], len(classes)
