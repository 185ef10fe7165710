"""CSV that opens properly in Excel."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from sitesummarizer.feeds.escaping import cell
from sitesummarizer.models.records.summary import PageEntry, Summary


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it in the local code page


def page_rows(summary: Summary) -> Iterator[Sequence[object]]:
    def row(page: PageEntry, topic: str, subtopic: str, note: str = "") -> Sequence[object]:
        note = note or (f"duplicate of {page.duplicate_of}" if page.duplicate_of else "")
        return page.url, page.title, topic, subtopic, page.depth, page.in_links, page.words, page.best_sentence, note

    yield "url", "title", "topic", "subtopic", "depth", "in_links", "words", "best_sentence", "note"
    for topic in summary.topics:
        subtopics = {page.url: subtopic.title for subtopic in topic.subtopics for page in subtopic.pages}
        yield from (row(page, topic.title, subtopics.get(page.url, "")) for page in topic.pages)
    yield from (row(page, "", "", page.reason) for page in summary.other_pages)
