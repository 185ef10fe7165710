"""A page that fails in one run of a regular job is carried on to the next, so that no edit to it goes unseen."""

from dataclasses import replace

from sitesummarizer.models.comparing.absence import says_gone
from sitesummarizer.models.records.earlier import Earlier, Texts
from sitesummarizer.models.records.summary import ChangedPage, OtherPage, PageEntry, Summary
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.records.values import values_of


def with_failed_pages(earlier: Earlier) -> Earlier:
    """Puts back the pages that the earlier run failed on, as its own earlier run had them."""
    summary = earlier.summary
    failed = _failed_pages(summary)
    if not failed:
        return earlier
    topics = [
        replace(topic, pages=[*topic.pages, *(page for page in failed if page.topic == topic.title)])
        for topic in summary.topics
    ]
    titles = {topic.title for topic in topics}
    others = [OtherPage(**values_of(page, PageEntry)) for page in failed if page.topic not in titles]
    return replace(earlier, summary=replace(summary, topics=topics, other_pages=summary.other_pages + others))


def texts_of_failed_pages(summary: Summary, earlier: Earlier) -> Texts:
    """For today's saved crawl to keep."""
    texts = earlier.texts or {}
    return {page.url: texts[page.url] for page in _failed_pages(summary) if page.url in texts}


def _failed_pages(summary: Summary) -> list[ChangedPage]:
    """Those that the run before had read, and that this one asked for in vain."""
    failed = {page_key(link.url) for link in summary.crawl.broken_links if not says_gone(link.reason)}
    return [page for page in summary.changes.unchecked if page_key(page.url) in failed] if summary.changes else []
