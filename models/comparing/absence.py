"""The earlier run's pages that today's crawl did not read. Only the server's word makes one removed.

The others are unchecked, and each run hands them on to the next until they are seen again.
"""

from dataclasses import replace

from sitesummarizer.models.records.crawl import SOFT_404, Crawl
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.summary import OtherPage, PageEntry, Topic
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.records.values import values_of

NO_LINK = "no link led to it"
_GONE = ("HTTP 404", "HTTP 410", SOFT_404)


def says_gone(cause: str | None) -> bool:
    return bool(cause and cause.startswith(_GONE))


def gone_addresses(crawl: Crawl) -> list[str]:
    return [link.url for link in crawl.broken_links if says_gone(link.reason)]


def unseen_addresses(crawl: Crawl) -> dict[str, str]:
    """Those that the crawl knew of and did not read, each with the reason."""
    return (
        {skip.url: skip.rule for skip in crawl.skipped_addresses}
        | {
            page.url: f"past {page.reason}".replace("past stopped", "the crawl was stopped")
            for page in crawl.unread_pages
        }
        | {link.url: link.reason for link in crawl.broken_links if not says_gone(link.reason)}
    )


class Absence:
    def __init__(self, earlier: Earlier, start: str, read: set[str], crawl: Crawl) -> None:
        """`read` has the keys of all the addresses that led to a page."""
        checked = {page_key(url): target for url, target in earlier.checked.items()}
        gone = set(map(page_key, gone_addresses(crawl))) | {key for key, target in checked.items() if not target}
        unseen = {page_key(url): reason for url, reason in unseen_addresses(crawl).items()}
        keyed = [(earlier.key_now(page.url, start), page) for page in earlier.summary.all_pages()]
        absent = [(key, page) for key, page in keyed if key not in read]

        self.gone = [page for key, page in absent if key in gone]
        self.unchecked = [(page, unseen.get(key, NO_LINK)) for key, page in absent if key not in gone]


def with_unchecked_pages(earlier: Earlier) -> Earlier:
    """Puts back the pages that the earlier run could not check, as they were when last seen."""
    summary = earlier.summary
    if not (summary.changes and summary.changes.unchecked):
        return earlier
    carried = summary.changes.unchecked
    urls = {page.url for page in carried}  # a stand-in may have been read at one of them
    topics = {
        topic.title: replace(topic, pages=[page for page in topic.pages if page.url not in urls])
        for topic in summary.topics
    }
    others = [page for page in summary.other_pages if page.url not in urls]
    for page in carried:
        if page.topic:
            topics.setdefault(page.topic, Topic(page.topic, [], [], [])).pages.append(page)
        else:
            others.append(OtherPage(**values_of(page, PageEntry)))
    return replace(earlier, summary=replace(summary, topics=list(topics.values()), other_pages=others))
