"""The 2008 paper's clusterings (section 3): any cell of its grid, on features that are computed once."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts, count_matrix, with_values
from sitesummarizer.models.method import Configuration
from sitesummarizer.models.papers.key_phrases import feature_counts
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.weighting import tf_idf
from sitesummarizer.models.xmeans import renumbered, x_means

_MOST_CLUSTERS = 20  # section 3.6
_SAME_POINT = 1e-5  # squared distance
_STARTS = (2, 8)  # centres; from two alone it often stops at two


class Grid:
    def __init__(self, site: Site, pages: Ints, classes: Ints) -> None:
        """`classes` holds the user's class for each of `pages`, or -1."""
        self._site, self._pages, self._classes = site, pages, classes
        self.has_labels = bool((classes >= 0).any())
        self._counts: Callable[[str], csr_array] = cache(self._term_counts)
        self._scores: Callable[[str, str], Floats] = cache(self._term_scores)
        self.points = lru_cache(1)(self._points)  # `evaluate` runs one configuration with many seeds

    def split(self, configuration: Configuration, seed: int, count: int | None = None) -> Ints:
        points = self.points(configuration)
        if configuration.algorithm == "km" or count:
            class_count = len(np.unique(self._classes[self._classes >= 0]))
            return k_means(points, count or class_count or _x_means(points, seed).max() + 1, seed)
        return _x_means(points, seed)

    def _points(self, configuration: Configuration) -> Floats:
        """Lambda times the text vector, then 1 - lambda times the link vector (section 3.8.2)."""
        parts = []
        if configuration.features and configuration.selection:
            text = self._text(configuration.features, configuration.selection, configuration.dimension)
            parts.append(configuration.text_weight * text)
        if configuration.links:
            links = self._site.graph.between_pages
            links = (links if configuration.links == "out" else links.T.tocsr())[self._pages]
            parts.append((1 - configuration.text_weight) * links[:, : configuration.link_dimension].toarray())
        return _never_empty(np.hstack(parts).astype(float))

    def _text(self, features: str, selection: str, dimension: int | None) -> Floats:
        weights = tf_idf(self._counts(features)[:, best_first(self._scores(features, selection), dimension)])
        if weights.shape[1] > weights.shape[0]:
            return _from_inner_products((weights @ weights.T).toarray().astype(float))
        return weights.toarray()

    def _term_counts(self, features: str) -> csr_array:
        counts = feature_counts(self._site, features)[self._pages]
        return counts[:, np.flatnonzero(column_counts(counts) >= min(2, len(self._pages)))]

    def _term_scores(self, features: str, selection: str) -> Floats:
        counts = self._counts(features)
        if selection in UNSUPERVISED:
            return UNSUPERVISED[selection](counts)
        classes = self._classes
        if not self.has_labels:
            classes = _x_means(_never_empty(self._text(features, "tv", 300).astype(float)), 0)
        known = np.flatnonzero(classes >= 0)
        return SUPERVISED[selection](counts[known], classes[known])


def _x_means(points: Floats, seed: int) -> Ints:
    """Pelleg and Moore keep the best model of their whole search; pyclustering stops at its first refused split."""
    tried = [x_means(points, spread_centres(points, start, seed), _MOST_CLUSTERS, seed) for start in _STARTS]
    return max(tried, key=lambda labels: bayesian_information(points, labels))


def _never_empty(points: Floats) -> Floats:
    return points if points.shape[1] else np.zeros((len(points), 1))


def _from_inner_products(products: Floats) -> Floats:
    """Points at the same distances, in no more dimensions than there are pages."""
    values, vectors = np.linalg.eigh(products)
    return vectors * np.sqrt(np.maximum(values, 0))


def k_means(points: Floats, count: int, seed: int) -> Ints:
    """From distinct points drawn at random, as the 2008 paper starts. Equal points give fewer clusters."""
    from sklearn.cluster import KMeans  # here, since importing it takes half a second

    drawn = {points[row].tobytes(): row for row in np.random.default_rng(seed).permutation(len(points))}
    centres = points[list(drawn.values())[:count]]
    return renumbered(KMeans(len(centres), init=centres, n_init=1, tol=0).fit_predict(points))


def spread_centres(points: Floats, count: int, seed: int) -> Floats:
    """k-means++: each further centre is drawn by its distance from those so far. Equal points give fewer."""
    generator = np.random.default_rng(seed)
    centres = [points[generator.integers(len(points))]]
    distances = np.full(len(points), np.inf)
    while len(centres) < count:
        distances = np.minimum(distances, ((points - centres[-1]) ** 2).sum(axis=1))
        weights = np.where(distances > _SAME_POINT, distances, 0)
        if not weights.any():
            break
        centres.append(points[generator.choice(len(points), p=weights / weights.sum())])
    return np.array(centres)


def centroids(points: Floats, labels: Ints) -> Floats:
    members = np.equal.outer(np.arange(labels.max() + 1), labels).astype(points.dtype)
    return members @ points / members.sum(axis=1, keepdims=True)


def bayesian_information(points: Floats, labels: Ints) -> float:
    """Of spherical Gaussians with one variance, as X-means models the clusters. Higher is better."""
    (count, dimensions), sizes = points.shape, np.bincount(labels)
    if count <= len(sizes):
        return -np.inf
    variance = ((points - centroids(points, labels)[labels]) ** 2).sum() / (dimensions * (count - len(sizes)))
    likelihood = sizes @ np.log(sizes / count) - count * dimensions / 2 * np.log(max(variance, 1e-12))
    return float(likelihood - len(sizes) * (dimensions + 1) / 2 * np.log(count))


# Feature selection: equations 3 to 6. Matrices are pages by terms.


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
