"""The site's whole text as one run of word numbers. A row is a title, description or paragraph of one page."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.records.page import Block
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.whole_text import WholeText

# Unlike the corpus's words, these end at a hyphen or a slash, so that "owner-occupied" is found by "owner".
# The ranges are accents and Indian vowel signs, which \w leaves out. A line break ends a row.
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[\w\u0300-\u036f\u0900-\u0dff]+(?:\+\+|#)?|\n")
_POSSESSIVE = re.compile(r"['’]s\b")
_REPEATED_FROM = 5  # pages; such a paragraph is found on the first of them alone
_ROW_END = 0


class TextIndex:
    def __init__(self, site: Site, whole_text: WholeText) -> None:
        self.site, self.grammar = site, site.corpus.grammar
        self.rows: list[Block] = []
        self.numbering = Numbering()
        self.numbering.numbers("\n")
        row_pages, tokens = [], []
        for page, blocks in _searched_blocks(site, whole_text):
            self.rows += blocks
            row_pages.append(np.full(len(blocks), page))
            text = "".join(block.text.replace("\n", " ") + "\n" for block in blocks)
            tokens.append(self.numbering.numbers(self.words_of(text)))
        self.words = self.numbering.keys_in_order
        self.tokens = np.concatenate(tokens)  # shape (n_tokens,)
        self.row_ends = np.flatnonzero(self.tokens == _ROW_END)  # shape (n_rows,), as are the next three
        self.row_page = np.concatenate(row_pages)
        self.row_lengths = np.diff(self.row_ends, prepend=-1) - 1
        self.is_heading = np.array([block.kind == "heading" for block in self.rows])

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
        return np.maximum.accumulate(np.arange(len(self.rows)) * self.is_heading)


def _searched_blocks(site: Site, whole_text: WholeText) -> Iterator[tuple[int, list[Block]]]:
    """Each page with its rows. What a footer says is found once, and a teaser or a copied page not at all."""
    pages = [
        page
        for page, original in enumerate(site.original.tolist())
        if page == original or site.pages[page].digest != site.pages[original].digest
    ]
    blocks = {page: _described(site, page, whole_text.pages[page].blocks()) for page in pages}
    copies = Counter(text for page in pages if not site.is_list[page] for text in {each.text for each in blocks[page]})
    seen: set[str] = set()
    for page in pages:
        is_borrowing = site.is_list[page] and site.pages[page].depth > 0
        own = [
            block
            for block in blocks[page]
            if not (is_borrowing and copies[block.text])
            and (block.kind == "cell" or copies[block.text] < _REPEATED_FROM or block.text not in seen)
        ]
        seen.update(block.text for block in own)
        yield page, [Block(site.titles[page], "heading"), *own]


def _described(site: Site, page: int, blocks: list[Block]) -> list[Block]:
    """A description is searched, but not quoted, since a reader would not find it on the page."""
    description = site.pages[page].document.description
    return [Block(description, quotable=False), *blocks] if description else blocks
