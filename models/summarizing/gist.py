"""The gist: one line, composed from counts, that says what is there. It is the only text that is not the site's."""

from collections import Counter
from itertools import islice

from sitesummarizer.models.records.summary import Topic
from sitesummarizer.models.wording import count

_MOSTLY, _SOME = 0.6, 0.15  # shares of the pages
_FEWEST = 3  # pages of a kind that is worth naming
_KINDS_NAMED, _TOPICS_NAMED, _PHRASES_NAMED, _PAGES_NAMED = 3, 5, 3, 2
_ENOUGH_IN_SUBTOPICS = 0.5  # share of a topic's pages that the subtopics named must hold
_LONGEST_TITLE = 70  # characters


def site_gist(name: str, kinds: list[str], topics: list[Topic], phrases: list[str]) -> str:
    """`kinds` has one entry for each page, "" where its kind is not known."""
    subjects = _sized(topics) if len(topics) > 1 else phrases[:_PHRASES_NAMED]
    return f"{name}: {_pages(kinds)}{_chiefly_on(subjects)}."


def topic_gist(kinds: list[str], topic: Topic, widespread: list[str], *, parts_are_authors: bool) -> str:
    """`widespread` holds the key phrases that many of its pages use. Poems, say, may share none."""
    named = topic.subtopics[:_TOPICS_NAMED]
    has_main_parts = sum(len(part.pages) for part in named) >= _ENOUGH_IN_SUBTOPICS * len(topic.pages)
    subjects = _sized(named) if has_main_parts and parts_are_authors else widespread[:_PHRASES_NAMED]
    titles = dict.fromkeys(page.title for page in topic.pages if page.words and len(page.title) <= _LONGEST_TITLE)
    # A title of one word, such as "About" or "News", seldom says what its page holds.
    telling = (title for title in titles if title.casefold() != topic.title.casefold() and not title.isalpha())
    examples = [f"“{title}”" for title in islice(telling, _PAGES_NAMED)]
    typical = f"; typical {'are' if examples[1:] else 'is'} {_listed(examples)}" if examples and topic.pages[2:] else ""
    return f"{_pages(kinds)}{_chiefly_on(subjects)}{typical}."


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


def _chiefly_on(subjects: list[str]) -> str:
    return f", chiefly on {_listed(subjects)}" if subjects else ""


def _sized(topics: list[Topic]) -> list[str]:
    return [f"{topic.title} ({len(topic.pages):,})" for topic in topics[:_TOPICS_NAMED]]


def _listed(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
