"""What in a list is a site's address, and how a password in one is kept whole."""

import re
from urllib.parse import quote

from sitesummarizer.models.records.spreadsheet import DELIMITERS, NO_DELIMITER, delimiter_of
from sitesummarizer.models.records.urls import without_credentials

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


def _is_bare_address(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    # An e-mail address, or a sentence that ends in one, has no login to take away.
    return bool(_ADDRESS.fullmatch(without_credentials(text) if _STARTS_AS_A_LOGIN.match(text) else text))


def without_comment(cell: str) -> str:
    """`example.org  # ask Ann` is `example.org`."""
    before, *comment = _TRAILING_COMMENT.split(cell, maxsplit=1)
    return before.strip() if comment and _is_bare_address(before.strip()) else cell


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
