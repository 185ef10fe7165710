"""What a menu gave on one page, kept for the next page that has the very same menu.

On a city's site, whose every page has a long menu, a whole run takes about a sixth more CPU without this
(medians of three). On the manuals of Python and Linux, whose menus differ from page to page, it changes nothing.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.datelines import without_idle_entries
from sitesummarizer.models.records.page import Block, Link
from sitesummarizer.models.records.urls import Resolver

_MOST_KEPT = 2000
# Looking a menu up costs about a third of reading it, which is wasted where each page marks its own entry.
_MOST_MISSES_IN_A_ROW = 20
_TRIED_AGAIN_AFTER = 10  # pages, since the next part of the site may repeat its menus


@dataclass
class Menu:
    blocks: list[Block]
    links: list[Link]
    narrowest: int  # which of the resolver's bases its links depend on: the origin, the folder or the page
    base: str  # and what that base was

    @cached_property
    def fewer_blocks(self) -> list[Block]:
        """For a reader that will drop the entries anyway."""
        return without_idle_entries(self.blocks)


class Key(NamedTuple):
    setting: Hashable  # where the element stands, and all else that reading it depends on
    html_hash: int


class MenuCache:
    def __init__(self) -> None:
        self._menus: dict[Key, Menu] = {}
        self._misses: Counter[Hashable] = Counter()  # by setting

    def key(self, node: LexborNode, setting: Hashable) -> Key | None:
        """None if menus in this setting have not been repeating."""
        misses = self._misses[setting]
        if misses < _MOST_MISSES_IN_A_ROW or not misses % _TRIED_AGAIN_AFTER:
            return Key(setting, hash(node.html))
        self._misses[setting] += 1
        return None

    def get(self, key: Key, resolver: Resolver) -> Menu | None:
        menu = self._menus.get(key)
        if menu is None or menu.base != resolver.bases[menu.narrowest]:
            self._misses[key.setting] += 1
            return None
        self._misses[key.setting] = 0
        return menu

    def add(self, key: Key, menu: Menu) -> None:
        if len(self._menus) >= _MOST_KEPT:
            self._menus.clear()
        if len(self._misses) >= _MOST_KEPT:
            self._misses.clear()
        self._menus[key] = menu

    def clear(self) -> None:
        self._menus.clear()
        self._misses.clear()


MENUS = MenuCache()
