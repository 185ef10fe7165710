"""The closing extension: gather the pages, summarize them when the crawl ends, and feed the result."""

import asyncio
import gc
import logging
from collections.abc import Coroutine
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.extensions.feedexport import FeedSlot
from twisted.python.failure import Failure

from sitesummarizer import __version__
from sitesummarizer.feeds import snapshot
from sitesummarizer.feeds.escaping import printable
from sitesummarizer.feeds.formats import Need
from sitesummarizer.feeds.hostless import page_without_host
from sitesummarizer.feeds.page_lines import PageLine, plain_value
from sitesummarizer.feeds.publishing import held_back
from sitesummarizer.feeds.templating import prepare_report
from sitesummarizer.feeds.wording import caveats
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import FailedSummary, Summary
from sitesummarizer.models.records.urls import without_credentials
from sitesummarizer.models.wording import count
from sitesummarizer.running.plan import Plan
from sitesummarizer.running.request import Progress, run_ended
from sitesummarizer.running.run import Run
from sitesummarizer.sources.saved import SavedCrawl

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.2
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
        if closing := self._crawler.get_extension(Closing):
            await closing.close()


class Closing:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._run = crawler, Run.of(crawler)
        self._needs = self._run.plan.needs if self._run.plan else Need.NOTHING
        self._kept = self._run.result.kept
        self._batch: list[Page] = []
        self._sent: list[asyncio.Future[None]] = []
        self._dropped: list[str] = []
        self._watching: asyncio.Task[None] | None = None
        self._open_feeds = 0
        crawler.signals.connect(self._watch_worker, signals.spider_opened)
        crawler.signals.connect(self._count_open_feeds, signals.feed_slots_initialized)
        crawler.signals.connect(self._note_dropped, signals.item_dropped)
        crawler.signals.connect(self._gather, signals.item_scraped)
        crawler.signals.connect(self._pipeline_failed, signals.item_error)
        crawler.signals.connect(self._end, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def close(self) -> None:
        run = self._run
        try:
            if run.plan and not run.result.error:
                run.result.summary = await self._summarize(run.plan)
                await self._emit(run.result.summary, *self._kept.page_lines, run.result)
        except Exception as error:
            run.fail(error)
        if self._watching:
            self._watching.cancel()
        if run.since:
            run.since.close()
        if run.plan and run.plan.source:
            run.plan.source.close()
        if Need.QUESTIONS not in self._needs or not run.result.summary:
            run.worker.close()
        await asyncio.gather(*self._sent, return_exceptions=True)
        if not run.result.summary:
            spider: Any = self._crawler.spider
            url = run.plan.options.url if run.plan else without_credentials(spider.typed_url)
            await self._emit(FailedSummary(url=url, error=run.result.error))

    def _watch_worker(self) -> None:
        async def watch() -> None:
            self._run.fail(await self._run.worker.failure())

        self._watching = asyncio.create_task(watch())

    def _count_open_feeds(self, slots: list[FeedSlot]) -> None:
        self._open_feeds = len(slots)

    def _note_dropped(self, item: Any) -> None:
        if isinstance(item, Page):
            self._dropped.append(item.url)

    def _gather(self, item: Any) -> None:
        if isinstance(item, Page):
            if item.document.pieces and item.document.may_be_quoted:
                self._kept.texts.add(item.url, item.document.pieces)
            item.document.pieces = []  # the analysis has no use for them
            self._batch.append(item)
            if len(self._batch) >= _BATCH:
                self._send_batch()

    def _send_batch(self) -> None:
        self._sent.append(self._run.worker.add(self._batch))
        if self._needs & (Need.PAGES | Need.PAGE_LINES):
            self._kept.pages += self._batch
        self._batch = []

    def _pipeline_failed(self, failure: Failure) -> None:
        assert failure.value is not None
        self._run.fail(failure.value)

    async def _summarize(self, plan: Plan) -> Summary:
        run, walk, options = self._run, self._run.walk, plan.options
        if not (walk and walk.frontier):
            raise InputError("stopped before the start page was read")
        frontier = walk.frontier
        frontier.abandon()
        await self._gather_the_last(list(frontier.settled))
        if not frontier.kept:
            raise InputError(f"{options.url} asks not to be indexed (noindex), and leads to no page that allows it")

        run.report(Progress("Summarizing", frontier.kept, frontier.kept))
        frontier.crawl_log.passed |= dict.fromkeys(self._dropped, _DROPPED)
        crawl = frontier.coverage(walk.stopped_by if walk.finished else "a signal or a time limit")
        await asyncio.gather(*self._sent)
        earlier = await run.since.earlier() if run.since else None
        self._kept.places = frontier.places()
        summarizing = run.worker.summarize(self._kept.places, crawl, earlier)
        if any(feed.get("format") in ("html", "htm") for feed in self._crawler.settings.getdict("FEEDS").values()):
            prepare_report()  # while this process would only wait
        summary = await summarizing
        summary.options = options.public()
        if run.editing or Need.BRIEF in self._needs:
            summary = await self._edited(summary, plan)
        if options.query:
            summary = replace(await run.worker.about(options.query), edit_error=summary.edit_error)
        summary.tokens_used = run.editing.tokens_used if run.editing else 0
        summary.created = (plan.source and plan.source.captured) or datetime.now(UTC).isoformat(timespec="seconds")
        summary.generator = f"sitesummarizer {__version__}"
        summary.options = options.public()
        for rule, number in crawl.skipped.items():
            self._crawler.stats.set_value(f"site/skipped/{rule}", number)

        run.report(Progress("Writing", frontier.kept, frontier.kept))
        await self._keep_what_is_needed(summary, earlier)
        if run.recorder:
            # Refusals are not named here, since reading the file back meets them again.
            stopped_by = walk.stopped_by if walk.finished else crawl.stopped_by
            saved = SavedCrawl.of(
                options, self._crawler.settings, summary.created, stopped_by, walk.unlinked, plan.source
            )
            run.recorder.finish(saved, snapshot.encode(summary, self._kept.views))
            self._kept.crawl, self._kept.views = run.recorder, {}
        return summary

    async def _edited(self, plain: Summary, plan: Plan) -> Summary:
        """If no usable reply comes, the plain summary says why. Raises ArgumentError for a reply to another brief."""
        run = self._run
        try:
            brief = await run.worker.brief(set(held_back(plain)), plan.options.llm_language)
            self._kept.brief = brief.prompt().text
            # A crawl that failed is worth no tokens, and one with no new topic needs none.
            if not run.editing or plain.crawl.failed or (brief.standing and not brief.groups):
                return plain
            run.report(Progress("Editing", plain.crawl.pages, plain.crawl.pages))
            return await self._unless_stopped(run.editing.edited(brief, run.worker))
        except ArgumentError:
            raise
        except InputError as error:
            self._kept.why_no_brief = str(error)
            return replace(plain, edit_error=str(error)) if run.editing else plain

    async def _unless_stopped(self, editing: Coroutine[Any, Any, Summary]) -> Summary:
        """Scrapy waits for a closing spider, so Ctrl-C alone would not end a slow model's turn."""
        task = asyncio.create_task(editing)
        while not (await asyncio.wait([task], timeout=_POLL_SECONDS))[0]:
            if not self._crawler.crawling:
                task.cancel()
                raise InputError("stopped by a signal")
        return task.result()

    async def _gather_the_last(self, pages: list[Page]) -> None:
        """Those that the crawl still held when it ended."""
        itemproc = self._crawler.engine.scraper.itemproc
        results = await asyncio.gather(*map(itemproc.process_item_async, pages), return_exceptions=True)
        for page, late in zip(pages, results, strict=True):
            if isinstance(late, DropItem):
                self._note_dropped(page)
            elif isinstance(late, BaseException):
                raise late
            self._gather(late)
        self._send_batch()

    async def _keep_what_is_needed(self, summary: Summary, earlier: Earlier | None) -> None:
        kept, worker = self._kept, self._run.worker
        if Need.VIEWS in self._needs:
            # An unchecked page keeps the view that it last had, though a stand-in may have been read at its address.
            unchecked = {page.url for page in summary.changes.unchecked} if summary.changes else set()
            kept.views = {url: view for url, view in (await worker.views()).items() if url not in unchecked}
            kept.views |= {url: view for url, view in earlier.views.items() if url in unchecked} if earlier else {}
        if Need.PAGE_LINES in self._needs:
            added, lines = {page.url: plain_value(page.added_fields()) for page in kept.pages}, caveats(summary)
            details = await worker.page_details(kept.pages)
            kept.page_lines = [
                PageLine.of(page_without_host(summary, each), added[each.url], lines) for each in details
            ]
        if Need.PAGES not in self._needs:
            kept.pages = []

    async def _emit(self, *items: Any) -> None:
        """Our own formats take the result. The other items are for a user's exporters and signal handlers."""
        for item in items:
            results = await self._crawler.signals.send_catch_log_async(
                signals.item_scraped, item=item, response=None, spider=self._crawler.spider, dont_log=Exception
            )
            for _, result in results:
                error = result.value if isinstance(result, Failure) else result
                if isinstance(error, Exception):
                    self._run.fail(error)

    def _end(self) -> None:
        gc.freeze()  # or Python searches the whole heap for cycles, several times, on its way out
        run, stats = self._run, self._crawler.stats
        # Scrapy only logs it when it cannot open or close a feed.
        failed_to_close = any(name.startswith("feedexport/failed_count") for name in stats.get_stats())
        if failed_to_close or self._open_feeds < len(self._crawler.settings.getdict("FEEDS")):
            run.fail(InputError("an output could not be written"))
        if run.result.summary and (crawl := run.result.summary.crawl).failed:
            cause = f"the crawl failed, so the summary of {count(crawl.pages, 'page')} is partial: {crawl.stopped_by}"
            run.fail(InputError(cause))
        if run.result.summary and (why := run.result.summary.edit_error):
            run.fail(InputError(f"the summary is the plain one, and partial: {why}"))
        self._crawler.signals.send_catch_log(run_ended, result=run.result)
        if run.result.error:
            logger.error("%s", printable(run.result.error))
            stats.set_value("finish_reason_error", True)
