"""Which column of a list holds the sites, and which row is its header."""

import re
from collections import defaultdict
from pathlib import Path

from sitesummarizer.commands.batch.addresses import is_address, is_spelt_as_a_path, stored_at, without_comment
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.spreadsheet import Row, plain_name
from sitesummarizer.models.records.urls import path_of, site_of, typed_address

_NAMES_A_SITE = re.compile(r"\b(?:web ?sites?|sites?|web|www|home ?pages?|domains?|webseite)\b", re.IGNORECASE)
_NAMES_AN_ADDRESS = re.compile(r"\b(?:urls?|links?|address(?:es)?|folders?|paths?|archives?)\b", re.IGNORECASE)
_ADDRESS_PUNCTUATION = re.compile(r"[.,/:@]\S")
_NO_HEADER = Row(0, [])


def find_column(rows: list[Row], wanted: str | None, source: Path) -> tuple[int, Row | None]:
    """The index of the sites' column, and the header if there is one. `wanted` is a heading, or a number from 1."""
    sites: defaultdict[int, list[str]] = defaultdict(list)
    first = None
    for index, row in enumerate(rows):
        for column, cell in enumerate(row.cells):
            # A heading such as "sites" may be a folder's name too.
            may_be_stored = first is not None or not (
                _NAMES_A_SITE.fullmatch(cell) or _NAMES_AN_ADDRESS.fullmatch(cell)
            )
            if is_address(cell) or is_spelt_as_a_path(cell) or (may_be_stored and stored_at(cell, source.parent)):
                sites[column].append(cell)
                first = index if first is None else first
    if first is None:
        raise InputError(f"{source} lists no site: give one address or path a line, or a CSV with a column of them")
    leading, body = rows[:first], rows[first:]
    if wanted:
        return _named_column(leading, wanted, max(len(row.cells) for row in rows), source)
    # A name such as Node.js looks like an address, but most of its column does not.
    columns = [column for column in sites if len(sites[column]) > _filled(body, column) / 2] or list(sites)
    header = _header(leading, columns)
    return _best_column(header or _NO_HEADER, columns, sites, source), header


def _filled(rows: list[Row], column: int) -> int:
    return sum(bool(row.cell(column)) for row in rows)


def _named_column(leading: list[Row], wanted: str, width: int, source: Path) -> tuple[int, Row | None]:
    for row in leading:
        names = [plain_name(cell) for cell in row.cells]
        if plain_name(wanted) in names:
            return names.index(plain_name(wanted)), row
    if wanted in map(str, range(1, width + 1)):
        return int(wanted) - 1, _header(leading, [int(wanted) - 1])
    raise InputError(f"--column: {source} has no column {wanted!r}; give its heading, or a number from 1 to {width}")


def _header(leading: list[Row], columns: list[int]) -> Row | None:
    """Of the rows before the first address. Above the header come titles, and below it rows with a typo."""

    def likeness(row: Row) -> tuple[bool, int, bool]:
        headings = [_spaced(row.cell(column)) for column in columns]
        patterns = (_NAMES_A_SITE, _NAMES_AN_ADDRESS)
        return (
            any(pattern.search(heading) for heading in headings for pattern in patterns),
            sum(map(bool, row.cells)),
            any(pattern.fullmatch(heading) for heading in headings for pattern in patterns),
        )

    candidates = [row for row in leading if any(_is_heading(row, column) for column in columns)]
    return max(candidates, key=likeness, default=None)


def _is_heading(row: Row, column: int) -> bool:
    """As opposed to a mistyped address, such as `example,org` or `exampleorg`."""
    cell = row.cell(column)
    if not cell or looks_mistyped(cell):
        return False
    is_known = _NAMES_A_SITE.search(_spaced(cell)) or _NAMES_AN_ADDRESS.search(_spaced(cell))
    is_lower_case_header = len(row.cells) > 1 and "".join(row.cells).islower()
    return bool(is_known) or not cell[0].islower() or is_lower_case_header


def looks_mistyped(cell: str) -> bool:
    """Its first word has an address's punctuation. `Exported 1/2/2024` has it only later."""
    return bool(_ADDRESS_PUNCTUATION.search(cell.partition(" ")[0]))


def _spaced(heading: str) -> str:
    """`company_url` and `companyUrl` are two words."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", heading)


def _best_column(header: Row, columns: list[int], sites: dict[int, list[str]], source: Path) -> int:
    own = [column for column in columns if not _holds_profiles(header.cell(column), sites[column])]
    headings = {column: _spaced(cell) for column, cell in enumerate(header.cells)}
    named_sites = [column for column, heading in headings.items() if _NAMES_A_SITE.search(heading)]
    # From the surest sign to the least sure. A column headed Website counts even if most of it says "none".
    signs = (
        [column for column in named_sites if column in own],
        [column for column in named_sites if column in sites and column not in columns],
        [column for column in own if _NAMES_AN_ADDRESS.fullmatch(headings.get(column, ""))],
        own or ([] if named_sites else columns),
    )
    found = next((sign for sign in signs if sign), [])
    if len(found) == 1:
        return found[0]
    choices = " or ".join(
        repr(header.cell(column) or column + 1) for column in sorted(found or {*columns, *named_sites})
    )
    raise InputError(f"{source}: cannot tell which column has the sites; name it with --column: {choices}")


def _holds_profiles(heading: str, addresses: list[str]) -> bool:
    """A column named after the one host that it points to, as LinkedIn is, holds pages on another's site."""
    words = set(re.findall(r"\w+", f"{heading} {_spaced(heading)}".lower())) - {"www"}
    urls = filter(None, (typed_address(without_comment(address)) for address in addresses))
    profiles = [url for url in urls if path_of(url) != "/" and not words.isdisjoint(site_of(url).split(".")[:-1])]
    return len(profiles) > len(addresses) / 2
