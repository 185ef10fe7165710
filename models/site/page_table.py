"""Gathers a site's pages as they arrive, and tags their text while the crawl is still running.

This is the only stage that writes to the corpus.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from textwrap import shorten

import numpy as np

from sitesummarizer.models.arrays import Ints, Numbering, column_counts, count_matrix
from sitesummarizer.models.classifiers.classifier import load_classifiers
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.extraction.calendar_dates import dates_in
from sitesummarizer.models.extraction.text import keep_analysed_part
from sitesummarizer.models.extraction.view import with_view
from sitesummarizer.models.language import meaning
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.language.narrative import label_paragraphs
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.page import Label, Page, Places
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.columns import Links, Paragraphs, stack, template_copies, with_first_rows
from sitesummarizer.models.site.graph import LinkGraph
from sitesummarizer.models.site.names import SHORT_TITLE, short_titles, site_name, without_numbering
from sitesummarizer.models.site.whole_text import PageText, WholeText


@dataclass
class _Entry:
    """A page whose lists have become columns of numbers, in a tenth of the memory."""

    page: Page
    paragraphs: Paragraphs
    links: Links
    anchor_text: Ints
    special_text: Ints
    text: PageText | None


@dataclass(frozen=True)
class GatheredPages:
    """All the pages in crawl order. A number that stands for a text is the corpus's."""

    name: str
    pages: list[Page]
    titles: list[str]  # without the site's name
    rows: Paragraphs  # each page's title and description, then its paragraphs
    row_page: Ints  # shape (n_rows,)
    anchor_text: list[Ints]
    special_text: list[Ints]
    whole_text: WholeText
    graph: LinkGraph
    corpus: Corpus


class PageTable:
    def __init__(self, method: Method, pages: Iterable[Page] = ()) -> None:
        self.method = method
        self.keeps_text = False  # of the pages added from now on: for a query, a comparison or a saved crawl
        self.classifiers = load_classifiers(method.classifier_files)
        self._corpus = Corpus("en")
        meaning.load()  # now, while the crawl waits for its first pages
        self._addresses, self._anchors = Numbering(), Numbering()
        self._entries: list[_Entry] = []
        self._latest_order = -1
        self.add(list(pages))

    def label(self, texts: list[str], language: str) -> list[Label]:
        """For the narrative pipeline. The tags are kept, so no paragraph is tagged twice."""
        self._use_language(language)
        numbers = self._corpus.add(texts)
        return label_paragraphs(self._corpus, numbers, self.classifiers["longshort"], self.classifiers["narrative"])

    def add(self, pages: list[Page]) -> None:
        for page in pages:
            if page.order > self._latest_order:
                self._latest_order = page.order
                self._use_language(page.language)
        texts = [PageText.of(page.paragraphs) if self.keeps_text else None for page in pages]
        pages = [self._part_that_is_read(with_view(page, keep=self.keeps_text)) for page in pages]
        # Tagging a whole batch at once is cheaper than a page at a time.
        self._corpus.add(text for page in pages for text in _texts(page))
        for page, text in zip(pages, texts, strict=True):
            entry = _Entry(
                replace(page, paragraphs=[], out_links=[], anchor_text=[], special_text=[]),
                Paragraphs.of(page.paragraphs, self._corpus),
                Links.of(page.out_links, self._addresses, self._anchors),
                self._corpus.add(page.anchor_text),
                self._corpus.add(page.special_text),
                text,
            )
            self._entries.append(entry)

    def gather(self, places: Places) -> GatheredPages:
        """`places` has the pages' other addresses, and the shorter click paths that the crawl found later."""
        if not self._entries:
            raise InputError("no page is left to summarize: the item pipelines dropped them all")
        entries = sorted(self._entries, key=lambda entry: entry.page.order)
        places = {page_key(entry.page.url): (entry.page.url, entry.page.depth) for entry in entries} | places
        whole_text = WholeText([entry.text for entry in entries if entry.text])
        pages = [replace(entry.page, depth=places[page_key(entry.page.url)][1]) for entry in entries]
        rows, row_page = stack([entry.paragraphs for entry in entries], Paragraphs)
        name = site_name(pages)
        titles = short_titles(pages, name, self._own_headings(rows, row_page, len(pages)))
        descriptions = [page.document.description for page in pages]
        for kind, texts in (("description", descriptions), ("title", list(map(without_numbering, titles)))):
            numbers = self._corpus.add(texts).tolist()
            given = {page: number for page, number in enumerate(numbers) if texts[page] or kind == "title"}
            rows, row_page = with_first_rows(rows, row_page, kind, given)
        links = [entry.links for entry in entries]
        return GatheredPages(
            name=name,
            pages=pages,
            titles=titles,
            rows=rows,
            row_page=row_page,
            anchor_text=[entry.anchor_text for entry in entries],
            special_text=[entry.special_text for entry in entries],
            whole_text=whole_text,
            graph=LinkGraph(pages, links, self._addresses.keys_in_order, self._anchors.keys_in_order, places),
            corpus=self._corpus,
        )

    def _use_language(self, language: str) -> None:
        """The first pages may have had too little text to tell. The paragraphs keep their numbers."""
        if language != self._corpus.language.code:
            known = self._corpus.paragraphs.keys_in_order
            self._corpus = Corpus(language)
            self._corpus.add(known)

    def _part_that_is_read(self, page: Page) -> Page:
        """The default method reads only the start of a long page, whichever feeds are written."""
        page = replace(page)
        if not self.method.reads_all_text:
            keep_analysed_part(page)
        elif not self.method.raw_text:
            page.paragraphs = [block for block in page.paragraphs if block.kind != "code"]
        return page

    def _own_headings(self, rows: Paragraphs, row_page: Ints, page_count: int) -> list[str]:
        """Each page's first heading that is no banner; failing that, the start of its first line of text."""
        copies = column_counts(count_matrix(row_page, rows.number, (page_count, len(self._corpus.paragraphs))))
        # Only an <h1> may be a link, since that leads to the page itself.
        is_own = (copies[rows.number] < template_copies(page_count)) & (~rows.is_link | (rows.rank == 1))
        first: dict[int, str] = {}
        headings = np.flatnonzero(is_own & rows.is_heading)
        for page, number in zip(row_page[headings].tolist(), rows.number[headings].tolist(), strict=True):
            if page not in first or _is_date(first[page]):  # a diary's subject is its next heading
                first[page] = self._corpus.text(number)
        lines = np.flatnonzero(is_own & ~rows.in_menu)
        pages, places = np.unique(row_page[lines], return_index=True)
        for page, number in zip(pages.tolist(), rows.number[lines[places]].tolist(), strict=True):
            if page not in first:
                first[page] = shorten(self._corpus.text(number)[: 2 * SHORT_TITLE], SHORT_TITLE, placeholder="…")
        return [first.get(page, "") for page in range(page_count)]


def _is_date(heading: str) -> bool:
    """Whether a date is most of it."""
    return any(2 * (found.end - found.start) > len(heading) for found in dates_in(heading))


def _texts(page: Page) -> list[str]:
    return (
        [block.text for block in page.paragraphs] + page.anchor_text + page.special_text + [page.document.description]
    )
