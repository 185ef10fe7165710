"""Attach a label to each paragraph: short, non-narrative or narrative."""

import asyncio
from typing import Any, Self

from scrapy.crawler import Crawler

from models.page import Label, Page
from models.worker import Worker

_BATCH_SECONDS = 0.03


class NarrativePipeline:
    """Each distinct paragraph is labelled once. The worker does it, a batch of pages at a time."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._labels: dict[str, Label] = {}
        self._asked: set[str] = set()
        self._batch: list[str] = []
        self._language = ""
        self._sending: asyncio.Task[None] | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        spider: Any = crawler.spider
        return cls(spider.worker)

    async def process_item(self, page: Page) -> Page:
        asked = self._asked
        new = [block.text for block in page.paragraphs if block.text not in asked and block.kind != "code"]
        asked.update(new)
        self._batch += new
        self._language = page.language
        self._sending = self._sending or asyncio.create_task(self._send())
        await self._sending
        labels = self._labels
        page.labels = [labels[block.text] if block.kind != "code" else "non-narrative" for block in page.paragraphs]
        return page

    async def _send(self) -> None:
        """The worker answers in order, so a batch's answer means that all before it are in."""
        await asyncio.sleep(_BATCH_SECONDS)
        texts, self._batch, self._sending = self._batch, [], None
        self._labels.update(zip(texts, await self._worker.call("label", texts, self._language), strict=True))
