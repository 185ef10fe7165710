"""The default key phrases: terms that recur across a topic's pages, belong to it, and are close to its meaning."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts, column_totals, dense_part
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.phrases.terms import Terms, is_distinctive
from sitesummarizer.models.scorecard import Scorecard, Signs
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

_SHORTLIST = 100
_ONE_WORD = 0.4  # on the shortlist, since single words are far more frequent than phrases, and say less
_RECURRING_SHARE, _RECURRING_MOST = 0.2, 3  # a phrase recurs if it is on this share of the pages, or on this many
_LEAST_SHARE = 0.05  # of a large topic's pages
_FEW_PAGES = 15  # among so few, a phrase that is one page's whole title names a main part of the topic
_LAST_RESORT = 0.01  # for a phrase that does not recur
_FRAGMENT = 0.4  # for "Review of Acme", if that is always "Review of Acme Pumps"
_WORTH_SHOWING = 0.33  # chance of being kept; most of the labelled phrases below it were stray words
_SHARE_OF_BEST = 0.55  # where even the best has a low chance, as on a site of plain words, those near it are shown
_TINY = 0.01  # keeps a logarithm finite

# Fitted by benchmarks/scorecards.py. The method `signs`, below, says what each sign is.
SCORECARD = Scorecard(
    base=-0.35,
    weights={
        "merit": 0.31,
        "English": 0.52,
        "one word": -3.83,
        "one word, not English": 1.29,
        "one word, how telling": 1.57,
        "one word, how long": 0.52,
        "one word, a name": 0.62,
        "words seldom apart": -0.20,
        "piece of a name": -0.41,
        "piece of the site's name": -1.34,
        "broad subject": 0.40,
        "menu entry or category": 0.74,
        "text of a link": 0.66,
        "mentions a page": 0.22,
        "near the centre": 2.22,
        "aboutness": 0.61,
        "share of pages": -1.07,
        "in these titles only": 1.16,
    },
)


class Distinctive:
    def __init__(self, site: Site, space: Space, terms: Terms) -> None:
        self._space, self._terms = space, terms
        self._page_count = len(site.telling_pages)
        self._site_totals = terms.aboutness[site.telling_pages].sum(axis=0)
        self._site_titles = column_counts(terms.in_titles[site.telling_pages])
        self._merit = terms.merit * np.where(terms.lengths > 1, 1, _ONE_WORD)
        self._ranked: dict[bytes, tuple[Ints, Floats]] = {}

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        terms, chances = self.best(pages)
        least = min(_WORTH_SHOWING, _SHARE_OF_BEST * chances.max(initial=0))
        for phrase in self._terms.spelled(terms, chances, pages):
            yield replace(phrase, is_stray=phrase.score <= least)

    def best(self, pages: Ints) -> tuple[Ints, Floats]:
        """Terms, and the chance that an editor would keep each as a key phrase of these pages.

        Answers are kept, since a topic's gist asks too.
        """
        if pages.tobytes() not in self._ranked:
            self._ranked[pages.tobytes()] = self._best(pages)
        return self._ranked[pages.tobytes()]

    def _best(self, pages: Ints) -> tuple[Ints, Floats]:
        used, totals, recurrence = self._spread(pages)
        own_share = np.minimum(1, totals / np.maximum(self._site_totals[used], _TINY))
        weights = totals * own_share * recurrence * self._merit[used]
        best = best_first(weights, _SHORTLIST, among=weights > 0)
        terms, table = used[best], self._terms.table
        is_unwanted = self._terms.is_person[terms] | ~is_distinctive(own_share[best], len(pages) / self._page_count)
        factors = recurrence[best] * np.where(is_unwanted, _LAST_RESORT, 1)
        factors[table.always_continued(terms, table.on(pages))] *= _FRAGMENT
        return terms, SCORECARD.chances(self.signs(pages, terms)) * factors

    def signs(self, pages: Ints, terms: Ints) -> Signs:
        aboutness = dense_part(self._terms.aboutness, pages, terms)
        titles = dense_part(self._terms.in_titles, pages, terms).sum(axis=0)
        return self._terms.signs(terms) | {
            "near the centre": self._terms.vectors(terms) @ self._space.centre(pages),
            # Together, these two favour what some pages dwell on over what all mention in passing.
            "aboutness": np.log(aboutness.sum(axis=0) / len(pages) + _TINY),
            "share of pages": np.count_nonzero(aboutness, axis=0) / len(pages),
            "in these titles only": titles / (self._site_titles[terms] + 1),
        }

    def of_site(self, pages: Ints, *, single_words: bool) -> Iterator[KeyPhrase]:
        """The whole site has nothing to be told apart from, so its terms are the widespread ones that say something."""
        used, totals, recurrence = self._spread(pages)
        scores = totals * recurrence * self._terms.merit[used] * (self._terms.how_telling[used] if single_words else 1)
        best = best_first(scores, _SHORTLIST, among=(scores > 0) & ((self._terms.lengths[used] == 1) == single_words))
        return iter(self._terms.spelled(used[best], scores[best], pages))

    def _spread(self, pages: Ints) -> tuple[Ints, Floats, Floats]:
        """The terms of these pages, their aboutness summed over them, and a factor that is small unless one recurs."""
        used, totals, page_counts = column_totals(self._terms.aboutness, pages)
        least_pages = min(len(pages), max(2, min(_RECURRING_MOST, _RECURRING_SHARE * len(pages))))
        recurs = page_counts >= max(least_pages, _LEAST_SHARE * len(pages))
        if len(pages) <= _FEW_PAGES:
            recurs |= self._terms.is_whole_title[used] & np.isin(used, column_totals(self._terms.in_titles, pages)[0])
        return used, totals, np.where(recurs, 1, _LAST_RESORT)
