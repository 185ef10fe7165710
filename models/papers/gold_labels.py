"""A user's own classes for a site's pages: a CSV file of address and label."""

import re
import unicodedata
from pathlib import Path

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.spreadsheet import Row, plain_name, read_rows
from sitesummarizer.models.records.urls import origin, page_key, typed_address, without_credentials

# An address, a path from the root, or a host that a path follows.
_ADDRESS = re.compile(r"https?://|/|[\w-]+(?:\.[\w-]+)+(?::\d+)?/", re.IGNORECASE)
_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?")
_LABEL_HEADINGS = ("label", "class", "topic", "section", "category")


def read_labels(path: str | Path, start: str) -> dict[str, str]:
    """Page key -> label. An address may be a path from the root of `start`."""
    rows = read_rows(path)
    first = next((index for index, row in enumerate(rows) if any(map(_ADDRESS.match, row.cells))), None)
    if first is None or not any(len(row.cells) > 1 for row in rows[first:]):
        raise InputError(f"{path} needs two columns: a page's address and its label")
    address_column = next(index for index, cell in enumerate(rows[first].cells) if _ADDRESS.match(cell))
    while first and _BARE_HOST.fullmatch(rows[first - 1].cell(address_column)):
        first -= 1  # the home page
    header = rows[first - 1] if first else Row(0, [])
    label_column = _label_column(header, rows[first:], address_column, path)
    labels: dict[str, str] = {}
    for row in rows[first:]:
        address, label = row.cell(address_column), _plain_label(row.cell(label_column))
        if not address or not label or row.cells == header.cells:
            continue
        url = typed_address(origin(start) + address if address.startswith("/") else address)
        if not url or not (_ADDRESS.match(address) or _BARE_HOST.fullmatch(address)):
            shown = without_credentials(address)
            raise InputError(f"{path}, line {row.line}: {shown!r} is not an address, nor a path that starts with /")
        if labels.setdefault(page_key(url), label) != label:
            raise InputError(f"{path} gives {url} two labels: {labels[page_key(url)]!r} and {label!r}")
    if not labels:
        raise InputError(f"{path} gives no page a label")
    return labels


def _label_column(header: Row, rows: list[Row], address_column: int, path: str | Path) -> int:
    names = [plain_name(cell) for cell in header.cells]
    for name in _LABEL_HEADINGS:
        if name in names:
            return names.index(name)
    others = {index for row in rows for index, cell in enumerate(row.cells) if cell and index != address_column}
    if not header.cells and address_column + 1 in others:
        return address_column + 1
    if len(others) != 1:
        raise InputError(f"{path}: cannot tell which column has the labels; give it the heading label")
    return others.pop()


def _plain_label(label: str) -> str:
    """`Parks`, `parks` and `Parks.` are one label."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")
