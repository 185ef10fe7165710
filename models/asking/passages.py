"""The passages that answer a query: from each matching paragraph, its best sentence and what that needs beside it."""

import re
from collections import Counter
from dataclasses import dataclass
from textwrap import shorten

import numpy as np

from sitesummarizer.models.arrays import Floats, best_first
from sitesummarizer.models.asking.ranking import LEAST_COVER, Ranking
from sitesummarizer.models.asking.terms import OTHER_FORM
from sitesummarizer.models.extraction.text import leads_on
from sitesummarizer.models.language.overlap import likeness, word_set
from sitesummarizer.models.records.summary import Passage

# Set by reading the passages for the tuned queries.
_PAGES_QUOTED = 200  # the best; this bounds the time
_ROWS_A_PAGE = 4
_PASSAGES_A_PAGE = 2
_WHOLE_SENTENCE = 12  # words; a shorter paragraph is a label or a fragment, and loses up to half its score
_ENOUGH, _TOO_MUCH = 140, 450  # characters of a passage
_LINES_JOINED = 3  # a cell or a label says little without what follows it
_OWN_WORDS_WEIGHT, _MEANING_WEIGHT = 0.3, 0.4  # beside 1 for the paragraph's score
_CODE = 0.6  # a listing counts this much
_ONLY_THE_TITLE, _POINTER = 0.3, 0.75  # and so do these
_POINTING = re.compile(r"\b(?:please|contact|click|following|below|this (?:page|section|chapter|brochure))\b")
_NEAR_THE_BEST = 0.45  # share of the best passage's score
_SAME_FROM = 0.7  # share of their words that two passages have in common


@dataclass(frozen=True)
class Quote:
    page: int
    passage: Passage


def quotes(ranking: Ranking) -> list[Quote]:
    """A few from each matching page that may be quoted, the best first."""
    index, site = ranking.index, ranking.index.site
    pages = [page for page in ranking.pages[:_PAGES_QUOTED].tolist() if site.pages[page].document.may_be_quoted]
    lengths = 0.5 + 0.5 * np.minimum(1, index.row_lengths / _WHOLE_SENTENCE)
    row_scores = (ranking.row_scores + _OWN_WORDS_WEIGHT * ranking.own_cover) * lengths
    chosen = [(page, row, score) for page in pages for row, score in _best_rows(ranking, page, row_scores)]
    texts = [_passage_text(ranking, row) for _, row, _ in chosen]
    found = []
    for (page, row, score), text, nearness in zip(chosen, texts, ranking.nearness(texts), strict=True):
        heading = index.row(index.heading_row[row]).text
        score = (
            (score + _MEANING_WEIGHT * nearness) * ranking.page_scores[page] * _worth(ranking, text, site.titles[page])
        )
        under = "" if heading == site.titles[page] else heading
        found.append(
            Quote(
                page,
                Passage(
                    text,
                    site.pages[page].url,
                    round(float(score), 4),
                    site.titles[page],
                    under,
                    _matches(ranking, text),
                ),
            )
        )
    return sorted(found, key=lambda quote: -quote.passage.score)


def best_passages(found: list[Quote], most: int) -> list[Passage]:
    """None that says what a better one has said, and few from any one page."""
    chosen: list[Passage] = []
    said: list[frozenset[str]] = []
    of_page = Counter[int]()
    is_one_page = len({quote.page for quote in found}) == 1
    for quote in found:
        if len(chosen) >= most or quote.passage.score < _NEAR_THE_BEST * found[0].passage.score:
            break
        words = word_set(quote.passage.text)
        has_room = is_one_page or of_page[quote.page] < _PASSAGES_A_PAGE
        if has_room and all(likeness(words, other) < _SAME_FROM for other in said):
            chosen.append(quote.passage)
            said.append(words)
            of_page[quote.page] += 1
    return chosen


def _best_rows(ranking: Ranking, page: int, row_scores: Floats) -> list[tuple[int, float]]:
    """A paragraph that lacks the query's words may only open a section whose heading has them."""
    index = ranking.index
    start, end = np.searchsorted(index.row_page, [page, page + 1])
    scored, opened = [], set()
    for row in (start + np.flatnonzero(ranking.row_cover[start:end] >= LEAST_COVER)).tolist():
        block, heading = index.row(row), index.heading_row[row]
        if index.is_heading[row] or not block.quotable:
            continue
        is_first = heading not in opened and index.row_lengths[row] >= _WHOLE_SENTENCE / 2
        opens_the_subject = is_first and ranking.own_cover[heading] >= LEAST_COVER
        if is_first:
            opened.add(heading)
        if ranking.own_cover[row] or opens_the_subject:
            scored.append((row, row_scores[row] * (_CODE if block.kind == "code" else 1)))
    return sorted(scored, key=lambda each: -each[1])[:_ROWS_A_PAGE]


