"""Run one crawl in this process, with the project's settings whatever the current folder holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scrapy import signals as scrapy_signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import BaseSettings, Settings

from sitesummarizer import settings as project_settings
from sitesummarizer import signals
from sitesummarizer.feeds.page_texts import PageTexts
from sitesummarizer.files import check_writable
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.summary import PageDetails, Summary
from sitesummarizer.spider import SiteSpider


@dataclass
class CrawlResult:
    succeeded: bool = False
    error: str = ""
    was_refused: bool = False  # for a mistake in the arguments, or in a file that they name
    url: str = ""
    summary: Summary | None = None  # also that of a crawl that failed part way
    method: Method = field(default_factory=Method)
    pages: list[Page] = field(default_factory=list)  # with `keep_pages`
    page_lines: list[PageDetails] = field(default_factory=list)  # with the setting SUMMARY_RETURN_PAGES
    page_texts: PageTexts = field(default_factory=PageTexts)  # with the setting SITE_KEEP_MARKDOWN
    snapshot: bytes | None = None  # with the setting SUMMARY_RETURN_SNAPSHOT
    places: Places = field(default_factory=dict)


def run_crawl(
    arguments: Mapping[str, Any],
    overrides: Mapping[str, Any],
    *,
    keep_pages: bool = False,
    handle_signals: bool = True,
) -> CrawlResult:
    """Once a process, since Twisted's reactor does not restart. Raises InputError for a bad setting."""
    settings = _settings(overrides)
    process = AsyncCrawlerProcess(settings)
    crawler = process.create_crawler(SiteSpider)
    result = CrawlResult()
    keep_page_lines = settings.getbool("SUMMARY_RETURN_PAGES")

    def keep_item(item: Any) -> None:
        if keep_pages and isinstance(item, Page):
            result.pages.append(item)
        elif keep_page_lines and isinstance(item, PageDetails):
            result.page_lines.append(item)

    def keep_summary(summary: Summary) -> None:
        result.summary = summary

    crawler.signals.connect(keep_item, scrapy_signals.item_scraped)
    crawler.signals.connect(keep_summary, signals.summary_written)
    process.crawl(crawler, **arguments)
    process.start(install_signal_handlers=handle_signals)
    result.succeeded = not (process.bootstrap_failed or crawler.stats.get_value("finish_reason_error"))
    if isinstance(spider := crawler.spider, SiteSpider):
        result.error, result.method = spider.error or "", spider.method
        result.was_refused, result.url = spider.was_refused, spider.options.url if spider.options else ""
        result.page_texts, result.snapshot = spider.page_texts, spider.snapshot
        if keep_pages and spider.walk and spider.walk.frontier:
            result.places = spider.walk.frontier.places()
    return result


def _settings(overrides: Mapping[str, Any]) -> Settings:
    settings = Settings()
    settings.setmodule(project_settings, "project")
    for name, value in overrides.items():
        _check_setting(name, value, default=settings[name])
    settings.setdict(dict(overrides), "cmdline")
    settings["ADDONS"].update(project_settings.ADDONS, "project")  # a user's table would replace it
    if settings["LOG_FILE"]:
        check_writable(Path(settings["LOG_FILE"]))
        Path(settings["LOG_FILE"]).parent.mkdir(parents=True, exist_ok=True)
    return settings


def _check_setting(name: str, value: object, default: object) -> None:
    """It must be of its default's kind. Scrapy would find out only when it is used, with a traceback."""
    given = BaseSettings({name: value})
    kinds: list[tuple[type | tuple[type, ...], Callable[[str], object], str]] = [
        (bool, given.getbool, "1 or 0"),
        ((int, float), given.getfloat, "a number"),
        (BaseSettings, given.getdict, 'a JSON object, such as {"key": 1}'),
    ]
    for kind, read, description in kinds:
        if isinstance(default, kind) and value is not None:
            try:
                read(name)
            except (TypeError, ValueError):
                raise InputError(f"the setting {name} must be {description}") from None
            return
