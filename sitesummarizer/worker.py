"""The analysis in a process of its own, so that its imports and its work overlap the crawl."""

import asyncio
import ctypes
import multiprocessing
import multiprocessing.connection
import platform
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from sitesummarizer import worker_process
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier, Texts
from sitesummarizer.models.records.page import Document, Label, Page, Places
from sitesummarizer.models.records.summary import PageDetails, Summary
from sitesummarizer.shipping import Parcel, Receiver, Sender

if TYPE_CHECKING:
    from sitesummarizer.models.analysis import Analysis
    from sitesummarizer.models.site.page_table import PageTable

_SPARE_BELOW = 16  # calls waiting; with fewer, the worker takes on parsing too
_FAR_BEHIND = 32  # calls waiting; with more, the crawl waits, or its pages would fill the memory
_WATCH_SECONDS = 0.2  # between looks at whether the process is alive
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Worker:
    """The crawl's side. Calls run in the other process one after another, in the order made."""

    def __init__(self, method: Method) -> None:
        self._executor, self._processes = worker_process.take()
        self._pending = 0
        self._sender, self._receiver = Sender(), Receiver()
        self._parsing: deque[Future[tuple[Document, Parcel]]] = deque()
        with suppress(BrokenProcessPool):  # the next call reports it
            self._executor.submit(_open_desk, method)
        self._warmed_up = self._submit(_Desk.warm_up)

    async def failure(self) -> BaseException:
        """Waits until the process fails to start or dies. The next call would show that, but may be long in coming."""
        while not multiprocessing.connection.wait([process.sentinel for process in self._processes], timeout=0):
            if self._warmed_up.done() and (error := self._warmed_up.exception()):
                return _explained(error)
            await asyncio.sleep(_WATCH_SECONDS)
        return _explained(BrokenProcessPool())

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

    async def own_texts(self) -> Texts:
        return await self._call(_Desk.own_texts)

    async def page_details(self, pages: list[Page]) -> list[PageDetails]:
        return await self._call(_Desk.page_details, _declared_fields_only(pages))

    async def share(self, parse: Callable[[], Document]) -> Document:
        """Parses there while the worker has time to spare, and here otherwise."""
        while self._pending > _FAR_BEHIND:
            await asyncio.sleep(0.01)
        if self._pending >= _SPARE_BELOW or not self._warmed_up.done():
            return parse()
        future = self._submit(_Desk.parse, parse)
        self._parsing.append(future)
        document, _ = await self._awaited(future)
        self._unpack_parsed()
        return document

    def _unpack_parsed(self) -> None:
        """Each parcel must be unpacked in its turn, even one whose caller has stopped waiting."""
        while self._parsing and self._parsing[0].done():
            parsed = self._parsing.popleft()
            if not parsed.cancelled() and not parsed.exception():
                document, parcel = parsed.result()
                document.blocks, document.links = self._receiver.unpack(parcel)

    def close(self) -> None:
        # Python's exit hook would wait anyway, and writes to a pipe that a pool still closing may have shut.
        self._executor.shutdown(cancel_futures=True)

    def _call(
        self,
        method: Callable[Concatenate["_Desk", _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> asyncio.Future[_Result]:
        return self._awaited(self._submit(method, *arguments, **named))

    def _submit(self, method: Callable[..., _Result], *arguments: Any, **named: Any) -> Future[_Result]:
        try:
            return self._executor.submit(_on_desk, method, *arguments, **named)
        except BrokenProcessPool as error:
            failed: Future[_Result] = Future()
            failed.set_exception(error)
            return failed

    def _awaited(self, future: Future[_Result]) -> asyncio.Future[_Result]:
        self._pending += 1
        return asyncio.ensure_future(self._answer(future))

    async def _answer(self, future: Future[_Result]) -> _Result:
        try:
            return await asyncio.wrap_future(future)
        except BrokenProcessPool as error:
            raise _explained(error) from None
        finally:
            self._pending -= 1


def _return_free_memory() -> None:
    """The analysis is about to need it. Unasked, glibc keeps what the largest pages took, 20 MB on a manual."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _explained(error: BaseException) -> BaseException:
    if isinstance(error, BrokenProcessPool):
        return InputError("the worker process was killed or crashed; if memory ran out, lower max_pages")
    return error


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

    def own_texts(self) -> Texts:
        return self.analysis.own_texts()

    def page_details(self, pages: list[Page]) -> list[PageDetails]:
        return self.analysis.page_details(pages)


_desk: _Desk  # set in the worker process only


def _on_desk(method: Callable[..., _Result], *arguments: Any, **named: Any) -> _Result:
    return method(_desk, *arguments, **named)


def _open_desk(method: Method) -> None:
    global _desk
    _desk = _Desk(method)
