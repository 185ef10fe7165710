"""A topic's title: the authors' name for it where that is short, or else the site's noun phrase that fits it best."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_totals, dense_part, unit_rows
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.phrases.terms import LEAST_WHOLE, Terms, is_distinctive
from sitesummarizer.models.scorecard import Scorecard, Signs, chance_of
from sitesummarizer.models.site.names import NAME_WORDS, is_no_title, without_numbering
from sitesummarizer.models.site.site import Site

# These were set by reading the titles of seventeen sites.
_UNRELATED, _CLOSE = 0.1, 0.45  # cosines between a name and a page
_FITS, _UNFIT = 0.38, 0.15  # a name's fit to a page
_NAMES_TRIED = 120  # for one group of pages
_LEAST_USING, _LEAST_USING_BROAD = 0.25, 0.15  # shares of a topic's pages that must use its name

_MOST_CANDIDATES, _MOST_PAGES = 1500, 2500  # they bound the memory on large sites
_PAGES_AT_ONCE = 100  # a thousand at once would add 20 MB to the peak of a run

# Fitted by benchmarks/scorecards.py. The method `signs`, below, says what each sign is.
SCORECARD = Scorecard(
    base=-2.76,
    weights={
        "merit": 0.24,
        "one word": -2.20,
        "one word, how telling": 0.98,
        "one word, how long": 0.30,
        "words seldom apart": -0.96,
        "menu entry or category": 0.83,
        "text of a link": 0.84,
        "in headings": 0.68,
        "share of titles": 1.07,
        "in some title": 0.43,
        "share of first sentences": 0.50,
        "share of pages unfit": -0.58,
        "near the centre": 1.83,
        "behind the nearest": -4.37,
        "broad subject, how near": 3.53,
        "broad subject, share of pages": -0.96,
        "share of pages": 1.03,
    },
)
# Points added by hand. Raters of whole summaries minded a title that is too narrow more than one that is too broad.
_BROAD_SUBJECT = 0.8
_SAYS_TOO_LITTLE = -1.0  # for "office"; and for "machine", where most mentions are of "machine learning"

_MOST_CHARACTERS = 20  # in a script without spaces
_SUBTITLE = re.compile(r"\s[—–|-]\s|:\s|\s\(|[：、]")
_LAST_MARK = re.compile(r":$|(?<=[a-zà-ÿ]{4})\.$")  # "Co." and "Inc." keep theirs
_NUMBER_AT_END = re.compile(r"[\s#:–-]+\d[\d\s./–-]*$")


class Name(NamedTuple):
    term: int
    chance: float  # that an editor would keep it


class Namer:
    """Ranks the phrases that fit most of a group's pages, and few pages outside."""

    def __init__(self, terms: Terms, scope: Ints, vectors: Floats) -> None:
        """Names tell pages from the others in `scope`. `vectors` has a row for every page of the site."""
        self._terms, self._vectors = terms, vectors
        self._sample = sample = scope[:: 1 + len(scope) // _MOST_PAGES]
        used, totals, page_counts = column_totals(terms.aboutness, sample)
        weights = totals * terms.merit[used]
        may_name = (page_counts >= min(2, len(sample))) & (weights > 0) & ~terms.is_person[used]
        self._candidates = candidates = used[best_first(weights, _MOST_CANDIDATES, among=may_name)]
        self._by_meaning, self._by_use = terms.vectors(candidates, by_meaning=True), terms.vectors(candidates)
        # These have shape (n_sample, n_candidates).
        self._uses = terms.aboutness[sample][:, candidates].toarray()
        self._is_used = self._uses > 0
        self._in_titles = terms.in_titles[sample][:, candidates].astype(bool).toarray()
        self._in_openings = terms.in_openings[sample][:, candidates].astype(bool).toarray()
        self._is_fitted, self._is_unfit = np.zeros((2, *self._uses.shape), bool)
        for start in range(0, len(sample), _PAGES_AT_ONCE):
            rows = slice(start, start + _PAGES_AT_ONCE)
            fits = _fit(self._uses[rows], vectors[sample[rows]] @ self._by_meaning.T)
            self._is_fitted[rows], self._is_unfit[rows] = fits >= _FITS, fits < _UNFIT
        self._all_uses = self._uses.sum(axis=0)
        self._is_broad = terms.is_heading[candidates]
        self._named: dict[bytes, list[Name]] = {}

    def fits(self, pages: Ints, terms: Ints) -> Floats:
        """Shape (len(pages), len(terms)), from 0 to 1. "Sport" fits a report of a match that never says so."""
        cosines = self._vectors[pages] @ self._terms.vectors(terms, by_meaning=True).T
        return _fit(dense_part(self._terms.aboutness, pages, terms), cosines)

    def names(self, pages: Ints) -> list[Name]:
        """Best first. Most groups are named several times as their pages are assigned, so the answers are kept."""
        pages = np.sort(pages)
        if pages.tobytes() not in self._named:
            self._named[pages.tobytes()] = self._names(pages)
        return self._named[pages.tobytes()]

    def _names(self, pages: Ints) -> list[Name]:
        terms, signs = self.signs(pages)
        is_broad = signs["one word"] & signs["broad subject"]
        is_piece = signs["one word"] & ~is_broad & (self._terms.share_whole[terms] < LEAST_WHOLE)
        by_hand = _BROAD_SUBJECT * is_broad + _SAYS_TOO_LITTLE * (is_piece | self._terms.is_vague[terms])
        chances = chance_of(SCORECARD.points(signs) + by_hand)
        best = best_first(chances, _NAMES_TRIED)
        return list(map(Name, terms[best].tolist(), chances[best].tolist()))

    def signs(self, pages: Ints) -> tuple[Ints, Signs]:
        """The terms that enough of these pages use, and what the scorecard is told of each."""
        rows = self._rows(pages)
        size, users = max(1, len(rows)), self._is_used[rows].sum(axis=0)
        least_using = np.where(self._is_broad, _LEAST_USING_BROAD, _LEAST_USING) * size
        used = np.flatnonzero(users >= np.maximum(min(2, size), least_using))
        own_share = self._uses[rows[:, None], used].sum(axis=0) / self._all_uses[used]
        used = used[is_distinctive(own_share, size / len(self._sample))]
        titles, openings, unfit = (
            table[rows[:, None], used].sum(axis=0) / size
            for table in (self._in_titles, self._in_openings, self._is_unfit)
        )
        centre = unit_rows(self._vectors[pages].sum(axis=0, keepdims=True))[0]
        closeness = self._by_meaning[used] @ centre
        return self._candidates[used], self._terms.signs(self._candidates[used]) | {
            "share of titles": titles,
            "in some title": titles > 0,
            "share of first sentences": openings,
            "share of pages": users[used] / size,
            "share of pages unfit": unfit,
            "near the centre": self._by_use[used] @ centre,
            "behind the nearest": closeness.max(initial=0) - closeness,
            # A broad subject names pages by its meaning, whether or not they use the word.
            "broad subject, how near": self._is_broad[used] * closeness,
            "broad subject, share of pages": self._is_broad[used] * users[used] / size,
        }

    def pages_by_name(self, pages: Ints) -> list[Ints]:
        """For each of the names that fit most of these pages, the pages that it fits."""
        rows = self._rows(pages)
        is_fitted = self._is_fitted[rows]
        weights = is_fitted.sum(axis=0) * self._terms.merit[self._candidates]
        best = best_first(weights, _NAMES_TRIED, among=is_fitted.sum(axis=0) > 1)
        return [self._sample[rows[is_fitted[:, index]]] for index in best]

    def _rows(self, pages: Ints) -> Ints:
        """Where those of these pages that are in the sample stand in it."""
        is_given = np.zeros(len(self._vectors), bool)
        is_given[pages] = True
        return np.flatnonzero(is_given[self._sample])

    def titles(self, pages: Ints) -> Iterator[str]:
        """Best first."""
        terms = np.array([name.term for name in self.names(pages)], int)
        in_order = np.zeros(len(terms))
        return (as_title(phrase.text) for phrase in self._terms.spelled(terms, in_order, pages, plural=True))

    def respelled(self, name: str) -> str:
        """A tag such as "tdd" or "nodejs", with the capitals that the site's sentences give it."""
        terms, every_page = self._terms.find([name]), np.arange(len(self._vectors))
        found = self._terms.spelled(terms, np.zeros(len(terms)), every_page)
        return next((phrase.text for phrase in found if phrase.text.lower() == name), name)


def _fit(aboutness: Floats, cosines: Floats) -> Floats:
    """Half is for the page's using the name, and half for its being near in meaning."""
    return (aboutness + (cosines.clip(_UNRELATED, _CLOSE) - _UNRELATED) / (_CLOSE - _UNRELATED)) / 2


def as_title(text: str) -> str:
    """With a capital. Names such as pg_dump and iPhone keep their spelling."""
    first = re.sub(r"[-/,'’]", "", text.partition(" ")[0])
    return text[:1].upper() + text[1:] if first.isalpha() and first.islower() else text


def without_subtitle(name: str) -> str:
    return _SUBTITLE.split(name)[0]


class Titles:
    """Gives no title twice."""

    def __init__(self, site: Site, namer: Namer, taken: frozenset[str] = frozenset()) -> None:
        self._site, self._namer = site, namer
        self._taken = {word_set(title) for title in taken}

    def title(self, pages: Ints, authors_name: str = "") -> str:
        title = next(title for title in self._candidates(pages, authors_name) if word_set(title) not in self._taken)
        self._taken.add(word_set(title))
        return title

    def _candidates(self, pages: Ints, authors_name: str) -> Iterator[str]:
        site = self._site
        if len(pages) == 1:
            authors_name = site.titles[pages[0]]
        short = self._shortened(authors_name)
        if short and self._is_short(short):
            yield short
        # Of a long name, the part that fits the pages best.
        if short:
            yield from (title for title in self._namer.titles(pages) if word_set(title) <= word_set(short))
        yield from (title for title in self._namer.titles(pages) if not word_set(title) <= word_set(site.name))
        # Where the pages share no noun at all, only their titles and the site's name are left to fall back on.
        unnumbered = Counter(_NUMBER_AT_END.sub("", site.titles[page]) for page in pages)
        page_titles = (self._shortened(title) for title, _ in unnumbered.most_common())
        yield from (title for title in page_titles if title and self._is_short(title))
        yield site.name
        yield from (f"{site.name} {number}" for number in count(2))

    def _shortened(self, name: str) -> str:
        """Each cut is made only if the name is still too long."""
        name, language = without_numbering(name), self._site.language
        if not self._is_short(name):
            name = without_subtitle(name)
        # On Acme's site, "The Acme pump owner's repair guide" is the "Pump owner's repair guide".
        needless = language.articles | set(self._site.name.lower().split())
        while not self._is_short(name) and name.partition(" ")[0].lower() in needless:
            name = name.partition(" ")[2]
        first_half = name.partition(f" {language.conjunction or '&'} ")[0]
        if not self._is_short(name) and " " in first_half and not first_half.endswith(("'s", "’s")):
            name = first_half
        if name.islower() and " " not in name:  # a tag such as swarm-robotics
            name = name.replace("-", " ")
        name = self._namer.respelled(name) if name.islower() else _LAST_MARK.sub("", name)
        return "" if is_no_title(name) else as_title(name.strip())

    def _is_short(self, name: str) -> bool:
        if self._site.language.is_unspaced and len(name) > _MOST_CHARACTERS:
            return False
        return sum(word not in ("&", "/", self._site.language.conjunction) for word in name.split()) <= NAME_WORDS
