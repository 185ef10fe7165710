"""Score clusterings of one crawl against a user's labels."""

from dataclasses import replace
from functools import cache

import numpy as np

from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.evaluation.measures import Scores, score_clusters
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.page_table import PageTable
from sitesummarizer.models.topics.grouping import Grouping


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
