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
    """The earlier run's pages that today's crawl did not read, in three lists.

    gone     the server says so, or nothing links to them any more and every link was followed
    unseen   the crawl knew of them, and failed on them or left them out
    unmet    no link to them was met, but they may lie behind a page that was not read
    """

    def __init__(self, earlier: Earlier, start: str, read: set[str], crawl: Crawl) -> None:
        """`read` has the keys of all the addresses that led to a page."""
        gone = set(map(page_key, [*gone_addresses(crawl), *earlier.gone]))
        unseen = set(map(page_key, unseen_addresses(crawl))) - gone
        keyed = [(earlier.key_now(page.url, start), page) for page in earlier.summary.all_pages()]
        absent = [(key, page) for key, page in keyed if key not in read]
        self.unseen: list[PageEntry] = [page for key, page in absent if key in unseen]
        same_start = earlier.key_now(earlier.summary.url, start) == page_key(start)
        saw_every_link = same_start and crawl.complete and not (crawl.unread or self.unseen)
        # A page that no link led to was found in a folder or a sitemap, which this crawl may not have had.
        self.gone = [page for key, page in absent if key in gone or (saw_every_link and not page.orphan)]
        settled = {page.url for page in self.gone + self.unseen}
        self.unmet = [page for _, page in absent if page.url not in settled]
