"""The parts of a page's title, and the folder names that say nothing. The crawl and the feeds ask too."""

import re

TITLE_SEPARATOR = re.compile(r"(\s(?:[-|–—]+|[·•»›/]|::)\s|\s?[|｜]\s?)")
# The common site builders and shops store their pages under these, whatever the site's language.
STORAGE_FOLDERS = frozenset(
    """content detail details entries entry files html index item items node nodes page pages post posts show static
    view""".split()
)
_CODE = re.compile(r"[a-z]{1,2}")  # as in /p/ and /lp/


def title_parts(title: str) -> list[str]:
    """The page's own name and the site's, as in `Tents | Fernhill`."""
    return TITLE_SEPARATOR.split(title)[::2]


def is_container(name: str) -> bool:
    """`name` is a folder's, or a heading made from it. "AI" and "UK" were written so by an author."""
    name = name[:1].lower() + name[1:]
    return name in STORAGE_FOLDERS or bool(_CODE.fullmatch(name))
