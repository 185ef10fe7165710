"""Which links are followed: Appendix A of the 2008 paper, and the user's patterns."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import unquote

from scrapy.linkextractors import IGNORED_EXTENSIONS

from sitesummarizer.crawl.scope import Scope
from sitesummarizer.models.records.urls import path_of
from sitesummarizer.options import Options

QUERY, PUNCTUATION, USER_FOLDER, PRUNED = "query string", "punctuation", "~user folder", "pruned list"
OTHER_SITE, OUTSIDE_FOLDER, NOT_HTML = "other site", "outside the folder", "not HTML"
EXCLUDED, NOT_INCLUDED, TRANSLATION = "excluded", "not included", "translation"

_PUNCTUATION = re.compile(r"""[`‘!@$^&*()=\[\]{}|\\;'’<>, ]""")
_NOT_HTML = tuple(f".{suffix}" for suffix in (*IGNORED_EXTENSIONS, "txt", "xml", "json", "csv", "gz", "epub", "ics"))


@dataclass(frozen=True)
class Pruning:
    threshold: int = 500
    keep: int = 10


class Rules:
    def __init__(self, scope: Scope, options: Options, pruning: Pruning) -> None:
        self.scope = scope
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
        if not self.scope.in_folder(url):
            return OUTSIDE_FOLDER
        path = unquote(path_of(url))
        if path.lower().endswith(_NOT_HTML):
            return NOT_HTML
        if _matches(url, self._options.exclude):
            return EXCLUDED
        broken = {
            NOT_INCLUDED: not self.includes(url),
            USER_FOLDER: "/~" in path,
            PUNCTUATION: _PUNCTUATION.search(path),
        }
        return next((rule for rule, breaks in broken.items() if breaks and rule not in self.lifted), None)

    def includes(self, url: str) -> bool:
        return not self._options.include or _matches(url, self._options.include)

    def pruned(self, urls: list[str]) -> set[str]:
        """Of one page's distinct links, the tail of each very long list of leaves (A.4)."""
        if len(urls) < self._pruning.threshold or PRUNED in self.lifted:
            return set()
        leaves = defaultdict(list)
        for url in urls:
            folder, _, name = url.partition("?")[0].rpartition("/")
            if name and not name.startswith("index."):
                leaves[folder].append(url)
        lists = (listed for listed in leaves.values() if len(listed) >= self._pruning.threshold)
        return {url for listed in lists for url in listed[self._pruning.keep :]}

    def liftable(self) -> list[str]:
        """The rules that a starving crawl may set aside, mildest first."""
        if self._options.method().literal_crawl:
            return []
        query = [QUERY] if self._options.keep_query == "auto" else []
        rules = [USER_FOLDER, PUNCTUATION, *query, NOT_INCLUDED, TRANSLATION]
        return [rule for rule in rules if rule not in self.lifted]


def _matches(url: str, patterns: tuple[str, ...]) -> bool:
    """`/careers/*` and `/careers` both cover that page and everything below it."""
    if not patterns:
        return False
    path, query = unquote(path_of(url)), url.partition("?")[2]
    spellings = (path, path + "/", f"{path}?{query}") if query else (path, path + "/")
    globs = [glob for pattern in map(unquote, patterns) for glob in (pattern, pattern.rstrip("/") + "/*")]
    return any(fnmatchcase(spelling, glob) for spelling in spellings for glob in globs)
