"""Run one crawl in this process, with the project's settings whatever the current folder holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from sitesummarizer.models.method import Method
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.spider import SiteSpider


@dataclass
class CrawlResult:
    succeeded: bool = False
    method: Method = field(default_factory=Method)
    pages: list[Page] = field(default_factory=list)
    places: Places = field(default_factory=dict)


def run_crawl(arguments: Mapping[str, str], overrides: Mapping[str, Any], *, keep_pages: bool = False) -> CrawlResult:
    """Once a process, since Twisted's reactor does not restart."""
    settings = Settings()
    settings.setmodule("sitesummarizer.settings", "project")
    settings.setdict(dict(overrides), "cmdline")
    process = AsyncCrawlerProcess(settings)
    crawler = process.create_crawler(SiteSpider)
    result = CrawlResult()

    def keep(item: Any) -> None:
        if isinstance(item, Page):
            result.pages.append(item)

    if keep_pages:
        crawler.signals.connect(keep, signals.item_scraped)
    process.crawl(crawler, **arguments)
    process.start()
    result.succeeded = not (process.bootstrap_failed or crawler.stats.get_value("finish_reason_error"))
    if isinstance(crawler.spider, SiteSpider) and crawler.spider.walk and crawler.spider.walk.frontier:
        result.method = crawler.spider.method
        result.places = crawler.spider.walk.frontier.places()
    return result
