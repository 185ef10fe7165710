"""Keep a site's text as text: in Markdown, spreadsheets, links and terminals."""

import re
from urllib.parse import quote

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# An underscore inside a word is no markup. GitHub links bare addresses.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~$#{}]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[-+=]|:(?=//)|(?<=www)\.|@")
# What makes a word markup within a line. A star or an underscore between spaces is none.
_ACTIVE_IN_WORD = re.compile(
    r"<(?![=\d]|$)|<.*@|\]\(|\*(?<=.\*)|\*.|(?<![^\W_])_.|._(?![^\W_])|~~|.~(?!\w)|\\(?!\w)|\\_|&#?\w+;|://|www\.|.@.|^#+$"
)
_OPENS_A_BLOCK = re.compile(r">|#|[-+*_=]+$|\d+[.)]$|\[")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
# Where the list separator is a semicolon, as in most of Europe, a spreadsheet starts a new cell at each one.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])""")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def markdown(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", printable(text).strip()))


def raw_markdown(text: str, *, opens_a_line: bool = False) -> str:
    """For Markdown that is mostly read raw, where backslashes would show. A word that would be markup becomes code."""
    words = printable(text).replace("`", "'").split()
    for index, word in enumerate(words):
        if _ACTIVE_IN_WORD.search(word) or (opens_a_line and index == 0 and _OPENS_A_BLOCK.match(word)):
            code = word.rstrip(".,:") or word
            words[index] = f"`{code}`{word[len(code) :]}"
    return " ".join(words)


def href(url: str) -> str:
    """Safe in an HTML attribute and in a Markdown link. Only http and https get through."""
    return quote(url, safe="%/:?#&=+,;@!$*~") if url.startswith(("http://", "https://")) else "#"


def cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running what follows it as a formula."""
    if not isinstance(value, str):
        return value
    return _BEFORE_FORMULA.sub("'", printable(value))
