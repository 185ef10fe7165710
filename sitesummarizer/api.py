"""Site Summarizer from Python: `read`, the Site that stays open, and `summarize`."""

import json
import os
import pickle
import re
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any, Self

from sitesummarizer.feeds import formats, loading, tables
from sitesummarizer.feeds.formats import Kept, Need
from sitesummarizer.feeds.llms_full import PageWriter
from sitesummarizer.feeds.targets import partial_name
from sitesummarizer.feeds.wording import caveats, kept_as_it_was
from sitesummarizer.files import write_whole
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records import summary as records
from sitesummarizer.models.records.urls import page_key, resolve, typed_address, without_credentials
from sitesummarizer.models.records.values import values_of
from sitesummarizer.models.wording import count
from sitesummarizer.naming import PathName, site_arguments
from sitesummarizer.options import Options, parse_option
from sitesummarizer.running.child import Child
from sitesummarizer.running.request import Progress, Request

__all__ = ["CancelledError", "InputError", "PartialSummaryError", "Progress", "Site", "Summary", "read", "summarize"]

# Without allow-same-origin, the report's script and styles cannot reach the notebook.
_SANDBOX = "allow-scripts allow-popups allow-popups-to-escape-sandbox"


class Summary(records.Summary):
    """What a site is about. Its fields are those of the JSON feed."""

    _kept: Kept | None = None
    _has: Need = Need.NOTHING

    @classmethod
    def load(cls, path: PathName) -> Self:
        """Reads a .json or .jsonl feed; of several runs appended to one file, the last. Raises InputError."""
        try:
            content = Path(path).expanduser().read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        return loading.decode(content, cls, os.fspath(path))

    def save(self, path: PathName, format: str | None = None, *, template: str | Path | None = None) -> None:
        """Writes the same bytes as the feed of that format, whole or not at all. Raises InputError.

        The suffix picks the format, unless `format` names it or `template` names a Jinja template of your own.
        """
        target = os.fspath(path)
        if template:
            format = format or "template"
        elif not format:
            target, format = formats.split_format(target)
        if format not in formats.BY_NAME:
            raise formats.unknown_format(target)
        if Need.CRAWL in (needs := formats.BY_NAME[format].needs):
            raise InputError(f"a crawl is saved as it runs: call summarize with save_crawl={target!r}")
        if needs not in self._has:
            raise InputError(f"the {format} format needs each page's text: call summarize with keep_text=True")
        file = Path(target).expanduser()
        content = formats.encode(self, format, self._kept, template=template, path=file)
        if self.is_whole or not file.is_file():
            write_whole(file, content)
        else:
            write_whole(Path(partial_name(str(file))), content)
            raise kept_as_it_was(target, self)

    def page_rows(self) -> list[dict[str, Any]]:
        """A row for each page that was read, as `pandas.DataFrame` takes them."""
        return tables.page_rows(self)

    @property
    def caveats(self) -> list[str]:
        """What to know before trusting the topics' sizes, such as that much of the site was not read."""
        return caveats(self)

    def __repr__(self) -> str:
        size = f"{count(self.crawl.pages, 'page')}, {count(len(self.topics), 'topic')}"
        return f"<Summary of {self.url}: {self.title!r}, {size}{'' if self.crawl.complete else ', incomplete'}>"

    def _repr_html_(self) -> str:
        report = formats.encode(self, "html").decode()
        # A frame with no address of its own would resolve #topic-1 against the notebook's.
        report = report.replace("<head>", '<head><base href="about:srcdoc">', 1)
        report = re.sub(r'<a (?=[^>]*href="http)', '<a target="_blank" ', report)  # most sites refuse to be framed
        style = "width: 100%; height: 42rem; border: 0"
        return f'<iframe title="Site summary" sandbox="{_SANDBOX}" style="{style}" srcdoc="{escape(report)}"></iframe>'


class PartialSummaryError(InputError):
    """The site refused most pages or died part way. `partial` is the summary of what was read."""

    partial: Summary


class CancelledError(InputError):
    """`cancel` was set before the site had been read."""


class Site:
    """A site that `read` has crawled and analysed. It holds two processes until it is closed."""

    def __init__(self, child: Child, summary: Summary, kept: Kept) -> None:
        self._child, self._summary, self._kept = child, summary, kept
        self._turn = threading.Lock()  # the child answers one call at a time
        self._close = weakref.finalize(self, child.close)

    def summary(self) -> Summary:
        return self._summary

    def ask(self, question: str) -> records.Answer:
        """What the site says about it: the best passages, each with its page. Raises InputError."""
        question = parse_option("query", question)
        with self._turn:
            if not self._child.is_open:
                raise InputError("the site is closed: read it again")
            return self._child.answer(question)

    def page(self, url: str) -> str:
        """A page's own text as Markdown. `url` is its address, or its path. Raises InputError if it was not read."""
        spellings = resolve(self._summary.url, url.partition("#")[0]), typed_address(url)
        keys = [page_key(address) for address in spellings if address]
        if not (page := next((self._pages[key] for key in keys if key in self._pages), None)):
            raise InputError(
                f"{without_credentials(url)} is not among the {count(self._summary.crawl.pages, 'page')} read"
            )
        return self._writer.markdown(page)

    def close(self) -> None:
        """Ends its processes. `summary` and `page` still work."""
        with self._turn:
            self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def _pages(self) -> dict[str, records.PageEntry]:
        """By the key of each address that led to it."""
        pages = {page.url: page for page in self._summary.all_pages()}
        return {key: pages[url] for key, (url, _) in self._kept.places.items() if url in pages}

    @cached_property
    def _writer(self) -> PageWriter:
        return PageWriter(self._summary, self._kept.texts)


