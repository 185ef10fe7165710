"""A summary's pages as rows, and CSV that opens properly in Excel."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sitesummarizer.feeds.escaping import cell
from sitesummarizer.feeds.wording import caveats, credit
from sitesummarizer.models.records import audit
from sitesummarizer.models.records.summary import PageEntry, Summary
from sitesummarizer.models.records.values import values_of

COLUMNS = (
    "url",
    "title",
    "topic",
    "subtopic",
    "depth",
    "in_links",
    "words",
    "best_sentence",
    "note",
    "section",
    "description",
    "published",
    "modified",
    *audit.FLAGS,
    "duplicate_of",
    "copies",
)
_COPIES_NAMED = 20  # in one cell; the workbook and the JSON have them all


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([cell(value) for value in row] for row in rows)
    # Without the byte order mark, Excel reads the file in the local code page.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def page_rows(summary: Summary) -> list[dict[str, Any]]:
    """A row for each page that was read: the CSV's columns, then the page's other fields."""
    rows = []
    for topic in summary.topics:
        subtopics = {page.url: subtopic.title for subtopic in topic.subtopics for page in subtopic.pages}
        rows += [_row(page, topic.title, subtopics.get(page.url, "")) for page in topic.pages]
    rows += [_row(page, topic="", subtopic="") for page in summary.other_pages]
    flags, copies = audit.page_flags(summary), _copies(summary)
    for row in rows:
        row |= flags[row["url"]]._asdict() | {"copies": copies.get(row["url"], "")}
    return rows


def page_table(summary: Summary) -> Iterator[Sequence[object]]:
    """The CSV feed. Caveats go in the first page's note, so that every row below the header is still a page."""
    rows = page_rows(summary)
    if rows and (lines := [*caveats(summary), *filter(None, [credit(summary)])]):
        rows[0]["note"] = " ".join([rows[0]["note"], "[Whole summary]", *lines]).strip()
    yield COLUMNS
    for row in rows:
        yield [row[name] for name in COLUMNS]


def _copies(summary: Summary) -> dict[str, str]:
    """For each original, the addresses of its duplicates. The copies that the crawl dropped have no other place."""
    found = defaultdict(list)
    for duplicate in audit.duplicates(summary):
        found[duplicate.original].append(duplicate.url)
    return {url: " ".join(urls[:_COPIES_NAMED]) + " …" * (len(urls) > _COPIES_NAMED) for url, urls in found.items()}


def _row(page: PageEntry, topic: str, subtopic: str) -> dict[str, Any]:
    values = values_of(page)
    values["duplicate_kind"] = page.duplicate
    note = values.pop("reason", "") or (f"duplicate of {page.duplicate_of}" if page.duplicate_of else "")
    return dict.fromkeys(COLUMNS) | values | {"topic": topic, "subtopic": subtopic, "note": note}
