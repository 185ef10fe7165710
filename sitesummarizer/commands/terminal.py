"""What the user sees: progress bars and a digest on a terminal, plain log lines elsewhere."""

import logging
import sys
from time import monotonic
from typing import Any, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.logformatter import LogFormatter, LogFormatterResult
from tqdm import tqdm

from sitesummarizer.commands.digest import digest
from sitesummarizer.feeds import publishing
from sitesummarizer.feeds.escaping import printable
from sitesummarizer.feeds.formats import BY_NAME
from sitesummarizer.feeds.wording import caveats
from sitesummarizer.models.wording import count
from sitesummarizer.running.request import Progress, Result, progressed, run_ended

logger = logging.getLogger(__name__)

_LOG_EVERY = 10  # seconds
_LAST_STAGES = ("Summarizing", "Editing", "Writing")


class Terminal:
    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._on_terminal = sys.stderr.isatty() and settings.getbool("LOG_ENABLED") and not settings["LOG_FILE"]
        self._shows_digest = settings.getbool("SUMMARY_DIGEST")
        self._bar: tqdm[Any] | None = None
        self._logged = monotonic()
        crawler.signals.connect(self._show, progressed)
        crawler.signals.connect(self._clear_bar, signals.spider_closed)
        crawler.signals.connect(self._finish, run_ended)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _show(self, progress: Progress) -> None:
        if progress.stage in _LAST_STAGES:
            self._clear_bar()
            if self._on_terminal:
                done = _LAST_STAGES.index(progress.stage)
                self._bar = tqdm(
                    desc=progress.stage, initial=done, total=len(_LAST_STAGES), leave=False, bar_format="{l_bar}{bar}|"
                )
            else:
                logger.info(progress.stage)
        elif self._on_terminal:
            if self._bar is None:
                self._bar = tqdm(desc=progress.stage, unit=" pages", leave=False)
            self._bar.total = progress.expected
            self._bar.update(progress.pages - self._bar.n)
        elif monotonic() - self._logged > _LOG_EVERY:
            self._logged = monotonic()
            logger.info("Read %d of about %d pages", progress.pages, progress.expected)

    def _clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _finish(self, result: Result) -> None:
        if not (summary := result.summary):
            return
        formats = [BY_NAME[name] for _, name in result.written if name in BY_NAME]
        publishes = bool(summary.options.get("llm")) or any(each.is_published for each in formats)
        notes = [*caveats(summary), *(publishing.notices(summary) if publishes else ())]
        if summary.options.get("llm"):
            notes.append(f"{summary.options['llm']} used {count(summary.tokens_used, 'token')}.")
        notes += [f"Wrote {file}" for file, _ in result.written]
        for line in [*(digest(summary) if self._shows_digest else ()), *map(printable, notes)]:
            if self._on_terminal:
                print(line, file=sys.stderr)
            elif line:
                logger.info("%s", line)


class OneErrorFormatter(LogFormatter):
    def item_error(self, *arguments: Any, **named: Any) -> LogFormatterResult:
        """The first failure in a pipeline ends the run and is reported then; each page in flight would repeat it."""
        return super().item_error(*arguments, **named) | {"level": logging.DEBUG}
