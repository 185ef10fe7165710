"""The report's two charts. Each counts pages, with a row for each topic."""

import calendar
import re
from collections import Counter
from dataclasses import dataclass

from sitesummarizer.models.records.summary import PageEntry, Summary

# These were set by eye, on ordinary sites.
_MOST_PERIODS, _MOST_SECTIONS = 16, 8
_FEWEST_PERIODS = 4  # with fewer years than this, quarters tell more; with fewer quarters, months
_FEWEST_DATED_PAGES = 5
_LEAST_IN_SECTIONS = 0.3  # of the topics' pages; below that the authors' outline says little about them
_MUCH_THE_SAME = 0.9  # of the pages in sections
_YEAR, _QUARTER, _MONTH = 12, 3, 1  # in months
_YEAR_AND_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])")


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    value: str  # that picks its pages from the table of all pages


@dataclass(frozen=True, slots=True)
class Row:
    title: str
    topic: int | None  # its index; None for the whole site
    counts: list[int]


@dataclass(frozen=True, slots=True)
class Chart:
    filter_name: str
    columns: list[Column]
    rows: list[Row]

    def filters(self, row: Row, column: Column) -> dict[str, str]:
        topic = {} if row.topic is None else {"topic": f"topic-{row.topic + 1}"}
        return {**topic, self.filter_name: column.value}


def timeline(summary: Summary) -> Chart | None:
    """None unless there are enough dates to show a course."""
    months = _months(summary.all_pages())
    if len(months) < _FEWEST_DATED_PAGES or len(set(months)) < 2:
        return None
    length = next(
        (
            length
            for length in (_YEAR, _QUARTER)
            if max(months) // length - min(months) // length >= _FEWEST_PERIODS - 1
        ),
        _MONTH,
    )
    last = max(months) // length
    first = max(min(months) // length, last - _MOST_PERIODS + 1)
    periods = range(first, last + 1)
    columns = [Column(_period_name(period, length), _period_value(period, length)) for period in periods]
    if min(months) // length < first:  # the first column also takes everything before it
        columns[0] = Column(f"To {columns[0].title}", "0000-00/" + columns[0].value.partition("/")[2])

    def counts(months: list[int]) -> list[int]:
        counted = Counter(max(first, month // length) for month in months)
        return [counted[period] for period in periods]

    rows = [Row(topic.title, index, counts(_months(topic.pages))) for index, topic in enumerate(summary.topics)]
    return Chart("period", columns, [Row("Whole site", None, counts(months)), *(r for r in rows if any(r.counts))])


def subjects_by_section(summary: Summary) -> Chart | None:
    """None where the sections hold few of the pages, or one holds nearly all, or they are the topics over again."""
    by_topic = [Counter(page.section for page in topic.pages if page.section) for topic in summary.topics]
    totals = sum(by_topic, Counter[str]())
    sections = dict(totals.most_common(_MOST_SECTIONS))
    pages = sum(len(topic.pages) for topic in summary.topics)
    if len(sections) < 2 or len(by_topic) < 2 or sum(sections.values()) < _LEAST_IN_SECTIONS * pages:
        return None
    if max(_paired_pages(by_topic), *sections.values()) >= _MUCH_THE_SAME * totals.total():
        return None
    rows = [
        Row(topic.title, index, [counted[section] for section in sections])
        for index, (topic, counted) in enumerate(zip(summary.topics, by_topic, strict=True))
    ]
    return Chart("section", [Column(name, name) for name in sections], [row for row in rows if any(row.counts)])


def _paired_pages(by_topic: list[Counter[str]]) -> int:
    """Pages in their topic's main section, counting only one topic for each section."""
    largest: dict[str, int] = {}
    for counted in by_topic:
        for section, pages in counted.most_common(1):
            largest[section] = max(pages, largest.get(section, 0))
    return sum(largest.values())


def _months(pages: list[PageEntry]) -> list[int]:
    """Each dated page's month, counted from January of year 0."""
    dates = [_YEAR_AND_MONTH.match(page.date or "") for page in pages]
    return [int(date[1]) * _YEAR + int(date[2]) - 1 for date in dates if date]


def _period_name(period: int, length: int) -> str:
    year, month = divmod(period * length, _YEAR)
    if length == _YEAR:
        return str(year)
    return f"Q{month // _QUARTER + 1} {year}" if length == _QUARTER else f"{calendar.month_abbr[month + 1]} {year}"


def _period_value(period: int, length: int) -> str:
    """Its first and last month, as in 2024-01/2024-03."""
    year, month = divmod(period * length, _YEAR)
    return f"{year:04}-{month + 1:02}/{year:04}-{month + length:02}"
