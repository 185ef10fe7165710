"""Read the CSV files that users give, as spreadsheets and editors save them."""

import csv
import io
from pathlib import Path

from w3lib.encoding import html_to_unicode

from sitesummarizer.models.errors import InputError

_DELIMITERS = ",;\t|"
_LINES_SAMPLED = 50


def read_rows(path: str | Path) -> list[list[str]]:
    """The rows that hold anything, with their cells stripped and empty leading columns dropped."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    text = html_to_unicode(None, content)[1]  # follows a byte order mark, else UTF-8
    if "\x00" in text or "\ufffd" in text:
        raise InputError(f"{path} is not UTF-8 text: save it as CSV UTF-8")
    text = text.replace("\x1a", "")
    if text[:4].lower() == "sep=":  # Excel's hint
        text = text[5:]
    try:
        rows = _split(text, _delimiter(text))
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV file: {error}") from None
    margin = min((next(i for i, cell in enumerate(row) if cell) for row in rows), default=0)
    return [row[margin:] for row in rows]


def _split(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    stripped = ([cell.strip() for cell in row] for row in rows)
    return [row for row in stripped if any(row) and not row[0].startswith("# ")]


def _delimiter(text: str) -> str:
    """None of them, in a plain list where one address happens to hold a comma."""
    best = max(_DELIMITERS, key=lambda delimiter: _regularity(text, delimiter))
    return best if _regularity(text, best) >= len(_split(_sample(text), best)) / 2 else "\x1f"


def _sample(text: str) -> str:
    return "\n".join(text.splitlines()[:_LINES_SAMPLED])


def _regularity(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into one same number of cells, two or more."""
    widths = [len(row) for row in _split(_sample(text), delimiter) if len(row) > 1]
    return max(map(widths.count, widths), default=0)
