"""The whole site at the close: what is template, what is a duplicate, and each page's own text."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Ints, Mask, column_counts, count_matrix, sum_before, with_values
from sitesummarizer.models.classifiers.classifier import Classifier
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.site.columns import KIND
from sitesummarizer.models.site.duplicates import find_originals
from sitesummarizer.models.site.names import site_name, without_numbering
from sitesummarizer.models.site.opening import Opening
from sitesummarizer.models.site.page_table import GatheredPages
from sitesummarizer.models.site.service_pages import utility_reason

# A teaser may stand on the home page and on a few lists and still be its article's own text.
_TEMPLATE_PAGES = 5
_OPENING_TOKENS = 1200  # of a page's prose; it says what the page is about, and long pages do not dominate
_LONGEST_MENU_TEXT = 20  # tokens; a longer paragraph inside <header> or <nav> is judged as content is


class Site:
    def __init__(self, gathered: GatheredPages, classifiers: dict[str, Classifier], *, raw_text: bool) -> None:
        """With `raw_text`, the stages see pages as the papers did: nothing is template, duplicate or service page."""
        self.pages = pages = gathered.pages
        self.titles, self.graph, self.corpus = gathered.titles, gathered.graph, gathered.corpus
        self.rows, self.row_page = gathered.rows, gathered.row_page
        self.anchor_text, self.special_text = gathered.anchor_text, gathered.special_text
        self.classifiers, self.raw_text = classifiers, raw_text
        self.name = site_name(pages)
        self.is_title = self.rows.kind == KIND["title"]
        self.is_heading = self.is_title | (self.rows.kind == KIND["heading"])
        self.row_tokens = self.corpus.token_counts(self.rows.number)
        self._words_left_out = np.array([page.words_left_out for page in pages])
        self.original = np.arange(len(pages)) if raw_text else self._find_originals()
        self.is_original = self.original == np.arange(len(pages))

    def stream(self, rows: Mask) -> Stream:
        return Stream(self.corpus, self.rows.number[rows], self.row_page[rows])

    @cached_property
    def blocks(self) -> csr_array:
        """Pages by paragraphs. A text as a link and as plain text are two: a menu entry, and a heading."""
        shape = (len(self.pages), 2 * len(self.corpus.paragraphs))
        counts = count_matrix(self.row_page, self._block_numbers, shape)
        return with_values(counts, np.ones(counts.nnz))

    @cached_property
    def row_pages(self) -> Ints:
        """On how many pages each row's text stands, duplicates counting once."""
        return column_counts(self.blocks[np.flatnonzero(self.is_original)])[self._block_numbers]

    @cached_property
    def is_template(self) -> Mask:
        repeated = self.row_pages >= min(_TEMPLATE_PAGES, max(2, 0.6 * self.is_original.sum()))
        return repeated | (self.rows.in_menu & self._is_label & ~self.is_heading)

    @cached_property
    def is_own(self) -> Mask:
        """The rows that may describe a page."""
        if self.raw_text:
            return ~self.is_title
        return ~self.is_template & ~(self.rows.is_link & ~self.is_heading)

    @cached_property
    def opening(self) -> Opening:
        """Each page's title, its headings and the start of its own text. Duplicates add nothing."""
        before = sum_before(self.row_page, self.row_tokens * self.is_own)
        chosen = self.is_own & ((before < _OPENING_TOKENS) | self.is_heading) & self.is_original[self.row_page]
        stream = self.stream(chosen)
        may_be_prose = ~self.is_heading & ~self.rows.is_code & (self.rows.kind != KIND["term"])
        rows = np.flatnonzero(chosen)[stream.paragraph]
        return Opening(stream, rows, may_be_prose[rows])

    @cached_property
    def text(self) -> Stream:
        return self.stream(self.is_own)

    @cached_property
    def narrative(self) -> Stream:
        return self.stream(self.is_own & self.rows.is_narrative)

    @cached_property
    def word_counts(self) -> Ints:
        return self._words_by_page(self.is_own & ~self.is_title) + self._words_left_out

    @cached_property
    def stem_counts(self) -> csr_array:
        """Pages by stems, over each page's title and opening."""
        stream = self.opening.stream
        return stream.stem_counts(stream.page, len(self.pages))

    @cached_property
    def reasons(self) -> list[str | None]:
        """Why a page belongs in no topic, or None. A site of such pages alone keeps them all."""
        if self.raw_text:
            return [None] * len(self.pages)
        listed = self._words_by_page(~self.rows.in_menu & (self.row_pages <= max(_TEMPLATE_PAGES, len(self.pages) / 3)))
        unique = self._words_by_page(self.is_own & (self.row_pages <= 1))
        reasons = [
            utility_reason(page, without_numbering(title), own, words) if page.depth else None
            for page, title, own, words in zip(self.pages, self.titles, unique.tolist(), listed.tolist(), strict=True)
        ]
        reasons = [reasons[original] for original in self.original]
        return reasons if None in reasons else [None] * len(reasons)

    @cached_property
    def telling_pages(self) -> Ints:
        """The pages that say what the site is about: no duplicates, no legal pages, no lists of lists."""
        return np.flatnonzero(self.is_original & np.array([reason is None for reason in self.reasons]))

    @cached_property
    def menu_labels(self) -> list[str]:
        """The anchor texts that most pages have."""
        graph = self.graph
        anchors = count_matrix(graph.source, graph.anchor, (len(self.pages), len(graph.anchors)))
        return [
            graph.anchors[number] for number in np.flatnonzero(column_counts(anchors) > max(2, len(self.pages) / 2))
        ]

    @cached_property
    def _block_numbers(self) -> Ints:
        return 2 * self.rows.number + self.rows.is_link

    @cached_property
    def _is_label(self) -> Mask:
        return self.rows.is_link | (self.row_tokens <= _LONGEST_MENU_TEXT)

    def _words_by_page(self, rows: Mask) -> Ints:
        words = self.corpus.word_counts(self.rows.number[rows])
        return np.bincount(self.row_page[rows], words, len(self.pages)).astype(int)

    def _find_originals(self) -> Ints:
        count = len(self.pages)
        is_content = ~(self.rows.in_menu & self._is_label)
        texts = np.split(self.rows.number[is_content], np.searchsorted(self.row_page[is_content], range(1, count)))
        is_compared = is_content & (column_counts(self.blocks)[self._block_numbers] <= max(_TEMPLATE_PAGES, count / 2))
        tokens = self.row_tokens * is_compared
        openings = self.stream(is_compared & (sum_before(self.row_page, tokens) < _OPENING_TOKENS))
        return find_originals(
            openings,
            [text.tobytes() + left.tobytes() for text, left in zip(texts, self._words_left_out, strict=True)],
            np.bincount(self.row_page, tokens).astype(int) + self._words_left_out,
        )
