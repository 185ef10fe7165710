"""The default key phrases: terms that recur across a topic's pages, belong to it, and are close to its meaning."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

_SHORTLIST = 100
# These were set by reading summaries.
_COMMON_WORD, _NAME = 0.3, 0.35  # a single word says less than a phrase, and is far more frequent
_BROAD_SUBJECT, _AUTHORS_LABEL = 1.6, 1.5
_RECURRING_SHARE, _RECURRING_MOST = 0.2, 3  # a phrase recurs if it is on this share of the pages, or on this many
_LAST_RESORT = 0.01  # for a phrase that does not recur, or is commoner elsewhere
_MOST_EXPECTED = 0.8
# Times the root of the number of pages. Of 90 phrases read in order of score, most below it were stray words.
_WORTH_SHOWING = 0.025
_ANY_CLOSENESS = 0.1  # added to each cosine, so that one near 0 weakens a phrase without ruling it out


class Distinctive:
    def __init__(self, site: Site, space: Space, terms: Terms) -> None:
        self._space, self._terms = space, terms
        self._site_totals = terms.aboutness[site.telling_pages].sum(axis=0)
        first_tokens, stream = terms.table.example_starts, terms.table.stream
        weight_alone = np.where(terms.is_proper, _NAME, _COMMON_WORD) * space.how_telling[stream.stems[first_tokens]]
        if length := site.language.compound_length:
            letters = site.corpus.vocabulary.length[stream.words[first_tokens]]
            weight_alone = np.maximum(weight_alone, np.minimum(1, letters / length) ** 2)
        self._merit = (
            terms.merit
            * np.where(terms.lengths == 1, weight_alone * np.where(terms.is_heading, _BROAD_SUBJECT, 1), 1)
            * np.where(terms.is_label, _AUTHORS_LABEL, 1)
        )

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        totals, page_counts, weights = self._spread(pages)
        # Of the site's mentions of a term, these pages have `share`. By their size alone they would have `expected`.
        share = np.minimum(1, totals / np.maximum(self._site_totals, 1e-9))
        expected = min(_MOST_EXPECTED, totals.sum() / max(self._site_totals.sum(), 1e-9))
        scores = weights * np.maximum(_LAST_RESORT, (share - expected) / (1 - expected))
        best = best_first(scores, _SHORTLIST, among=scores > 0)
        cosines = self._terms.vectors(best, by_meaning=True) @ self._space.centre(pages)
        scores = scores[best] * (np.maximum(cosines, 0) + _ANY_CLOSENESS)
        shares_of_pages = page_counts[best[best_first(scores)]] / len(pages)
        # With nothing to compare them with, the scores of a topic that is most of the site say little.
        least = _WORTH_SHOWING * len(pages) ** 0.5 if expected < _MOST_EXPECTED else 0
        for phrase, spread in zip(self._terms.spelled(best, scores, pages), shares_of_pages.tolist(), strict=True):
            yield replace(phrase, spread=spread, is_stray=phrase.score < least)

    def of_site(self, pages: Ints, *, single_words: bool) -> Iterator[KeyPhrase]:
        scores = self._spread(pages)[2]
        best = best_first(scores, _SHORTLIST, among=(scores > 0) & ((self._terms.lengths == 1) == single_words))
        return iter(self._terms.spelled(best, scores[best], pages))

    def _spread(self, pages: Ints) -> tuple[Floats, Ints, Floats]:
        """For each term: its aboutness summed over these pages, on how many it is, and that sum weighed by merit."""
        aboutness = self._terms.aboutness[pages]
        totals, page_counts = aboutness.sum(axis=0), column_counts(aboutness)
        least_pages = min(len(pages), max(2, min(_RECURRING_MOST, _RECURRING_SHARE * len(pages))))
        return totals, page_counts, totals * self._merit * np.where(page_counts >= least_pages, 1, _LAST_RESORT)
