"""Complete and check a run's FEEDS before the crawl starts."""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scrapy.extensions.feedexport import apply_uri_params
from scrapy.settings import BaseSettings

from sitesummarizer.feeds.formats import JSON_LINES, NAMES, NEED_TEXT, unknown_format
from sitesummarizer.feeds.output import Output, inputs_of
from sitesummarizer.feeds.storage import StandardOutputStorage
from sitesummarizer.feeds.targets import STANDARD_OUTPUT, for_scrapy, format_of, local_path, shown_name
from sitesummarizer.feeds.templating import user_template
from sitesummarizer.files import check_writable
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.summary import FailedSummary, PageDetails, Summary
from sitesummarizer.models.records.urls import site_of
from sitesummarizer.spider import SiteSpider

_Feed = dict[str, Any]
_GOOGLE_STORAGE = "scrapy.extensions.feedexport.GCSFeedStorage"
_EVERY_JOB_HAS = ("html", "jl")
_JOB_ENDINGS = ("json", "md", "csv", "xlsx", "llms.txt", "llms-full.txt", "warc.gz")
_APPENDABLE = (*JSON_LINES, "pages")
# What Scrapy offers a name's placeholders besides the spider's attributes, with values that stand in for the real ones.
_PLACEHOLDERS = {"time": "time", "batch_time": "time", "batch_id": 1}


def plan_feeds(settings: BaseSettings, spider: SiteSpider) -> None:
    """Raises InputError for a feed that could not be written."""
    feeds = _wanted_feeds(settings, spider)
    storages = {**settings.getwithbase("FEED_STORAGES"), "stdout": StandardOutputStorage}
    settings.delete("FEEDS", "cmdline")
    settings.set("FEEDS", {}, "cmdline")  # a refused run writes none of them
    for target, feed in feeds.items():
        _complete(target, feed, settings, spider.job)
        feed["storage"] = storages.get("file" if local_path(target) else urlsplit(target).scheme)
        _check(target, feed, settings, spider)
    _refuse_shared_files(feeds)
    settings.set("FEEDS", feeds, "cmdline")
    if any(feed["format"] == "llms-full" for feed in feeds.values()):
        settings.set("SITE_KEEP_MARKDOWN", True, "cmdline")
    settings.set("FEED_STORAGES", dict.fromkeys(storages, Output), "cmdline")


def exports_pages(settings: BaseSettings) -> bool:
    """Whether anything takes each page's text: a `pages` feed, or the Python caller."""
    has_feed = any(feed.get("format") == "pages" for feed in settings.getdict("FEEDS").values())
    return has_feed or settings.getbool("SUMMARY_RETURN_PAGES")


def _wanted_feeds(settings: BaseSettings, spider: SiteSpider) -> dict[str, _Feed]:
    feeds = {for_scrapy(str(target)): dict(feed) for target, feed in settings.getdict("FEEDS").items()}
    if older_form := settings["FEED_URI"]:
        feeds.setdefault(for_scrapy(str(older_form)), {"format": settings["FEED_FORMAT"]})
        settings.set("FEED_URI", None, "cmdline")
    if spider.job:
        other_endings = _job_feeds(settings)
        # Scrapyd names a file of lines for each job. The report goes beside it, with any other feeds that it asks for.
        for target in [target for target in feeds if target.endswith(f"{spider.job}.jl")]:
            feeds[target]["job_record"] = True
            feeds[target.removesuffix(".jl") + ".html"] = {"format": "html", "job_record": True}
            feeds |= {target.removesuffix("jl") + ending: {} for ending in other_endings}
    if not feeds and spider.options and settings.getbool("SUMMARY_SAVE_BY_DEFAULT"):
        options = spider.options
        # A folder with no public address has no host to be named after.
        name = Path(options.path).resolve().name if options.path and options.folder else site_of(options.url)
        host = re.sub(r"[^\w.-]+", "-", name).strip("-") or "site"
        if spider.job:
            feeds[f"{host}-summary-{spider.job}.html"] = {"job_record": True}
            feeds |= {f"{host}-summary-{spider.job}.{ending}": {} for ending in _job_feeds(settings)}
        else:
            feeds[f"{host}-summary.html"] = {"mode": "create", "numbered": True}
    return feeds


