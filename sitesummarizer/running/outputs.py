"""Complete and check a run's FEEDS before the crawl starts."""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scrapy import Spider
from scrapy.extensions.feedexport import apply_uri_params
from scrapy.settings import BaseSettings

from sitesummarizer.feeds.formats import BY_ENDING, BY_NAME, Need, format_of, unknown_format
from sitesummarizer.feeds.targets import STANDARD_OUTPUT, for_scrapy, local_path, shown_name
from sitesummarizer.feeds.templating import user_template
from sitesummarizer.files import check_writable, is_same_file
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.summary import FailedSummary, PageDetails, Summary
from sitesummarizer.models.records.urls import site_of
from sitesummarizer.naming import ARCHIVE_SUFFIXES
from sitesummarizer.options import Options
from sitesummarizer.running.plan import Plan
from sitesummarizer.running.request import Result
from sitesummarizer.settings import EXPORTER
from sitesummarizer.sources.page_files import OUR_OWN_REPORT, SNIFFED, is_page

_Feed = dict[str, Any]
_GOOGLE_STORAGE = "scrapy.extensions.feedexport.GCSFeedStorage"
_OUTPUT = "sitesummarizer.running.storage.Output"
_STANDARD_OUTPUT_STORAGE = "sitesummarizer.running.storage.StandardOutputStorage"
_READ_FROM_A_FOLDER = ("robots.txt", "sitemap.txt", "sitemap.xml", "_headers", "_redirects", "CNAME")
_EVERY_JOB_HAS = ("html", "jl")
# What Scrapy offers a name's placeholders besides the spider's attributes, with values that stand in for the real ones.
_PLACEHOLDERS = {"time": "time", "batch_time": "time", "batch_id": 1}


def take_feeds(settings: BaseSettings) -> dict[str, _Feed]:
    """Out of the settings, so that a refused run writes none of them."""
    feeds = {for_scrapy(str(target)): dict(feed) for target, feed in settings.getdict("FEEDS").items()}
    if older_form := settings["FEED_URI"]:
        feeds.setdefault(for_scrapy(str(older_form)), {"format": settings["FEED_FORMAT"]})
        settings.set("FEED_URI", None, "cmdline")
    settings.delete("FEEDS", "cmdline")
    settings.set("FEEDS", {}, "cmdline")
    return feeds


def plan_feeds(feeds: dict[str, _Feed], settings: BaseSettings, plan: Plan | None, spider: Any) -> Need:
    """Puts them back, and returns what they need. Raises InputError for a feed that could not be written."""
    feeds = _with_unnamed_feeds(feeds, settings, plan.options if plan else None, spider.job)
    storages = {**settings.getwithbase("FEED_STORAGES"), "stdout": _STANDARD_OUTPUT_STORAGE}
    needs = Need.NOTHING
    for target, feed in feeds.items():
        _complete(target, feed, settings, spider.job)
        feed["storage"] = storages.get("file" if local_path(target) else urlsplit(target).scheme)
        _check(target, feed, settings)
        has_own_placeholders = feed.get("uri_params") or settings["FEED_URI_PARAMS"]
        if path := local_path(target if has_own_placeholders else _filled_in(target, spider)):
            check_writable(path, inputs_at(path, feed["format"], plan, settings))
            if feed.get("mode") == "create" and not feed.get("numbered") and path.is_file():
                raise InputError(f"{path} exists, and a summary cannot be appended to it: use -O to replace it")
        if settings.getwithbase("FEED_EXPORTERS")[feed["format"]] == EXPORTER:
            # A Scrapyd job has no exit status that anyone sees, so its own files say why it failed.
            feed["item_classes"] = [Result, FailedSummary] if feed.get("job_record") else [Result]
            feed["item_export_kwargs"] = {"format_name": feed["format"], "path": path}
        feed.setdefault("item_classes", [PageDetails if feed["format"] == "pages" else Summary])
        needs |= BY_NAME[feed["format"]].needs if feed["format"] in BY_NAME else Need.NOTHING
    _refuse_shared_files(feeds)
    settings.set("FEEDS", feeds, "cmdline")
    settings.set("FEED_STORAGES", dict.fromkeys(storages, _OUTPUT), "cmdline")
    return needs


