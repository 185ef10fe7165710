"""KEA (Witten, Paynter, Frank, Gutwin and Nevill-Manning, 1999): naive Bayes on TF×IDF and first occurrence."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, column_counts, count_matrix
from sitesummarizer.models.classifiers.classifier import Classifier
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.papers.tfidf import page_favourites, rank_by_votes
from sitesummarizer.models.phrases.table import CONNECTOR, KeyPhrase, PhraseTable, content_roles
from sitesummarizer.models.weighting import inverse_frequency

_FEATURES_A_PAGE = 15  # the 2008 paper sets a least probability instead, which suits only its own model
_TIE_BREAK = 1e-3


class KeaCandidates:
    """Up to three words, with no stop word at either end, more than once on the page. A row is a page's phrase."""

    def __init__(self, stream: Stream, page_count: int) -> None:
        roles = content_roles(stream) + CONNECTOR * stream.vocabulary.is_function[stream.words]
        self.table = table = PhraseTable(stream, roles.astype(np.int8), range(1, 4), page_count)
        # One number for each pair of a page and a phrase.
        pairs = table.page * np.int64(table.size) + table.phrase
        pairs, first_occurrences, counts = np.unique(pairs, return_index=True, return_counts=True)
        pages, phrases = np.divmod(pairs, max(1, table.size))
        # KEA leaves the page itself out of the count, and adds one to both of IDF's terms.
        rarity = inverse_frequency(np.bincount(phrases, minlength=table.size), page_count + 1)[phrases] / np.log(2)
        page_sizes = np.bincount(stream.page, minlength=page_count)
        page_starts = np.cumsum(page_sizes) - page_sizes
        tokens_before = table.start[first_occurrences] - page_starts[pages]
        repeated = counts >= min(2, counts.max(initial=0))
        self.page, self.phrase = pages[repeated], phrases[repeated]
        self.features: dict[str, Floats] = {
            "tfidf": (counts / page_sizes[pages] * rarity)[repeated],
            "first_occurrence": (tokens_before / page_sizes[pages])[repeated],
        }


class Kea:
    def __init__(self, stream: Stream, page_count: int, model: Classifier) -> None:
        candidates = KeaCandidates(stream, page_count)
        self._table = candidates.table
        # The model's features are discrete, so ties are many; KEA breaks them by TF×IDF.
        weights = model.probability(candidates.features) + _TIE_BREAK * candidates.features["tfidf"]
        self._weights = count_matrix(candidates.page, candidates.phrase, (page_count, self._table.size), weights)

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        return rank_by_votes(self._table, self._weights[pages], pages)

    def feature_counts(self) -> csr_array:
        """Pages by the phrases that are among some page's likeliest."""
        return self._table.counts()[:, np.flatnonzero(column_counts(page_favourites(self._weights, _FEATURES_A_PAGE)))]
