"""Scrapy's HTTP cache, made to replay pages and never the refusals that stood in for them."""

from collections.abc import Iterable
from time import time

from scrapy import Request
from scrapy.downloadermiddlewares.httpcache import HttpCacheMiddleware
from scrapy.extensions.httpcache import DummyPolicy
from scrapy.http import Response
from scrapy.settings import Settings
from scrapy.statscollectors import StatsCollector

from sitesummarizer.web.responses import GONE, MOVED_FOR_GOOD, PAGE, REDIRECTS

_LASTING = (*PAGE, *MOVED_FOR_GOOD, *GONE)
_NOT_IN_CACHE = 504  # what HTTP has a cache answer when it holds nothing


class Policy(DummyPolicy):
    """robots.txt and passing redirects are asked for again. Their copies serve only when no server answers."""

    def should_cache_response(self, response: Response, request: Request) -> bool:
        return response.status in (*_LASTING, *REDIRECTS) and super().should_cache_response(response, request)

    def is_cached_response_fresh(self, cachedresponse: Response, request: Request) -> bool:
        return cachedresponse.status in _LASTING and not request.meta.get("is_robots_txt")

    def is_cached_response_valid(self, cachedresponse: Response, response: Response, request: Request) -> bool:
        return False


class Cache(HttpCacheMiddleware):
    def __init__(self, settings: Settings, stats: StatsCollector) -> None:
        super().__init__(settings, stats)
        self.replayed: list[float] = []  # when each page that an earlier run stored was fetched
        self._started = time()

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if "cached" in response.flags and response.status in PAGE and request.meta.get("html_only"):
            fetched = request.meta.get("cache_timestamp", self._started)
            if fetched < self._started:
                self.replayed.append(fetched)
        result: Request | Response = super().process_response(request, response)
        return result

    def forget(self, urls: Iterable[str]) -> None:
        """For walls, which look like pages until they are read. A storage cannot delete, so this overwrites."""
        for url in urls:
            self.storage.store_response(self.crawler.spider, Request(url), Response(url, status=_NOT_IN_CACHE))
