"""The default key phrases: terms that recur across a topic's pages, belong to it, and are close to its meaning."""

from collections.abc import Container, Iterator
from dataclasses import replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts, column_totals, dense_part
from sitesummarizer.models.language.overlap import containment, word_set
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.phrases.terms import DOUBTFUL, Terms, is_distinctive
from sitesummarizer.models.scorecard import TINY, Scorecard, Signs, least_worth_showing
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

_SHORTLIST = 100
_FEW_PAGES = 15  # among so few, two pages make a phrase recur, and so does one page's whole title
_LEAST_PAGES, _LEAST_SHARE = 3, 0.05  # among more, it takes so many, and this share of them
SHARE_OF_BEST = 0.55
_SAME_PHRASE = 0.6  # share of the shorter one's words; two phrases of two words may share one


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
        self._ranked: dict[bytes, tuple[Ints, Floats]] = {}

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        terms, chances = self.best(pages)
        least = least_worth_showing(chances.max(initial=0), SHARE_OF_BEST)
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
        own_share = np.minimum(1, totals / np.maximum(self._site_totals[used], TINY))
        # Single words are far more frequent than phrases, and would fill the shortlist.
        weights = (
            totals
            * own_share
            * recurrence
            * self._terms.merit[used]
            * np.where(self._terms.lengths[used] > 1, 1, DOUBTFUL)
        )
        best = best_first(weights, _SHORTLIST, among=weights > 0)
        terms, table = used[best], self._terms.table
        is_unwanted = self._terms.is_person[terms] | ~is_distinctive(own_share[best], len(pages) / self._page_count)
        factors = recurrence[best] * np.where(is_unwanted, TINY, 1)
        factors[table.always_continued(terms, table.on(pages))] *= DOUBTFUL  # the "Acme" of "Acme Pumps"
        return terms, SCORECARD.chances(self.signs(pages, terms)) * factors

    def signs(self, pages: Ints, terms: Ints) -> Signs:
        aboutness = dense_part(self._terms.aboutness, pages, terms)
        titles = dense_part(self._terms.in_titles, pages, terms).sum(axis=0)
        return self._terms.signs(terms) | {
            "near the centre": self._terms.vectors(terms) @ self._space.centre(pages),
            # Together, these two favour what some pages dwell on over what all mention in passing.
            "aboutness": np.log(aboutness.sum(axis=0) / len(pages) + TINY),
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
        if len(pages) > _FEW_PAGES:
            recurs = page_counts >= max(_LEAST_PAGES, _LEAST_SHARE * len(pages))
        else:
            is_a_title = self._terms.is_whole_title[used] & np.isin(
                used, column_totals(self._terms.in_titles, pages)[0]
            )
            recurs = (page_counts >= min(2, len(pages))) | is_a_title
        return used, totals, np.where(recurs, 1, TINY)


def distinct(ranked: Iterator[KeyPhrase], count: int, taken: Container[frozenset[str]] = ()) -> list[KeyPhrase]:
    """The best phrases that are no piece of each other, and whose words are not in `taken`."""
    chosen: dict[frozenset[str], KeyPhrase] = {}
    for phrase in ranked:
        words = word_set(phrase.text)
        if words not in taken and all(containment(words, other) <= _SAME_PHRASE for other in chosen):
            chosen[words] = phrase
            if len(chosen) == count:
                break
    return list(chosen.values())
