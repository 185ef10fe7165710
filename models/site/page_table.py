"""Gathers a site's pages as they arrive, and tags their text while the crawl is still running.

This is the only stage that writes to the corpus.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.classifiers.classifier import load_classifiers
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.extraction.text import keep_analysed_part
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.language.narrative import label_paragraphs
from sitesummarizer.models.method import Method
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.records.page import Label, Page, Places
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.columns import KIND, Links, Paragraphs, stack, with_titles
from sitesummarizer.models.site.graph import LinkGraph
from sitesummarizer.models.site.names import short_titles, without_numbering

_HEADINGS_TRIED = 3  # for a page whose <title> is only the site's name


@dataclass
class _Entry:
    """A page whose lists have become columns of numbers, in a tenth of the memory."""

    page: Page
    paragraphs: Paragraphs
    links: Links
    anchor_text: Ints
    special_text: Ints


@dataclass(frozen=True)
class GatheredPages:
    """All the pages in crawl order. A number that stands for a text is the corpus's."""

    pages: list[Page]
    titles: list[str]  # without the site's name
    rows: Paragraphs  # each page's title, then its paragraphs
    row_page: Ints  # shape (n_rows,)
    anchor_text: list[Ints]
    special_text: list[Ints]
    graph: LinkGraph
    corpus: Corpus


class PageTable:
    def __init__(self, method: Method, pages: Iterable[Page] = ()) -> None:
        self.method = method
        self.classifiers = load_classifiers(method.classifier_files)
        self._corpus = Corpus("en")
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
        pages = [self._part_that_is_read(page) for page in pages]
        # Tagging a whole batch at once is cheaper than a page at a time.
        self._corpus.add(text for page in pages for text in _texts(page))
        for page in pages:
            entry = _Entry(
                replace(page, paragraphs=[], out_links=[], anchor_text=[], special_text=[]),
                Paragraphs.of(page.paragraphs, self._corpus),
                Links.of(page.out_links, self._addresses, self._anchors),
                self._corpus.add(page.anchor_text),
                self._corpus.add(page.special_text),
            )
            self._entries.append(entry)

    def gather(self, places: Places) -> GatheredPages:
        """`places` has the pages' other addresses, and the shorter click paths that the crawl found later."""
        if not self._entries:
            raise InputError("no page is left to summarize: the item pipelines dropped them all")
        entries = sorted(self._entries, key=lambda entry: entry.page.order)
        places = {page_key(entry.page.url): (entry.page.url, entry.page.depth) for entry in entries} | places
        pages = [replace(entry.page, depth=places[page_key(entry.page.url)][1]) for entry in entries]
        titles = short_titles(pages, [self._first_headings(entry.paragraphs) for entry in entries])
        rows, row_page = stack([entry.paragraphs for entry in entries], Paragraphs)
        rows, row_page = with_titles(rows, row_page, self._corpus.add(map(without_numbering, titles)))
        links = [entry.links for entry in entries]
        return GatheredPages(
            pages=pages,
            titles=titles,
            rows=rows,
            row_page=row_page,
            anchor_text=[entry.anchor_text for entry in entries],
            special_text=[entry.special_text for entry in entries],
            graph=LinkGraph(pages, links, self._addresses.keys_in_order, self._anchors.keys_in_order, places),
            corpus=self._corpus,
        )

    def _use_language(self, language: str) -> None:
        """The first pages may have had too little text to tell. The paragraphs keep their numbers."""
        if language != self._corpus.language:
            known = self._corpus.paragraphs.keys_in_order
            self._corpus = Corpus(language)
            self._corpus.add(known)

    def _part_that_is_read(self, page: Page) -> Page:
        """A feed may have asked for the whole text. The summary must be the same whichever feeds are written."""
        page = replace(page)
        if not self.method.reads_all_text:
            keep_analysed_part(page)
        elif not self.method.raw_text:
            page.paragraphs = [block for block in page.paragraphs if block.kind != "code"]
        return page

    def _first_headings(self, paragraphs: Paragraphs) -> list[str]:
        numbers = paragraphs.number[paragraphs.kind == KIND["heading"]]
        return [self._corpus.text(number) for number in numbers[:_HEADINGS_TRIED]]


def _texts(page: Page) -> list[str]:
    return [block.text for block in page.paragraphs] + page.anchor_text + page.special_text
