"""The analysis in a process of its own, so that its imports and its work overlap the crawl."""

import asyncio
import atexit
import ctypes
import gc
import os
import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from socket import socket
from typing import TYPE_CHECKING

from sitesummarizer.models.editing.brief import Brief
from sitesummarizer.models.editing.reply import Reply
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier, Views
from sitesummarizer.models.records.page import Document, Label, Page, Places
from sitesummarizer.models.records.summary import Answer, PageDetails, Summary
from sitesummarizer.running.channel import Channel, LostError, answer_calls, call
from sitesummarizer.running.process import Process, end_with_starter
from sitesummarizer.running.shipping import Parcel, Receiver, Sender

if TYPE_CHECKING:
    from sitesummarizer.models.analysis import Analysis
    from sitesummarizer.models.site.page_table import PageTable

_SPARE_BELOW = 16  # calls waiting; with fewer, the worker takes on parsing too
_FAR_BEHIND = 32  # calls waiting; with more, the crawl waits, or its pages would fill the memory
_DIED = "the worker process was killed or crashed; if memory ran out, lower max_pages"


class Worker:
    """The crawl's side. Calls run in the other process one after another, in the order made."""

    def __init__(self) -> None:
        self._process = _started_early.pop() if _started_early else _start()
        self._channel = Channel(self._process.connection, when_lost=InputError(_DIED))
        self._sender, self._receiver = Sender(), Receiver()
        self._warmed_up = self._begun = asyncio.get_running_loop().create_future()

    def begin(self, method: Method, *, keeps_text: bool) -> None:
        """The first call."""
        self._warmed_up = self._channel.call(_Analyst.begin, method, keeps_text)
        self._begun.set_result(None)

    async def failure(self) -> BaseException:
        """Waits until the process fails to start or dies. The next call would show that, but may be long in coming."""
        await asyncio.wait([self._begun])
        await asyncio.wait([self._warmed_up])
        if error := self._warmed_up.exception():
            return error
        await asyncio.wait([self._channel.listening])
        return InputError(_DIED)

    async def label(self, texts: list[str], language: str) -> list[Label]:
        return await self._channel.call(_Analyst.label, texts, language)

    def add(self, pages: list[Page]) -> asyncio.Future[None]:
        parcels = [self._sender.pack(page.paragraphs, page.out_links) for page in pages]
        return self._channel.call(_Analyst.add, [replace(page, paragraphs=[], out_links=[]) for page in pages], parcels)

    def summarize(self, places: Places, crawl: Crawl, earlier: Earlier | None) -> asyncio.Future[Summary]:
        summary = self._channel.call(_Analyst.summarize, places, crawl, earlier)
        _return_free_memory()
        return summary

    async def brief(self, held_back: set[str], language: str | None) -> Brief:
        return await self._channel.call(_Analyst.brief, held_back, language)

    async def edit(self, reply: Reply) -> tuple[Summary | None, float]:
        return await self._channel.call(_Analyst.edit, reply)

    async def about(self, query: str) -> Summary:
        return await self._channel.call(_Analyst.about, query)

    async def views(self) -> Views:
        return await self._channel.call(_Analyst.views)

    async def page_details(self, pages: list[Page]) -> list[PageDetails]:
        return await self._channel.call(_Analyst.page_details, _declared_fields_only(pages))

    async def share(self, parse: Callable[[], Document]) -> Document:
        """Parses there while the worker has time to spare, and here otherwise."""
        while self._channel.backlog > _FAR_BEHIND:
            await asyncio.sleep(0.01)
        if self._channel.backlog >= _SPARE_BELOW or not self._warmed_up.done():
            return parse()
        parsed = self._channel.call(_Analyst.parse, parse)
        # Each parcel must be unpacked in its turn, even one whose caller has stopped waiting.
        parsed.add_done_callback(self._unpack)
        await asyncio.wait([parsed])
        return parsed.result()[0]

    def answer(self, query: str) -> Answer:
        """For after the run, when there is no event loop."""
        try:
            return call(self._process.connection, _Analyst.answer, query)
        except LostError:
            raise InputError(_DIED) from None

    def close(self) -> None:
        self._process.close()

    def _unpack(self, parsed: asyncio.Future[tuple[Document, Parcel]]) -> None:
        if not parsed.exception():
            document, parcel = parsed.result()
            document.blocks, document.links = self._receiver.unpack(parcel)


