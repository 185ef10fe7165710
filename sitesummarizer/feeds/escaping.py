"""Keep a site's text as text: in Markdown, spreadsheets, links and terminals."""

import re
from urllib.parse import quote

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# An underscore inside a word is no markup, and llms.txt is mostly read raw. GitHub links bare addresses.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~$#{}]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[-+=]|:(?=//)|(?<=www)\.|@")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
# Where the list separator is a semicolon, as in most of Europe, a spreadsheet starts a new cell at each one.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])""")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def markdown(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", printable(text).strip()))


def href(url: str) -> str:
    """Safe in an HTML attribute and in a Markdown link. Only http and https get through."""
    return quote(url, safe="%/:?#&=+,;@!$*~") if url.startswith(("http://", "https://")) else "#"


def cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running what follows it as a formula."""
    if not isinstance(value, str):
        return value
    return _BEFORE_FORMULA.sub("'", printable(value))
