"""The account of a finished crawl: whether it is complete, and what was left out."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from sitesummarizer.crawl import rules as rule
from sitesummarizer.crawl.catalog import Catalog
from sitesummarizer.crawl.ledger import Ledger
from sitesummarizer.models.records.crawl import Crawl

FAILING_SERVER, FAILING_PROXY = "a failing server", "a failing proxy"
SENT_AWAY, TOO_MANY_LINKS = "a server that asked for a long wait", "too many links that gave no page"

# Shares of the pages asked for that were refused.
_INCOMPLETE_ABOVE = 0.1
_FAILED_ABOVE = 0.5
# The rules that cost pages of the site. The others leave out files, other sites, copies, and what the user excluded.
_HOLD_BACK = (rule.ROBOTS, rule.NOINDEX, rule.NOFOLLOW, rule.PRUNED, rule.PUNCTUATION, rule.USER_FOLDER)
# Most queries sort, share or track. These name a page: ?id=7, ?article_id=7, ?title=Tents.
_NAMES_A_PAGE = re.compile(r"[?&](?:\w*id|p|title|article|item|product|post|story)=|\?page=[^\d&]", re.IGNORECASE)


@dataclass
class Unread:
    """Addresses that were found and never asked for, by page key."""

    waiting: dict[str, str]
    too_deep: dict[str, str]
    budget_is_spent: bool

    def limits(self) -> list[str]:
        """The options to raise."""
        limits = []
        if self.budget_is_spent and self.waiting:
            limits.append("max_pages")
        if self.too_deep.keys() - self.waiting.keys():
            limits.append("max_depth")
        return limits


def write_account(catalog: Catalog, unread: Unread, stopped_by: str | None) -> Crawl:
    ledger, addresses = catalog.ledger, unread.waiting | unread.too_deep

    def is_accounted_for(key: str) -> bool:
        return key in catalog.nodes or key in addresses

    nodes = dict.fromkeys(catalog.nodes.values())
    links = ((node.url, [*map(catalog.judge.address, node.links), *node.turns]) for node in nodes)
    skipped = ledger.skipped(is_accounted_for)
    crawl = Crawl(
        pages=catalog.shelf.count,
        refused=ledger.refused(catalog.nodes.__contains__),
        skipped=skipped,
        held_back=_held_back(ledger, skipped, is_accounted_for),
        unread=dict(Counter(map(catalog.rules.scope.section, addresses.values())).most_common()),
        unread_limits=unread.limits(),
        unquotable=ledger.unquotable,
        broken_links=ledger.broken_links(links),
        cached=len(ledger.cached),
        notes=list(ledger.notes),
    )
    if ledger.cached:
        crawl.cached_since = datetime.fromtimestamp(min(ledger.cached), UTC).isoformat(timespec="seconds")
    read = crawl.pages + ledger.passed[rule.NOINDEX] + ledger.passed[rule.NOT_INCLUDED]
    _give_verdict(crawl, read, stopped_by)
    return crawl


def _give_verdict(crawl: Crawl, read: int, stopped_by: str | None) -> None:
    """Links to pages that do not exist count on neither side."""
    refused = sum(crawl.refused.values())
    asked = read + refused
    site_died = stopped_by in (FAILING_SERVER, FAILING_PROXY, SENT_AWAY)
    user_stopped_it = stopped_by not in (None, TOO_MANY_LINKS) and not site_died
    crawl.failed = site_died or (refused > _FAILED_ABOVE * asked and not user_stopped_it)
    if stopped_by is None and refused > _INCOMPLETE_ABOVE * asked:
        stopped_by = f"refusals or failures on {refused:,} of {asked:,} pages"
    crawl.stopped_by = stopped_by
    crawl.complete = stopped_by is None


def _held_back(ledger: Ledger, skipped: dict[str, int], is_accounted_for: Callable[[str], bool]) -> dict[str, int]:
    counts = Counter({name: count for name, count in skipped.items() if name in _HOLD_BACK})
    for key in ledger.skipped_by(rule.QUERY):
        if _NAMES_A_PAGE.search(key) and not is_accounted_for(key):
            counts[rule.QUERY] += 1
    return dict(counts.most_common())
