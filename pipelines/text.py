"""Attach the title, paragraphs, anchor text and special text: all of it, or what the run will use."""

from typing import Self

from scrapy.crawler import Crawler

from sitesummarizer.models.extraction import text
from sitesummarizer.models.records.page import Page


class TextPipeline:
    def __init__(self, limit: int, *, keep_all: bool = True) -> None:
        self._limit, self.keep_all = limit, keep_all

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings.getint("SITE_TEXT_LIMIT"))

    def process_item(self, page: Page) -> Page:
        document = page.document
        page.title = text.page_title(document)
        page.paragraphs, cut = text.truncate(document.blocks, self._limit)
        page.truncated = cut or document.truncated
        if self.keep_all:
            page.anchor_text = text.anchor_text(document)
            page.special_text = text.special_text(page.title, page.paragraphs)
        # Readers' comments are no part of the summary, but they are of the page's view.
        document.blocks = [block for block in document.blocks if block.region not in ("content", "menu", "trail")]
        return page
