"""A topic's strands: a few terms that between them say what most of its pages are about."""

from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import Ints, dense_part
from sitesummarizer.models.language.overlap import containment, word_set
from sitesummarizer.models.phrases.distinctive import Distinctive
from sitesummarizer.models.phrases.terms import Terms

# These were set by reading the gists of twenty sites.
_ABOUT = 0.5  # the aboutness of a term that is in a heading of a page, or twice in its prose
_LEAST_CHANCE, _SHARE_OF_BEST = 0.25, 0.4  # of being kept as a key phrase; or, if it is less, this share of the best
_CHANCE_POWER = 2  # a good term for a few pages is worth more than a poor one for many
_LEAST_PAGES = 0.06  # share of the topic's pages that a strand must have, and at least two pages
_COVERED_ALREADY = 0.15  # what a page counts for if an earlier strand has it
_MOST_STRANDS = 4


@dataclass(frozen=True)
class Strand:
    name: str
    page_count: int


def find_strands(terms: Terms, distinctive: Distinctive, pages: Ints, title: str) -> list[Strand]:
    """The largest first. Each in turn is the one that best covers the pages that the others leave."""
    candidates, chances = distinctive.best(pages)
    is_good = chances > min(_LEAST_CHANCE, _SHARE_OF_BEST * chances.max(initial=0))
    candidates, worth = candidates[is_good], chances[is_good] ** _CHANCE_POWER
    is_about = dense_part(terms.aboutness, pages, candidates) >= _ABOUT  # shape (n_pages, n_candidates)
    is_left = np.ones(len(pages), bool)
    strands: list[Strand] = []
    while len(strands) < _MOST_STRANDS:
        new_pages = is_about[is_left].sum(axis=0) + _COVERED_ALREADY * is_about[~is_left].sum(axis=0)
        gains = worth * np.sqrt(new_pages) * (is_about.sum(axis=0) >= max(2, _LEAST_PAGES * len(pages)))
        if not gains.any():
            break
        best = gains.argmax()
        worth[best] = 0
        name = next(iter(terms.spelled(candidates[[best]], np.zeros(1), pages, plural=True))).text
        words = word_set(name)
        repeats = any(containment(words, word_set(strand.name)) == 1 for strand in strands)
        if not repeats and not words <= word_set(title):
            strands.append(Strand(name, int(is_about[:, best].sum())))
            is_left &= ~is_about[:, best]
    return sorted(strands, key=lambda strand: -strand.page_count)
