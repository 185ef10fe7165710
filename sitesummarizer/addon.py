"""Settings that depend on the run's arguments, and the checks that must pass before it starts."""

import gc
import os
import shutil
import sys
from importlib.util import find_spec
from typing import Self

from scrapy.crawler import Crawler
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from sitesummarizer.feeds.plan import exports_pages, plan_feeds
from sitesummarizer.models.errors import InputError
from sitesummarizer.spider import SiteSpider

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
# The renderer answers every request itself, so the browser may resolve and reach nothing.
_BROWSER_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
)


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
        sys.setswitchinterval(0.001)  # the threads that talk to the worker wait this long for their turn
        gc.freeze()
        gc.set_threshold(50_000)  # parsing makes objects by the million; the default collects every 700
        try:
            plan_feeds(settings, spider)
            _refuse_jobdir(settings)
            if spider.method.reads_all_text or exports_pages(settings):
                settings.set("SITE_KEEP_ALL_TEXT", True, "cmdline")
            if spider.method.literal_crawl:
                settings.set("SITE_RAW_LIMIT", settings.getint("SITE_RAW_LIMIT") or 50_000, "project")
            if spider.options and spider.options.render:
                _add_browser(settings)
        except InputError as error:
            spider.fail(error)


def _refuse_jobdir(settings: BaseSettings) -> None:
    if settings["JOBDIR"]:
        settings.set("JOBDIR", None, "cmdline")
        raise InputError("JOBDIR is not supported: to resume a crawl, run it with -s HTTPCACHE_ENABLED=1 each time")


def _add_browser(settings: BaseSettings) -> None:
    if not find_spec("scrapy_playwright"):
        raise InputError('render=true needs the render extra: in the checkout, pip install ".[render]"')
    named = settings["SITE_BROWSER"]
    browser = next(filter(None, map(shutil.which, [named] if named else _BROWSERS)), None)
    if not browser:
        where = f"{named} is not a program" if named else "none is on PATH"
        raise InputError(f"render=true needs Chromium, and {where}: install it, or name it with -s SITE_BROWSER=PATH")
    handler = "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"
    settings["DOWNLOAD_HANDLERS"].setdict({"http": handler, "https": handler}, "addon")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox does not start as root
    launch = {"executable_path": browser, "args": _BROWSER_FLAGS, "chromium_sandbox": not is_root}
    launch |= {"handle_sigint": False, "handle_sigterm": False}
    settings.set("PLAYWRIGHT_LAUNCH_OPTIONS", launch | settings.getdict("PLAYWRIGHT_LAUNCH_OPTIONS"), "cmdline")
    context = {"service_workers": "block", "accept_downloads": False, "user_agent": settings["USER_AGENT"]}
    settings.set("PLAYWRIGHT_CONTEXTS", {"default": context}, "addon")
