"""How much of a page is read."""

import sys
from dataclasses import dataclass

_CALLS_A_LEVEL = 4  # the most that a walk of the page makes for each level of nesting


class PageTooComplexError(Exception):
    """The message names the limit that the page is past."""


@dataclass(frozen=True)
class Limits:
    nesting: int = 2000
    links: int = 50_000
    text: int = 50_000  # characters of content, past which only links are read

    def allow_recursion(self) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _CALLS_A_LEVEL * self.nesting + 1000))
