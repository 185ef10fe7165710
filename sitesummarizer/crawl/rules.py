"""Which links are followed: the site's scope, Appendix A of the 2008 paper, and the user's patterns."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS

from sitesummarizer.models.records.crawl import (
    CLOUDFLARE,
    EXCLUDED,
    NOT_HTML,
    NOT_INCLUDED,
    OTHER_SITE,
    OUTSIDE_FOLDER,
    PUNCTUATION,
    QUERY,
    TRANSLATION,
    USER_FOLDER,
)
from sitesummarizer.models.records.urls import folder_of, matches, origin, page_key, path_of, public_suffixes, site_of
from sitesummarizer.options import Options

_PUNCTUATION = re.compile(r"""[`‘!@$^&*()=\[\]{}|\\;'’<>, ]""")
_NOT_HTML = tuple(f".{suffix}" for suffix in (*IGNORED_EXTENSIONS, "txt", "xml", "json", "csv", "gz", "epub", "ics"))


@dataclass(frozen=True)
class Pruning:
    threshold: int = 500  # 0 prunes nothing
    keep: int = 10


class Scope:
    def __init__(self, kind: str, typed: str, start: str, links: Iterable[str]) -> None:
        """`start` is where the typed address led, and `links` are that page's."""
        self.kind = kind
        self.start = start
        self._site = site_of(start)
        paths = {path_of(url) for url in links if site_of(url) == self._site and page_key(url) != page_key(start)}
        self.folder = _folder(typed, start, paths) if kind == "folder" else "/"

    def on_site(self, url: str) -> bool:
        return site_of(url) == self._site or (self.kind == "domain" and _domain(url) == _domain(self.start))

    def in_folder(self, url: str) -> bool:
        return (path_of(url) + "/").startswith(self.folder)

    def respell(self, url: str) -> str:
        """With the scheme and host that the start page answered on."""
        return origin(self.start) + url[len(origin(url)) :] if site_of(url) == self._site else url

    def section(self, url: str) -> str:
        """The first folder below the scope's own, as the report names it."""
        name, slash, _ = path_of(url)[len(self.folder) :].partition("/")
        host = "" if site_of(url) == self._site else site_of(url)
        return host + self.folder + (name + slash if slash else "")


class Rules:
    def __init__(
        self,
        scope: Scope,
        options: Options,
        pruning: Pruning,
        *,
        keeps_walls: bool = False,
        has_page: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`has_page` is a folder's word that an address such as /docs/next.js is a page."""
        self.scope, self._has_page = scope, has_page
        self.literal = options.method().literal_crawl
        self.keeps_copies = options.method().raw_text
        self.keeps_walls = keeps_walls
        self._options = options
        self._pruning = pruning
        self.lifted: set[str] = {QUERY} if options.keep_query is True else set()

    def address(self, url: str) -> str:
        """What is fetched for a link to `url`."""
        return self.scope.respell(url if QUERY in self.lifted else url.partition("?")[0])

    def refusal(self, url: str) -> str | None:
        """The first rule that keeps the crawl from `url`."""
        if not self.scope.on_site(url):
            return OTHER_SITE
        path = unquote(path_of(url))
        if path.startswith("/cdn-cgi/"):  # hidden mail addresses and bot traps, added on the way from the site
            return CLOUDFLARE
        if not self.scope.in_folder(url):
            return OUTSIDE_FOLDER
        if path.lower().endswith(_NOT_HTML) and not self._has_page(url):
            return NOT_HTML
        if matches(url, self._options.exclude):
            return EXCLUDED
        if NOT_INCLUDED not in self.lifted and not self.includes(url):
            return NOT_INCLUDED
        if USER_FOLDER not in self.lifted and "/~" in path:
            return USER_FOLDER
        return PUNCTUATION if self._has_punctuation(path) else None

    def discards(self, url: str) -> bool:
        """Whether Appendix A takes the link out of the page's links altogether (A.1 and A.3)."""
        return not self.scope.on_site(url) or self._has_punctuation(unquote(path_of(url)))

    def includes(self, url: str) -> bool:
        return not self._options.include or matches(url, self._options.include)

    def pruned(self, urls: list[str]) -> set[str]:
        """Of one page's distinct links, the tail of each very long list of leaves (A.4)."""
        if not self._pruning.threshold or len(urls) < self._pruning.threshold:
            return set()
        folders = list(map(_folder_of_leaf, urls))
        if max(Counter(folders).values()) < self._pruning.threshold:
            return set()
        leaves = defaultdict(list)
        for url, folder in zip(urls, folders, strict=True):
            if folder:
                leaves[folder].append(url)
        lists = (listed for listed in leaves.values() if len(listed) >= self._pruning.threshold)
        return {url for listed in lists for url in listed[self._pruning.keep :]}

    def liftable(self) -> list[str]:
        """The rules that a starving crawl may set aside, mildest first."""
        if self.literal:
            return []
        query = [QUERY] if self._options.keep_query == "auto" else []
        rules = [USER_FOLDER, PUNCTUATION, *query, NOT_INCLUDED, TRANSLATION]
        return [rule for rule in rules if rule not in self.lifted]

    def _has_punctuation(self, path: str) -> bool:
        return PUNCTUATION not in self.lifted and bool(_PUNCTUATION.search(path))


@lru_cache(1 << 13)  # a long menu is on every page
def _folder_of_leaf(url: str) -> str | None:
    """None for a folder's own page."""
    folder, _, name = url.partition("?")[0].rpartition("/")
    return folder if name and not name.startswith("index.") else None


def _folder(typed: str, start: str, link_paths: set[str]) -> str:
    def leads_into(folder: str) -> bool:
        return any(path.startswith(folder) for path in link_paths)

    same_host = urlsplit(f"//{site_of(typed)}").hostname == urlsplit(f"//{site_of(start)}").hostname
    for path in [path_of(typed)] if same_host else []:
        if path_of(start).startswith(path + "/") or (path_of(start) == path and leads_into(path + "/")):
            return path + "/"  # /docs, typed for /docs/
        if path_of(start).startswith(parent := folder_of(path)):
            return parent
    # The site has moved, so the typed folder says nothing.
    path = path_of(start)
    return next(filter(leads_into, (path + "/", folder_of(path))), "/")


def _domain(url: str) -> tuple[str, int | None]:
    parts = urlsplit(origin(url))
    host = parts.hostname or ""
    name = public_suffixes()(host)
    if name.ipv4 or ":" in host:
        return host, parts.port
    return name.top_domain_under_public_suffix or ".".join(host.split(".")[-2:]), parts.port
