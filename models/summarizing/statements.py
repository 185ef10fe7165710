"""The places where a site may say what it is: its descriptions, its tagline, its start page and its About pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sitesummarizer.models.language.lexicons import is_placeholder
from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.sentences.wellformed import LONGEST_GOOD, joins_lines
from sitesummarizer.models.site.opening import SHORTEST_PROSE
from sitesummarizer.models.site.site import Site

Place = Literal["description", "title", "banner", "start page", "about page"]

_SENTENCES_A_PAGE = 20
_BANNER_ROWS = 3  # a tagline is among a page's first lines of text
_CUT_FROM = 150  # characters; plug-ins cut descriptions at this length or more


@dataclass(frozen=True)
class Statement:
    text: str
    page: int
    place: Place
    rank: int = 0  # how many come before it in that place


def statements(site: Site) -> Iterator[Statement]:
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