def read(
    site: PathName | None = None,
    /,
    *,
    url: str | None = None,
    path: PathName | None = None,
    settings: Mapping[str, Any] | None = None,
    keep_text: bool = False,
    save_crawl: PathName | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: threading.Event | None = None,
    **options: object,
) -> Site:
    """Crawls and analyses a site once, and keeps it open for questions. The arguments are those of `summarize`."""
    request = _request(options | site_arguments(site, url, path), settings, save_crawl, keep_text, stays_open=True)
    return _open(request, progress, cancel)


def summarize(
    site: PathName | None = None,
    /,
    *,
    url: str | None = None,
    path: PathName | None = None,
    settings: Mapping[str, Any] | None = None,
    keep_text: bool = False,
    save_crawl: PathName | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: threading.Event | None = None,
    **options: object,
) -> Summary:
    """Crawls a site in a child process, and returns its summary. The calling process is left as it was.

    `site` is an address, or the path of a folder, WARC or WACZ file, whose public address `url` may then give.
    `url` alone is always an address, so pass other people's text as `url=`.
    `options` are the command's, such as `max_pages=200`, `render=True` or `exclude=["/careers", "/tag"]`.
    `settings` are Scrapy's, such as `{"DOWNLOAD_DELAY": 1}`. With a LOG_LEVEL among them, the log is shown.
    `keep_text` keeps each page's text, so that the summary can be saved as llms-full.txt or in the `pages` format.
    `save_crawl` names a .warc.gz or .warc file to save the crawl in.
    `progress` is called in this thread, up to ten times a second. Setting `cancel` raises CancelledError.

    Raises InputError, whose message names the cause, whenever there is no whole summary to return.
    """
    request = _request(options | site_arguments(site, url, path), settings, save_crawl, keep_text, stays_open=False)
    with _open(request, progress, cancel) as opened:
        return opened.summary()


def _open(request: Request, progress: Callable[[Progress], object] | None, cancel: threading.Event | None) -> Site:
    def stop_if_cancelled() -> None:
        if cancel and cancel.is_set():
            raise CancelledError("cancelled")

    child = Child(show_log="LOG_LEVEL" in request.settings)
    result = child.run(request, progress or (lambda _: None), stop_if_cancelled)
    summary = Summary(**values_of(result.summary)) if result.summary else None
    if summary:
        summary._kept, summary._has = result.kept, request.needs
    if summary and not result.error:
        return Site(child, summary, result.kept)

    error = InputError(result.error)  # such as a dead site, or a feed named in `settings` that could not be written
    if summary and not summary.is_whole:
        error = PartialSummaryError(result.error)
        error.partial = summary
    if "Traceback" in (log := child.log()):
        error.add_note(log)
    child.close()
    raise error


def _request(
    options: dict[str, Any],
    given: Mapping[str, Any] | None,
    save_crawl: PathName | None,
    keep_text: bool,
    *,
    stays_open: bool,
) -> Request:
    """A mistake is refused here, before a process is started."""
    parsed = Options.parse({name: _as_typed(value) for name, value in options.items() if value is not None})
    settings = dict(given or {})
    _check_portable(settings)
    if save_crawl is not None:
        settings["FEEDS"] = _with_saved_crawl(settings.get("FEEDS") or {}, Path(save_crawl).expanduser())
    needs = Need.MARKDOWN | Need.PAGE_LINES | Need.BRIEF if keep_text else Need.NOTHING
    return Request(parsed, settings, needs | Need.MARKDOWN | Need.QUESTIONS if stays_open else needs)


def _with_saved_crawl(feeds: Mapping[Any, Any] | str, path: Path) -> dict[Any, Any]:
    if not formats.format_of(str(path)).startswith("warc"):
        raise InputError(f"save_crawl: end {path} in .warc.gz or .warc")
    others = json.loads(feeds) if isinstance(feeds, str) else feeds
    return {**others, str(path): {"mode": "overwrite"}}


def _as_typed(value: object) -> str | list[str]:
    """An option's value as a person would type it, so that one parser checks them all."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    items = [str(item) for item in value]
    return sorted(items) if isinstance(value, Set) else items


def _check_portable(settings: dict[str, Any]) -> None:
    """The child can import the caller's modules, but not its main script or a notebook's cells."""
    for name, value in settings.items():
        try:
            is_portable = b"__main__" not in pickle.dumps(value)
        except (pickle.PicklingError, AttributeError, TypeError):
            is_portable = False
        if not is_portable:
            raise InputError(
                f"{name}: the crawl runs in another process, so define its classes in a module of their own"
            )
