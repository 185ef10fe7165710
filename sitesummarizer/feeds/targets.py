"""Where a feed goes: a file, standard output or a remote storage, as users name them."""

from pathlib import Path, PureWindowsPath
from urllib.parse import urlsplit

from w3lib.url import file_uri_to_path

from sitesummarizer.models.records.urls import without_credentials

STANDARD_OUTPUT = "stdout:"
_PACKED_CRAWL = ".warc.gz"


def _suffix(target: str) -> str:
    return target[-len(_PACKED_CRAWL) :] if target.lower().endswith(_PACKED_CRAWL) else Path(target).suffix


def local_path(target: str) -> Path | None:
    if target.startswith("file:"):
        return Path(file_uri_to_path(target))
    return None if target.startswith(STANDARD_OUTPUT) or "://" in target else Path(target)


def shown_name(target: str) -> str:
    """For messages. A remote storage's address may hold a password."""
    if target.startswith(STANDARD_OUTPUT):
        return "standard output"
    return str(local_path(target) or without_credentials(target))


def for_scrapy(target: str) -> str:
    """Scrapy would take the start of `report-12:30.html` for the scheme of an address."""
    is_plain_path = local_path(target) and not target.startswith("file:")
    if is_plain_path and urlsplit(target).scheme and not PureWindowsPath(target).drive:
        return f"./{target}"
    return target


def partial_name(target: str) -> str:
    """NAME.partial.EXT, where the summary of a failed crawl goes."""
    return with_tag(target, ".partial")


def with_tag(target: str, tag: str) -> str:
    """The same name, with `tag` before its suffix."""
    suffix = _suffix(target)
    return target.removesuffix(suffix) + tag + suffix
