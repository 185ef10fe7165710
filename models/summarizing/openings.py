"""How each page introduces itself. Its most typical sentence says something on its subject, but seldom what it is."""

import re
from itertools import chain, pairwise

import numpy as np

from sitesummarizer.models.sentences.wellformed import SentenceRules
from sitesummarizer.models.site.site import Site

_SENTENCES_TRIED = 8
_FIRST_FEW = 2
_MOST_COPIES = 4  # a sentence on more pages does not tell them apart
_ENOUGH, _LONGEST = 70, 300  # characters; a shorter sentence is given with the next
_LEAST_HEADINGS, _MOST_HEADINGS = 3, 4
_WORD_START = re.compile(r"\b\w{4,5}")  # enough of a word to know its other forms by
_POINTS_ELSEWHERE = re.compile(r"^(?:See|Refer to) |^For .*\b(?:see|refer to)\b")
_SELF_DESCRIPTION = re.compile(
    r"(?:(?:In|Throughout) this|This|These) (?:\w+ )?"
    r"(?:article|chapter|document|guide|lesson|manual|page|part|post|section|tutorial)s?\b(?! (?:is|was|has) \w+ed\b)"
)


def openings(site: Site) -> list[str]:
    """For each page, a sentence or two from its start; or its headings, if they are questions or it has no prose."""
    opening, rows = site.opening, site.rows
    stream, rules = opening.stream, SentenceRules(site.corpus.grammar)
    may_be_used = (site.may_be_quoted & ~rows.is_title & ~rows.is_description)[opening.rows]
    is_prose = may_be_used & opening.is_prose & (opening.copies <= _MOST_COPIES)
    is_heading = may_be_used & rows.is_heading[opening.rows] & (rows.rank[opening.rows] > 1)
    found = []
    page_starts = np.searchsorted(stream.sentence_page, np.arange(len(site.pages) + 1)).tolist()
    for page_title, (start, end) in zip(site.titles, pairwise(page_starts), strict=True):
        prose = (start + np.flatnonzero(is_prose[start:end])[:_SENTENCES_TRIED]).tolist()
        headings = (start + np.flatnonzero(is_heading[start:end])).tolist()
        titles = [stream.text(heading) for heading in headings]
        questions = [title for title in titles if title.endswith(("?", "？"))]
        opens_with_heading = bool(headings) and (not prose or headings[0] < prose[0])
        if opens_with_heading and len(questions) >= max(_LEAST_HEADINGS, len(titles) / 2):
            found.append(" ".join(questions[:_MOST_HEADINGS]))
        elif text := _introduction({sentence: stream.text(sentence) for sentence in prose}, page_title, rules):
            found.append(text)
        else:
            found.append("; ".join(titles[:_MOST_HEADINGS]) if len(titles) >= _LEAST_HEADINGS else "")
    return [found[original] for original in site.original.tolist()]


def _introduction(sentences: dict[int, str], title: str, rules: SentenceRules) -> str:
    """`sentences` are the page's first, by their place in the text."""

    def usable(place: int) -> str:
        # "Here is all that you need to know:" introduces a list, and the page with it.
        text = sentences.get(place, "")
        text = text[:-1] + "." if text.endswith(":") and "follow" not in text else text
        is_whole = 0 < len(text) <= _LONGEST and (rules.is_finished(text) or text.endswith("?"))
        return text if is_whole and rules.is_clean(text) and not _POINTS_ELSEWHERE.search(text) else ""

    title_words = _WORD_START.findall(title.lower())
    places = list(sentences)
    on_the_subject = {place for place in places if any(word in sentences[place].lower() for word in title_words)}
    self_descriptions = [place for place in places if _SELF_DESCRIPTION.match(sentences[place])]
    # Further down, "This document outlines all it can do" needs the sentence before it, unless it names its subject.
    choices = chain(
        (place for place in self_descriptions if place in on_the_subject or place == places[0]),
        (place for place in places[:_FIRST_FEW] if place in on_the_subject and rules.stands_alone(sentences[place])),
        self_descriptions,
        (place for place in places if rules.stands_alone(sentences[place])),
    )
    first = next(filter(usable, choices), None)
    if first is None:
        return ""
    text = usable(first)
    return text if len(text) >= _ENOUGH else f"{text} {usable(first + 1)}".strip()
