"""The closing extension: gather the pages, summarize them when the crawl ends, and feed the result."""

import asyncio
import gc
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Self

from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem, NotConfigured
from scrapy.extensions.feedexport import FeedSlot
from twisted.python.failure import Failure

from sitesummarizer import __version__, signals
from sitesummarizer.feeds import snapshot
from sitesummarizer.feeds.escaping import printable
from sitesummarizer.feeds.hostless import page_without_host
from sitesummarizer.feeds.output import ALL_EXPORTED
from sitesummarizer.feeds.page_lines import PageLine, plain_value
from sitesummarizer.feeds.plan import exports_pages
from sitesummarizer.feeds.templating import prepare_report
from sitesummarizer.feeds.wording import caveats
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import FailedSummary, Summary
from sitesummarizer.models.wording import count
from sitesummarizer.sources.saved import saves_crawl
from sitesummarizer.spider import SiteSpider

if TYPE_CHECKING:
    from sitesummarizer.since import Since

_BATCH = 25  # pages
_DROPPED = "dropped by a pipeline"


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
        self._dropped: list[str] = []
        self._watching: asyncio.Task[None] | None = None
        self._partial: Summary | None = None
        self._open_feeds = 0
        self._makes_snapshot = saves_crawl(crawler.settings) or crawler.settings.getbool("SUMMARY_RETURN_SNAPSHOT")
        self._since: Since | None = None
        crawler.signals.connect(self._prepare, scrapy_signals.spider_opened)
        crawler.signals.connect(self._watch_worker, scrapy_signals.spider_opened)
        crawler.signals.connect(self._count_open_feeds, scrapy_signals.feed_slots_initialized)
        crawler.signals.connect(self._note_dropped, scrapy_signals.item_dropped)
        crawler.signals.connect(self._gather, scrapy_signals.item_scraped)
        crawler.signals.connect(self._pipeline_failed, scrapy_signals.item_error)
        crawler.signals.connect(self._close, signals.pipelines_drained)
        crawler.signals.connect(self._set_exit_status, scrapy_signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not isinstance(crawler.spider, SiteSpider):
            raise NotConfigured
        return cls(crawler, crawler.spider)

    def _prepare(self) -> None:
        spider, options = self._spider, self._spider.options
        if not options or spider.error:
            return
        spider.keeps_views = bool(options.since or self._makes_snapshot)
        if options.query or spider.keeps_views:
            self._sent.append(spider.worker.keep_text())
        if options.since:
            from sitesummarizer.since import Since

            try:
                self._since = Since(self._crawler, spider, options)
            except InputError as error:
                spider.fail(error)

    def _watch_worker(self) -> None:
        async def watch() -> None:
            self._spider.fail(await self._spider.worker.failure())

        self._watching = asyncio.create_task(watch())

    def _count_open_feeds(self, slots: list[FeedSlot]) -> None:
        self._open_feeds = len(slots)

    def _note_dropped(self, item: Any) -> None:
        if isinstance(item, Page):
            self._dropped.append(item.url)

    def _gather(self, item: Any) -> None:
        if isinstance(item, Page):
            if item.document.pieces and item.document.may_be_quoted:
                self._spider.page_texts.add(item.url, item.document.pieces)
            item.document.pieces = []  # the analysis has no use for them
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
                await self._export(await self._summarize())
        except Exception as error:
            spider.fail(error)
        if self._watching:
            self._watching.cancel()
        if self._since:
            self._since.close()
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
        results = await asyncio.gather(*map(itemproc.process_item_async, frontier.settled), return_exceptions=True)
        for page, late in zip(frontier.settled, results, strict=True):
            if isinstance(late, DropItem):
                self._note_dropped(page)
            elif isinstance(late, BaseException):
                raise late
            self._gather(late)
        self._send_batch()
        if not frontier.kept:
            raise InputError(f"{options.url} asks not to be indexed (noindex), and leads to no page that allows it")
        self._stage("Summarizing")
        frontier.ledger.passed |= dict.fromkeys(self._dropped, _DROPPED)
        crawl = frontier.account(walk.stopped_by if walk.finished else "a signal or a time limit")
        await asyncio.gather(*self._sent)
        earlier = await self._since.earlier() if self._since else None
        summarizing = worker.summarize(frontier.places(), crawl, options.query, earlier)
        if any(feed.get("format") in ("html", "htm") for feed in self._crawler.settings.getdict("FEEDS").values()):
            prepare_report()  # while this process would only wait
        summary = await summarizing
        summary.created = walk.captured or datetime.now(UTC).isoformat(timespec="seconds")
        summary.generator = f"sitesummarizer {__version__}"
        summary.options = options.public()
        for rule, number in crawl.skipped.items():
            self._crawler.stats.set_value(f"site/skipped/{rule}", number)
        self._stage("Writing")
        if self._makes_snapshot:
            unchecked = summary.changes.unchecked if summary.changes else []
            carried = {page.url: earlier.views[page.url] for page in unchecked if earlier and page.url in earlier.views}
            stand_ins = {page.url for page in unchecked}
            views = {url: view for url, view in (await worker.views()).items() if url not in stand_ins}
            self._spider.snapshot = snapshot.encode(summary, views | carried)
        return summary

    async def _export(self, summary: Summary) -> None:
        self._spider.summary = summary
        if summary.crawl.failed:
            self._partial = summary
        await self._emit(summary)
        if self._exported:
            added = {page.url: plain_value(page.added_fields()) for page in self._exported}
            lines = caveats(summary)
            for details in await self._spider.worker.page_details(self._exported):
                await self._emit(PageLine.of(page_without_host(summary, details), added[details.url], lines))
        self._crawler.stats.set_value(ALL_EXPORTED, True)
        self._crawler.signals.send_catch_log(signals.summary_written, summary=summary)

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
        self._crawler.signals.send_catch_log(signals.run_ended)
        # Scrapy only logs it when it cannot open or close a feed.
        failed_to_close = any(name.startswith("feedexport/failed_count") for name in stats.get_stats())
        if failed_to_close or self._open_feeds < len(self._crawler.settings.getdict("FEEDS")):
            self._spider.fail(InputError("an output could not be written"))
        if self._partial:
            crawl = self._partial.crawl
            cause = f"the crawl failed, so the summary of {count(crawl.pages, 'page')} is partial: {crawl.stopped_by}"
            self._spider.fail(InputError(cause))
        if self._spider.error:
            self._spider.logger.error("%s", printable(self._spider.error))
            stats.set_value("finish_reason_error", True)
