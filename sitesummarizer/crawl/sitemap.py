"""The addresses that a site lists in its sitemaps."""

import html
import re
import zlib
from collections import deque
from collections.abc import Callable

from sitesummarizer.crawl.failures import DOWNLOAD_ERRORS
from sitesummarizer.crawl.fetcher import Fetcher
from sitesummarizer.crawl.scope import Scope
from sitesummarizer.models.records.urls import origin, resolve

_LARGEST = 50 * 1024 * 1024  # the protocol's limit for one file
_UNREADABLE: tuple[type[Exception], ...] = (*DOWNLOAD_ERRORS, zlib.error)
_MOST_FILES = 50
_MOST_ADDRESSES = 100_000
# Real sitemaps are often not well-formed XML: unescaped ampersands, or a line before the declaration.
_LOCATION = re.compile(r"<loc>\s*(?:<!\[CDATA\[)?([^<\]]+)")
_ENTITY = re.compile(r"&#?\w+;")


async def sitemap_addresses(fetcher: Fetcher, scope: Scope) -> list[str]:
    usual = [origin(scope.start) + scope.folder + "sitemap.xml", origin(scope.start) + "/sitemap.xml"]
    try:
        named = await fetcher.robots.sitemaps(scope.start)
    except DOWNLOAD_ERRORS:
        named = []
    queue = deque(filter(None, (resolve(scope.start, url) for url in named or usual)))
    read: set[str] = set()
    addresses: list[str] = []
    while queue and len(read) < _MOST_FILES and len(addresses) < _MOST_ADDRESSES:
        if (url := queue.popleft()) not in read:
            read.add(url)
            text = await _read(fetcher, url, scope.on_site)
            lines = text.split() if text.startswith("http") else _LOCATION.findall(text)
            found = (resolve(url, _ENTITY.sub(lambda entity: html.unescape(entity[0]), line).strip()) for line in lines)
            (queue if "<sitemapindex" in text else addresses).extend(filter(None, found))
    return list(dict.fromkeys(addresses[:_MOST_ADDRESSES]))


async def _read(fetcher: Fetcher, url: str, on_site: Callable[[str], bool]) -> str:
    try:
        if on_site(url) and not await fetcher.robots.allows(url):
            return ""
        response = await fetcher.download_file(url, download_maxsize=_LARGEST)
        if response is None or response.status != 200:
            return ""
        body = response.body
        if body.startswith(b"\x1f\x8b"):
            body = zlib.decompressobj(wbits=31).decompress(body, _LARGEST)
    except _UNREADABLE:
        return ""
    return body.decode("utf-8-sig", errors="replace").strip()