def _worth(ranking: Ranking, text: str, title: str) -> float:
    """An answer is worth more than a question, or than a pointer to where the answer is."""
    if text == title:
        return _ONLY_THE_TITLE
    lowered, grammar = text.lower(), ranking.index.grammar
    asked = " ".join(term.word for term in ranking.terms)
    pointing = [word for word in _POINTING.findall(lowered) if word not in asked]
    is_notice = any(notice in lowered for notice in grammar.language.notices)
    return _POINTER if pointing or is_notice or text.endswith(("?", ":", "？")) else 1


def _passage_text(ranking: Ranking, row: int) -> str:
    index, language = ranking.index, ranking.index.grammar.language
    paragraph = index.row(row).text
    sentences = [sentence.strip() for sentence in index.grammar.sentences(paragraph)]
    best = int(best_first(np.array([_cover(ranking, sentence) for sentence in sentences]))[0])
    start, end = best, best + 1
    opener = next(iter(index.words_of(sentences[best])), "")
    if best and opener in language.dependent_openers and len(sentences[best - 1] + sentences[best]) < _TOO_MUCH:
        start -= 1
    while (
        end < len(sentences)
        and len("".join(sentences[start:end])) < _ENOUGH
        and len("".join(sentences[start : end + 1])) < _TOO_MUCH
    ):
        end += 1
    text = _run_of(paragraph, sentences, start, end)
    if end == len(sentences):
        text = _with_following_lines(ranking, row, text)
    return _cut_to_size(ranking, text)


def _run_of(paragraph: str, sentences: list[str], start: int, end: int) -> str:
    """Those sentences, with the spaces that the page has between them."""
    edges = [0]
    for sentence in sentences[:end]:
        edges.append(paragraph.find(sentence, edges[-1]) + len(sentence))
    return paragraph[edges[start] : edges[end]].strip()


def _with_following_lines(ranking: Ranking, row: int, text: str) -> str:
    """Only those that follow it on the page with nothing between, so that the site did write the whole passage."""
    index = ranking.index
    first = index.row(row)
    if not leads_on(first.text, first.kind):
        return text
    following = range(row + 1, min(row + 1 + _LINES_JOINED, index.row_count))
    for place, block in enumerate(map(index.row, following), first.place + 1):
        if block.place != place or block.kind == "heading" or not block.quotable:
            break
        if len(text) > _ENOUGH or len(text + block.text) > _TOO_MUCH:
            break
        text += " " + block.text
    return text


def _cut_to_size(ranking: Ranking, text: str) -> str:
    """An endless sentence is cut around its first match."""
    if len(text) <= _TOO_MUCH:
        return text
    first = min((text.find(word) for word in _matches(ranking, text)), default=0)
    start = 0 if first < _TOO_MUCH - _ENOUGH else max(text.rfind(" ", 0, first - _ENOUGH) + 1, first - 2 * _ENOUGH)
    rest = text[start:]
    shortened = (
        shorten(rest[: 2 * _TOO_MUCH], _TOO_MUCH, placeholder="…")
        if " " in rest[:_TOO_MUCH]
        else rest[:_TOO_MUCH] + "…"
    )
    return "…" * bool(start) + shortened


def _numbers(ranking: Ranking, text: str) -> list[int]:
    numbering = ranking.index.numbering
    return [numbering[word] for word in ranking.index.words_of(text) if word in numbering]


def _cover(ranking: Ranking, sentence: str) -> float:
    numbers = _numbers(ranking, sentence)
    return float(ranking.weights @ [term.fit[numbers].max(initial=0) for term in ranking.terms])


def _matches(ranking: Ranking, text: str) -> list[str]:
    """For each of the query's words, those in the text that stand for it best."""
    index, numbers = ranking.index, np.array(_numbers(ranking, text), int)
    found = set()
    for term in ranking.terms:
        fit = term.fit[numbers]
        found |= {index.words[number] for number in numbers[(fit > 0) & (fit >= min(OTHER_FORM, fit.max(initial=0)))]}
    return list(dict.fromkeys(word for word in index.spellings(text) if word.lower() in found))
