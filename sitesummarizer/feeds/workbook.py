"""The .xlsx feed: sheets that filter and sort, with real numbers, dates and links, and never a formula."""

from contextlib import suppress
from datetime import date, datetime
from io import BytesIO
from itertools import count, islice

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from sitesummarizer.feeds.escaping import href, printable
from sitesummarizer.feeds.sheets import Row, Sheet, sheets
from sitesummarizer.models.records.summary import Summary

# Excel's limits. It calls a file that is past one damaged.
_MOST_ROWS, _MOST_LINKS, _LONGEST_LINK, _LONGEST_CELL = 1_048_575, 65_000, 2000, 32_000
_FIRST_DATE = date(1900, 3, 1)

_LINK_COLUMNS = ("url", "linked_from", "duplicate_of", "typical_page")
_DATE_COLUMNS = ("published", "modified")
_ROWS_MEASURED = 200
_FILTER_BUTTON, _WIDEST = 4, 60  # characters


def workbook_bytes(summary: Summary) -> bytes:
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as workbook:
        with suppress(ValueError):  # the crawl's time and not the present, so that one summary gives one file
            workbook.set_properties({"created": datetime.fromisoformat(summary.created)})
        for sheet in sheets(summary):
            _add(workbook, sheet)
    return file.getvalue()


def _add(workbook: Workbook, sheet: Sheet) -> None:
    """Rows past Excel's limit go on further sheets."""
    all_rows = iter(sheet.rows)
    for number in count(1):
        rows = list(islice(all_rows, _MOST_ROWS))
        worksheet = workbook.add_worksheet(sheet.name if number == 1 else f"{sheet.name} {number}")
        header = workbook.add_format({"bold": True, "font_color": "white", "bg_color": "#334155"})
        worksheet.write_row(0, 0, sheet.columns, header)
        worksheet.freeze_panes(1, 0)
        if sheet.name == "Overview":
            worksheet.set_column(0, 0, 20, workbook.add_format({"bold": True, "valign": "top"}))
            text = workbook.add_format({"text_wrap": True, "align": "left", "valign": "top"})
            worksheet.set_column(1, 1, _WIDEST / 2, text)
            worksheet.set_column(2, 2, 1.5 * _WIDEST, text)
        else:
            worksheet.autofilter(0, 0, len(rows), len(sheet.columns) - 1)
            for column, name in enumerate(sheet.columns):
                worksheet.set_column(column, column, _width(name, column, rows))
        _write_rows(worksheet, sheet, rows)
        if len(rows) < _MOST_ROWS:
            return


def _width(name: str, column: int, rows: list[Row]) -> int:
    lengths = [len(str(row[column] or "")) for row in rows[:_ROWS_MEASURED] if column < len(row)]
    return min(_WIDEST, max([len(name) + _FILTER_BUTTON, *lengths]) + 1)


def _write_rows(worksheet: Worksheet, sheet: Sheet, rows: list[Row]) -> None:
    links = 0
    for number, row in enumerate(rows, 1):
        for column, (name, value) in enumerate(zip(sheet.columns, row, strict=False)):
            if not isinstance(value, str):
                worksheet.write(number, column, value)
            elif name in _DATE_COLUMNS and (day := _as_date(value)):
                worksheet.write_datetime(number, column, day)
            elif name in _LINK_COLUMNS and links < _MOST_LINKS and _is_link(value):
                worksheet.write_url(number, column, href(value), string=_as_text(value))
                links += 1
            elif value:
                worksheet.write_string(number, column, _as_text(value))


def _as_date(text: str) -> date | None:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)) >= _FIRST_DATE:
            return day
    return None


def _is_link(text: str) -> bool:
    return text.startswith(("http://", "https://")) and len(href(text)) <= _LONGEST_LINK


def _as_text(text: str) -> str:
    text = printable(text[:_LONGEST_CELL]).encode(errors="replace").decode()
    # XlsxWriter takes a string in <r> tags for its own markup, and writes it unescaped.
    return text + " " if text.endswith("</r>") else text
