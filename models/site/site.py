"""The whole site at the close: what is template, what is a duplicate or a list, and each page's own text.

A row is one paragraph of one page. Arrays named for rows have shape (n_rows,), and the others (n_pages,).
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import (
    Ints,
    Mask,
    Numbering,
    best_first,
    column_counts,
    count_matrix,
    int_array,
    sum_before,
    with_values,
)
from sitesummarizer.models.classifiers.classifier import Classifier
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.lexicons import is_placeholder
from sitesummarizer.models.language.profiles import pattern_for
from sitesummarizer.models.records.list_addresses import ARCHIVE, LATER_PAGE, TAG
from sitesummarizer.models.site.columns import KIND, ROLE, TEMPLATE_PAGES, is_widespread, template_copies
from sitesummarizer.models.site.duplicates import exact_copies, find_originals
from sitesummarizer.models.site.kinds import WORDS_AN_ENTRY, list_kinds, page_kind, service_reason
from sitesummarizer.models.site.names import NAME_WORDS, file_name, is_no_title, without_numbering
from sitesummarizer.models.site.opening import Opening
from sitesummarizer.models.site.page_table import GatheredPages

_OPENING_TOKENS = 1200  # of a page's prose; it says what the page is about, and long pages do not dominate
_ABOUT_DEPTH, _MOST_ABOUT_PAGES = 2, 10
_LONGEST_MENU_TEXT = 20  # tokens; a longer paragraph inside <header> or <nav> is judged as content is


class Site:
    def __init__(self, gathered: GatheredPages, classifiers: dict[str, Classifier], *, raw_text: bool) -> None:
        """With `raw_text`, the stages see pages as the papers did: nothing is template, duplicate or service page."""
        self.name, self.pages, self.titles = gathered.name, gathered.pages, gathered.titles
        self.graph, self.corpus, self.language = gathered.graph, gathered.corpus, gathered.corpus.language
        self.rows, self.row_page = gathered.rows, gathered.row_page
        self.anchor_text, self.special_text = gathered.anchor_text, gathered.special_text
        self.classifiers, self.raw_text = classifiers, raw_text
        self.row_tokens = self.corpus.token_counts(self.rows.number)
        self.row_words = self.corpus.word_counts(self.rows.number)
        self._words_left_out = np.array([page.words_left_out for page in self.pages])

    def stream(self, rows: Mask) -> Stream:
        return Stream(self.corpus, self.rows.number[rows], self.row_page[rows])

    def rows_of(self, page: int) -> Ints:
        """The title's row comes first."""
        return np.arange(self._first_rows[page], self._first_rows[page + 1])

    def lines_of(self, page: int) -> list[str]:
        """The paragraphs that a visitor sees."""
        rows = self.rows_of(page)
        rows = rows[~self.rows.is_title[rows] & ~self.rows.is_description[rows]]
        return list(map(self.corpus.text, self.rows.number[rows].tolist()))

    def shows(self, page: int, text: str) -> bool:
        """Whether a visitor sees these words there, in one unbroken run."""
        return any(text in line for line in self.lines_of(page))

    @cached_property
    def list_kinds(self) -> list[str | None]:
        if self.raw_text:
            return [None] * len(self.pages)
        is_plain = self._is_in_body & ~self.rows.is_link & ~self.rows.is_heading
        return list_kinds(self.pages, self.graph, self.row_page, self.rows.is_link, self.row_words * is_plain)

    @cached_property
    def is_list(self) -> Mask:
        return np.array([kind is not None for kind in self.list_kinds])

    @cached_property
    def kinds(self) -> list[str]:
        """A noun for each page, such as "recipe", or "" for a list and for a page of no known kind."""
        return ["" if is_list else page_kind(page) for page, is_list in zip(self.pages, self.is_list, strict=True)]

    @cached_property
    def original(self) -> Ints:
        """The first page that each duplicates, or the page itself."""
        return np.arange(len(self.pages)) if self.raw_text else self._find_originals()

    @cached_property
    def is_original(self) -> Mask:
        return self.original == np.arange(len(self.pages))

    @cached_property
    def is_exact_copy(self) -> Mask:
        return exact_copies(self._whole_texts, self.original)

    @cached_property
    def row_copies(self) -> Ints:
        """On how many pages each row's text stands. Duplicates and lists, which repeat others, are not counted."""
        return self._pages_with_text(self.is_original & ~self.is_list)

    @cached_property
    def is_template(self) -> Mask:
        """By row."""
        rows = self.rows
        least = template_copies(int(self.is_original.sum()))
        on_many = (self.row_copies >= least) | ((self.row_copies == 0) & (self._on_all_pages >= least))
        is_menu_label = rows.in_menu & self._is_label & ~rows.is_heading
        return (on_many | is_menu_label | self._is_placeholder) & ~rows.is_title

    @cached_property
    def is_own(self) -> Mask:
        """The rows that may describe their page. Of a list, that is only what comes before its entries."""
        rows = self.rows
        if self.raw_text:
            return ~rows.is_title & ~rows.is_description
        is_entry = rows.is_link & self._is_in_body
        is_listed = self.is_list[self.row_page] & ((sum_before(self.row_page, is_entry) > 0) | is_entry)
        is_borrowed = self.is_list[self.row_page] & (self.row_copies > 0) & ~rows.is_title
        return ~self.is_template & ~(rows.is_link & ~rows.is_heading) & ~is_listed & ~is_borrowed

    @cached_property
    def may_be_quoted(self) -> Mask:
        """By row."""
        page_allows_it = np.array([page.document.may_be_quoted for page in self.pages])[self.row_page]
        return page_allows_it & ~self.rows.is_unquotable & ~self._is_placeholder

    @cached_property
    def opening(self) -> Opening:
        """Each page's title, description and headings, and the start of its own text. Duplicates add nothing."""
        rows = self.rows
        before = sum_before(self.row_page, self.row_tokens * self.is_own)
        # A heading that links elsewhere names another page, as in a box of related posts.
        is_heading = rows.is_heading & ~rows.is_link
        is_early = (before < _OPENING_TOKENS) & ~rows.is_link
        chosen = self.is_own & (is_early | is_heading) & self.is_original[self.row_page]
        stream = self.stream(chosen)
        may_be_prose = ~rows.is_heading & ~rows.is_code & (rows.kind != KIND["term"])
        sentence_rows = np.flatnonzero(chosen)[stream.paragraph]
        return Opening(stream, sentence_rows, may_be_prose[sentence_rows], len(self.pages))

    @cached_property
    def text(self) -> Stream:
        return self.stream(self.is_own)

    @cached_property
    def narrative(self) -> Stream:
        return self.stream(self.is_own & self.rows.is_narrative)

    @cached_property
    def word_counts(self) -> Ints:
        return self._words_by_page(self.is_own & ~self.rows.is_title & ~self.rows.is_description) + self._words_left_out

    @cached_property
    def reasons(self) -> list[str | None]:
        """Why a page belongs in no topic, or None. A site of such pages alone keeps them all."""
        if self.raw_text:
            return [None] * len(self.pages)
        own_words = self._words_by_page(self.is_own & (self.row_copies <= 1)).tolist()
        all_words = self._words_by_page(self._is_in_body).tolist()
        with_password = sum(page.document.has_password_field for page in self.pages)
        login_in_template = is_widespread(with_password, len(self.pages))
        reasons: list[str | None] = []
        for index in self.original.tolist():
            page, kind = self.pages[index], self.list_kinds[index]
            if not page.depth:
                reasons.append(None)
            elif not self.word_counts[index] and (self.titles[index] == self.name or is_no_title(self.titles[index])):
                reasons.append("no text")
            elif kind in (TAG, ARCHIVE):
                reasons.append(kind)
            elif kind and LATER_PAGE.search(page.url):
                reasons.append(ARCHIVE)
            else:
                title = without_numbering(self.titles[index])
                asks_password = page.document.has_password_field and not login_in_template
                reasons.append(service_reason(page, title, own_words[index], all_words[index], asks_password))
        return reasons if None in reasons else [None] * len(reasons)

    @cached_property
    def telling_pages(self) -> Ints:
        """The pages that say what the site is about: no duplicates, no service pages, no lists by date or tag."""
        return np.flatnonzero(self.is_original & np.array([reason is None for reason in self.reasons]))

    @cached_property
    def about_pages(self) -> list[int]:
        """Those whose title or file name says that they are about the site itself. The nearest come first."""
        pattern, depth = pattern_for("about_titles", self.language), self.graph.depth
        is_about = np.zeros(len(self.pages), bool)
        for page in np.flatnonzero((depth > 0) & (depth <= _ABOUT_DEPTH)).tolist():
            names = without_numbering(self.titles[page]), file_name(self.pages[page].url)
            # "Ten facts about tents and poles" is an article.
            is_about[page] = any(len(name.split()) <= NAME_WORDS and pattern.search(name) for name in names)
        return best_first(-depth, _MOST_ABOUT_PAGES, among=is_about).tolist()

    @cached_property
    def _first_rows(self) -> Ints:
        """Of each page, and one past the last."""
        return np.searchsorted(self.row_page, np.arange(len(self.pages) + 1))

    @cached_property
    def _text_numbers(self) -> Ints:
        """By row. A text as a link and as plain text are two: a menu entry, and a heading."""
        return 2 * self.rows.number + self.rows.is_link

    @cached_property
    def _texts_by_page(self) -> csr_array:
        shape = (len(self.pages), 2 * len(self.corpus.paragraphs))
        counts = count_matrix(self.row_page, self._text_numbers, shape)
        return with_values(counts, np.ones(counts.nnz))

    def _pages_with_text(self, counted: Mask) -> Ints:
        return column_counts(self._texts_by_page[np.flatnonzero(counted)])[self._text_numbers]

    @cached_property
    def _on_all_pages(self) -> Ints:
        """By row: as `row_copies`, with every page counted."""
        return self._pages_with_text(np.ones(len(self.pages), bool))

    @cached_property
    def _is_in_body(self) -> Mask:
        """By row: not in a menu, whether marked as one or only repeated like one."""
        in_menu = self.rows.in_menu | is_widespread(self._on_all_pages, len(self.pages))
        return ~in_menu & ~self.rows.is_title & ~self.rows.is_description

    @cached_property
    def _is_label(self) -> Mask:
        return self.rows.is_link | (self.row_tokens <= _LONGEST_MENU_TEXT)

    def _words_by_page(self, rows: Mask) -> Ints:
        return np.bincount(self.row_page[rows], self.row_words[rows], len(self.pages)).astype(int)

    @cached_property
    def _is_content(self) -> Mask:
        """By row: all but the labels of menus."""
        return ~(self.rows.in_menu & self._is_label)

    @cached_property
    def _whole_texts(self) -> list[bytes]:
        """Equal for two pages only if all their content is."""
        page_starts = np.searchsorted(self.row_page[self._is_content], range(1, len(self.pages)))
        by_page = np.split(self.rows.number[self._is_content], page_starts)
        return [text.tobytes() + left.tobytes() for text, left in zip(by_page, self._words_left_out, strict=True)]

    @cached_property
    def _is_placeholder(self) -> Mask:
        """By row."""
        if self.raw_text:
            return np.zeros(len(self.row_page), bool)
        numbers, places = np.unique(self.rows.number, return_inverse=True)
        return np.array([is_placeholder(self.language, self.corpus.text(number)) for number in numbers])[places]

    def _is_teaser(self) -> Mask:
        """By row: a link to another page on a line of its own, and the short text that follows it."""
        graph, rows, paragraphs = self.graph, self.rows, self.corpus.paragraphs
        is_teased = np.append(~self.is_list, np.zeros(len(graph.urls) - len(self.pages), bool))  # by node
        links = np.flatnonzero(
            is_teased[graph.target] & (graph.role == ROLE["content"]) & (graph.source != graph.target)
        )
        anchor_texts = int_array(paragraphs.get(anchor, len(paragraphs)) for anchor in graph.anchors)
        shape = (len(self.pages), len(paragraphs) + 1)
        anchors = np.ravel_multi_index((graph.source[links], anchor_texts[graph.anchor[links]]), shape)
        opens_teaser = rows.is_link & np.isin(np.ravel_multi_index((self.row_page, rows.number), shape), anchors)
        opens_piece = opens_teaser | rows.is_heading
        piece = np.cumsum(opens_piece) - 1
        is_short = np.bincount(piece, self.row_words * ~rows.in_menu) <= WORDS_AN_ENTRY
        return opens_teaser | (opens_teaser[opens_piece] & is_short)[piece]

    def _find_originals(self) -> Ints:
        """Pages are compared by their own text. Copies share their title too, so text on many more pages is not it."""
        rows, copies = self.rows, self._on_all_pages
        titles = Numbering().numbers(page.title for page in self.pages)
        with_its_title = np.bincount(titles)[titles][self.row_page]
        is_shared = (copies > TEMPLATE_PAGES) & (copies > np.minimum(2 * with_its_title, len(self.pages) / 2))
        # A list that holds one whole article must not pass for the article's original.
        is_compared = rows.is_title | ~(rows.in_menu | is_shared | self._is_teaser())
        is_compared &= ~self.is_list[self.row_page]
        tokens = self.row_tokens * is_compared
        openings = self.stream(is_compared & (sum_before(self.row_page, tokens) < _OPENING_TOKENS))
        lengths = np.bincount(self.row_page, tokens).astype(int) + self._words_left_out
        return find_originals(openings, self._whole_texts, lengths)
