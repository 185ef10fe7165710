"""How much of the site a finished crawl covers: whether it is complete, and what was left out."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from sitesummarizer.crawl.visited import VisitedPages
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.crawl import (
    FAILED_ABOVE,
    INCOMPLETE_ABOVE,
    NOT_ARCHIVED,
    NOT_IN_COPY,
    REFUSALS,
    BrokenLink,
    Crawl,
    PrivatePage,
    SkippedAddress,
    UnreadPage,
)
from sitesummarizer.models.records.urls import page_key

FAILING_SERVER, FAILING_PROXY = "a failing server", "a failing proxy"
SENT_AWAY, TOO_MANY_LINKS = "a server that asked for a long wait", "too many links that gave no page"

# The rules that cost pages of the site. The others leave out files, other sites, copies, and what the user excluded.
_OUT_OF_REACH = (rule.PRUNED, rule.PUNCTUATION, rule.USER_FOLDER, NOT_ARCHIVED, NOT_IN_COPY)
_HOLD_BACK = (rule.ROBOTS, rule.NOINDEX, rule.NOFOLLOW, *_OUT_OF_REACH)
_MAY_HIDE_LINKS = (rule.EXCLUDED, rule.NOT_INCLUDED, *_OUT_OF_REACH)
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

    def pages(self) -> list[UnreadPage]:
        waiting = [UnreadPage(url, "max_pages" if self.budget_is_spent else "stopped") for url in self.waiting.values()]
        return waiting + [UnreadPage(url, "max_depth") for key, url in self.too_deep.items() if key not in self.waiting]


def describe_coverage(visited: VisitedPages, unread: Unread, stopped_by: str | None) -> Crawl:
    crawl_log, unread_pages = visited.crawl_log, unread.pages()
    broken_links = _broken_links(visited)
    # A rule may bar one link to a page that another link leads to.
    accounted_for = {*visited.nodes, *unread.waiting, *unread.too_deep, *(page_key(link.url) for link in broken_links)}
    skipped = [replace(skip, held_back=_is_held_back(skip)) for skip in crawl_log.skipped(accounted_for.__contains__)]
    crawl = Crawl(
        pages=visited.pending.count,
        refused=crawl_log.refused(visited.nodes.__contains__),
        skipped=_tally(skip.rule for skip in skipped),
        held_back=_tally(skip.rule for skip in skipped if skip.held_back),
        unread=_tally(visited.rules.scope.section(page.url) for page in unread_pages),
        unread_limits=unread.limits(),
        unquotable=len(crawl_log.unquotable),
        broken_links=broken_links,
        cached=len(crawl_log.cached),
        notes=list(crawl_log.notes),
        unread_pages=unread_pages,
        skipped_addresses=sorted(skipped, key=lambda skip: (skip.rule, skip.url)),
        copies=list(crawl_log.copies.values()),
        private_pages=_private_pages(visited),
        unquotable_pages=list(crawl_log.unquotable),
    )
    if crawl_log.cached:
        crawl.cached_since = datetime.fromtimestamp(min(crawl_log.cached), UTC).isoformat(timespec="seconds")
    passed = Counter(crawl_log.passed.values())
    _give_verdict(crawl, crawl.pages + passed[rule.NOINDEX] + passed[rule.NOT_INCLUDED], stopped_by)
    if visited.has_unlinked_sources:
        _find_orphans(crawl, visited)
    return crawl


def _find_orphans(crawl: Crawl, visited: VisitedPages) -> None:
    """A page is an orphan only if every page that links lead to was read, since any other might link to it."""
    reach = visited.reached()
    unreached = [url for url in visited.pages() if url not in reach.pages]
    unseen = [
        *(link.url for link in crawl.broken_links if link.refused),
        *(page.url for page in crawl.unread_pages),
        *(skip.url for skip in crawl.skipped_addresses if skip.rule in _MAY_HIDE_LINKS),
    ]
    linked = {page_key(address) for link in reach.links for address in visited.addresses_of(link)}
    if linked.isdisjoint(map(page_key, unseen)):
        crawl.orphans = unreached
    else:
        crawl.maybe_orphans = unreached


def _private_pages(visited: VisitedPages) -> list[PrivatePage]:
    """An anonymous visitor is led to all the others, by a link or by the sitemap, and none is closed to AI."""
    crawl_log, pages = visited.crawl_log, visited.pages()
    reasons: dict[str, Literal["unlinked", "login", "no AI"]] = dict.fromkeys(crawl_log.closed_to_ai, "no AI")
    if visited.has_unlinked_sources or crawl_log.read_with_a_login:
        linked = visited.reached(crawl_log.in_sitemap).pages
        public = visited.reached(crawl_log.in_sitemap, barred=crawl_log.read_with_a_login).pages
        reasons |= {url: "login" if url in linked else "unlinked" for url in pages if url not in public}
    return [PrivatePage(url, reasons[url]) for url in pages if url in reasons]


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())


def _broken_links(visited: VisitedPages) -> list[BrokenLink]:
    as_written = visited.rules.scope.respell
    listed = set(map(as_written, visited.crawl_log.in_sitemap))
    broken = [replace(link, in_sitemap=link.url in listed) for link in visited.crawl_log.broken_links()]
    return visited.referrers.named_in(broken, as_written)


def _give_verdict(crawl: Crawl, read: int, stopped_by: str | None) -> None:
    """Links to pages that do not exist count on neither side."""
    refused = sum(crawl.refused.values())
    asked = read + refused
    site_died = stopped_by in (FAILING_SERVER, FAILING_PROXY, SENT_AWAY)
    user_stopped_it = stopped_by not in (None, TOO_MANY_LINKS) and not site_died
    crawl.failed = site_died or (refused > FAILED_ABOVE * asked and not user_stopped_it)
    if stopped_by is None and refused > INCOMPLETE_ABOVE * asked:
        stopped_by = f"{REFUSALS} on {refused:,} of {asked:,} pages"
    crawl.stopped_by = stopped_by
    crawl.complete = stopped_by is None


def _is_held_back(skip: SkippedAddress) -> bool:
    return skip.rule in _HOLD_BACK or (skip.rule == rule.QUERY and bool(_NAMES_A_PAGE.search(skip.url)))
