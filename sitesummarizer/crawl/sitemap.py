"""The addresses that a site lists in its sitemaps."""

from collections import deque

from sitesummarizer.crawl.failures import DOWNLOAD_ERRORS
from sitesummarizer.crawl.fetcher import Fetcher
from sitesummarizer.crawl.responses import PAGE
from sitesummarizer.crawl.scope import Scope
from sitesummarizer.crawl.sitemap_formats import LARGEST, read_sitemap
from sitesummarizer.models.records.urls import origin, resolve

_MOST_FILES = 50
_MOST_ADDRESSES = 100_000  # five times the largest budget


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
