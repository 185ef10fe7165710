"""A summary's pages as rows, and CSV that opens properly in Excel."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from sitesummarizer.feeds.escaping import cell
from sitesummarizer.feeds.wording import caveats
from sitesummarizer.models.records.summary import PageEntry, Summary

_COLUMNS = (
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
)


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
    return rows + [_row(page, topic="", subtopic="") for page in summary.other_pages]


def page_table(summary: Summary) -> Iterator[Sequence[object]]:
    """The CSV feed. Caveats go in the first page's note, so that every row below the header is still a page."""
    rows = page_rows(summary)
    if rows and (lines := caveats(summary)):
        rows[0]["note"] = " ".join([rows[0]["note"], "[Whole summary]", *lines]).strip()
    yield _COLUMNS
    for row in rows:
        yield [row[name] for name in _COLUMNS]


def _row(page: PageEntry, topic: str, subtopic: str) -> dict[str, Any]:
    values = asdict(page)
    note = values.pop("reason", "") or (f"duplicate of {page.duplicate_of}" if page.duplicate_of else "")
    return dict.fromkeys(_COLUMNS) | values | {"topic": topic, "subtopic": subtopic, "note": note}