def _job_feeds(settings: BaseSettings) -> list[str]:
    """What the names of a job's further files end in. They come from a fixed list, so that none can name a path."""
    endings = [ending.strip().removeprefix(".").lower() for ending in settings.getlist("SUMMARY_JOB_FEEDS")]
    if unknown := [ending for ending in endings if ending not in (*_JOB_ENDINGS, *_EVERY_JOB_HAS, "")]:
        raise ArgumentError(f"SUMMARY_JOB_FEEDS: {unknown[0]!r} is not one of {', '.join(_JOB_ENDINGS)}")
    return [ending for ending in endings if ending in _JOB_ENDINGS]


def _complete(target: str, feed: _Feed, settings: BaseSettings, job: str | None) -> None:
    feed.setdefault("format", format_of(target))
    if feed["format"] == "gz" or (feed["format"], format_of(target)) == (
        "txt",
        "llms-full",
    ):  # Scrapy goes by the last suffix alone
        feed["format"] = format_of(target)
    feed["store_empty"] = False  # a failed run leaves the last report alone
    if "overwrite" not in feed:
        feed.setdefault("mode", settings["FEED_MODE"] or _default_mode(target, feed["format"], job))
    if feed["format"] == "pages":
        feed.setdefault("item_classes", [PageDetails])
    elif feed.get("job_record"):
        # A Scrapyd job has no exit status that anyone sees, so its files say why it failed.
        feed.setdefault("item_classes", [Summary, FailedSummary])
    else:
        feed.setdefault("item_classes", [Summary])


def _default_mode(target: str, format_name: str, job: str | None) -> str:
    """`scrapy crawl -o` means append, which only a file of lines survives."""
    if job or not local_path(target):
        return "overwrite"
    return "append" if format_name in _APPENDABLE else "create"


def _check(target: str, feed: _Feed, settings: BaseSettings, spider: SiteSpider) -> None:
    name = shown_name(target)
    if feed["format"] == "gz" or not settings.getwithbase("FEED_EXPORTERS").get(feed["format"]):
        raise unknown_format(name)
    if feed["format"] == "template":
        user_template(settings["SUMMARY_TEMPLATE"])
    if not feed["storage"]:
        raise ArgumentError(f"there is no feed storage for {urlsplit(target).scheme}: addresses")
    if feed["storage"] == _GOOGLE_STORAGE:  # Scrapy looks for its library only when it stores the file
        try:
            import_module("google.cloud.storage")
        except ImportError:
            raise InputError(f"cannot write {name}: it needs a library; pip install google-cloud-storage") from None
    if target.startswith(STANDARD_OUTPUT) and sys.stdout is None:
        raise InputError("cannot write standard output: it is closed")
    has_own_placeholders = feed.get("uri_params") or settings["FEED_URI_PARAMS"]
    if path := local_path(target if has_own_placeholders else _filled_in(target, spider)):
        check_writable(path, inputs_of(path, feed["format"], spider))
        if feed["format"] in (*NAMES, *NEED_TEXT):
            feed["item_export_kwargs"] = {"path": path}
        if feed.get("mode") == "create" and not feed.get("numbered") and path.is_file():
            raise InputError(f"{path} exists, and a summary cannot be appended to it: use -O to replace it")


def _filled_in(target: str, spider: SiteSpider) -> str:
    try:
        return apply_uri_params(target, {name: getattr(spider, name) for name in dir(spider)} | _PLACEHOLDERS)
    except KeyError as error:
        cause = f"there is no placeholder {error}, but there is %(time)s"
    except (TypeError, ValueError) as error:
        cause = str(error)
    raise ArgumentError(f"cannot write {shown_name(target)}: {cause}")


def _refuse_shared_files(feeds: dict[str, _Feed]) -> None:
    taken: set[Path] = set()
    for path in filter(None, map(local_path, feeds)):
        if path.resolve() in taken:
            raise ArgumentError(f"{path} is named for two outputs")
        taken.add(path.resolve())
