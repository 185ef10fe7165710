"""What a menu's list gave on one page, for the next page that has the very same list."""

from collections.abc import Hashable
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitesummarizer.models.records.page import Block, Link

_MOST_MENUS = 2000


class Menu(NamedTuple):
    blocks: list[Block]
    links: list[Link]


class MenuCache:
    def __init__(self) -> None:
        self._menus: dict[Hashable, Menu] = {}

    @staticmethod
    def key(node: LexborNode, setting: Hashable) -> Hashable:
        """`setting` is all that reading the list depends on besides its own HTML."""
        return hash(node.html), setting

    def get(self, key: Hashable) -> Menu | None:
        return self._menus.get(key)

    def add(self, key: Hashable, menu: Menu) -> None:
        if len(self._menus) >= _MOST_MENUS:
            self._menus.clear()
        self._menus[key] = menu

    def clear(self) -> None:
        self._menus.clear()


MENUS = MenuCache()
