"""The site's whole text as one run of word numbers. A row is a title, description or paragraph of one page."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sitesummarizer.models.arrays import Ints, Numbering
from sitesummarizer.models.records.page import Kind
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.whole_text import WholeText

# Unlike the corpus's words, these end at a hyphen or a slash, so that "owner-occupied" is found by "owner".
# The ranges are accents and Indian vowel signs, which \w leaves out. A line break ends a row.
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[\w\u0300-\u036f\u0900-\u0dff]+(?:\+\+|#)?|\n")
_POSSESSIVE = re.compile(r"['’]s\b")
_REPEATED_FROM = 5  # pages; such a paragraph is found on the first of them alone
_ROW_END = 0
_Fields = tuple[str, Kind, bool, int]  # those of a Row, which is slower to make
_NOWHERE = -2  # the place of a title or a description, which no paragraph follows


class Row(NamedTuple):
    text: str
    kind: Kind
    quotable: bool
    place: int  # among its page's paragraphs, of which links and repeated ones are no rows


class TextIndex:
    def __init__(self, site: Site, whole_text: WholeText) -> None:
        self.site, self.grammar = site, site.corpus.grammar
        self.numbering = Numbering()
        self.numbering.numbers("\n")
        # By columns, and the texts as UTF-8. As objects, the rows of a large manual would take 40 MB.
        self._texts = bytearray()
        self._kinds: list[Kind] = []
        self._is_quotable: list[bool] = []
        self._places = array("i")
        row_pages, tokens = [], []
        for page, rows in _searched_rows(site, whole_text):
            texts, kinds, is_quotable, places = zip(*rows, strict=True)
            text = "\n".join(texts) + "\n"
            self._texts += text.encode(errors="surrogatepass")
            self._kinds += kinds
            self._is_quotable += is_quotable
            self._places.extend(places)
            row_pages.append(np.full(len(rows), page))
            tokens.append(self.numbering.numbers(self.words_of(text)))
        self._text_starts = np.append(0, np.flatnonzero(np.frombuffer(self._texts, np.uint8) == ord("\n")) + 1)
        self.words = self.numbering.keys_in_order
        self.tokens = np.concatenate(tokens)  # shape (n_tokens,)
        self.row_ends = np.flatnonzero(self.tokens == _ROW_END)  # shape (n_rows,), as are the next three
        self.row_page = np.concatenate(row_pages)
        self.row_lengths = np.diff(self.row_ends, prepend=-1) - 1
        self.is_heading = np.array([kind == "heading" for kind in self._kinds])
        self.row_count = len(self._kinds)

    def row(self, number: int) -> Row:
        start, end = self._text_starts[number : number + 2]
        text = self._texts[start : end - 1].decode(errors="surrogatepass")
        return Row(text, self._kinds[number], self._is_quotable[number], self._places[number])

    def words_of(self, text: str) -> list[str]:
        """In small letters."""
        return self.spellings(text.lower())

    def spellings(self, text: str) -> list[str]:
        """Its words, as it spells them."""
        text = _POSSESSIVE.sub("", text)
        if self.grammar.language.segmenter:
            return [token for token in self.grammar.tokens(text) if token[0].isalnum() or token == "\n"]
        return _WORD.findall(text)

    def rows_at(self, places: Ints) -> Ints:
        """The row of each of these places in `tokens`."""
        return np.searchsorted(self.row_ends, places)

    @cached_property
    def word_counts(self) -> Ints:
        return np.bincount(self.tokens)

    @cached_property
    def title_row(self) -> Ints:
        """Shape (n_rows,): the row with the title of each row's page."""
        return np.searchsorted(self.row_page, self.row_page)

    @cached_property
    def heading_row(self) -> Ints:
        """Shape (n_rows,): the latest heading up to each row. A title is one."""
        return np.maximum.accumulate(np.arange(self.row_count) * self.is_heading)


def _searched_rows(site: Site, whole_text: WholeText) -> Iterator[tuple[int, list[_Fields]]]:
    """Each page with its rows. What a footer says is found once, and a teaser or a copied page not at all."""
    pages = [
        page
        for page, original in enumerate(site.original.tolist())
        if page == original or site.pages[page].digest != site.pages[original].digest
    ]
    # Texts are known by their hashes, so that only one page's are unpacked at a time.
    copies = Counter[int]()
    for page in pages:
        if not site.is_list[page]:
            copies.update({hash(text) for text, *_ in _rows_of(site, whole_text, page)})
    repeated = {key for key, number in copies.items() if number >= _REPEATED_FROM}
    seen: set[int] = set()  # of the repeated
    for page in pages:
        rows = _rows_of(site, whole_text, page)
        if site.is_list[page] and site.pages[page].depth > 0:
            rows = [row for row in rows if hash(row[0]) not in copies]
        rows = [row for row in rows if row[1] == "cell" or hash(row[0]) not in seen]
        seen |= repeated.intersection(hash(row[0]) for row in rows)
        yield page, [(_one_line(site.titles[page]), "heading", True, _NOWHERE), *rows]


def _rows_of(site: Site, whole_text: WholeText, page: int) -> list[_Fields]:
    """A description is searched, but not quoted, since a reader would not find it on the page."""
    text, description = whole_text.pages[page], site.pages[page].document.description
    rows = [(*row, place) for row, place in zip(text.rows(), text.places(), strict=True)]
    return [(_one_line(description), "text", False, _NOWHERE), *rows] if description else rows


def _one_line(text: str) -> str:
    return text.replace("\n", " ")
