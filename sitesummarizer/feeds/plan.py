"""Complete and check a run's FEEDS before the crawl starts."""

import re
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scrapy.settings import BaseSettings
from w3lib.url import file_uri_to_path

from sitesummarizer.feeds.templating import user_template
from sitesummarizer.files import check_writable
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.summary import FailedSummary, PageDetails, Summary
from sitesummarizer.models.records.urls import site_of
from sitesummarizer.spider import SiteSpider

_APPENDABLE = ("jsonl", "jl", "jsonlines", "pages")


def plan_feeds(settings: BaseSettings, spider: SiteSpider) -> None:
    """Raises InputError for a feed that could not be written."""
    feeds: dict[str, dict[str, Any]] = {str(uri): dict(feed) for uri, feed in settings.getdict("FEEDS").items()}
    if spider.job:
        twins = [uri.removesuffix(".jl") + ".html" for uri in feeds if uri.endswith(f"{spider.job}.jl")]
        feeds |= {uri: {"format": "html"} for uri in twins}
    if not feeds and spider.options and settings.getbool("SUMMARY_SAVE_BY_DEFAULT"):
        feeds[_new_name(spider.options.url, spider.job)] = {"format": "html", "mode": "create"}
    for uri, feed in feeds.items():
        feed.setdefault("format", Path(uri).suffix.removeprefix("."))
        if "overwrite" not in feed:
            feed.setdefault("mode", settings["FEED_MODE"] or _default_mode(uri, feed["format"], spider.job))
        # A Scrapyd job has no exit status that anyone sees, so its files say why it failed.
        explains = spider.job and feed["format"] in ("html", "json", *_APPENDABLE)
        items = [PageDetails] if feed["format"] == "pages" else [Summary, FailedSummary] if explains else [Summary]
        feed.setdefault("item_classes", items)
    settings.delete("FEEDS", "cmdline")
    try:
        for uri, feed in feeds.items():
            _check(uri, feed, settings)
    except InputError:
        feeds = {}
        raise
    finally:
        settings.set("FEEDS", feeds, "cmdline")


def exports_pages(settings: BaseSettings) -> bool:
    return any(feed.get("format") == "pages" for feed in settings.getdict("FEEDS").values())


def _default_mode(uri: str, format_name: str, job: str | None) -> str:
    """`scrapy crawl -o` means append, which only a file of lines survives."""
    if job or not _local_path(uri):
        return "overwrite"
    return "append" if format_name in _APPENDABLE else "create"


def _new_name(url: str, job: str | None) -> str:
    stem = re.sub(r"[^\w.-]+", "-", site_of(url)).strip("-") + "-summary" + (f"-{job}" if job else "")
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.html" for number in count(1))
    return next(name for name in names if not Path(name).exists())


def _local_path(uri: str) -> Path | None:
    scheme = urlsplit(uri).scheme
    if scheme == "file":
        return Path(file_uri_to_path(uri))
    return None if scheme == "stdout" or "://" in uri else Path(uri)


def _check(uri: str, feed: dict[str, Any], settings: BaseSettings) -> None:
    formats = [name for name, exporter in settings.getwithbase("FEED_EXPORTERS").items() if exporter]
    if feed["format"] not in formats:
        raise InputError(f"cannot tell the format of {uri}: end it in .html, .json, .jsonl, .md, .txt or .csv")
    if feed["format"] == "template":
        user_template(settings["SUMMARY_TEMPLATE"])
    if path := _local_path(uri):
        check_writable(path)
        if feed.get("mode") == "create" and path.exists():
            raise InputError(f"{path} exists, and a summary cannot be appended to it: use -O to replace it")
    elif (scheme := urlsplit(uri).scheme) not in settings.getwithbase("FEED_STORAGES"):
        raise InputError(f"there is no feed storage for {scheme}: addresses")
