"""Tell a local path from a web address, where one argument takes either."""

import os
import re

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import public_suffixes

PathName = str | os.PathLike[str]
ARCHIVE_SUFFIXES = (".warc", ".warc.gz", ".wacz")
_BEGINS_AS_A_PATH = re.compile(r"[.~\\]|/(?!/)|[a-zA-Z]:[/\\]")
_HAS_A_SCHEME = re.compile(r"[a-z][\w+.-]+:/|//", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"([\w.-]+)(?::\d{1,5})?")
_PRIVATE_SUFFIXES = ("localhost", "example", "test", "local", "internal", "lan", "corp", "home")


def is_host(name: str) -> bool:
    """Whether some server may have this name and port: example.org may, and build.old may not."""
    if not (match := _HOST_AND_PORT.fullmatch(name.lower())):
        return False
    host, parts = match[1], public_suffixes()(match[1])
    is_private = host == "localhost" or ("." in host and host.rpartition(".")[2] in _PRIVATE_SUFFIXES)
    return bool(parts.ipv4 or (parts.domain and parts.suffix) or is_private)


def is_plainly_a_path(text: str) -> bool:
    """By its spelling alone: no host has such a name."""
    if _HAS_A_SCHEME.match(text):
        return False
    return bool(_BEGINS_AS_A_PATH.match(text)) or text.lower().endswith(ARCHIVE_SUFFIXES)


def is_path(text: str) -> bool:
    """A path that does not exist counts too, so that a slip in one is never looked up as a host.

    Raises InputError for a host's name that is also a folder's, as wget leaves them.
    """
    if not text or _HAS_A_SCHEME.match(text):
        return False
    first = _first_name(text)
    could_be_a_host = first.lower() == "localhost" or bool(re.search("[.:。]", first))
    is_a_file_name = first.lower().endswith((".gz", ".tar", ".html", ".htm", ".json"))  # none is a top-level domain
    if is_plainly_a_path(text) or is_a_file_name or not could_be_a_host:
        return True
    if os.path.isdir(first):  # noqa: PTH112  it never raises
        refuse_if_a_host(text)
    return os.path.lexists(first)


def refuse_if_a_host(folder: str) -> None:
    """The name of a folder that exists must not be an address too."""
    if not is_plainly_a_path(folder) and is_host(first := _first_name(folder)):
        raise InputError(f"{first} is both a folder here and a host: write ./{folder} or https://{folder}")


def _first_name(text: str) -> str:
    return re.split(r"[/\\?#]", text, maxsplit=1)[0]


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
