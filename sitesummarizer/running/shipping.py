"""Pages on their way between the crawl and the worker.

Most of a site's links are its menus, the same on every page. So a link crosses once, and as a number after that. The
other side then has one object for it, which makes every later pass over the links quicker too. On a city's site,
a whole run takes about a quarter more CPU with plain pickling (medians of three).
"""

from itertools import islice
from sys import intern
from typing import Any, NamedTuple

from sitesummarizer.models.records.page import Block, Link, block_of, link_of

_MOST_REMEMBERED = 10_000  # links, which take about 3 MB; the longest menus seen have a few thousand


class Parcel(NamedTuple):
    """One page's blocks and links. Rows are plain tuples, since pickle calls Python code for each named one."""

    blocks: list[tuple[Any, ...]]
    link_numbers: list[int]
    new_links: list[tuple[Any, ...]]  # numbered on from those of earlier parcels
    starts_afresh: bool  # the earlier numbers no longer hold


class _LinkNumbers(dict[Link, int]):
    """Numbers each link when it is first looked up."""

    def __missing__(self, link: Link) -> int:
        self[link] = number = len(self)
        return number


class Sender:
    """Every parcel that it packs must be unpacked by one Receiver, in the same order."""

    def __init__(self) -> None:
        self._numbers = _LinkNumbers()

    def pack(self, blocks: list[Block], links: list[Link]) -> Parcel:
        if starts_afresh := len(self._numbers) > _MOST_REMEMBERED:
            self._numbers.clear()
        known = len(self._numbers)
        numbers = list(map(self._numbers.__getitem__, links))
        latest_first = list(islice(reversed(self._numbers), len(self._numbers) - known))
        return Parcel(list(map(tuple, blocks)), numbers, list(map(tuple, latest_first[::-1])), starts_afresh)


class Receiver:
    def __init__(self) -> None:
        self._links: list[Link] = []

    def unpack(self, parcel: Parcel) -> tuple[list[Block], list[Link]]:
        if parcel.starts_afresh:
            self._links.clear()
        # The crawl keeps each page's addresses, so one copy of each serves all the links to it.
        self._links += [link_of((intern(row[0]), *row[1:])) for row in parcel.new_links]
        return list(map(block_of, parcel.blocks)), list(map(self._links.__getitem__, parcel.link_numbers))
