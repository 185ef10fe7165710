"""The span of years and the newest pages, of the site and of each topic."""

from dataclasses import replace

from sitesummarizer.models.records.audit import SERVICE_KINDS, is_list
from sitesummarizer.models.records.summary import PageEntry, Topic, Years

_NEWEST = 5


def with_dates(topic: Topic) -> Topic:
    subtopics = list(map(with_dates, topic.subtopics))
    return replace(topic, years=years(topic.pages), newest=newest(topic.pages), subtopics=subtopics)


def years(pages: list[PageEntry]) -> Years | None:
    found = [int(page.date[:4]) for page in _dated(pages) if page.date]
    return Years(min(found), max(found), len(found)) if found else None


def newest(pages: list[PageEntry]) -> list[PageEntry]:
    """A list bears the date of its latest entry, and a duplicate that of its original, so neither is news."""
    dated = [page for page in _dated(pages) if not page.duplicate_of and not is_list(page)]
    return sorted(dated, key=lambda page: page.date or "", reverse=True)[:_NEWEST]


def _dated(pages: list[PageEntry]) -> list[PageEntry]:
    """A privacy policy is revised long after a site has fallen silent, so its date says nothing of the site."""
    return [page for page in pages if page.date and page.kind not in SERVICE_KINDS]
