"""The account of a crawl: what was not read, and why. It is the `crawl` of the JSON feed."""

from dataclasses import dataclass, field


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
    unread: dict[str, int] = field(default_factory=dict)
    unread_limits: list[str] = field(default_factory=list)
    broken_links: list[BrokenLink] = field(default_factory=list)
    truncated: int = 0
    link_types: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
