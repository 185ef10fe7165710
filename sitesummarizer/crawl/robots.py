"""robots.txt, as RFC 9309 has it."""

import asyncio
from collections.abc import Awaitable, Callable

from protego import Protego
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from sitesummarizer.crawl.responses import PAGE
from sitesummarizer.models.records.urls import origin

_LARGEST = 512 * 1024  # what the RFC asks a crawler to read


class RobotsUnreachableError(Exception):
    """The server failed on robots.txt, which the RFC takes as a ban until it answers."""


class Robots:
    def __init__(self, download: Callable[..., Awaitable[Response | None]], agent: str, *, obey: bool) -> None:
        self._download = download
        self._agent = agent
        self.obey = obey
        self._files: dict[str, asyncio.Future[Protego]] = {}

    async def allows(self, url: str) -> bool:
        return not self.obey or bool((await self._file(url)).can_fetch(url, self._agent))

    async def crawl_delay(self, url: str) -> float:
        return ((await self._file(url)).crawl_delay(self._agent) or 0.0) if self.obey else 0.0

    async def sitemaps(self, url: str) -> list[str]:
        return list((await self._file(url)).sitemaps)

    def waive(self, url: str) -> None:
        """From now on, this origin counts as having no robots.txt."""
        self._files[origin(url)] = waived = asyncio.get_running_loop().create_future()
        waived.set_result(Protego.parse(""))

    def _file(self, url: str) -> asyncio.Future[Protego]:
        if origin(url) not in self._files:
            self._files[origin(url)] = asyncio.ensure_future(self._read(origin(url) + "/robots.txt"))
        return self._files[origin(url)]

    async def _read(self, url: str) -> Protego:
        try:
            response = await self._download(url, is_robots_txt=True)
        except IgnoreRequest:  # it redirects to where we may not go
            response = None
        if response and self.obey and (response.status >= 500 or response.status == 429):
            raise RobotsUnreachableError(f"HTTP {response.status} for robots.txt, so the site's rules are unknown")
        body = response.body[:_LARGEST] if response and response.status in PAGE else b""
        return Protego.parse(body.decode("utf-8-sig", errors="replace"))
