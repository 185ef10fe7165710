"""Politeness: few requests in flight, fewer under strain, and the waits that the server asks for."""

import asyncio
from collections import deque
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import monotonic
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, DownloadTimeoutError
from scrapy.http import Response
from scrapy.settings import BaseSettings

from sitesummarizer.web.outcome import RefusedError, is_tls_error

_BUSY = (429, 503)
_PROXY_REFUSES = 407
_SMOOTHING = 0.15  # the latest response's weight in the running averages
_STRAIN_WHEN_BUSY = 0.3  # halves the requests in flight
_SLOWDOWN = 3  # times its best speed that a server may take before it gets fewer requests
_STALL = 60  # times the usual response time, where that is more than DOWNLOAD_TIMEOUT
_SLOW = 0.5  # seconds; faster answers never count as a slowdown
# Shares of DOWNLOAD_TIMEOUT that the first and later tries get, on a server known to be fast.
_PATIENCE = (0.15, 0.5)
_BACKOFF = 0.25  # seconds before the first retry; doubles
_UNSTATED_WAIT = 1.0  # seconds, after a 429 with no Retry-After
_RETRIES_AFTER_WAITS = 4


class Pace:
    def __init__(self, settings: BaseSettings) -> None:
        self.ceiling = max(1, settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN"))
        self.delay = 0.0
        self.failures_in_a_row = 0
        self.sent_away = False
        self.changed = asyncio.Event()  # wakes whoever runs the crawl
        self._timeout = settings.getfloat("DOWNLOAD_TIMEOUT")
        self._longest_wait = settings.getfloat("SITE_MAX_RETRY_AFTER")
        self._in_flight = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._last_start = self._paused_until = 0.0
        self._strain = 0.0  # recent share of failures
        self._usual: float | None = None  # recent seconds a response
        self._best = float("inf")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings)

    @property
    def limit(self) -> int:
        if self.delay:
            return 1
        slowdown = max(1.0, (self._usual or 0) / max(_SLOW, _SLOWDOWN * self._best))
        return max(1, round(self.ceiling * (1 - self._strain) ** 2 / slowdown))

    async def process_request(self, request: Request) -> None:
        meta = request.meta
        if meta.get("unpaced"):
            return
        if retries := meta.get("retry_times", 0):
            await asyncio.sleep(_BACKOFF * 2 ** (retries - 1))
        if not meta.get("probe") and (self._waiting or self._in_flight >= self.limit):
            self._waiting.append(turn := asyncio.get_running_loop().create_future())
            await turn
        else:
            self._in_flight += 1
        while (wait := max(self._paused_until, self._last_start + self.delay) - monotonic()) > 0:
            await asyncio.sleep(wait)
        self._last_start = meta["pace_started"] = monotonic()
        if self.sent_away:
            raise RefusedError("the server asked for a long wait")
        if self._usual is not None and "download_maxsize" not in meta:  # sitemaps are large and slow
            share = _PATIENCE[bool(retries)]
            meta["download_timeout"] = min(self._timeout, share * max(self._timeout, _STALL * self._usual))

    def process_response(self, request: Request, response: Response) -> Response:
        if (started := request.meta.pop("pace_started", None)) is None:
            return response
        if response.status in _BUSY:
            self._strain = max(self._strain, _STRAIN_WHEN_BUSY)
            self._pause(request, response)
        elif response.status < 500:
            seconds = monotonic() - started
            self._usual = seconds if self._usual is None else self._usual + _SMOOTHING * (seconds - self._usual)
            self._best = min(self._best, self._usual)
        self._finish(failed=response.status >= 500 or response.status in (*_BUSY, _PROXY_REFUSES))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request.meta.pop("pace_started", None) is None:
            return
        if isinstance(exception, DownloadTimeoutError):
            request.meta["timeouts"] = request.meta.get("timeouts", 0) + 1
        if request.meta.get("timeouts", 0) > 1 or is_tls_error(exception):
            request.meta["dont_retry"] = True
        self._finish(failed=not isinstance(exception, DownloadCancelledError | RefusedError))

    def _pause(self, request: Request, response: Response) -> None:
        wait = retry_after(response.headers.get("Retry-After") or b"")
        if wait > self._longest_wait:
            self.sent_away = request.meta["dont_retry"] = True
            return
        if not wait and response.status == 429:
            wait = _UNSTATED_WAIT
        if wait:
            request.meta.setdefault("max_retry_times", _RETRIES_AFTER_WAITS)
        self._paused_until = max(self._paused_until, monotonic() + wait)

    def _finish(self, *, failed: bool) -> None:
        self._strain += _SMOOTHING * (failed - self._strain)
        self.failures_in_a_row = self.failures_in_a_row + 1 if failed else 0
        if failed:
            self.changed.set()
        self._in_flight -= 1
        while self._waiting and self._in_flight < self.limit:
            if not (turn := self._waiting.popleft()).done():
                self._in_flight += 1
                turn.set_result(None)


def retry_after(header: bytes) -> float:
    """Seconds to wait; the header holds a number or a date."""
    if header.strip().isdigit():
        return float(header)
    try:
        date = parsedate_to_datetime(header.decode("latin-1"))
    except ValueError:
        return 0.0
    return max(0.0, (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
