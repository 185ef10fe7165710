"""The account of a crawl: what was not read, and why. It is the `crawl` of the JSON feed."""

from dataclasses import dataclass, field
from typing import Literal

# The rules that can hold back a site's own pages, as `skipped` and `held_back` name them.
ROBOTS, NOINDEX, NOFOLLOW = "robots.txt", "noindex", "nofollow"
QUERY, PUNCTUATION, USER_FOLDER, PRUNED = "query string", "punctuation", "~user folder", "pruned list"
NOT_ARCHIVED = "not in the archive"
NOT_IN_COPY = "not in this copy"
# The other rules.
OTHER_SITE, OUTSIDE_FOLDER, NOT_HTML = "other site", "outside the folder", "not HTML"
EXCLUDED, NOT_INCLUDED, TRANSLATION = "excluded", "not included", "translation"
CALENDAR, COPY, LATER_PAGE = "calendar", "copy", "later page of a list"
PRIVATE_AREA, CLOUDFLARE = "needs a login", "Cloudflare's own"

INCOMPLETE_ABOVE, FAILED_ABOVE = 0.1, 0.5  # shares of the pages asked for that were refused
REFUSALS = "refusals or failures"  # how `stopped_by` begins, where the crawl ran to its end
SOFT_404 = '"not found" page sent with status 200'  # a broken link's reason
SCRIPT_WALL = "a page that is blank without JavaScript"  # a cause in `refused`


@dataclass(slots=True)
class BrokenLink:
    url: str
    reason: str
    referrers: list[str]  # the pages that hold it
    referrer_count: int
    refused: bool = False  # the page may well exist: the site refused it or failed on it
    in_sitemap: bool = False

    @property
    def is_broken(self) -> bool:
        """Otherwise it is unknown. A login that guards /account is not counted as a refusal, and is no fault either."""
        return not self.refused and not self.reason.startswith(("HTTP 401", "HTTP 403"))


@dataclass(slots=True)
class SkippedAddress:
    url: str
    rule: str
    held_back: bool = False  # it is a page of the site, and no file, copy or other site


@dataclass(slots=True)
class UnreadPage:
    url: str
    reason: Literal["max_pages", "max_depth", "stopped"]


@dataclass(slots=True)
class Copy:
    """An address that gave a page known already, and so has no entry of its own."""

    url: str
    original: str
    kind: Literal["exact", "canonical"]  # it has the original's text, or names it as its canonical address


@dataclass(slots=True)
class PrivatePage:
    """A page that was read, and that files meant for publishing hold back."""

    url: str
    reason: Literal["unlinked", "login", "no AI"]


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

    # The addresses behind the counts.
    unread_pages: list[UnreadPage] = field(default_factory=list)
    skipped_addresses: list[SkippedAddress] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    orphans: list[str] = field(default_factory=list)  # pages to which no links lead from the start page
    unquotable_pages: list[str] = field(default_factory=list)
    truncated_pages: list[str] = field(default_factory=list)
    maybe_orphans: list[str] = field(default_factory=list)  # the same, but a page that was not read may link to them
    private_pages: list[PrivatePage] | None = None  # None in a summary whose release did not tell
