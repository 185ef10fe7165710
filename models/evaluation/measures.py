"""How well clusters match classes: the 2008 paper's entropy and accuracy, AMI, and its paired t-test."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy
from scipy.stats import ttest_rel
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

from sitesummarizer.models.arrays import Ints


@dataclass(frozen=True)
class Scores:
    clusters: int
    entropy: float  # equation 7, in bits
    accuracy: float  # equation 9
    ami: float


def score_clusters(clusters: Ints, classes: Ints) -> Scores:
    """Pages in no cluster, marked -1, are scored as one more."""
    cells = contingency_matrix(clusters, classes)
    entropy = -xlogy(cells, cells / cells.sum(axis=1, keepdims=True)).sum() / math.log(2) / len(clusters)
    accuracy = cells.max(axis=1).sum() / len(clusters)
    count = len(np.unique(clusters[clusters >= 0]))
    return Scores(count, abs(float(entropy)), float(accuracy), float(adjusted_mutual_info_score(classes, clusters)))


def paired_t_test(one: Sequence[float], other: Sequence[float]) -> tuple[float, float]:
    """Equation 10: t, and its two-tailed p."""
    differences = np.subtract(one, other)
    if np.ptp(differences) < 1e-12:  # no spread, so there is either no difference or a certain one
        return (0.0, 1.0) if abs(differences[0]) < 1e-12 else (math.copysign(math.inf, differences[0]), 0.0)
    result = ttest_rel(one, other)
    return float(result.statistic), float(result.pvalue)
