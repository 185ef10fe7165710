"""The list of sites: plain text, or a spreadsheet's CSV whose other columns are kept."""

import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path

from sitesummarizer.commands.batch.addresses import (
    is_address,
    is_spelt_as_a_path,
    stored_at,
    with_passwords_escaped,
    without_comment,
)
from sitesummarizer.commands.batch.columns import find_column, looks_mistyped
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.spreadsheet import NO_DELIMITER, Row, delimiter_of, read_text, split_rows
from sitesummarizer.models.records.urls import page_key, typed_address, without_credentials

_LONGEST_NAME = 60  # characters of the address in a file's name
_SCHEME = re.compile(r"(?=https?://)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    typed: str = field(repr=False)  # may hold credentials; empty if the row has no address
    cells: tuple[str, ...]  # the input's row, without them
    line: int = 0
    path: Path | None = None  # absolute, if the row names a folder or an archive

    @property
    def shown(self) -> str:
        return without_credentials(self.typed)

    @cached_property
    def address(self) -> str | None:
        """None for a cell such as `n/a`, which would otherwise be looked up as a host."""
        if self.path:
            return None
        names_a_port = re.match(r"[\w-]+:\d+(?:/|$)", self.shown)
        return typed_address(self.typed) if is_address(self.typed) or names_a_port else None

    @property
    def url(self) -> str:
        return self.address or self.shown

    @cached_property
    def key(self) -> str:
        if self.path:
            return self.typed.rstrip("/\\") + "/"  # no address's key ends so
        return page_key(self.address) if self.address else self.shown

    @property
    def name(self) -> str:
        """Readable, and the same whatever else the list holds."""
        words = self.path.name if self.path else self.key
        readable = re.sub(r"[^a-z0-9.]+", "-", words.lower()).strip("-.")[:_LONGEST_NAME] or "site"
        return f"{readable}-{sha256(self.key.encode(errors='replace')).hexdigest()[:8]}"


@dataclass(frozen=True)
class Listing:
    columns: list[str]
    entries: list[Entry]  # repeats stay, and share a key
    heading_lines: list[int]  # the header, its repeats, and the titles above it


def read_listing(path: Path, column: str | None = None) -> Listing:
    """Every row becomes an entry or a heading line. `column` is the heading or number of the sites' column."""
    text = with_passwords_escaped(read_text(path))
    lines = text.split("\n")
    # A comma in a comment at the end of a line does not make a table.
    delimiter = delimiter_of("\n".join(map(without_comment, lines)))
    rows = split_rows(text, delimiter, path)
    index, header = find_column(rows, column, path)
    entries, heading_lines = [], []
    for row in rows:
        _refuse_swallowed_rows(row, index, delimiter, path)
        is_title = header and row.line < header.line and not looks_mistyped(row.cell(index))
        if is_title or (header and row.cells == header.cells):
            heading_lines.append(row.line)
        else:
            is_bare_address = delimiter not in lines[row.line - 1] and is_address(row.cells[0])  # added below a table
            entries.append(_entry(row, 0 if is_bare_address else index, path.parent))
    headings = header.cells if header else []
    width = max(index + 1, len(headings), *(len(entry.cells) for entry in entries))
    unnamed = ["url" if number == index else f"column {number + 1}" for number in range(width)]
    names = [heading or name for heading, name in zip_longest(headings, unnamed)]
    return Listing(names, entries, heading_lines)


def _entry(row: Row, index: int, beside: Path) -> Entry:
    typed = without_comment(row.cell(index))
    public = [_without_passwords(cell) for cell in row.cells]
    if index < len(public):
        public[index] = without_credentials(typed)
    path = stored_at(typed, beside) or (Path(typed) if is_spelt_as_a_path(typed) else None)
    return Entry(typed, tuple(public), row.line, path and Path(os.path.abspath(path)))  # noqa: PTH100  it follows no link


def _without_passwords(cell: str) -> str:
    """Another column may hold addresses too, alone or among words."""
    if "@" not in cell:
        return cell
    if is_address(cell):
        return without_credentials(cell)
    before, *addresses = _SCHEME.split(cell)
    return before + "".join(map(without_credentials, addresses))


def _refuse_swallowed_rows(row: Row, index: int, delimiter: str, path: Path) -> None:
    """Two stray quotation marks make valid CSV, with whole rows inside one cell."""
    if not any("\n" in cell for cell in row.cells):
        return
    lines = [Row(row.line, line.split(delimiter)) for line in delimiter.join(row.cells).split("\n")]
    full_lines = [line for line in lines if len(line.cells) >= len(row.cells)]
    if delimiter == NO_DELIMITER or sum(is_address(line.cell(index).strip()) for line in full_lines) > 1:
        raise InputError(f'{path}, line {row.line}: a quotation mark (") joins several rows into one')
