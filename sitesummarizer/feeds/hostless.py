"""A folder with no public address is read at a stand-in host, where no link would work.

Files for machines give its addresses from the root, as in /about/, which is right wherever the folder is published.
The report and the Markdown link to its files, by relative links.
"""

import os
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from w3lib.url import file_uri_to_path

from sitesummarizer.models.records.summary import PageDetails, Summary
from sitesummarizer.models.records.urls import NO_PUBLIC_ADDRESS

# The fields of the summary's records that hold an address, or a list of them.
_ADDRESS_FIELDS = (
    "url",
    "duplicate_of",
    "original",
    "referrers",
    "in_links",
    "urls",
    "sources",
    "orphans",
    "maybe_orphans",
    "unquotable_pages",
    "truncated_pages",
)
_Summary = TypeVar("_Summary", bound=Summary)


def is_hostless(summary: object) -> bool:
    """False too for a feed's other items, such as a failed job's record."""
    return isinstance(summary, Summary) and bool(summary.options.get("folder"))


def without_host(summary: _Summary) -> _Summary:
    """Any other summary is returned as it is."""
    return _readdressed(seen_from(summary, None), _from_the_root) if is_hostless(summary) else summary


def seen_from(summary: _Summary, output: Path | None) -> _Summary:
    """With its folder as a link from `output`, or from a file beside the folder.

    Outputs are sent on, so none may name a folder that is above the site's and not below the output's own.
    """
    if not is_hostless(summary) or not str(summary.options["folder"]).startswith("file:"):
        return summary
    folder = Path(file_uri_to_path(summary.options["folder"]))
    here = output.resolve().parent if output else folder.parent
    if here.is_relative_to(folder) or here.is_relative_to(folder.parent) or folder.is_relative_to(here):
        way = Path(os.path.relpath(folder, here)).as_posix()
    else:
        way = folder.name
    return replace(summary, options=summary.options | {"folder": quote(os.fsencode(way)) + "/"})


def with_host(summary: _Summary) -> _Summary:
    """Undoes `without_host`."""
    return _readdressed(summary, _at_the_stand_in) if is_hostless(summary) else summary


def page_without_host(summary: Summary, page: PageDetails) -> PageDetails:
    return _readdressed(page, _from_the_root) if is_hostless(summary) else page


def markdown_without_host(summary: Summary, markdown: str) -> str:
    return markdown.replace(f"]({NO_PUBLIC_ADDRESS}/", "](/") if is_hostless(summary) else markdown


def link(summary: Summary, url: str) -> str:
    return _from_the_root(url) if is_hostless(summary) else url


def _from_the_root(url: str) -> str:
    path = url.removeprefix(NO_PUBLIC_ADDRESS)
    return path if path.startswith("/") and not path.startswith("//") else url  # two slashes would name a host


def _at_the_stand_in(url: str) -> str:
    return NO_PUBLIC_ADDRESS + url if url.startswith("/") else url


def _readdressed(value: Any, change: Callable[[str], str], name: str = "") -> Any:
    """A copy of `value`, which stands in the field `name`."""
    if isinstance(value, str):
        return change(value) if name in _ADDRESS_FIELDS else value
    if isinstance(value, list):
        return [_readdressed(item, change, name) for item in value]
    if isinstance(value, dict):
        return {key: _readdressed(item, change, key) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value)]
        return replace(value, **{each: _readdressed(getattr(value, each), change, each) for each in names})
    return value
