"""Which page holds which link. Every page that was read counts, whether it was kept, merged or dropped."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from sitesummarizer.models.records.crawl import BrokenLink
from sitesummarizer.models.records.page import Link

# Names, over all broken links: about 10 MB of JSON. Only dead links in the menu of a large site come near it.
_MOST_REFERRERS = 200_000
_LEAST_REFERRERS = 10  # that one broken link may name, however many others there are


class Reach(NamedTuple):
    pages: set[str]
    links: set[str]  # all that those pages hold


class Referrers:
    def __init__(self) -> None:
        self._links: dict[str, list[str]] = {}  # by the address at which the page was read

    def record(self, url: str, links: list[Link], followed: list[str]) -> None:
        """`followed` is a list that the crawl keeps anyway. Most often it holds the same, and is shared."""
        targets = list(dict.fromkeys([link.url for link in links]))
        self._links.setdefault(url, followed if followed == targets else targets)

    def named_in(self, broken: list[BrokenLink], address_of: Callable[[str], str]) -> list[BrokenLink]:
        """The broken links with their referrers."""
        if not broken:
            return []
        dead = {link.url for link in broken}
        # Menus repeat, so each distinct link is looked at once.
        dead_links = {link for link in self.all_links() if address_of(link) in dead}
        holders = defaultdict(list)
        for page, links in self._links.items():
            for address in set(map(address_of, dead_links.intersection(links))):
                holders[address].append(page)
        most = _fair_share([len(pages) for pages in holders.values()])
        return [
            replace(link, referrers=holders[link.url][:most], referrer_count=len(holders[link.url])) for link in broken
        ]

    def all_links(self) -> set[str]:
        return set(chain.from_iterable(self._links.values()))

    def reached_from(self, starts: list[str], pages_behind: Callable[[str], Iterable[str]], barred: Set[str]) -> Reach:
        """`pages_behind` gives the pages that were read for a link."""
        reach = Reach(set(starts) - barred, set())
        waiting = list(reach.pages)
        while waiting:
            links = set(self._links.get(waiting.pop(), ())) - reach.links
            reach.links.update(links)
            new = {page for link in links for page in pages_behind(link)} - reach.pages - barred
            reach.pages.update(new)
            waiting += new
        return reach


def _fair_share(lengths: list[int]) -> int | None:
    """The length to cut the longest lists to, so that all fit in the allowance. None if they fit whole."""
    room = _MOST_REFERRERS
    for done, length in enumerate(sorted(lengths)):
        share = room // (len(lengths) - done)
        if length > share:
            return max(share, _LEAST_REFERRERS)
        room -= length
    return None
