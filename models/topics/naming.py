"""A title for a set of pages: the site's noun phrase that fits most of them, and few pages outside."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts
from sitesummarizer.models.phrases.terms import Terms

# These were set by reading the titles of seventeen sites.
_FULLY_ABOUT = 0.75  # the aboutness of a term that is in a page's title
_UNRELATED, _CLOSE = 0.1, 0.45  # cosines between a name and a page
_MEANING_SHARE = 0.6  # of a name's fit to a page; the rest is for the page's using it
_CHANCE = 0.6  # how much is taken off for the fit that as many pages drawn at random would have
_MOST_MERIT = 1.25
_PAIRED_AMONG, _PAIRING_GAIN = 8, 1.3  # a second subject is one of the best names, and must raise the fit so much
_LEAST_USING = 0.2  # share of a topic's pages that must use its name

_MOST_CANDIDATES, _MOST_PAGES = 2000, 2500  # they bound the memory on large sites
_SHORTLIST = 25


@dataclass(frozen=True)
class Name:
    term: int
    fit: float  # 0 to about 1


class Namer:
    def __init__(self, terms: Terms, scope: Ints, vectors: Floats) -> None:
        """Names tell pages from the others in `scope`. `vectors` has a row for every page of the site."""
        self._terms, self._vectors = terms, vectors
        self._sample = sample = scope[:: 1 + len(scope) // _MOST_PAGES]
        aboutness = terms.aboutness[sample]
        weights = aboutness.sum(axis=0) * terms.merit_as_name
        is_shared = column_counts(aboutness) >= min(2, len(sample))
        self._candidates = best_first(weights, _MOST_CANDIDATES, among=is_shared & (weights > 0))
        self._uses = aboutness[:, self._candidates]
        self._fits = self.fits(sample, self._candidates)
        self._totals = self._fits.sum(axis=0)

    def fits(self, pages: Ints, terms: Ints) -> Floats:
        """Shape (len(pages), len(terms)), from 0 to 1. "Sport" fits a report of a match that never says so."""
        used = np.minimum(1, self._terms.aboutness[pages][:, terms].toarray() / _FULLY_ABOUT)
        cosines = self._vectors[pages] @ self._terms.vectors(terms, by_meaning=True).T
        close = np.clip((cosines - _UNRELATED) / (_CLOSE - _UNRELATED), 0, 1)
        return _MEANING_SHARE * close + (1 - _MEANING_SHARE) * used

    def names(self, pages: Ints) -> list[Name]:
        """Best first."""
        rows = np.flatnonzero(np.isin(self._sample, pages))
        inside, size = self._fits[rows].sum(axis=0), len(rows)
        # Without this, a word that is everywhere would name any large group.
        beyond_chance = inside - _CHANCE * self._totals * size / len(self._sample)
        f_measure = 2 * beyond_chance / (size + self._totals)
        merit = self._terms.merit_as_name[self._candidates]
        # Merit decides between names, but even the best of words must fit the pages to make them a topic.
        scores, fits = f_measure * merit, f_measure * np.minimum(merit, _MOST_MERIT)
        is_used = column_counts(self._uses[rows]) >= max(min(2, size), _LEAST_USING * size, 1)
        best = best_first(scores, _SHORTLIST, among=is_used & (scores > 0))
        return [Name(int(self._candidates[index]), float(fits[index])) for index in best]

    def titles(self, pages: Ints) -> Iterator[str]:
        """Best first."""
        terms = np.array([name.term for name in self.names(pages)], int)
        in_order = np.zeros(len(terms))
        return (as_title(phrase.text) for phrase in self._terms.spelled(terms, in_order, pages, plural=True))

    def two_subjects(self, pages: Ints) -> list[str]:
        """Two broad subjects, such as art and film, if each fits a part of the pages and neither fits the whole."""
        terms = np.array([name.term for name in self.names(pages)[:_PAIRED_AMONG]], int)
        is_broad = self._terms.is_heading[terms] & (self._terms.lengths[terms] == 1)
        if is_broad.sum() < 2 or not is_broad[0]:
            return []
        terms = terms[is_broad]
        fits = self.fits(pages, terms)
        together = np.maximum(fits, fits[:, :1]).mean(axis=0)  # of each with the first
        if together.max() < _PAIRING_GAIN * together[0]:
            return []
        pair = self._terms.spelled(terms[[0, together.argmax()]], np.zeros(2), pages, plural=True)
        return [phrase.text.lower() for phrase in pair]


def as_title(text: str) -> str:
    """With a capital. Names such as pg_dump and iPhone keep their spelling."""
    first = text.partition(" ")[0].rstrip(",").replace("-", "")
    return text[:1].upper() + text[1:] if first.isalpha() and first.islower() else text
