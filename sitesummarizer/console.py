"""What the user sees: progress bars and a digest on a terminal, plain log lines elsewhere."""

import logging
import sys
from time import monotonic
from typing import Any, Self

from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from tqdm import tqdm

from sitesummarizer import signals
from sitesummarizer.digest import digest
from sitesummarizer.feeds import publishing
from sitesummarizer.feeds.escaping import printable
from sitesummarizer.feeds.wording import caveats
from sitesummarizer.models.records.summary import Summary

logger = logging.getLogger(__name__)

_LOG_EVERY = 10  # seconds
_STAGES = 2


class Console:
    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._on_terminal = sys.stderr.isatty() and settings.getbool("LOG_ENABLED") and not settings["LOG_FILE"]
        self._crawler = crawler
        self._bar: tqdm[Any] | None = None
        self._stage = 0
        self._logged = monotonic()
        self._summary: Summary | None = None
        self._files: list[str] = []
        self._publishes = False
        crawler.signals.connect(self._progressed, signals.crawl_progressed)
        crawler.signals.connect(self._stage_started, signals.stage_started)
        crawler.signals.connect(self._summary_written, signals.summary_written)
        crawler.signals.connect(self._output_written, signals.output_written)
        crawler.signals.connect(self._clear_bar, scrapy_signals.spider_closed)
        crawler.signals.connect(self._finish, signals.run_ended)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _progressed(self, done: int, expected: int) -> None:
        if self._on_terminal:
            if self._bar is None:
                self._bar = tqdm(desc="Reading", unit=" pages", leave=False)
            self._bar.total = expected
            self._bar.update(done - self._bar.n)
        elif monotonic() - self._logged > _LOG_EVERY:
            self._logged = monotonic()
            logger.info("Read %d of about %d pages", done, expected)

    def _stage_started(self, name: str) -> None:
        self._clear_bar()
        if self._on_terminal:
            self._bar = tqdm(desc=name, initial=self._stage, total=_STAGES, leave=False, bar_format="{l_bar}{bar}|")
        else:
            logger.info(name)
        self._stage += 1

    def _clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _summary_written(self, summary: Summary) -> None:
        self._summary = summary

    def _output_written(self, name: str, format: str) -> None:
        self._files.append(printable(name))
        self._publishes |= format in publishing.FORMATS

    def _finish(self) -> None:
        lines = []
        if self._summary:
            if self._crawler.settings.getbool("SUMMARY_DIGEST"):
                lines += digest(self._summary)
            lines += map(printable, caveats(self._summary))
            lines += map(printable, publishing.notices(self._summary) if self._publishes else ())
            lines += [f"Wrote {file}" for file in self._files]
        for line in lines:
            if self._on_terminal:
                print(line, file=sys.stderr)
            elif line:
                logger.info("%s", line)
