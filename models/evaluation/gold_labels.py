"""A user's own classes for a site's pages: a CSV file of address and label."""

import re
import unicodedata
from pathlib import Path

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.spreadsheet import read_rows
from sitesummarizer.models.records.urls import origin, page_key, typed_address

_ADDRESS = re.compile(r"(?:https?://|/|[\w-]+(?:\.[\w-]+)+(?::\d+)?/)", re.IGNORECASE)
_LABEL_HEADINGS = ("label", "class", "topic", "section", "category")


def read_labels(path: str | Path, start: str) -> dict[str, str]:
    """Page key -> label. An address may be a path from the root of `start`."""
    rows = read_rows(path)
    first = next((index for index, row in enumerate(rows) if any(map(_ADDRESS.match, row))), None)
    if first is None or not any(len(row) > 1 for row in rows[first:]):
        raise InputError(f"{path} needs two columns: a page's address and its label")
    address_column = next(index for index, cell in enumerate(rows[first]) if _ADDRESS.match(cell))
    header = [cell.lower() for cell in rows[first - 1]] if first else []
    beside = address_column + 1 if any(rows[first][address_column + 1 :]) or not address_column else address_column - 1
    label_column = next((header.index(name) for name in _LABEL_HEADINGS if name in header), beside)
    labels: dict[str, str] = {}
    for row in rows[first:]:
        address, label = (row[index] if index < len(row) else "" for index in (address_column, label_column))
        url = typed_address(origin(start) + address if address.startswith("/") else address)
        if url and label and _ADDRESS.match(address):
            label = " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")
            if labels.setdefault(page_key(url), label) != label:
                raise InputError(f"{path} gives {url} two labels: {labels[page_key(url)]!r} and {label!r}")
    if not labels:
        raise InputError(f"{path} gives no page a label")
    return labels
