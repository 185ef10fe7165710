"""Tell a local path from a web address, where one argument takes either."""

import os
import re

from sitesummarizer.models.errors import InputError

PathName = str | os.PathLike[str]
ARCHIVE_SUFFIXES = (".warc", ".warc.gz", ".wacz")
SAVED_FORMATS = ("warc", "warc.gz")  # the feed formats that save the crawl itself
_BEGINS_AS_A_PATH = re.compile(r"[.~\\]|/(?!/)|[a-zA-Z]:[/\\]")
_HAS_A_SCHEME = re.compile(r"[a-z][\w+.-]+:/|//", re.IGNORECASE)


def is_plainly_a_path(text: str) -> bool:
    """By its spelling alone: no host has such a name."""
    if _HAS_A_SCHEME.match(text):
        return False
    return bool(_BEGINS_AS_A_PATH.match(text)) or text.lower().endswith(ARCHIVE_SUFFIXES)


def is_path(text: str) -> bool:
    """A path that does not exist counts too, so that a slip in one is never looked up as a host."""
    if not text or _HAS_A_SCHEME.match(text):
        return False
    first = re.split(r"[/\\?#]", text, maxsplit=1)[0]
    could_be_a_host = first.lower() == "localhost" or bool(re.search("[.:。]", first))
    is_a_file_name = first.lower().endswith((".gz", ".tar", ".html", ".htm", ".json"))  # none is a top-level domain
    return is_plainly_a_path(text) or is_a_file_name or not could_be_a_host or os.path.lexists(first)


def site_arguments(site: PathName | None, url: str | None = None, path: PathName | None = None) -> dict[str, str]:
    """The options that `sitesummarizer SITE` stands for. Beside `url` it is the path, and beside `path` the address."""
    if site is not None:
        if url is not None and path is not None:
            raise InputError("the site is named twice: give a path and its url, and no more")
        if path is None and (url is not None or isinstance(site, os.PathLike) or is_path(str(site).strip())):
            path = site
        else:
            url = str(site)
    return {name: str(value) for name, value in {"url": url, "path": path}.items() if value is not None}
