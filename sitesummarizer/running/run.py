"""One run: it makes the plan, gives each of Scrapy's components what it needs, runs the crawl, and holds the result."""

import asyncio
import gc
import logging
import sys
from collections.abc import AsyncIterator
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from scrapy.crawler import Crawler
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from sitesummarizer.crawl.browser import add_browser
from sitesummarizer.crawl.fetcher import Fetcher, Parsing
from sitesummarizer.crawl.walk import Walk
from sitesummarizer.feeds.formats import Need
from sitesummarizer.middlewares.credentials import Credentials
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.page import Page
from sitesummarizer.pipelines.narrative import NarrativePipeline
from sitesummarizer.pipelines.text import TextPipeline
from sitesummarizer.running.outputs import job_feeds, plan_feeds, take_feeds
from sitesummarizer.running.plan import Plan, make_plan, mend_settings
from sitesummarizer.running.request import Progress, Result, progressed
from sitesummarizer.running.worker import Worker

if TYPE_CHECKING:
    from sitesummarizer.running.editing import Editing
    from sitesummarizer.running.since import Since
    from sitesummarizer.sources.recorder import Recorder

logger = logging.getLogger(__name__)

_PROGRESS_SECONDS = 0.1


class Run:
    """A Scrapy add-on, so that every way of starting the spider gets one."""

    worker: Worker

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self.result = Result()
        self.plan: Plan | None = None  # none if the request was refused
        self.walk: Walk | None = None
        self.since: Since | None = None
        self.editing: Editing | None = None
        self.recorder: Recorder | None = None
        self._crawl_is_over, self._pages_settled = asyncio.Event(), asyncio.Event()
        self._reported = 0.0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @classmethod
    def of(cls, crawler: Crawler) -> Self:
        run = crawler.get_addon(cls)
        assert run
        return run

    @classmethod
    def update_pre_crawler_settings(cls, settings: BaseSettings) -> None:
        """Scrapy's own log is heard only when the user names a level."""
        if (settings.getpriority("LOG_LEVEL") or 0) <= SETTINGS_PRIORITIES["project"]:
            quiet = {"scrapy": "ERROR", "scrapy-playwright": "CRITICAL", "scrapy.core.downloader.tls": "CRITICAL"}
            settings.set("LOG_LEVELS", quiet, "addon")
            if sys.stderr.isatty() and not settings["LOG_FILE"]:
                settings.set("LOG_LEVEL", "WARNING", "project")

    def update_settings(self, settings: BaseSettings) -> None:
        spider: Any = self._crawler.spider
        gc.freeze()
        gc.set_threshold(50_000)  # parsing makes objects by the million; the default collects every 700
        gc.enable()
        self.worker = Worker()  # first, so that its imports overlap the first pass through an archive
        plan, needs = None, Need.NOTHING
        try:
            request = spider.request()
            if spider.job:
                job_feeds(settings)  # refused here, so that the job's own files can say why
            plan, needs = make_plan(request.options, settings), request.needs
        except InputError as error:
            self.fail(ArgumentError(str(error)))
        try:
            feeds = take_feeds(settings)
            mend_settings(settings)
            needs |= plan_feeds(feeds, settings, plan, spider)  # a Scrapyd job's own files say why it was refused
            if plan and plan.options.render:
                add_browser(settings)
        except InputError as error:
            self.fail(error)
        self.plan = plan and replace(plan, needs=needs)

    def fail(self, error: BaseException) -> None:
        """Only the first cause is reported. Anything but bad input is a bug, and keeps its traceback."""
        if not self.result.error:
            self.result.error = str(error) if isinstance(error, InputError) else f"the summary failed: {error!r}"
            self.result.was_refused = isinstance(error, ArgumentError)
            self._pages_settled.set()
            if not isinstance(error, InputError):
                logger.error("Unexpected failure", exc_info=error)

    def report(self, progress: Progress) -> None:
        self._crawler.signals.send_catch_log(progressed, progress=progress)

    async def pages(self) -> AsyncIterator[Page]:
        """Each as soon as the crawl has settled on it."""
        if not self.plan or self.result.error:
            return
        crawl = asyncio.create_task(self._crawl(self.plan))
        crawl.add_done_callback(lambda _: self._pages_settled.set())
        try:
            while not (crawl.done() or self.result.error):
                await self._pages_settled.wait()
                self._pages_settled.clear()
                while self.walk and self.walk.frontier and self.walk.frontier.settled:
                    yield self.walk.frontier.settled.popleft()
            if crawl.done():
                crawl.result()
        except Exception as error:
            self.fail(error)
        finally:
            crawl.cancel()

    async def _crawl(self, plan: Plan) -> None:
        crawler, options = self._crawler, plan.options
        self.result.method = plan.method
        self.worker.begin(plan.method, keeps_text=plan.keeps_text)
        if options.llm or options.edit:
            from sitesummarizer.running.editing import Editing

            self.editing = Editing(options, crawler.settings)
        if options.since:
            from sitesummarizer.running.since import Since

            self.since = Since(crawler, options, self.fail)
        if Need.CRAWL in plan.needs:
            from sitesummarizer.sources.recorder import Recorder

            self.recorder = Recorder()

        wants_all_text = plan.method.reads_all_text or bool(plan.needs & (Need.PAGE_LINES | Need.PAGES))
        all_text = wants_all_text or crawler.settings.getbool("SITE_KEEP_ALL_TEXT")
        if text := crawler.get_item_pipeline(TextPipeline):
            text.keep_all = all_text
        if narrative := crawler.get_item_pipeline(NarrativePipeline):
            narrative.use(self.worker, label_all=all_text, crawl_is_over=self._crawl_is_over)
        if credentials := crawler.get_downloader_middleware(Credentials):
            credentials.use(options.url, options.credentials)

        parsing = Parsing(
            self.worker.share, Need.MARKDOWN in plan.needs, all_text, plan.keeps_views, plan.method.literal_crawl
        )
        fetcher = Fetcher(crawler, parsing, plan.source, self.recorder)
        self.walk = Walk(crawler, options, fetcher, self._on_pages, plan.source)
        await self.walk.run()
        self._crawl_is_over.set()
        if self.since:
            await self.since.check_unmet_pages(self.walk)

    def _on_pages(self, done: int, expected: int) -> None:
        self._pages_settled.set()
        if monotonic() - self._reported > _PROGRESS_SECONDS:
            self._reported = monotonic()
            self.report(Progress("Reading", done, expected))
