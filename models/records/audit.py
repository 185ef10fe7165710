"""What an audit says of a summary's pages. Every feed takes thin, stale, orphan and duplicate from here."""

from typing import Literal, NamedTuple

from sitesummarizer.models.records.summary import OtherPage, PageEntry, Summary

THIN_BELOW = 100  # words of its own: about one paragraph
STALE_AFTER_YEARS = 2
FLAGS = {
    "thin": f"has fewer than {THIN_BELOW} words of its own, and is no list, form or start page",
    "stale": f"states a date, and its latest is over {STALE_AFTER_YEARS} years before the crawl",
    "orphan": "cannot be reached by links from the start page",
    "duplicate": "has the same text as an earlier page, or nearly",
}
SERVICE_KINDS = ("legal", "login", "search", "contact")


class Flags(NamedTuple):
    thin: bool
    stale: bool
    orphan: bool
    duplicate: bool


class Duplicate(NamedTuple):
    url: str
    original: str
    kind: Literal["exact", "near", "canonical"] | None  # None in a summary whose release did not tell them apart


def page_flags(summary: Summary) -> dict[str, Flags]:
    """By address. Age is counted from the crawl, so a stored summary gives the same flags whenever it is opened."""
    stale_before = years_before(summary.created, STALE_AFTER_YEARS)
    return {
        page.url: Flags(
            thin=page.words < THIN_BELOW and is_content(page),
            stale="" < last_date(page) < stale_before,
            orphan=page.orphan,
            duplicate=page.duplicate_of is not None,
        )
        for page in summary.all_pages()
    }


def duplicates(summary: Summary) -> list[Duplicate]:
    """Those that have an entry of their own, and the copies that the crawl dropped or merged. By original."""
    pages = summary.all_pages()
    kept = [Duplicate(page.url, page.duplicate_of, page.duplicate) for page in pages if page.duplicate_of]
    dropped = [Duplicate(copy.url, copy.original, copy.kind) for copy in summary.crawl.copies]
    return sorted(kept + dropped, key=lambda duplicate: (duplicate.original, duplicate.url))


def is_content(page: PageEntry) -> bool:
    """Whether it is there to be read, and not to lead to other pages or to take a password."""
    return page.depth > 0 and not is_list(page) and kind_of(page) not in SERVICE_KINDS


def is_list(page: PageEntry) -> bool:
    return kind_of(page).endswith("list")


def kind_of(page: PageEntry) -> str:
    """An earlier release gave the kind of a list or a service page only as its reason for being in no topic."""
    return page.kind or (page.reason if isinstance(page, OtherPage) else "")


def last_date(page: PageEntry) -> str:
    """YYYY-MM-DD, or "" for a page that states none."""
    return max(page.published or "", page.modified or "")


def years_before(day: str, years: int) -> str:
    """A limit to compare ISO dates with. Without a day it is "", and no date is before it."""
    return f"{int(day[:4]) - years:04}{day[4:10]}" if day[:4].isdecimal() else ""
