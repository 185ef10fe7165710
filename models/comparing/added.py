"""Which pages are new. One that the earlier crawl lacks may only have been past its budget, or behind a failure."""

from math import inf

from sitesummarizer.models.comparing.absence import gone_addresses, unseen_addresses
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.list_addresses import TAG, kind_by_address, turn_of
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.models.records.urls import page_key, without_html_suffix
from sitesummarizer.models.site.site import Site


def added_pages(site: Site, today: Crawl, earlier: Earlier, read_then: set[int]) -> list[int]:
    """Those that the earlier crawl would have met if they had been there. `read_then` are today's numbers."""
    summary, crawl, start = earlier.summary, earlier.summary.crawl, site.pages[0].url
    keys = [page_key(page.url) for page in site.pages]
    unseen = {earlier.key_now(url, start) for url in unseen_addresses(crawl)}
    copies = {earlier.key_now(copy.url, start) for copy in crawl.copies}
    gone = {earlier.key_now(url, start) for url in gone_addresses(crawl)}
    unknown = {
        page for page, key in enumerate(keys) if page not in read_then and key not in unseen and key not in copies
    }

    unreachable = _out_of_its_reach(today, summary)
    was_whole = crawl.complete and not (crawl.unread or crawl.refused)
    unknown -= {
        number
        for number, page in enumerate(site.pages)
        if page.url in unreachable or (not was_whole and "" < (page.document.published or "") < summary.created[:10])
    }
    started_elsewhere = earlier.key_now(summary.url, start) != keys[0]
    left_out_a_page = not crawl.unread and not unseen.isdisjoint(keys)  # which may have led to others, at any depth
    # A list by tag waits until last, and a list's later page adds no depth. Either may hide pages near the top.
    left_a_tag_list = any(kind_by_address(page.url) == TAG for page in crawl.unread_pages)
    pages_then = {without_html_suffix(page_key(page.url)) for page in summary.all_pages()}
    left_a_later_page = any("?" in page.url or _is_a_later_page(page.url, pages_then) for page in crawl.unread_pages)
    depth_tells_nothing = started_elsewhere or left_out_a_page or left_a_tag_list or left_a_later_page
    depth_read = 0 if depth_tells_nothing else _depth_read_whole(summary)
    added = {
        page
        for page in unknown
        if site.pages[page].depth <= depth_read or keys[page] in gone or _is_dated_later(site.pages[page], summary)
    }
    lists_all_it_left = crawl.unread_pages or not crawl.unread  # earlier releases only counted them
    if lists_all_it_left:
        added |= _linked_from(site, read_then | added, unknown - added, from_later_pages=not left_a_later_page)
    return sorted(added)


def _is_a_later_page(url: str, pages: set[str]) -> bool:
    turn = turn_of(url)
    return bool(turn and (turn.is_plain or turn.first_page in pages))


def _out_of_its_reach(today: Crawl, summary: Summary) -> set[str]:
    """A folder or a sitemap may have given today's crawl pages to which no link leads."""
    if summary.options.get("path"):
        return set()
    if summary.options.get("sitemap") is True or summary.crawl.orphans:
        return {page.url for page in today.private_pages or () if page.reason == "unlinked"}
    return {*today.orphans, *today.maybe_orphans}


def _depth_read_whole(summary: Summary) -> float:
    """Down to how many clicks that run met every page."""
    crawl = summary.crawl
    if crawl.complete and not crawl.unread:
        return inf
    deepest = max((page.depth for page in summary.all_pages()), default=0)
    return deepest if crawl.complete and crawl.unread_limits == ["max_depth"] else deepest - 1


def _is_dated_later(page: Page, summary: Summary) -> bool:
    return bool(summary.created and page.document.published and page.document.published > summary.created[:10])


def _linked_from(site: Site, sources: set[int], wanted: set[int], *, from_later_pages: bool) -> set[int]:
    """Those of `wanted` that links lead to from `sources`, directly or through one another."""
    links, waiting = site.graph.between_pages, list(sources)
    found: set[int] = set()
    while waiting and wanted:
        page = waiting.pop()
        reached = wanted.intersection(links.indices[links.indptr[page] : links.indptr[page + 1]].tolist()) - found
        if not from_later_pages:
            reached -= set(map(site.graph.node_of, site.pages[page].document.later_entries))
        found |= reached
        waiting += reached
    return found
