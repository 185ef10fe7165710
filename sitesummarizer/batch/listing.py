"""The list of sites: plain text, or a spreadsheet's CSV whose other columns are kept."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.spreadsheet import read_rows
from sitesummarizer.models.records.urls import page_key, typed_address, without_credentials

_ADDRESS = re.compile(
    r"https?://\S+|(?:\S+:\S*@)?(?:localhost|[\w-]+(?:\.[\w-]+)*\.[^\W\d_][\w-]+|\d+(?:\.\d+){3})(?:[:/?#]\S*)?", re.I
)
_HEADINGS = ("url", "urls", "address", "website", "web site", "site", "sites", "domain", "link", "homepage")


@dataclass(frozen=True)
class Entry:
    typed: str  # may hold credentials
    cells: tuple[str, ...]  # the input's row, without them

    @property
    def shown(self) -> str:
        return without_credentials(self.typed)

    @property
    def url(self) -> str:
        return typed_address(self.typed) or self.shown

    @cached_property
    def key(self) -> str:
        url = typed_address(self.typed)
        return page_key(url) if url else self.url

    @property
    def name(self) -> str:
        """Readable, and the same whatever else the list holds."""
        readable = re.sub(r"[^a-z0-9.]+", "-", self.key.lower()).strip("-.")[:60]
        return f"{readable}-{sha256(self.key.encode(errors='replace')).hexdigest()[:8]}"


def read_listing(path: Path) -> tuple[list[str], list[Entry]]:
    """The column names, and an entry for each row that names a site. Repeats stay, and share a key."""
    rows = read_rows(path)
    rows = [row for row in rows if not row[0].startswith("#") or row[1:]]
    first = next((index for index, row in enumerate(rows) if any(map(_ADDRESS.fullmatch, row))), None)
    if first is None:
        raise InputError(f"{path} lists no site: give one address a line, or a CSV with a column of addresses")
    width = max(map(len, rows[max(0, first - 1) :]))
    rows = [row + [""] * (width - len(row)) for row in rows]
    titled = next(
        (index for index in range(first) if any(cell.lower() in _HEADINGS for cell in rows[index])), first - 1
    )
    header, body = rows[titled][:width] if first else [""] * width, rows[titled + 1 :]
    column = max(
        range(width),
        key=lambda index: (
            sum(bool(_ADDRESS.fullmatch(row[index])) for row in body) * (1 + (header[index].lower() in _HEADINGS))
        ),
    )
    names = [name or ("url" if index == column else f"column {index + 1}") for index, name in enumerate(header)]
    return names, [
        Entry(row[column], tuple(_public(cell, index == column) for index, cell in enumerate(row)))
        for row in body
        if row != header
    ]


def _public(cell: str, is_address: bool) -> str:
    return without_credentials(cell) if is_address or "://" in cell else cell
