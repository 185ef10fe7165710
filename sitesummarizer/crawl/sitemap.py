"""The addresses that a site lists in its sitemaps: XML, RSS, Atom or plain text, gzipped or not."""

import re
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from lxml import etree  # type: ignore[import-untyped]

from sitesummarizer.crawl.fetcher import Fetcher
from sitesummarizer.crawl.rules import Scope
from sitesummarizer.models.records.urls import origin, resolve
from sitesummarizer.web.outcome import DOWNLOAD_ERRORS
from sitesummarizer.web.responses import PAGE

_MOST_FILES = 50
_MOST_ADDRESSES = 100_000  # five times the largest budget

# The protocol's limits for one file.
LARGEST = 50 * 1024 * 1024
_MOST_ENTRIES = 50_000
# An entry with dates, pictures and thirty translations has about 40 elements, and takes 100 bytes for each.
_MOST_ELEMENTS = LARGEST // 100
_DEEPEST = 50
_CHUNK = 64 * 1024
_GZIP = b"\x1f\x8b"
_OPENING = re.compile(rb"<(?:\?xml|(?:\w+:)?(?:urlset|sitemapindex|rss|RDF|feed))\b")
_LINE = re.compile(rb"https?://\S+")
# Real sitemaps often leave the & of a query bare, and a lenient parser would drop what follows it.
_BARE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")


async def sitemap_addresses(fetcher: Fetcher, scope: Scope, *, at_any_host: bool = False) -> list[str]:
    """`at_any_host` is for a build, whose sitemap may name the host of a trial or of the real site."""

    def resolved(base: str, addresses: list[str]) -> list[str]:
        urls = [url for address in addresses if (url := resolve(base, address))]
        return [origin(scope.start) + url.removeprefix(origin(url)) for url in urls] if at_any_host else urls

    usual = [origin(scope.start) + scope.folder + "sitemap.xml", origin(scope.start) + "/sitemap.xml"]
    try:
        named = await fetcher.robots.sitemaps(scope.start)
    except DOWNLOAD_ERRORS:
        named = []
    queue = deque(resolved(scope.start, named or usual))
    read: set[str] = set()
    addresses: list[str] = []
    while queue and len(read) < _MOST_FILES and len(addresses) < _MOST_ADDRESSES:
        if (url := queue.popleft()) not in read:
            read.add(url)
            sitemap = read_sitemap(await _download(fetcher, url, scope))
            queue += resolved(url, sitemap.sitemaps[:_MOST_FILES])
            addresses += resolved(url, sitemap.pages)
    return list(dict.fromkeys(addresses[:_MOST_ADDRESSES]))


async def _download(fetcher: Fetcher, url: str, scope: Scope) -> bytes:
    try:
        if scope.on_site(url) and not await fetcher.robots.allows(url):
            return b""
        response = await fetcher.download_file(url, is_sitemap=True, download_maxsize=LARGEST)
    except DOWNLOAD_ERRORS:
        return b""
    return response.body if response and response.status in PAGE else b""


@dataclass
class Sitemap:
    pages: list[str] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)


def read_sitemap(body: bytes) -> Sitemap:
    """Whatever can be read of it. This never raises."""
    if body.startswith(_GZIP):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, LARGEST)
        except zlib.error:
            return Sitemap()
    if body[:_CHUNK].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"http"):
        lines = islice(_LINE.finditer(body), _MOST_ENTRIES)
        return Sitemap([line[0].decode(errors="replace") for line in lines])
    reader = _XmlReader()
    parser = etree.XMLParser(target=reader, recover=True, resolve_entities=False, no_network=True, load_dtd=False)
    # Some servers print a blank line or a warning before the XML.
    opening = _OPENING.search(body, 0, _CHUNK)
    start = opening.start() if opening else 0
    mended = 0
    with suppress(etree.XMLSyntaxError, UnicodeDecodeError, _EnoughError):
        while start < len(body) and mended < _MOST_ELEMENTS:
            end = _end_of_chunk(body, start)
            chunk, ampersands = _BARE_AMPERSAND.subn(b"&amp;", body[start:end])
            parser.feed(chunk)
            start, mended = end, mended + ampersands
        parser.close()
    return reader.sitemap


def _end_of_chunk(body: bytes, start: int) -> int:
    """Before a tag, so that no entity is cut in two."""
    end = body.find(b"<", start + _CHUNK, start + 2 * _CHUNK)
    return end if end >= 0 else start + 2 * _CHUNK


class _EnoughError(Exception):
    """The file holds more than any sitemap may."""


class _XmlReader:
    """A target for lxml's parser, which then builds no tree."""

    def __init__(self) -> None:
        self.sitemap = Sitemap()
        self._open: list[str] = []  # the elements that the parser is inside, without their namespaces
        self._elements = 0
        self._text: list[str] = []
        self._list: list[str] | None = None  # where the text being read belongs

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        entries = len(self.sitemap.pages) + len(self.sitemap.sitemaps)
        if self._elements > _MOST_ELEMENTS or entries >= _MOST_ENTRIES or len(self._open) > _DEEPEST:
            raise _EnoughError
        self._open.append(tag.rpartition("}")[2].rpartition(":")[2].lower())
        self._list, self._text = None, []
        # The parent tells a page's <loc> from a picture's, and an item's <link> from the channel's.
        match self._open[-2:]:
            case ["url", "loc"] | ["item", "link"]:
                self._list = self.sitemap.pages
            case ["sitemap", "loc"]:
                self._list = self.sitemap.sitemaps
            case ["entry", "link"] if attributes.get("rel", "alternate") == "alternate":
                _add(self.sitemap.pages, attributes.get("href", ""))

    def data(self, text: str) -> None:
        if self._list is not None:
            self._text.append(text)
            if len(self._text) > _CHUNK:
                raise _EnoughError

    def end(self, tag: str) -> None:
        if self._list is not None:
            _add(self._list, "".join(self._text))
        self._list = None
        del self._open[-1:]

    def close(self) -> None:
        pass


def _add(addresses: list[str], text: str) -> None:
    # An & that was bare inside CDATA, where it may be, is still escaped.
    if address := text.strip().replace("&amp;", "&").replace("&#38;", "&"):
        addresses.append(address)
