"""Why a crawl lacks a page. One that failed, or that the crawl never got to, may well be there."""

from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.summary import PageEntry
from sitesummarizer.models.records.urls import page_key

_GONE = ("HTTP 404", "HTTP 410")


def says_gone(cause: str | None) -> bool:
    return bool(cause and cause.startswith(_GONE))


def gone_addresses(crawl: Crawl) -> list[str]:
    return [link.url for link in crawl.broken_links if says_gone(link.reason)]


def unseen_addresses(crawl: Crawl) -> list[str]:
    """Those that the crawl knew of and did not read."""
    failed = [link.url for link in crawl.broken_links if not says_gone(link.reason)]
    return [*failed, *(page.url for page in crawl.unread_pages), *(each.url for each in crawl.skipped_addresses)]


class Absence:
    """The earlier run's pages that today's crawl did not read.

    unmet      the crawl met no link to them
    gone       the server says so; or it says nothing, every link was followed, and none led to them
    unchecked  all the others
    """

    def __init__(self, earlier: Earlier, start: str, read: set[str], crawl: Crawl) -> None:
        """`read` has the keys of all the addresses that led to a page."""
        checked = {page_key(url): target for url, target in earlier.checked.items()}
        gone = set(map(page_key, gone_addresses(crawl))) | {key for key, target in checked.items() if not target}
        unseen = set(map(page_key, unseen_addresses(crawl))) - gone
        keyed = [(earlier.key_now(page.url, start), page) for page in earlier.summary.all_pages()]
        absent = [(key, page) for key, page in keyed if key not in read]
        self.unmet: list[PageEntry] = [page for key, page in absent if key not in gone and key not in unseen]

        same_start = earlier.key_now(earlier.summary.url, start) == page_key(start)
        if same_start and crawl.complete and not crawl.unread and unseen.isdisjoint(key for key, _ in absent):
            # An orphan was found in a folder or a sitemap, which this crawl may not have had.
            gone |= {key for key, page in absent if key not in checked and not page.orphan}
        self.gone = [page for key, page in absent if key in gone]
        self.unchecked = [page for key, page in absent if key not in gone]
