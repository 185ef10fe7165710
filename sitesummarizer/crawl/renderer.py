"""Run a page's JavaScript in Chromium.

The browser has no network of its own. Each request that a page makes is answered through Scrapy's
downloader, so the address guard, the pace, TLS checks, size limits and the cache hold for it too.

On Windows, Playwright's event loop runs in a thread of its own. So each side's work is handed to that side's loop.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from playwright.async_api import Error as BrowserError
from playwright.async_api import Page, Route
from scrapy import Request
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.page import PageMethod

from sitesummarizer.crawl.fetcher import Fetcher
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import page_key, resolve, site_of
from sitesummarizer.web.outcome import DOWNLOAD_ERRORS

_NEEDED = ("script", "stylesheet", "xhr", "fetch")
_LONGEST_SETTLING = 5000  # ms; a page that polls its server never goes quiet
_LONGEST_RENDER = 45  # s
_TABS = 4
_T = TypeVar("_T")


class Renderer:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._loop = asyncio.get_running_loop()
        self._tabs = asyncio.Semaphore(_TABS)
        self._assets: dict[str, asyncio.Future[Response | None]] = {}

    async def render(self, response: HtmlResponse) -> tuple[str, str | None]:
        """The page's HTML once its scripts have run, and the address that they sent the browser to, if any."""
        moves: list[str] = []
        tabs: list[tuple[Page, asyncio.AbstractEventLoop]] = []

        async def answer(route: Route) -> None:
            with suppress(BrowserError):  # the tab may have closed meanwhile
                await self._answer(route, response, moves)

        async def prepare(page: Page, _: Request) -> None:
            tabs.append((page, asyncio.get_running_loop()))
            await page.route("**", answer)

        meta = {
            "playwright": True,
            "playwright_page_init_callback": prepare,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
            "playwright_page_methods": [PageMethod(_settle)],
            "unpaced": True,  # a tab, not a request to the server
            "download_slot": "browser",
            "dont_cache": True,
            "dont_retry": True,
        }
        async with self._tabs:
            try:
                async with asyncio.timeout(_LONGEST_RENDER):
                    rendered = await self._fetcher.download(Request(response.url, meta=meta))
            except (BrowserError, TimeoutError) as error:
                if not tabs:
                    raise InputError(f"Chromium did not start: {str(error).partition(chr(10))[0]}") from None
                tab, loop = tabs[0]
                with suppress(BrowserError):
                    await _on(loop, tab.close())
                raise DownloadTimeoutError(response.url) from error
        return rendered.text, next(iter(moves), None)

    async def _answer(self, route: Route, page: HtmlResponse, moves: list[str]) -> None:
        request = route.request
        url = resolve(page.url, request.url)
        if url and request.is_navigation_request() and request.frame.parent_frame is None:
            if page_key(url) == page_key(page.url):
                return await route.fulfill(body=page.text, content_type="text/html; charset=utf-8")
            moves.append(url)
            return await route.fulfill(body="<p>", content_type="text/html")  # the fetcher goes there, by its rules
        response = None
        if url and request.resource_type in _NEEDED:
            with suppress(*DOWNLOAD_ERRORS):
                response = await _on(self._loop, self._resource(url, route, page))
        if response is None:
            return await route.abort()
        headers = {
            name.decode("latin-1"): b",".join(values).decode(errors="replace")
            for name, values in response.headers.items()
            if name.lower() != b"content-length"  # of the compressed body
        }
        return await route.fulfill(status=response.status, headers=headers, body=response.body)

    async def _resource(self, url: str, route: Route, page: HtmlResponse) -> Response | None:
        request = route.request
        is_own = site_of(url) == site_of(page.url)
        if is_own and not await self._fetcher.robots.allows(url):
            return None
        meta = {} if is_own else {"unpaced": True, "dont_retry": True}  # another host's troubles are not the site's
        if request.resource_type in ("script", "stylesheet"):
            if url not in self._assets:
                self._assets[url] = asyncio.ensure_future(self._fetcher.download_file(url, **meta))
            return await asyncio.shield(self._assets[url])
        headers = {name: value for name, value in request.headers.items() if name != "user-agent"}
        sent = Request(url, method=request.method, headers=headers, body=request.post_data_buffer, meta=meta)
        response = await self._fetcher.download(sent)
        return await self._fetcher.download_file(url, **meta) if 300 <= response.status < 400 else response


async def _on(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, _T]) -> _T:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


async def _settle(page: Page) -> None:
    with suppress(BrowserError):
        await page.wait_for_load_state("networkidle", timeout=_LONGEST_SETTLING)
