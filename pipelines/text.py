"""Attach the title, paragraphs, anchor text and special text."""

from typing import Self

from scrapy.crawler import Crawler

from models import text
from models.page import Page


class TextPipeline:
    def __init__(self, limit: int) -> None:
        self._limit = limit

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings.getint("SITE_TEXT_LIMIT"))

    def process_item(self, page: Page) -> Page:
        document = page.document
        page.title = text.page_title(document)
        page.paragraphs, cut = text.truncate(document.blocks, self._limit)
        page.truncated = cut or document.truncated
        page.anchor_text = text.anchor_text(document)
        page.special_text = text.special_text(page.title, page.paragraphs)
        document.blocks = []
        return page
