"""The lead: the one statement that says what the site is, if any does.

It is looked for in the site's descriptions, its tagline, its start page and its About pages.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sitesummarizer.models.arrays import column_counts
from sitesummarizer.models.language.lexicons import is_placeholder
from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.records.summary import Sentence
from sitesummarizer.models.sentences.wellformed import LONGEST, LONGEST_GOOD, SHORTEST, SentenceRules, joins_lines
from sitesummarizer.models.site.opening import SHORTEST_PROSE
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

Place = Literal["description", "title", "banner", "start page", "about page"]

_SENTENCES_A_PAGE = 20
_BANNER_ROWS = 3  # a tagline is among a page's first lines of text
_CUT_FROM = 150  # characters; plug-ins cut descriptions at this length or more

# The weights were set by reading the best three statements of twenty-five sites.
_GOOD_ENOUGH = 2.9  # below it a statement is about one page, or says nothing, and the site gets no lead
_PLACES = {"description": 2.6, "title": 1.8, "banner": 1.3, "start page": 0.9, "about page": 0.7}
_STRONG_SIGN, _WEAK_SIGN, _SLIGHT_SIGN, _FAULT = 1.25, 0.6, 0.33, -1.5  # the signs of one class weigh the same
_ENOUGH_TYPICAL, _WIDESPREAD = 6, 0.08  # a statement is typical if it has so many words that are on this share of pages
_FEW_COMMAS, _WORDS_A_KEYWORD = 3, 3  # a list has more commas, and fewer words for each
_SUBJECT_WORDS = 12  # the verb stands among so many, and what it says of its subject among as many more


@dataclass(frozen=True)
class Statement:
    text: str
    page: int
    place: Place
    rank: int = 0  # how many come before it in that place


def find_lead(site: Site, space: Space) -> Sentence | None:
    judge = _Judge(site, space)
    scored = [(judge.score(statement), statement) for statement in _statements(site) if judge.may_lead(statement)]
    score, best = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    if best is None or score < _GOOD_ENOUGH:
        return None
    pages = [best.page, *(statement.page for _, statement in scored if statement.text == best.text)]
    page = next((page for page in pages if site.shows(page, best.text)), None)
    url = site.pages[best.page if page is None else page].url
    return Sentence(best.text, url, round(score, 3), is_description=page is None)


def _statements(site: Site) -> Iterator[Statement]:
    home = site.pages[0]
    if home.depth == 0 and home.document.may_be_quoted:
        document = home.document
        for text in filter(None, [document.description, *document.site_descriptions, *document.other_descriptions]):
            yield from (each for each in _of_description(site, text) if not joins_lines(site, 0, each.text))
        yield from (Statement(part, 0, "title") for part in title_parts(home.title))
        yield from _of_banner(site)
        yield from _of_page(site, 0, "start page")
    for page in site.about_pages:
        yield from _of_page(site, page, "about page")


def _of_description(site: Site, text: str) -> Iterator[Statement]:
    if is_placeholder(site.corpus.language, text):
        return
    sentences = site.corpus.grammar.sentences(text)
    if len(sentences) > 1 and len(text) >= _CUT_FROM and text[-1].isalnum():
        cut_off = sentences.pop()
        text = text.rpartition(cut_off)[0].rstrip() or text
    yield from (Statement(sentence, 0, "description", rank) for rank, sentence in enumerate(sentences))
    if len(sentences) > 1:
        yield Statement(text, 0, "description", 1)


def _of_page(site: Site, page: int, place: Place) -> Iterator[Statement]:
    """Its sentences of prose."""
    rows, rank, follows_headline = site.rows, 0, False
    for row in _rows_of(site, page):
        if rows.is_heading[row]:
            follows_headline = bool(rows.is_link[row]) and not site.is_template[row]
        elif not (rows.is_link[row] or rows.is_code[row]) and site.row_words[row] >= SHORTEST_PROSE:
            # Text under a linked headline, or that one other page has too, is that page's teaser.
            on_other_pages = site.row_copies[row] - (not site.is_list[page])
            is_borrowed = (
                place == "start page" and not site.is_template[row] and (follows_headline or on_other_pages > 0)
            )
            for sentence in site.corpus.grammar.sentences(site.corpus.text(rows.number[row])):
                if rows.is_description[row] and joins_lines(site, page, sentence):
                    continue
                if site.is_template[row]:
                    yield Statement(sentence, page, place, _SENTENCES_A_PAGE)  # a blurb in the footer
                elif rank < _SENTENCES_A_PAGE:
                    if not is_borrowed:
                        yield Statement(sentence, page, place, rank)
                    rank += 1


def _of_banner(site: Site) -> Iterator[Statement]:
    """The start page's first short lines that are set apart from its prose, and the line under the site's name."""
    rows, lines, follows_name = site.rows, 0, False
    for row in _rows_of(site, 0):
        text = site.corpus.text(rows.number[row])
        is_short = site.row_words[row] <= LONGEST_GOOD
        is_link_under_name = follows_name and rows.is_link[row] and not rows.is_heading[row] and is_short
        is_link_under_name &= site.row_words[row] >= SHORTEST_PROSE  # "View page source" is a tool, not a tagline
        if is_link_under_name and lines < _BANNER_ROWS and not _is_menu(site, text):
            yield Statement(text, 0, "title")
        elif rows.is_heading[row] and rows.is_link[row] and not site.is_template[row] and text != site.name:
            return  # the first headline of a list
        elif not rows.is_link[row] and lines < _BANNER_ROWS:
            is_set_apart = site.is_template[row] or rows.in_menu[row] or rows.is_heading[row] or not text.endswith(".")
            if is_short and is_set_apart:
                yield Statement(text, 0, "title" if follows_name else "banner", lines)
            lines += 1
        follows_name = text == site.name


def _is_menu(site: Site, text: str) -> bool:
    """Whether a line of the start page is made of several links."""
    anchors = {site.graph.anchors[anchor] for anchor in site.graph.anchor[site.graph.source == 0]}
    return sum(anchor in text for anchor in anchors if anchor) > 1


def _rows_of(site: Site, page: int) -> list[int]:
    """Those that may be quoted. The start page's description is a place of its own."""
    rows = site.rows_of(page)
    is_wanted = site.may_be_quoted[rows] & ~site.rows.is_title[rows] & ~(site.rows.is_description[rows] & (page == 0))
    return rows[is_wanted].tolist()


