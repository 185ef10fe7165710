"""Which paragraphs and pages match a query, and how well.

A page matches if one paragraph, with its heading and the page's title, has most of the query's words. The matching
pages are ranked by BM25 with near wordings counted in part, by their best paragraph,
and by how near in meaning their title is. The weights were checked on the tuned queries of benchmarks/queries.py.
"""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitesummarizer.models.arrays import Floats, Ints, Mask, best_first, count_matrix, unit_rows
from sitesummarizer.models.asking.index import TextIndex
from sitesummarizer.models.asking.near_words import has_vector
from sitesummarizer.models.asking.terms import OTHER_FORM, Term, Wordings
from sitesummarizer.models.language.meaning import word_vectors
from sitesummarizer.models.language.profiles.english import ENGLISH

_SATURATION, _LENGTH_SAY = 2.0, 0.5  # BM25's k1 and b
_HEADING_COUNT = 3  # a word in a heading counts this many times
_IN_CONTEXT = 0.8  # a word in a paragraph's heading or title, beside 1 for one in the paragraph
_TOGETHER_WITHIN = 3  # words; "tax on property" is as good as "property tax"
_TITLE_WEIGHT, _PARAGRAPH_WEIGHT, _TOGETHER_WEIGHT, _MEANING_WEIGHT = 0.5, 0.5, 0.3, 0.5  # beside 1 for BM25
_SIDE_PAGE = 0.7  # lists and legal pages count this much
LEAST_COVER = 0.55  # share of the query in one paragraph; one word of two is too little
_ONE_WORD_ALONE = 0.8  # of several counts this much: "lost property" is not about property tax
_NEAR_THE_BEST = 0.5  # share of the best page's score
_EVERYDAY_BELOW = 0.8  # how telling a word is: "hours" and "policy" are below this, "dog" and "parking" above


