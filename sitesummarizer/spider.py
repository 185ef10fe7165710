"""The site spider: checks the arguments, runs the crawl and yields its pages."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider

from sitesummarizer import signals
from sitesummarizer.crawl.walk import Walk
from sitesummarizer.feeds.page_texts import PageTexts
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.evaluation.gold_labels import read_labels
from sitesummarizer.models.method import CLASSIFIERS, Method
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.models.records.urls import without_credentials
from sitesummarizer.options import LOCAL_FILES, Options
from sitesummarizer.sources.source import Source
from sitesummarizer.worker import Worker

if TYPE_CHECKING:
    from sitesummarizer.sources.recorder import Recorder

logger = logging.getLogger(__name__)

_PROGRESS_SECONDS = 0.1


class SiteSpider(Spider):
    name = "site"

    options: Options | None = None
    method = Method()
    source: Source | None = None  # a folder or an archive, in place of the live site
    recorder: "Recorder | None" = None
    walk: Walk | None = None
    error: str | None = None
    was_refused = False  # the error is a mistake in the arguments, or in a file that they name
    snapshot: bytes | None = None  # what a saved crawl keeps for a later since=
    summary: Summary | None = None
    keeps_views = False
    worker: Worker

    def __init__(self, **arguments: Any) -> None:
        super().__init__()
        # Scrapyd adds _job and _version.
        self.job: str | None = arguments.get("_job")
        self.typed_url = without_credentials(str(arguments.get("url", "")))
        self._arguments = {name: value for name, value in arguments.items() if not name.startswith("_")}
        self.crawl_is_over = asyncio.Event()
        self._pages_settled = asyncio.Event()
        self._reported = 0.0
        self.page_texts = PageTexts()  # for llms-full.txt

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        worker = None
        try:
            options = spider._allowed_options()
            # The worker's imports overlap the first pass through an archive, unless its labels need the site's address.
            if options.path and not options.labels:
                worker = Worker(spider._choose_method(options))
            spider.options = spider._open_source(options) if options.path else options
            spider.method = spider._choose_method(spider.options)
        except InputError as error:
            spider.error, spider.was_refused = str(error), True
        spider.worker = worker or Worker(spider.method)
        return spider

    def _allowed_options(self) -> Options:
        options = Options.parse(self._arguments)
        files = [name for name in LOCAL_FILES if getattr(options, name)]
        if files and self.settings.getbool("SITE_FORBID_PRIVATE"):
            raise InputError(f"{files[0]}: it names a local file, which SITE_FORBID_PRIVATE forbids")
        return options

    def _open_source(self, options: Options) -> Options:
        """Returns the options with the address and the defaults that the folder or archive gives."""
        from sitesummarizer.sources.opening import open_source

        self.source, options = open_source(options, self._arguments)
        self.typed_url = options.url
        self.settings.setdict(self.source.settings, "spider")  # above the project's, and below the user's
        return options

    def closed(self, reason: str) -> None:
        if self.source:
            self.source.close()

    def _choose_method(self, options: Options) -> Method:
        files = {name: self.settings.get(f"SUMMARY_{name.upper()}_MODEL") for name in CLASSIFIERS}
        return replace(
            options.method(),
            labels=read_labels(options.labels, options.url) if options.labels else {},
            classifier_files={name: str(file) for name, file in files.items() if file},
        )

    def fail(self, error: BaseException) -> None:
        """Only the first cause is reported. Anything but bad input is a bug, and keeps its traceback."""
        if self.error is None:
            self.error = str(error) if isinstance(error, InputError) else f"the summary failed: {error!r}"
            self.was_refused = isinstance(error, ArgumentError)
            self._pages_settled.set()
            if not isinstance(error, InputError):
                logger.error("Unexpected failure", exc_info=error)

    async def start(self) -> AsyncIterator[Page]:
        if self.options and not self.error:
            self.walk = Walk(
                self.crawler, self.options, self.worker, self._on_pages, self.source, self.recorder, self.keeps_views
            )
            crawl = asyncio.create_task(self._crawl(self.walk))
            crawl.add_done_callback(lambda _: self._pages_settled.set())
            try:
                while not (crawl.done() or self.error):
                    await self._pages_settled.wait()
                    self._pages_settled.clear()
                    while self.walk.frontier and self.walk.frontier.settled:
                        yield self.walk.frontier.settled.popleft()
                if crawl.done():
                    crawl.result()
            except Exception as error:
                self.fail(error)
            finally:
                crawl.cancel()
        # Left to itself, the engine would notice the end only at its next heartbeat, seconds later.
        raise CloseSpider("failed" if self.error else "finished", error=bool(self.error))

    async def _crawl(self, walk: Walk) -> None:
        await walk.run()
        self.crawl_is_over.set()
        await self.crawler.signals.send_catch_log_async(signals.crawl_finished)

    def _on_pages(self, done: int, expected: int) -> None:
        self._pages_settled.set()
        if monotonic() - self._reported > _PROGRESS_SECONDS:
            self._reported = monotonic()
            self.crawler.signals.send_catch_log(signals.crawl_progressed, done=done, expected=expected)
