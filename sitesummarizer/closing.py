"""The closing extension: gather the pages, summarize them when the crawl ends, and feed the result."""

import asyncio
import gc
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Self

from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem, NotConfigured
from twisted.python.failure import Failure

from sitesummarizer import __version__, signals
from sitesummarizer.feeds.plan import exports_pages
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import FailedSummary, Summary
from sitesummarizer.spider import SiteSpider

_BATCH = 25  # pages


class ClosingHook:
    """A pipeline's close is the one moment that comes after the last page and before the feeds
    close, however the crawl ends. spider_idle misses signals and time limits; spider_closed is too late.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def close_spider(self) -> None:
        await self._crawler.signals.send_catch_log_async(signals.pipelines_drained)


class Closing:
    def __init__(self, crawler: Crawler, spider: SiteSpider) -> None:
        self._crawler = crawler
        self._spider = spider
        self._batch: list[Page] = []
        self._exports_pages = exports_pages(crawler.settings)
        self._exported: list[Page] = []
        self._sent: list[asyncio.Future[None]] = []
        crawler.signals.connect(self._gather, scrapy_signals.item_scraped)
        crawler.signals.connect(self._pipeline_failed, scrapy_signals.item_error)
        crawler.signals.connect(self._close, signals.pipelines_drained)
        crawler.signals.connect(self._set_exit_status, scrapy_signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, SiteSpider):
            raise NotConfigured
        return cls(crawler, crawler.spider)

    def _gather(self, item: Any) -> None:
        if isinstance(item, Page):
            self._batch.append(item)
            if len(self._batch) >= _BATCH:
                self._send_batch()

    def _send_batch(self) -> None:
        self._sent.append(self._spider.worker.add(self._batch))
        if self._exports_pages:
            self._exported += self._batch
        self._batch = []

    def _pipeline_failed(self, failure: Failure) -> None:
        assert failure.value is not None
        self._spider.fail(failure.value)

    async def _close(self) -> None:
        spider = self._spider
        try:
            if not spider.error:
                await self._emit(summary := await self._summarize())
                self._crawler.signals.send_catch_log(signals.summary_written, summary=summary)
                if self._exported:
                    await self._emit_pages()
        except Exception as error:
            spider.fail(error)
        spider.worker.close()
        await asyncio.gather(*self._sent, return_exceptions=True)
        if spider.error:
            await self._emit(FailedSummary(url=spider.typed_url, error=spider.error))

    async def _summarize(self) -> Summary:
        walk, options, worker = self._spider.walk, self._spider.options, self._spider.worker
        if not (walk and walk.frontier and options):
            raise InputError("stopped before the start page was read")
        frontier = walk.frontier
        frontier.abandon()
        itemproc = self._crawler.engine.scraper.itemproc
        for late in await asyncio.gather(*map(itemproc.process_item_async, frontier.settled), return_exceptions=True):
            if isinstance(late, BaseException) and not isinstance(late, DropItem):
                raise late
            self._gather(late)
        self._send_batch()
        if not frontier.kept:
            raise InputError(f"{options.url} asks not to be indexed (noindex), and leads to no page that allows it")
        self._stage("Summarizing")
        crawl = frontier.account(walk.stopped_by if walk.finished else "a signal or a time limit")
        await asyncio.gather(*self._sent)
        summary = await worker.summarize(frontier.places(), crawl)
        summary.created = datetime.now(UTC).isoformat(timespec="seconds")
        summary.generator = f"sitesummarizer {__version__}"
        summary.options = options.public()
        for rule, count in crawl.skipped.items():
            self._crawler.stats.set_value(f"site/skipped/{rule}", count)
        self._stage("Writing")
        return summary

    async def _emit_pages(self) -> None:
        added = {page.url: page.added_fields() for page in self._exported}
        for details in await self._spider.worker.page_details(self._exported):
            await self._emit(replace(details, added=added[details.url]))

    def _stage(self, name: str) -> None:
        self._crawler.signals.send_catch_log(signals.stage_started, name=name)

    async def _emit(self, item: Any) -> None:
        results = await self._crawler.signals.send_catch_log_async(
            scrapy_signals.item_scraped, item=item, response=None, spider=self._spider, dont_log=Exception
        )
        for _, result in results:
            error = result.value if isinstance(result, Failure) else result
            if isinstance(error, Exception):
                raise error

    def _set_exit_status(self) -> None:
        gc.freeze()  # or Python searches the whole heap for cycles, several times, on its way out
        stats = self._crawler.stats
        if any(name.startswith("feedexport/failed_count") for name in stats.get_stats()):
            self._spider.fail(InputError("an output could not be written"))
        if self._spider.error:
            self._spider.logger.error("%s", self._spider.error)
            stats.set_value("finish_reason_error", True)
