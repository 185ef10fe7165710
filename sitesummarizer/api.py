"""Site Summarizer from Python: `summarize`, and the Summary that it returns."""

import json
import os
import pickle
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any, Self

from sitesummarizer.child import Request, run_in_child
from sitesummarizer.feeds import formats, loading, notebook, tables
from sitesummarizer.feeds.targets import format_of, partial_name, split_format
from sitesummarizer.feeds.wording import caveats, kept_as_it_was
from sitesummarizer.files import write_whole
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records import summary as records
from sitesummarizer.models.wording import count
from sitesummarizer.options import Options
from sitesummarizer.sources.naming import SAVED_FORMATS, site_arguments


class Summary(records.Summary):
    """What a site is about. Its fields are those of the JSON feed."""

    _text_feeds: dict[str, bytes] | None = None  # by format, with keep_text

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a .json or .jsonl feed; of several runs appended to one file, the last. Raises InputError."""
        try:
            content = Path(path).expanduser().read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        return loading.decode(content, cls, os.fspath(path))

    def save(
        self, path: str | os.PathLike[str], format: str | None = None, *, template: str | Path | None = None
    ) -> None:
        """Writes the same bytes as the feed of that format, whole or not at all. Raises InputError.

        The suffix picks the format, unless `format` names it or `template` names a Jinja template of your own.
        """
        target = os.fspath(path)
        if template:
            format = format or "template"
        elif not format:
            target, format = split_format(target)
        file = Path(target).expanduser()
        if format in formats.NEED_TEXT:
            if self._text_feeds is None:
                raise InputError(f"the {format} format needs each page's text: call summarize with keep_text=True")
            content = self._text_feeds[format]
        elif format in SAVED_FORMATS:
            raise InputError(f"a crawl is saved as it runs: call summarize with save_crawl={target!r}")
        elif format in formats.NAMES:
            content = formats.encode(self, format, template, path=file)
        else:
            raise formats.unknown_format(target)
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
        return notebook.framed(formats.encode(self, "html").decode())


class PartialSummaryError(InputError):
    """The site refused most pages or died part way. `partial` is the summary of what was read."""

    partial: Summary


def summarize(
    site: str | os.PathLike[str] | None = None,
    /,
    *,
    url: str | None = None,
    path: str | os.PathLike[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    keep_text: bool = False,
    save_crawl: str | os.PathLike[str] | None = None,
    **options: object,
) -> Summary:
    """Crawls a site in a child process, and returns its summary. The calling process is left as it was.

    `site` is an address, or the path of a folder, WARC or WACZ file, whose public address `url` may then give.
    `url` alone is always an address, so pass other people's text as `url=`.
    `options` are the command's, such as `max_pages=200`, `render=True` or `exclude=["/careers", "/tag"]`.
    `settings` are Scrapy's, such as `{"DOWNLOAD_DELAY": 1}`. With a LOG_LEVEL among them, the log is shown.
    `keep_text` keeps each page's text, so that the summary can be saved as llms-full.txt or in the `pages` format.
    `save_crawl` names a .warc.gz or .warc file to save the crawl in.

    Raises InputError, whose message names the cause, whenever there is no whole summary to return.
    """
    given = options | site_arguments(site, url, path)
    arguments = {name: _as_typed(value) for name, value in given.items() if value is not None}
    Options.parse(arguments)  # a mistake is refused before a process is started
    settings = dict(settings or {})
    _check_portable(settings)
    if save_crawl is not None:
        settings["FEEDS"] = _with_saved_crawl(settings.get("FEEDS") or {}, Path(save_crawl).expanduser())
    request = Request(arguments, settings, ("json", *formats.NEED_TEXT) if keep_text else ("json",))
    answer = run_in_child(request, show_log="LOG_LEVEL" in settings)
    if not answer.files:
        error = InputError(answer.error)
        if "Traceback" in answer.log:
            error.add_note(answer.log)
        raise error
    summary = loading.decode(answer.files["json"], Summary, "the crawl's answer")
    if keep_text:
        summary._text_feeds = {name: answer.files[name] for name in formats.NEED_TEXT}
    if summary.crawl.failed:
        failure = PartialSummaryError(answer.error)
        failure.partial = summary
        raise failure
    if answer.error:  # such as a feed, named in `settings`, that could not be written
        raise InputError(answer.error)
    return summary


def _with_saved_crawl(feeds: Mapping[Any, Any] | str, path: Path) -> dict[Any, Any]:
    if format_of(str(path)) not in SAVED_FORMATS:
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
