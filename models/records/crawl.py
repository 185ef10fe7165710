"""The account of a crawl: what was not read, and why. It is the `crawl` of the JSON feed."""

from dataclasses import dataclass, field

# The rules that can hold back a site's own pages, as `skipped` and `held_back` name them.
ROBOTS, NOINDEX, NOFOLLOW = "robots.txt", "noindex", "nofollow"
QUERY, PUNCTUATION, USER_FOLDER, PRUNED = "query string", "punctuation", "~user folder", "pruned list"
SCRIPT_WALL = "a page that is blank without JavaScript"  # a cause in `refused`


@dataclass(slots=True)
class BrokenLink:
    url: str
    reason: str
    referrers: list[str]
    referrer_count: int


@dataclass(slots=True)
class Crawl:
    pages: int = 0
    complete: bool = True
    failed: bool = False  # the site refused most pages or died part way, so this must not replace a whole summary
    stopped_by: str | None = None
    skipped: dict[str, int] = field(default_factory=dict)
    held_back: dict[str, int] = field(default_factory=dict)  # those of `skipped` that are pages of the site
    refused: dict[str, int] = field(default_factory=dict)  # pages that the site refused or failed on, by cause
    unquotable: int = 0  # pages under nosnippet
    cached: int = 0  # pages from an earlier run's HTTP cache
    cached_since: str | None = None  # when the oldest of them was fetched
    unread: dict[str, int] = field(default_factory=dict)
    unread_limits: list[str] = field(default_factory=list)
    broken_links: list[BrokenLink] = field(default_factory=list)
    truncated: int = 0
    link_types: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
