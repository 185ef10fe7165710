"""Addresses as a reader should see them, and as the report links to them."""

import re
from contextlib import suppress
from urllib.parse import unquote

from markupsafe import Markup, escape

from sitesummarizer.feeds.escaping import href, printable
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.models.records.urls import origin

_RELATIVE_FOLDER = re.compile(r"(?:[\w.~%-]+/)+")
_PUNYCODE = re.compile(r"\bxn--[a-z0-9-]+")
_LONG_RUN = re.compile(r"\S{24}")  # about as much as a narrow column holds
_BETWEEN_PARTS = re.compile(r"(?<=[/_.?=,+&:])(?=[^\W_]{2})")


def decoded(url: str) -> str:
    """With percent escapes and an international host in their own letters."""
    host = origin(url) if "://" in url else ""  # it may be a path alone
    rest = url.removeprefix(host)
    with suppress(UnicodeError):  # in an older encoding, the escapes say more than replacement marks would
        rest = unquote(rest, errors="strict")
    with suppress(UnicodeError):
        host = _PUNYCODE.sub(lambda label: label[0].encode().decode("idna"), host)
    return printable(host + rest)


def breakable(text: str) -> Markup:
    """So that a narrow column wraps a long address between its parts, and not inside a word."""
    if not _LONG_RUN.search(text):
        return escape(text)
    return Markup("<wbr>").join(_BETWEEN_PARTS.split(text))


class Addresses:
    def __init__(self, summary: Summary) -> None:
        self._root = origin(summary.url) + "/"
        # A folder with no public address has made-up ones, which lead nowhere. Its files are linked instead.
        folder = str(summary.options.get("folder") or "")
        self._folder = folder if _RELATIVE_FOLDER.fullmatch(folder) else ""
        self._base = origin(summary.url) + str(summary.options.get("folder_at", "/"))
        self.start = f"{summary.options.get('path') or self._folder}/" if self._folder else decoded(summary.url)

    def is_own(self, url: str) -> bool:
        return url.startswith(self._root)

    def link(self, url: str) -> str:
        link = href(url)
        if not self._folder or not link.startswith(self._base):
            return link
        name = link.rpartition("/")[2]
        # No server is there to find the file for /about/ or /about.
        ending = "index.html" if not name else "" if "." in name or "?" in name else ".html"
        return self._folder + link.removeprefix(self._base) + ending

    def short(self, url: str) -> Markup:
        """Without the host, where that is the site's own."""
        return breakable(decoded("/" + url.removeprefix(self._root) if self.is_own(url) else url))