def _is_a_list(statement: Statement, length: float, *, has_verb: bool) -> bool:
    """A first sentence may well list what the owner does. A later one lists brands, models or towns."""
    is_later = statement.place == "description" and statement.rank > 0
    return (is_later or not has_verb) and statement.text.count(",") > max(_FEW_COMMAS, length / _WORDS_A_KEYWORD)


class _Judge:
    def __init__(self, site: Site, space: Space) -> None:
        self._language, self._grammar = site.language, site.corpus.grammar
        self._vocabulary, self._rules = site.corpus.vocabulary, SentenceRules(site.corpus.grammar)
        name = [word for word in self._grammar.content_words(site.name) if word[0].isalpha()]
        own = [word for word in name if word not in self._language.words_for_site] or name
        # "Grim Grains" may be written "Grimgrains", and the "Land Trust Alliance" "LTA".
        self._name = {*own, "".join(word[0] for word in own)}
        self._joined_name = "".join(own)
        self._spread = column_counts(space.stem_counts) / len(site.telling_pages)

    def may_lead(self, statement: Statement) -> bool:
        text = statement.text
        is_prose = statement.place in ("start page", "about page")
        if is_prose and not ((self._rules.is_finished(text) and not text[0].islower()) or self._starts_with_name(text)):
            return False
        words = set(self._grammar.content_words(text)) - self._language.words_for_site
        is_more_than_the_name = not all(self._is_name(word) for word in words)
        has_the_length = self._rules.word_count(text) <= LONGEST
        return has_the_length and is_more_than_the_name and self._rules.is_clean(text) and not text.endswith(("?", ":"))

    def score(self, statement: Statement) -> float:
        language, text = self._language, statement.text
        tokens = self._grammar.tokens(text)
        words = [token.lower() for token in tokens]
        length = self._rules.word_count(text)
        verb = self._owners_verb(tokens)
        predicate = words[verb or 0 :][:_SUBJECT_WORDS]
        weight_of_verb = 0 if verb is None else self._weight_of_verb(predicate, words)
        if verb is not None and self._is_about_its_namesake(words[:verb], predicate):
            verb, weight_of_verb = None, 0
        is_about_owner = weight_of_verb > 0 or statement.place in ("description", "title", "banner")
        strong_signs = [
            verb is not None,  # its subject is the site or its owner: "Acme makes", "We offer", "This blog covers"
            is_about_owner and any(self._is_kind(word) for word in predicate),  # "charity", "blog", "school"
            self._typical_share(text),
        ]
        weak_signs = [
            1 / (1 + statement.rank),
            -(not language.pointers.isdisjoint(words[1:])),  # "also", "below"
            -(not (language.dated | language.months).isdisjoint(words)),
            -(length > LONGEST_GOOD),
        ]
        slight_signs = [any(self._is_name(word) for word in words), -max(0, SHORTEST - length)]
        faults = [
            _is_a_list(statement, length, has_verb=verb is not None),
            not self._rules.stands_alone(text) and language.words_for_site.isdisjoint(words[:2]),
            not language.negations.isdisjoint(predicate[:3]),
        ]
        points = _STRONG_SIGN * sum(strong_signs) + _WEAK_SIGN * sum(weak_signs) + _SLIGHT_SIGN * sum(slight_signs)
        return _PLACES[statement.place] + weight_of_verb + points + _FAULT * sum(faults)

    def _owners_verb(self, tokens: list[str]) -> int | None:
        """Also after an opening phrase: "Based in Leeds, Acme is"."""
        verb = self._verb_after_owner(tokens)
        if verb is None and "," in tokens[:_SUBJECT_WORDS]:
            start = tokens.index(",") + 1
            opens_with_name = any(self._is_name(token.lower()) for token in tokens[start : start + 2])
            later = self._verb_after_owner(tokens[start:]) if opens_with_name else None
            return None if later is None else start + later
        return verb

    def _verb_after_owner(self, tokens: list[str]) -> int | None:
        """Where the verb stands, if all before it is the site's name, "we" or "this site"."""
        language, words = self._language, [token.lower() for token in tokens]
        has_owner = in_aside = False
        for place, word in enumerate(words[:_SUBJECT_WORDS]):
            # "This site" speaks for the owner. "The site" may be a customer's words.
            is_this_site = word in language.words_for_site and (has_owner or words[place - 1] not in language.articles)
            is_owner = self._is_name(word) or word in language.first_person or is_this_site
            if word in language.defining | language.copulas | language.past_copulas and (has_owner or is_owner):
                return place
            lengthens_name = has_owner and tokens[place].istitle() and self._is_name(words[place - 1])
            if word in ("(", ")"):
                in_aside = word == "("
            elif is_owner or lengthens_name:
                has_owner = True
            elif not (in_aside or self._grammar.is_function_word(word) or not word[0].isalpha() or self._is_kind(word)):
                is_verb = has_owner and self._grammar.is_present_verb(word, previous=words[place - 1])
                return place if is_verb else None
        return None

    def _is_about_its_namesake(self, subject: list[str], predicate: list[str]) -> bool:
        """On the site of the Leeds Choral Society, "Leeds is a city" is not about the owner."""
        is_cut_short = any(self._is_kind(word) and word not in subject for word in self._name)
        kinds = (word for word in predicate if self._is_kind(word) or word in self._language.kinds_of_place)
        return is_cut_short and next(kinds, None) in self._language.kinds_of_place

    def _weight_of_verb(self, predicate: list[str], words: list[str]) -> float:
        """Most for "is a", and less for "offers" or "is the".

        `predicate` starts with the verb, or in Japanese with the particle that ends the subject.
        """
        language, verb = self._language, predicate[0]
        if language.copula_comes_last:
            return _STRONG_SIGN * (not language.copulas.isdisjoint([verb, *words[-2:]]))
        if verb not in language.copulas | language.past_copulas:
            return _WEAK_SIGN * (verb in language.defining)
        if not language.articles or not language.indefinite_articles.isdisjoint(predicate[1:4]):
            return _STRONG_SIGN
        return _WEAK_SIGN * (not language.articles.isdisjoint(predicate[1:2]))

    def _typical_share(self, text: str) -> float:
        words = [word for word in self._grammar.content_words(text) if not self._is_name(word)]
        stems = np.array([stem for stem in set(self._vocabulary.known_stems(words)) if stem >= 0], int)
        return min(1.0, float(np.minimum(1, self._spread[stems] / _WIDESPREAD).sum()) / _ENOUGH_TYPICAL)

    def _starts_with_name(self, text: str) -> bool:
        return self._rules.is_finished(text) and self._is_name(self._grammar.tokens(text)[0].lower())

    def _is_name(self, word: str) -> bool:
        return word in self._name or (len(word) > 3 and word in self._joined_name)

    def _is_kind(self, word: str) -> bool:
        return word in self._language.kinds_of_owner