def _with_unnamed_feeds(
    feeds: dict[str, _Feed], settings: BaseSettings, options: Options | None, job: str | None
) -> dict[str, _Feed]:
    other_endings = job_feeds(settings) if job and options else []
    if job:
        # Scrapyd names a file of lines for each job. The report goes beside it, with any other feeds that it asks for.
        for target in [target for target in feeds if target.endswith(f"{job}.jl")]:
            feeds[target]["job_record"] = True
            feeds[target.removesuffix(".jl") + ".html"] = {"format": "html", "job_record": True}
            feeds |= {target.removesuffix("jl") + ending: {} for ending in other_endings}
    if not feeds and options and settings.getbool("SUMMARY_SAVE_BY_DEFAULT"):
        # A folder with no public address has no host to be named after.
        name = Path(options.path).resolve().name if options.path and options.folder else site_of(options.url)
        host = re.sub(r"[^\w.-]+", "-", name).strip("-") or "site"
        if job:
            feeds[f"{host}-summary-{job}.html"] = {"job_record": True}
            feeds |= {f"{host}-summary-{job}.{ending}": {} for ending in other_endings}
        else:
            feeds[f"{host}-summary.html"] = {"mode": "create", "numbered": True}
    return feeds


def job_feeds(settings: BaseSettings) -> list[str]:
    """What the names of a job's further files end in. They come from a fixed list, so that none can name a path."""
    endings = [ending.strip().removeprefix(".").lower() for ending in settings.getlist("SUMMARY_JOB_FEEDS")]
    if unknown := [ending for ending in endings if ending not in (*BY_ENDING, *_EVERY_JOB_HAS, "")]:
        raise ArgumentError(f"SUMMARY_JOB_FEEDS: {unknown[0]!r} is not one of {', '.join(BY_ENDING)}")
    return [ending for ending in endings if ending in BY_ENDING and ending not in _EVERY_JOB_HAS]


def _complete(target: str, feed: _Feed, settings: BaseSettings, job: str | None) -> None:
    # Scrapy goes by the last suffix alone, where a longer ending may name another format.
    if feed.get("format") in (None, "gz", Path(target).suffix[1:]):
        feed["format"] = format_of(target)
    feed["store_empty"] = False  # a failed run leaves the last report alone
    if "overwrite" not in feed:
        feed.setdefault("mode", settings["FEED_MODE"] or _default_mode(target, feed["format"], job))


def _default_mode(target: str, format_name: str, job: str | None) -> str:
    """`scrapy crawl -o` means append, which only a file of lines survives."""
    if job or not local_path(target):
        return "overwrite"
    return "append" if format_name in BY_NAME and BY_NAME[format_name].has_lines else "create"


def _check(target: str, feed: _Feed, settings: BaseSettings) -> None:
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


def _filled_in(target: str, spider: Spider) -> str:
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


def inputs_at(path: Path, format_name: str, plan: Plan | None, settings: BaseSettings) -> list[str | Path | None]:
    """Those of the run's inputs that an output at `path` could be. No output is ever an input."""
    if not plan:
        return []
    options = plan.options
    inputs = [options.labels, options.edit, settings["SUMMARY_TEMPLATE"], *plan.method.classifier_files.values()]
    for source in filter(None, (options.path, options.since)):
        if Path(source).is_dir():
            inputs += [path] if path.resolve().is_relative_to(Path(source).resolve()) and _is_read(path) else []
        elif source == options.path or not _is_the_next_baseline(path, format_name, Path(source)):
            inputs.append(source)
    return inputs


def _is_read(file: Path) -> bool:
    """From the folder that holds it."""
    if not file.is_file():
        return False
    if file.name.endswith(ARCHIVE_SUFFIXES) or file.name in _READ_FROM_A_FOLDER:
        return True
    with file.open("rb") as stream:
        return is_page(file) and OUR_OWN_REPORT not in stream.read(SNIFFED)


def _is_the_next_baseline(path: Path, format_name: str, since: Path) -> bool:
    from sitesummarizer.sources.containers import is_archive  # with it comes warcio, which most runs do without

    output = BY_NAME.get(format_name)
    is_of_its_kind = output and output.is_a_baseline and (Need.CRAWL in output.needs) == is_archive(since)
    return bool(is_of_its_kind) and is_same_file(path, since)
