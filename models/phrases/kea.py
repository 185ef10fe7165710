"""KEA (Witten, Paynter, Frank, Gutwin and Nevill-Manning, 1999): naive Bayes on TF×IDF and first occurrence."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, column_counts, count_matrix
from sitesummarizer.models.classifiers.classifier import Classifier
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.phrases.table import CONNECTOR, KeyPhrase, PhraseTable, content_roles
from sitesummarizer.models.phrases.tfidf import page_favourites, rank_by_votes

_FEATURES_A_PAGE = 15


class KeaCandidates:
    """Up to three words, with no stop word at either end, more than once on the page. A row is a page's phrase."""

    def __init__(self, stream: Stream, page_count: int) -> None:
        roles = content_roles(stream) + CONNECTOR * stream.vocabulary.is_function[stream.words]
        self.table = table = PhraseTable(stream, roles.astype(np.int8), range(1, 4), page_count)
        cells, firsts, counts = np.unique(table.page * np.int64(table.size) + table.phrase, True, False, True)
        pages, phrases = np.divmod(cells, max(1, table.size))
        other_pages = np.bincount(phrases, minlength=table.size)[phrases] - 1
        page_sizes = np.bincount(stream.page, minlength=page_count)
        before = table.start[firsts] - (np.cumsum(page_sizes) - page_sizes)[pages]
        repeated = counts >= min(2, counts.max(initial=0))
        self.page, self.phrase = pages[repeated], phrases[repeated]
        self.features: dict[str, Floats] = {
            "tfidf": (counts / page_sizes[pages] * -np.log2((other_pages + 1) / (page_count + 1)))[repeated],
            "first_occurrence": (before / page_sizes[pages])[repeated],
        }


class Kea:
    def __init__(self, stream: Stream, page_count: int, model: Classifier) -> None:
        candidates = KeaCandidates(stream, page_count)
        self._table = candidates.table
        # The model's features are discrete, so ties are many; KEA breaks them by TF×IDF.
        weights = model.probability(candidates.features) + 1e-3 * candidates.features["tfidf"]
        self._weights = count_matrix(candidates.page, candidates.phrase, (page_count, self._table.size), weights)

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        return rank_by_votes(self._table, self._weights[pages], pages)

    def feature_counts(self) -> csr_array:
        """Pages by the phrases that are among some page's likeliest."""
        return self._table.counts()[:, np.flatnonzero(column_counts(page_favourites(self._weights, _FEATURES_A_PAGE)))]
