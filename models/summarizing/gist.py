"""The gist: one line, composed from counts, that says what is there. It is the only text that is not the site's."""

import re
from collections import Counter

from sitesummarizer.models.records.summary import PageEntry, Topic
from sitesummarizer.models.site.names import title_parts
from sitesummarizer.models.summarizing.dates import years
from sitesummarizer.models.summarizing.strands import Strand
from sitesummarizer.models.wording import count

_MOSTLY, _SOME = 0.6, 0.15  # shares of the pages
_NAMED = 1 / 3  # of the pages; names or strands that cover fewer say too little of the whole
_FEWEST = 3  # pages of a kind that is worth naming
_KINDS_NAMED, _TOPICS_NAMED, _PHRASES_NAMED, _PAGES_NAMED = 3, 5, 3, 3
_ENOUGH_IN_SUBTOPICS = 0.5  # share of a topic's pages that the subtopics named must hold
_LONGEST_TITLE = 70  # characters
_LONGEST_NAME = 4  # words
_NAMES_LISTED, _FEW_NAMES = 7, 40  # of more than a few pages, a handful of names says less than the strands do
_NO_NAME = re.compile(r"\b\d+\b|[?!:|,…]|^/")


def site_gist(name: str, kinds: list[str], topics: list[Topic], phrases: list[str]) -> str:
    """`kinds` has one entry for each page, "" where its kind is not known."""
    subjects = _sized(topics) if len(topics) > 1 else phrases[:_PHRASES_NAMED]
    pages = [page for topic in topics for page in topic.pages]
    return f"{name}: {_pages(kinds)}{_from_years(pages)}{_chiefly_on(subjects)}."


def topic_gist(kinds: list[str], topic: Topic, strands: list[Strand], *, parts_are_authors: bool) -> str:
    """The first of these that the topic has: the authors' parts of it, pages named for their subjects, or strands."""
    opening = f"{_pages(kinds)}{_from_years(topic.pages)}."
    parts = topic.subtopics[:_TOPICS_NAMED]
    if parts_are_authors and sum(len(part.pages) for part in parts) >= _ENOUGH_IN_SUBTOPICS * len(topic.pages):
        return f"{opening} Its main parts are {_listed(_sized(parts))}."
    titles = _page_titles(topic)
    names = [title for title in titles if _is_a_name(title)]
    are_mostly_names = len(names) >= max(_FEWEST, _MOSTLY * len(titles), _NAMED * len(topic.pages))
    if are_mostly_names and (len(names) <= _FEW_NAMES or len(strands) < _FEWEST):
        more = ["more"] if len(titles) > len(names[:_NAMES_LISTED]) else []
        return f"{opening} They cover {_listed(names[:_NAMES_LISTED] + more)}."
    quoted = [f"“{title}”" for title in titles if len(title) <= _LONGEST_TITLE and not title.isalpha()]
    are_too_small = sum(strand.page_count for strand in strands) < _NAMED * len(topic.pages)
    if len(strands) > 1 and not (are_too_small and quoted[1:]):
        subjects = [f"{strand.name} ({strand.page_count:,})" for strand in strands]
        subjects[0] = f"{strands[0].name} ({count(strands[0].page_count, 'page')})"
        example = f" A typical one is {quoted[0]}." if quoted else ""
        return f"{opening} They deal with {_listed(subjects)}.{example}"
    return f"{opening} They include {_listed(quoted[:_PAGES_NAMED])}." if quoted[1:] else opening


def _page_titles(topic: Topic) -> list[str]:
    """The most typical first, each once, and without the topic's own."""
    shortened = (title_parts(page.title)[0] for page in topic.pages if page.words and page.title != page.url)
    titles = {title.casefold(): title for title in shortened}
    return [title for key, title in titles.items() if key != topic.title.casefold()]


def _is_a_name(title: str) -> bool:
    """Such as "School uniform", which names its page's subject, unlike a headline or "Week 12"."""
    return len(title.split()) <= _LONGEST_NAME and len(title) <= _LONGEST_TITLE / 2 and not _NO_NAME.search(title)


def _pages(kinds: list[str]) -> str:
    total = len(kinds)
    counts = Counter(filter(None, kinds)).most_common(_KINDS_NAMED)
    common = [(kind, size) for kind, size in counts if size >= min(total, max(_FEWEST, _SOME * total))]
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
    return [f"{topic.title} ({len(topic.pages):,})" for topic in topics[:_TOPICS_NAMED]]


def _listed(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
