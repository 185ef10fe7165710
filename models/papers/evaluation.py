"""Score clusterings of one crawl against a user's labels: the 2008 paper's entropy, accuracy and t-test, and AMI."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.special import xlogy
from scipy.stats import ttest_rel
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.arrays import Ints, Numbering
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.page_table import PageTable
from sitesummarizer.models.topics.grouping import Grouping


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


class Evaluation:
    """The papers' configurations see the pages' whole text, as they were published; the default sees its own."""

    def __init__(self, pages: list[Page], places: Places, method: Method) -> None:
        self._pages, self._places = sorted(pages, key=lambda page: page.order), places
        read = {page.url for page in pages}
        found = {key: places[key][0] for key in method.labels if key in places and places[key][0] in read}
        self.unmatched = [key for key in method.labels if key not in found]
        labels = {page_key(url): method.labels[key] for key, url in found.items()}
        if len(set(labels.values())) < 2:
            example = f"such as {pages[0].url}; the labels start with {next(iter(method.labels))!r}"
            raise InputError(f"fewer than two labels match the pages that were read, {example}")
        self._method = replace(method, labels=labels)
        numbers = Numbering()
        self._classes = np.array(
            [numbers[labels[key]] if (key := page_key(page.url)) in labels else -1 for page in self._pages]
        )
        self.labelled = len(labels)
        self._grouping = cache(self._analyse)

    def score(self, configuration: Configuration | None, seed: int) -> Scores:
        """None is the default."""
        grouping = self._grouping(configuration is not None)
        topics = grouping.topic_of_every_page(configuration or "subjects", seed)
        return score_clusters(topics[self._classes >= 0], self._classes[self._classes >= 0])

    def _analyse(self, raw_text: bool) -> Grouping:
        pages = PageTable(replace(self._method, raw_text=raw_text), self._pages)
        return Analysis(pages, self._places).grouping
