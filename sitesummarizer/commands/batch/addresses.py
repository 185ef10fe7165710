"""What in a list is a site's address or path, and how a password in one is kept whole."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from sitesummarizer.models.records.spreadsheet import DELIMITERS, NO_DELIMITER, delimiter_of
from sitesummarizer.models.records.urls import without_credentials
from sitesummarizer.naming import ARCHIVE_SUFFIXES, is_plainly_a_path

_LONGEST = 8000  # characters; servers refuse longer addresses
_HOST = r"(?:localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\]|(?:[\w-]++\.)+[^\W\d_][\w-]++\.?)"
_ADDRESS = re.compile(rf"https?://[^\s/]+(?:/.*)?|(?://)?{_HOST}(?::\d+)?(?:[/?#]\S*)?", re.IGNORECASE)
_STARTS_AS_A_LOGIN = re.compile(r"https?://|(?!mailto:)[^\s:/]+:\S+@", re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r"\s#")
# A user's name at the start of a cell, then a password that runs to the first @ that a host follows.
_LOGIN = re.compile(
    rf"(?<![^\s\"{DELIMITERS}])(?P<scheme>https?://)?(?P<user>[^\s:/\"{DELIMITERS}]{{1,200}}+):"
    rf"(?P<password>(?:(?!://)\S){{1,200}}?)@(?={_HOST}|[\w-]+:\d)",
    re.IGNORECASE,
)
_MISREAD_IN_PASSWORD = re.compile(rf"[{DELIMITERS}]|^/(?!/)")  # a slash first would make the name a scheme
_HOST_AND_PORT = re.compile(rf"{_HOST}:\d+[/?#\"{DELIMITERS}]", re.IGNORECASE)


def is_address(cell: str) -> bool:
    return _is_bare_address(without_comment(cell))


def stored_at(cell: str, beside: Path) -> Path | None:
    """The folder or archive that a cell names: from the current folder, or else from `beside`, which has the list."""
    text = without_comment(cell)
    if not any(map(str.isalnum, text)) or "://" in text:  # a slash or a dot stands for "none"
        return None
    name = os.path.expanduser(text)  # noqa: PTH111  Path's own raises for an unknown user
    # Unlike Path's tests, these never raise.
    is_there = os.path.isfile if text.lower().endswith(ARCHIVE_SUFFIXES) else os.path.isdir
    return next((path for path in (Path(name), beside / name) if is_there(path)), None)


def is_spelt_as_a_path(cell: str) -> bool:
    """Such a cell names a site even if nothing is there. `.NET` and `/about` may be anything."""
    return is_plainly_a_path(cell) and (cell.startswith(("./", "../", "~/")) or cell.lower().endswith(ARCHIVE_SUFFIXES))


def _is_bare_address(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    # An e-mail address, or a sentence that ends in one, has no login to take away.
    return bool(_ADDRESS.fullmatch(without_credentials(text) if _STARTS_AS_A_LOGIN.match(text) else text))


def without_comment(cell: str) -> str:
    """`example.org  # ask Ann` is `example.org`."""
    before, *comment = _TRAILING_COMMENT.split(cell, maxsplit=1)
    before = before.strip()
    return before if comment and (_is_bare_address(before) or is_spelt_as_a_path(before)) else cell


def with_passwords_escaped(text: str) -> str:
    """Percent-encodes the delimiters in passwords, so that splitting the list cannot cut one in two."""
    lines = text.split("\n")
    others = "\n".join(line for line in lines if not _LOGIN.search(line))
    delimiter = delimiter_of(others)
    fewest_cuts = min((line.count(delimiter) for line in others.split("\n") if delimiter in line), default=0)

    def escaped(login: re.Match[str]) -> str:
        password = login["password"]
        if _HOST_AND_PORT.match(f"{login['user']}:{password}"):
            return login[0]  # such as example.org:8080,ann@example.org
        # Without a scheme it may be two cells, as in Note:urgent,ann@example.org. The row then needs its delimiter.
        cuts_left = login.string.count(delimiter) - password.count(delimiter)
        if not login["scheme"] and delimiter != NO_DELIMITER and cuts_left < fewest_cuts:
            return login[0]
        encoded = _MISREAD_IN_PASSWORD.sub(lambda mark: quote(mark[0], safe=""), password)
        return f"{login['scheme'] or ''}{login['user']}:{encoded}@"

    return "\n".join(_LOGIN.sub(escaped, line) if "@" in line else line for line in lines)
