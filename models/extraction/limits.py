"""How much of a page is read."""

from dataclasses import dataclass


class PageTooComplexError(Exception):
    """The message names the limit that the page is past."""


@dataclass(frozen=True)
class Limits:
    nesting: int = 2000
    links: int = 50_000
    text: int = 50_000  # characters of content, past which only links are read