def _return_free_memory() -> None:
    """The analysis is about to need it. Unasked, glibc keeps what the largest pages took, 20 MB on a manual."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _declared_fields_only(pages: list[Page]) -> list[Page]:
    """The analysis reads nothing that a user's pipeline attached, and pickle may not be able to carry it."""
    return [replace(page) for page in pages]


class _Analyst:
    """The other side: what the worker process keeps between calls. It alone imports NumPy and NLTK."""

    analysis: "Analysis"

    def __init__(self) -> None:
        self._sender, self._receiver = Sender(), Receiver()

    def begin(self, method: Method, keeps_text: bool) -> None:
        self._method, self._keeps_text = method, keeps_text
        self.pages.add([])

    @cached_property
    def pages(self) -> "PageTable":
        """If this fails, it fails again in the next call, whose caller then gets the real error."""
        import sitesummarizer.models.analysis  # noqa: F401
        from sitesummarizer.models.site.page_table import PageTable

        pages = PageTable(self._method)
        pages.keeps_text = self._keeps_text
        return pages

    def label(self, texts: list[str], language: str) -> list[Label]:
        return self.pages.label(texts, language)

    def parse(self, parse: Callable[[], Document]) -> tuple[Document, Parcel]:
        document = parse()
        return replace(document, blocks=[], links=[]), self._sender.pack(document.blocks, document.links)

    def add(self, pages: list[Page], parcels: list[Parcel]) -> None:
        for page, parcel in zip(pages, parcels, strict=True):
            page.paragraphs, page.out_links = self._receiver.unpack(parcel)
        self.pages.add(pages)

    def summarize(self, places: Places, crawl: Crawl, earlier: Earlier | None) -> Summary:
        from sitesummarizer.models.analysis import Analysis

        self.analysis = Analysis(self.pages, places)
        return self.analysis.summary(crawl, earlier=earlier)

    def brief(self, held_back: set[str], language: str | None) -> Brief:
        return self.analysis.brief(held_back, language)

    def edit(self, reply: Reply) -> tuple[Summary | None, float]:
        return self.analysis.edit(reply)

    def about(self, query: str) -> Summary:
        return self.analysis.about(query)

    def answer(self, query: str) -> Answer:
        return self.analysis.answer(query)

    def views(self) -> Views:
        return self.analysis.views()

    def page_details(self, pages: list[Page]) -> list[PageDetails]:
        return self.analysis.page_details(pages)


_started_early: list[Process] = []


def start_early() -> None:
    """For a caller that is about to import what a crawl needs, and run one.

    Started that early, the worker loads its libraries while the crawl loads its own, and holds no copy of Scrapy.
    """
    gc.disable()  # imports make many objects and no garbage; the run turns it on again
    _started_early.append(_start())


def load_analysis() -> None:
    """Imports the analysis, and reads the lexicon and the pieces of words."""
    # One thread: the matrices are small, and sums then come out the same on any number of cores.
    # NumPy reads these as it is imported.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    import sitesummarizer.models.analysis  # noqa: F401
    from sitesummarizer.models.method import Method
    from sitesummarizer.models.site.page_table import PageTable

    PageTable(Method())


def _start() -> Process:
    process = Process(_serve, may_fork=True)
    atexit.register(process.close)
    return process


def _serve(connection: socket) -> None:
    end_with_starter()
    gc.disable()  # the work makes millions of objects and no cycles to speak of
    with suppress(Exception):  # the first call fails in the same way, and reports it
        load_analysis()
    answer_calls(connection, _Analyst())
