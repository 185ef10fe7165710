"""Read the CSV files that users give, as spreadsheets and editors save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from w3lib.encoding import html_to_unicode

from sitesummarizer.models.errors import InputError

DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"  # no text holds it, so each line is one cell
_LINES_SAMPLED = 50
_MOST_COLUMNS = 1000  # far more than any list has; every row costs as much as the widest
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t|]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED_CELL = re.compile(r'"[^"]*"')


class Row(NamedTuple):
    line: int  # where it starts in the file, counted from 1
    cells: list[str]  # stripped

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def read_rows(path: str | Path) -> list[Row]:
    """The rows that hold anything."""
    text = read_text(path)
    return split_rows(text, delimiter_of(text), path)


def read_text(path: str | Path) -> str:
    """With every line ending as a newline."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    text = html_to_unicode("text/plain; charset=utf-8", content)[1]  # follows a byte order mark, else UTF-8
    if "\x00" in text or "\ufffd" in text:
        raise InputError(f"{path} is not UTF-8 text: save it as CSV UTF-8")
    return io.StringIO(text, newline=None).read().replace("\x1a", "")  # DOS marked a file's end with it


def delimiter_of(text: str) -> str:
    """The one that cuts most of the first lines into one same number of cells.

    A plain list has none, though an address in it may happen to hold a comma.
    """
    if hint := _EXCEL_HINT.match(text):
        return hint[1] if hint[1] in DELIMITERS else NO_DELIMITER
    lines = [line for line in _QUOTED_CELL.sub("x", text).split("\n") if line.strip() and not is_comment(line)]
    lines = lines[:_LINES_SAMPLED]

    def regular_lines(delimiter: str) -> int:
        widths = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return max(widths.values(), default=0)

    best = max(DELIMITERS, key=regular_lines)
    return best if lines and regular_lines(best) >= len(lines) / 2 else NO_DELIMITER


def is_comment(line: str) -> bool:
    """`#1 Plumbing,a.org` is a row, and so is a header whose first column is named `#`."""
    line = line.strip()
    return line.startswith("# ") or (line.startswith("#") and not any(mark in line for mark in DELIMITERS))


def split_rows(text: str, delimiter: str, path: str | Path) -> list[Row]:
    """Without comments, empty rows, and the empty columns at either side. `path` names the file in errors."""
    rows = []
    for line, cells in _records(text, delimiter, path):
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > _MOST_COLUMNS:
            raise InputError(f"{path}, line {line}: over {_MOST_COLUMNS} columns")
        if cells:
            rows.append(Row(line, cells))
    margin = min((_first_filled(row.cells) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows]


def _first_filled(cells: list[str]) -> int:
    return next(index for index, cell in enumerate(cells) if cell)


def _records(text: str, delimiter: str, path: str | Path) -> Iterator[tuple[int, list[str]]]:
    """Each record, with the line that it starts on. A quoted cell may run over several lines."""
    record_lines: list[tuple[int, str]] = []

    def lines() -> Iterator[str]:
        for number, line in enumerate(io.StringIO(text), 1):
            is_skipped = is_comment(line) or (number == 1 and _EXCEL_HINT.match(line))
            if record_lines or not is_skipped:
                record_lines.append((number, line))
                yield line

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if len(record_lines) > 1:
                # A stray quotation mark swallows the lines after it. The strict reader notices that.
                again = (line for _, line in record_lines)
                next(csv.reader(again, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield record_lines[0][0], cells
            record_lines.clear()
    except csv.Error as error:
        cause = 'a quotation mark (") is not closed' if len(record_lines) > 1 else f"not CSV: {error}"
        raise InputError(f"{path}, line {record_lines[0][0]}: {cause}") from None


def plain_name(heading: str) -> str:
    """Equal for the ways that people spell one heading: `First Occurrence`, `first-occurrence`, `firstOccurrence`."""
    return re.sub(r"[\s_.:-]+", "", heading).casefold()
