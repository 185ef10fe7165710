"""Settings that depend on the run's arguments, and the checks that must pass before it starts."""

import gc
import sys
from typing import Self

from scrapy.crawler import Crawler
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.misc import load_object

from sitesummarizer import settings as project_settings
from sitesummarizer.browser import add_browser
from sitesummarizer.feeds.plan import exports_pages, plan_feeds
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.sources.saved import saves_crawl
from sitesummarizer.spider import SiteSpider

# Scrapy lets a user's table replace the project's. The run would then be unguarded, or write nothing.
_COMPONENT_TABLES = ("ITEM_PIPELINES", "EXTENSIONS", "DOWNLOADER_MIDDLEWARES")
_OTHER_TABLES = ("DOWNLOAD_HANDLERS", "FEED_EXPORTERS", "FEED_STORAGES")
_PAPERS_RAW_LIMIT = 50_000  # characters of a page, in Appendix A of the 2008 paper


class Addon:
    def __init__(self, crawler: Crawler) -> None:
        self._spider = crawler.spider

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @classmethod
    def update_pre_crawler_settings(cls, settings: BaseSettings) -> None:
        """Scrapy's own log is heard only when the user names a level."""
        if (settings.getpriority("LOG_LEVEL") or 0) <= SETTINGS_PRIORITIES["project"]:
            quiet = {"scrapy": "ERROR", "scrapy-playwright": "CRITICAL", "scrapy.core.downloader.tls": "CRITICAL"}
            settings.set("LOG_LEVELS", quiet, "addon")
            if sys.stderr.isatty() and not settings["LOG_FILE"]:
                settings.set("LOG_LEVEL", "WARNING", "project")

    def update_settings(self, settings: BaseSettings) -> None:
        spider = self._spider
        if not isinstance(spider, SiteSpider):
            return
        gc.freeze()
        gc.set_threshold(50_000)  # parsing makes objects by the million; the default collects every 700
        gc.enable()
        _restore_own_components(settings)
        # Each step runs even after a refusal, since it also removes what Scrapy would trip over.
        for step in (self._plan_run, _refuse_jobdir, _refuse_missing_components):
            try:
                step(settings)
            except InputError as error:
                spider.fail(error)

    def _plan_run(self, settings: BaseSettings) -> None:
        spider = self._spider
        assert isinstance(spider, SiteSpider)
        plan_feeds(settings, spider)
        if spider.method.reads_all_text or exports_pages(settings):
            settings.set("SITE_KEEP_ALL_TEXT", True, "cmdline")
        if spider.method.literal_crawl:
            settings.set("SITE_RAW_LIMIT", settings.getint("SITE_RAW_LIMIT") or _PAPERS_RAW_LIMIT, "project")
        if spider.options and spider.options.render:
            add_browser(settings)
        if saves_crawl(settings):
            from sitesummarizer.sources.recorder import Recorder

            spider.recorder = Recorder()


def _refuse_jobdir(settings: BaseSettings) -> None:
    if settings["JOBDIR"]:
        settings.set("JOBDIR", None, "cmdline")
        raise ArgumentError("JOBDIR is not supported: to resume a crawl, run it with -s HTTPCACHE_ENABLED=1 each time")


def _restore_own_components(settings: BaseSettings) -> None:
    for name in (*_COMPONENT_TABLES, *_OTHER_TABLES):
        for key, value in getattr(project_settings, name, {}).items():
            if key not in settings[name]:
                settings[name].set(key, value, "project")


def _refuse_missing_components(settings: BaseSettings) -> None:
    problems = []
    for name in _COMPONENT_TABLES:
        for path in set(settings[name]) - set(getattr(project_settings, name, {})):
            try:
                load_object(path)
            except (ImportError, NameError, ValueError) as error:
                del settings[name][path]  # or Scrapy would fail on it too, with a traceback
                problems.append(f"{name}: cannot load {path}: {error}")
    if problems:
        raise ArgumentError(problems[0])
