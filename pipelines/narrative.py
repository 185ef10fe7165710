"""Label each paragraph as short, non-narrative or narrative. Key sentences come from the narrative ones."""

import asyncio
from contextlib import suppress
from typing import Protocol, Self

from sitesummarizer.models.extraction.text import analysed_part
from sitesummarizer.models.records.page import Label, Page

_BATCH_SECONDS = 0.05
_UNREAD = -1  # no text hashes to this


class Labeller(Protocol):
    async def label(self, texts: list[str], language: str) -> list[Label]:
        """A label for each text. Answers come in the order of the calls."""


class NarrativePipeline:
    """Each distinct paragraph is labelled once. The worker does it, a batch of pages at a time."""

    def __init__(self) -> None:
        self._labels: dict[int, Label] = {_UNREAD: "non-narrative"}  # by hash, so that no text is kept here
        self._batch: dict[int, str] = {}
        self._language = ""
        self._sending: asyncio.Task[None] | None = None

    def use(self, labeller: Labeller, *, label_all: bool = False, crawl_is_over: asyncio.Event | None = None) -> Self:
        """It is called before the first page.

        Code is never narrative. Without `label_all`, nor is the far end of a long page, which is slow to tag.
        """
        self._labeller, self._label_all = labeller, label_all
        self._crawl_is_over = crawl_is_over or asyncio.Event()  # after which no batch waits for more pages
        return self

    async def process_item(self, page: Page) -> Page:
        labels = self._labels
        is_read = (
            [block.kind != "code" for block in page.paragraphs]
            if self._label_all
            else analysed_part(page.paragraphs)[0]
        )
        keys = [hash(block.text) if read else _UNREAD for block, read in zip(page.paragraphs, is_read, strict=True)]
        new = {key: block.text for key, block in zip(keys, page.paragraphs, strict=True) if key not in labels}
        labels.update(dict.fromkeys(new, "short"))  # until the answer comes
        self._batch |= new
        self._language = page.language
        self._sending = self._sending or asyncio.create_task(self._send())
        await self._sending
        page.paragraphs = [
            block if labels[key] == block.label else block.labelled(labels[key])
            for key, block in zip(keys, page.paragraphs, strict=True)
        ]
        return page

    async def _send(self) -> None:
        """The worker answers in order, so a batch's answer means that all before it are in."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._crawl_is_over.wait(), _BATCH_SECONDS)
        batch, self._batch, self._sending = self._batch, {}, None
        labels = await self._labeller.label(list(batch.values()), self._language)
        self._labels.update(zip(batch, labels, strict=True))
