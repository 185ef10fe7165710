"""The analysis in a process of its own, so that its imports and its work overlap the crawl."""

import asyncio
import ctypes
import platform
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from sitesummarizer import worker_process
from sitesummarizer.channel import Channel
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier, Views
from sitesummarizer.models.records.page import Document, Label, Page, Places
from sitesummarizer.models.records.summary import PageDetails, Summary
from sitesummarizer.shipping import Parcel, Receiver, Sender

if TYPE_CHECKING:
    from sitesummarizer.models.analysis import Analysis
    from sitesummarizer.models.site.page_table import PageTable

_SPARE_BELOW = 16  # calls waiting; with fewer, the worker takes on parsing too
_FAR_BEHIND = 32  # calls waiting; with more, the crawl waits, or its pages would fill the memory
_DIED = "the worker process was killed or crashed; if memory ran out, lower max_pages"
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Worker:
    """The crawl's side. Calls run in the other process one after another, in the order made."""

    def __init__(self, method: Method) -> None:
        self._process, connection = worker_process.take()
        self._channel = Channel(connection, when_lost=InputError(_DIED))
        self._sender, self._receiver = Sender(), Receiver()
        opened = self._channel.call(_open_desk, method)
        self._warmed_up = asyncio.gather(opened, self._call(_Desk.warm_up), return_exceptions=True)

    async def failure(self) -> BaseException:
        """Waits until the process fails to start or dies. The next call would show that, but may be long in coming."""
        for error in await asyncio.shield(self._warmed_up):
            if error:
                return error
        await asyncio.wait([self._channel.listening])
        return InputError(_DIED)

    async def label(self, texts: list[str], language: str) -> list[Label]:
        return await self._call(_Desk.label, texts, language)

    def add(self, pages: list[Page]) -> asyncio.Future[None]:
        parcels = [self._sender.pack(page.paragraphs, page.out_links) for page in pages]
        return self._call(_Desk.add, [replace(page, paragraphs=[], out_links=[]) for page in pages], parcels)

    def keep_text(self) -> asyncio.Future[None]:
        """Call it before the first page is added."""
        return self._call(_Desk.keep_text)

    def summarize(
        self, places: Places, crawl: Crawl, query: str | None, earlier: Earlier | None
    ) -> asyncio.Future[Summary]:
        summary = self._call(_Desk.summarize, places, crawl, query, earlier)
        _return_free_memory()
        return summary

    async def views(self) -> Views:
        return await self._call(_Desk.views)

    async def page_details(self, pages: list[Page]) -> list[PageDetails]:
        return await self._call(_Desk.page_details, _declared_fields_only(pages))

    async def share(self, parse: Callable[[], Document]) -> Document:
        """Parses there while the worker has time to spare, and here otherwise."""
        while self._channel.backlog > _FAR_BEHIND:
            await asyncio.sleep(0.01)
        if self._channel.backlog >= _SPARE_BELOW or not self._warmed_up.done():
            return parse()
        parsed = self._call(_Desk.parse, parse)
        # Each parcel must be unpacked in its turn, even one whose caller has stopped waiting.
        parsed.add_done_callback(self._unpack)
        await asyncio.wait([parsed])
        return parsed.result()[0]

    def close(self) -> None:
        self._process.kill()

    def _unpack(self, parsed: asyncio.Future[tuple[Document, Parcel]]) -> None:
        if not parsed.exception():
            document, parcel = parsed.result()
            document.blocks, document.links = self._receiver.unpack(parcel)

    def _call(
        self,
        method: Callable[Concatenate["_Desk", _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> asyncio.Future[_Result]:
        return self._channel.call(_on_desk, method, arguments, named)


def _return_free_memory() -> None:
    """The analysis is about to need it. Unasked, glibc keeps what the largest pages took, 20 MB on a manual."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _declared_fields_only(pages: list[Page]) -> list[Page]:
    """The analysis reads nothing that a user's pipeline attached, and pickle may not be able to carry it."""
    return [replace(page) for page in pages]


class _Desk:
    """The other side: what the worker process keeps between calls. It alone imports NumPy and NLTK."""

    analysis: "Analysis"

    def __init__(self, method: Method) -> None:
        self._method = method
        self._sender, self._receiver = Sender(), Receiver()

    @cached_property
    def pages(self) -> "PageTable":
        """If this fails, it fails again in the next call, whose caller then gets the real error."""
        from sitesummarizer.models.site.page_table import PageTable

        return PageTable(self._method)

    def warm_up(self) -> None:
        import sitesummarizer.models.analysis  # noqa: F401

        self.pages.add([])

    def label(self, texts: list[str], language: str) -> list[Label]:
        return self.pages.label(texts, language)

    def parse(self, parse: Callable[[], Document]) -> tuple[Document, Parcel]:
        document = parse()
        return replace(document, blocks=[], links=[]), self._sender.pack(document.blocks, document.links)

    def add(self, pages: list[Page], parcels: list[Parcel]) -> None:
        for page, parcel in zip(pages, parcels, strict=True):
            page.paragraphs, page.out_links = self._receiver.unpack(parcel)
        self.pages.add(pages)

    def keep_text(self) -> None:
        self.pages.keeps_text = True

    def summarize(self, places: Places, crawl: Crawl, query: str | None, earlier: Earlier | None) -> Summary:
        from sitesummarizer.models.analysis import Analysis

        self.analysis = Analysis(self.pages, places)
        return self.analysis.summary(crawl, query=query, earlier=earlier)

    def views(self) -> Views:
        return self.analysis.views()

    def page_details(self, pages: list[Page]) -> list[PageDetails]:
        return self.analysis.page_details(pages)


_desk: _Desk  # set in the worker process only


def _on_desk(method: Callable[..., _Result], arguments: tuple[Any, ...], named: dict[str, Any]) -> _Result:
    return method(_desk, *arguments, **named)


def _open_desk(method: Method) -> None:
    global _desk
    _desk = _Desk(method)
