"""Folders whose names say how a site stores its pages, and not what they are about."""

import re

# Those of the common site builders and shops. One or two letters, as in /p/ and /lp/, are a code.
_CONTAINER = re.compile(
    r"posts?|pages?|entry|entries|items?|nodes?|content|details?|view|show|html|static|files|index|[a-z]{1,2}"
)


def is_container(name: str) -> bool:
    """`name` is a folder's, or a heading made from it. "AI" and "UK" were written so by an author."""
    return bool(_CONTAINER.fullmatch(name[:1].lower() + name[1:]))
