"""The gist: one line, composed from counts, that says what is there. It is the only text that is not the site's."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import Ints, dense_part
from sitesummarizer.models.language.overlap import containment, word_set
from sitesummarizer.models.phrases.distinctive import SHARE_OF_BEST, Distinctive
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.records.summary import PageEntry, Topic
from sitesummarizer.models.scorecard import least_worth_showing
from sitesummarizer.models.site.names import NAME_WORDS, SHORT_TITLE
from sitesummarizer.models.summarizing.entries import years
from sitesummarizer.models.wording import count

_MOSTLY, _SOME = 0.6, 0.25  # shares of the pages; what covers fewer than some says too little of the whole
_FEW, _LISTED = 3, 5  # how many examples are given, and how many subjects
_FEW_NAMES = 40  # of more pages, a handful of their names says less than the strands do
_MOST_STRANDS = 4
_ABOUT = 0.5  # the aboutness of a term that is in a heading of a page, or twice in its prose
_COVERED_ALREADY = 0.15  # what a page counts for if an earlier strand has it
_NO_NAME = re.compile(r"\b\d+\b|[?!:|,…]|^/")


@dataclass(frozen=True)
class Strand:
    """One of a few terms that between them say what most of a topic's pages are about."""

    name: str
    page_count: int


def site_gist(name: str, kinds: list[str], topics: list[Topic], phrases: list[str]) -> str:
    """`kinds` has one entry for each page, "" where its kind is not known."""
    subjects = _sized(topics) if len(topics) > 1 else phrases[:_FEW]
    pages = [page for topic in topics for page in topic.pages]
    return f"{name}: {_pages(kinds)}{_from_years(pages)}{_chiefly_on(subjects)}."


def topic_gist(kinds: list[str], topic: Topic, strands: list[Strand], *, parts_are_authors: bool) -> str:
    """The first of these that the topic has: the authors' parts of it, pages named for their subjects, or strands."""
    opening = f"{_pages(kinds)}{_from_years(topic.pages)}."
    parts = topic.subtopics[:_LISTED]
    if parts_are_authors and sum(len(part.pages) for part in parts) >= len(topic.pages) / 2:
        return f"{opening} Its main parts are {_listed(_sized(parts))}."
    titles = _page_titles(topic)
    names = [title for title in titles if _is_a_name(title)]
    are_mostly_names = len(names) >= max(_FEW, _MOSTLY * len(titles), _SOME * len(topic.pages))
    if are_mostly_names and (len(names) <= _FEW_NAMES or len(strands) < _FEW):
        more = ["more"] if len(titles) > len(names[:_LISTED]) else []
        return f"{opening} They cover {_listed(names[:_LISTED] + more)}."
    quoted = [f"“{title}”" for title in titles if len(title) <= SHORT_TITLE and not title.isalpha()]
    are_too_small = sum(strand.page_count for strand in strands) < _SOME * len(topic.pages)
    if len(strands) > 1 and not (are_too_small and quoted[1:]):
        subjects = [f"{strand.name} ({strand.page_count:,})" for strand in strands]
        subjects[0] = f"{strands[0].name} ({count(strands[0].page_count, 'page')})"
        example = f" A typical one is {quoted[0]}." if quoted else ""
        return f"{opening} They deal with {_listed(subjects)}.{example}"
    return f"{opening} They include {_listed(quoted[:_FEW])}." if quoted[1:] else opening


def _page_titles(topic: Topic) -> list[str]:
    """The most typical first, each once, and without the topic's own."""
    shortened = (title_parts(page.title)[0] for page in topic.pages if page.words and page.title != page.url)
    titles = {title.casefold(): title for title in shortened}
    return [title for key, title in titles.items() if key != topic.title.casefold()]


def _is_a_name(title: str) -> bool:
    """Such as "School uniform", which names its page's subject, unlike a headline or "Week 12"."""
    return len(title.split()) <= NAME_WORDS and len(title) <= SHORT_TITLE / 2 and not _NO_NAME.search(title)


def _pages(kinds: list[str]) -> str:
    total = len(kinds)
    counts = Counter(filter(None, kinds)).most_common(_FEW)
    common = [(kind, size) for kind, size in counts if size >= min(total, max(_FEW, _SOME * total))]
    if not common:
        return count(total, "page")
    kind, size = common[0]
    if size == total:
        return count(total, kind)
    if size >= _MOSTLY * total:
        return f"{count(total, 'page')}, mostly {kind}s"
    return f"{count(total, 'page')}, among them {_listed([count(size, kind) for kind, size in common])}"


def _from_years(pages: list[PageEntry]) -> str:
    """Only where most of the pages are dated."""
    span = years(pages)
    if not span or span.dated_pages < _MOSTLY * len(pages):
        return ""
    return f", from {span.first}" if span.first == span.last else f", from {span.first} to {span.last}"


def _chiefly_on(subjects: list[str]) -> str:
    return f", chiefly on {_listed(subjects)}" if subjects else ""


def _sized(topics: list[Topic]) -> list[str]:
    return [f"{topic.title} ({len(topic.pages):,})" for topic in topics[:_LISTED]]


def _listed(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def find_strands(terms: Terms, distinctive: Distinctive, pages: Ints, title: str) -> list[Strand]:
    """The largest first. Each in turn is the one that best covers the pages that the others leave."""
    candidates, chances = distinctive.best(pages)
    is_good = chances > least_worth_showing(chances.max(initial=0), SHARE_OF_BEST)
    candidates, worth = candidates[is_good], chances[is_good]
    is_about = dense_part(terms.aboutness, pages, candidates) >= _ABOUT  # shape (n_pages, n_candidates)
    is_left = np.ones(len(pages), bool)
    strands: list[Strand] = []
    while len(strands) < _MOST_STRANDS:
        new_pages = is_about[is_left].sum(axis=0) + _COVERED_ALREADY * is_about[~is_left].sum(axis=0)
        # A good term for a few pages is worth more than a poor one for many.
        gains = worth**2 * np.sqrt(new_pages) * (is_about.sum(axis=0) > 1)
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