class Ranking:
    def __init__(self, index: TextIndex, wordings: Wordings, query: str) -> None:
        self.index, self.terms = index, wordings.terms(query)
        self._page_count = len(index.site.pages)
        # Shape (n_terms, n_rows): each term's best fit in each row.
        self._row_fit = np.zeros((len(self.terms), index.row_count), np.float32)
        for fit, term in zip(self._row_fit, self.terms, strict=True):
            np.maximum.at(fit, index.rows_at(term.places), term.place_fit)
        self._page_fit = np.array([self._best_by_page(fit) for fit in self._row_fit]).reshape(-1, self._page_count)
        pages_with = (self._page_fit**2).sum(axis=1)
        rarity = np.log(1 + (self._page_count + 1) / (pages_with + 1))
        weights = np.sqrt(rarity) * [term.how_telling for term in self.terms]
        self.weights: Floats = weights / max(weights.sum(), 1e-9)  # shape (n_terms,)

    @cached_property
    def pages(self) -> Ints:
        """Those that match, the best first."""
        scores = self.page_scores * (self._best_by_page(self.row_cover) >= LEAST_COVER)
        found = best_first(scores, among=(scores > _NEAR_THE_BEST * scores.max()) | self._has_very_words)
        return found[:0] if self._is_chance(found) else found

    def _is_chance(self, pages: Ints) -> bool:
        """Two everyday words mean something only as a pair: "an opening within days" is not about opening hours.

        So some matching paragraph must have them side by side, or both as they were typed, or one in its heading.
        """
        if len(self.terms) != 2 or any(term.how_telling >= _EVERYDAY_BELOW for term in self.terms):
            return False
        index, fit = self.index, self._row_fit
        rows = np.flatnonzero(np.isin(index.row_page, pages) & (self.row_cover >= LEAST_COVER))
        is_headed = (fit[:, np.union1d(index.heading_row[rows], index.title_row[rows])] >= OTHER_FORM).any()
        return not (is_headed or self._together[rows].any() or (fit[:, rows] == 1).all(axis=0).any())

    @property
    def has_own_words(self) -> bool:
        """Whether some matching page has all the query's words, in one form or another."""
        return bool((self._page_fit[:, self.pages] >= OTHER_FORM).all(axis=0).any())

    @cached_property
    def _has_very_words(self) -> Mask:
        """Shape (n_pages,): a row has all the query's own words, close together."""
        has_all = (self._row_fit >= OTHER_FORM).all(axis=0) & ((self._together > 0) | (len(self.terms) == 1))
        return self._best_by_page(has_all)

    @cached_property
    def page_scores(self) -> Floats:
        index, site = self.index, self.index.site
        titles = np.unique(index.title_row)
        of_title = np.zeros(self._page_count)
        nearness = self.nearness([index.row(row).text for row in titles])
        of_title[index.row_page[titles]] = _TITLE_WEIGHT * self.own_cover[titles] + _MEANING_WEIGHT * nearness
        scores = self._bm25 + of_title + _PARAGRAPH_WEIGHT * self._best_by_page(self.row_scores)
        is_side_page = site.is_list | np.array([reason is not None for reason in site.reasons])
        return scores * np.where(is_side_page, _SIDE_PAGE, 1)

    @cached_property
    def row_cover(self) -> Floats:
        """The share of the query that each row has, in itself, its heading or its page's title."""
        context = np.maximum(self._row_fit[:, self.index.heading_row], self._row_fit[:, self.index.title_row])
        fit = np.maximum(self._row_fit, _IN_CONTEXT * context)
        has_one_of_several = (np.count_nonzero(fit, axis=0) == 1) & (len(self.terms) > 1)
        return self.weights @ fit * np.where(has_one_of_several, _ONE_WORD_ALONE, 1)

    @cached_property
    def own_cover(self) -> Floats:
        """The share that each row has in itself."""
        return self.weights @ self._row_fit

    @cached_property
    def row_scores(self) -> Floats:
        return self.row_cover * (1 + _TOGETHER_WEIGHT * self._together)

    @cached_property
    def _together(self) -> Floats:
        """Shape (n_rows,): the share of the query's neighbouring words that are neighbours in each row."""
        together = np.zeros(self.index.row_count)
        for first, second in pairwise(self.terms):
            together[self._rows_with_both(first, second)] += 1 / (len(self.terms) - 1)
        return together

    def _rows_with_both(self, first: Term, second: Term) -> Ints:
        """Those where the two stand close together."""
        found = []
        for distance in {*range(-_TOGETHER_WITHIN, _TOGETHER_WITHIN + 1)} - {0}:
            places = first.places[np.isin(first.places + distance, second.places)]
            rows = self.index.rows_at(places)
            found.append(rows[rows == self.index.rows_at(places + distance)])
        return np.unique(np.concatenate(found))

    def nearness(self, texts: list[str]) -> Floats:
        """The cosine between each text and the query, by their word vectors. Only English has those."""
        if self.index.grammar.language is not ENGLISH or not self.terms:
            return np.zeros(len(texts))
        of_texts = [[word for word in self.index.words_of(text) if has_vector(self.index, word)] for text in texts]
        words, columns = np.unique([word for each in of_texts for word in each], return_inverse=True)
        rows = np.repeat(np.arange(len(texts)), list(map(len, of_texts)))
        vectors = count_matrix(rows, columns, (len(texts), len(words))) @ word_vectors(words.tolist())
        query = word_vectors([term.word for term in self.terms]).sum(axis=0, keepdims=True)
        return np.maximum(0, unit_rows(vectors) @ unit_rows(query)[0])

    @property
    def _bm25(self) -> Floats:
        """Shape (n_pages,), from 0 to 1."""
        index = self.index
        lengths = np.bincount(index.row_page, index.row_lengths, self._page_count)
        needed = _SATURATION * (1 - _LENGTH_SAY + _LENGTH_SAY * lengths / max(1, lengths.mean()))
        scores = np.zeros(self._page_count)
        for term, weight, best_fit in zip(self.terms, self.weights, self._page_fit, strict=True):
            rows = index.rows_at(term.places)
            counted = term.place_fit**2 * np.where(index.is_heading[rows], _HEADING_COUNT, 1)
            counts = np.bincount(index.row_page[rows], counted, self._page_count)
            scores += weight * best_fit * counts / (counts + needed)
        return scores

    def _best_by_page(self, row_values: NDArray[Any]) -> NDArray[Any]:
        best = np.zeros(self._page_count, row_values.dtype)
        np.maximum.at(best, self.index.row_page, row_values)
        return best
