"""How each page introduces itself. Its most typical sentence says something on its subject, but seldom what it is."""

import re
from itertools import chain

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.language.profiles import pattern_for
from sitesummarizer.models.sentences.wellformed import SentenceRules
from sitesummarizer.models.site.columns import TEMPLATE_PAGES
from sitesummarizer.models.site.kinds import PLAIN
from sitesummarizer.models.site.names import without_numbering
from sitesummarizer.models.site.opening import FIRST_SENTENCES, SHORTEST_PROSE
from sitesummarizer.models.site.site import Site

_SENTENCES_TRIED = 8
_ENOUGH, _LONGEST = 70, 300  # characters; a shorter sentence is given with the next
_LEAST_NAMES, _MOST_NAMES = 3, 4  # headings or titles, where they stand in for a sentence
_WORD_START = re.compile(r"\b\w{4,5}")  # enough of a word to know its other forms by
_ROW_OF_LABELS = re.compile(r"(?:(?:\S+ ){0,2}\S+:(?: |$)){2}")  # of a form or a byline: "Sector: Keyword search:"


def openings(site: Site) -> list[str]:
    """For each page, a sentence or two from its start. Failing that, its subtitle, its headings or what it lists."""
    opening, rows = site.opening, site.rows
    stream, rules = opening.stream, SentenceRules(site.corpus.grammar)
    may_be_used = (site.may_be_quoted & ~rows.is_title & ~rows.is_description)[opening.rows]
    is_prose = may_be_used & opening.is_prose & (opening.copies < TEMPLATE_PAGES)
    is_heading = may_be_used & rows.is_heading[opening.rows] & (rows.rank[opening.rows] > 1)
    is_line = may_be_used & ~rows.is_heading[opening.rows] & (stream.word_counts >= SHORTEST_PROSE)
    page_starts = np.searchsorted(stream.sentence_page, np.arange(len(site.pages) + 1)).tolist()

    def first(chosen: Mask, page: int, most: int) -> dict[int, str]:
        start, end = page_starts[page : page + 2]
        texts = {place: stream.text(place) for place in (start + np.flatnonzero(chosen[start:end])[:most]).tolist()}
        return {place: text for place, text in texts.items() if not _ROW_OF_LABELS.match(text)}

    def of_page(page: int) -> str:
        prose, headings = first(is_prose, page, _SENTENCES_TRIED), first(is_heading, page, _SENTENCES_TRIED)
        questions = [text for text in headings.values() if text.endswith(("?", "？"))]
        if len(questions) >= max(_LEAST_NAMES, len(headings) / 2) and (not prose or min(headings) < min(prose)):
            return " ".join(questions[:_MOST_NAMES])
        if introduction := _introduction(prose, opening.rows, site.titles[page], rules):
            return introduction
        subtitle = next(iter(first(is_line, page, 1).values()), "")
        if subtitle and len(subtitle) <= _LONGEST and rules.is_clean(subtitle) and not site.is_list[page]:
            return subtitle.rstrip(":")
        names = _entries(site, page) if site.list_kinds[page] == PLAIN else list(headings.values())
        return "; ".join(names[:_MOST_NAMES]) if len(names) >= _LEAST_NAMES else ""

    found = list(map(of_page, range(len(site.pages))))
    return [found[original] for original in site.original.tolist()]


def _entries(site: Site, page: int) -> list[str]:
    """The titles of the first pages that a table of contents lists."""
    listed = set(site.graph.listed_by(page).tolist()) if site.pages[page].document.may_be_quoted else set()
    in_order = dict.fromkeys(site.graph.target[site.graph.rows_of(page)].tolist())
    return [without_numbering(site.titles[target]) for target in in_order if target in listed]


def _introduction(sentences: dict[int, str], rows: Ints, title: str, rules: SentenceRules) -> str:
    """`sentences` are the page's first, by their place in the text. `rows` has the row at each place."""

    def usable(place: int) -> str:
        # "Here is all that you need to know:" introduces a list, and the page with it.
        text = sentences.get(place, "")
        if text.endswith(":") and place == min(sentences) and not pattern_for("needs_its_list").search(text):
            text = text[:-1] + "."
        is_whole = 0 < len(text) <= _LONGEST and (rules.is_finished(text) or text.endswith("?"))
        return text if is_whole and rules.is_clean(text) and not pattern_for("referral").match(text) else ""

    title_words = _WORD_START.findall(title.lower())
    places = list(sentences)
    on_the_subject = {place for place in places if any(word in sentences[place].lower() for word in title_words)}
    self_descriptions = [place for place in places if rules.describes_its_page(sentences[place])]
    # Further down, "This document outlines all it can do" needs the sentence before it, unless it names its subject.
    choices = chain(
        (place for place in self_descriptions if place in on_the_subject or place == places[0]),
        (
            place
            for place in places[:FIRST_SENTENCES]
            if place in on_the_subject and rules.stands_alone(sentences[place])
        ),
        self_descriptions,
        (place for place in places if rules.stands_alone(sentences[place])),
    )
    first = next(filter(usable, choices), None)
    if first is None:
        return ""
    text = usable(first)
    goes_on = len(text) < _ENOUGH and first + 1 in sentences and rows[first + 1] == rows[first]
    return f"{text} {usable(first + 1)}".strip() if goes_on else text
