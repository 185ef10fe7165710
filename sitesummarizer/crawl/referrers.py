"""Which page holds which link. Every page that was read counts, whether it was kept, merged or dropped."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain

from sitesummarizer.models.records.crawl import BrokenLink
from sitesummarizer.models.records.page import Link

# Names, over all broken links: about 10 MB of JSON. Only dead links in the menu of a large site come near it.
_MOST_REFERRERS = 200_000
_LEAST_REFERRERS = 10  # that one broken link may name, however many others there are


class Referrers:
    def __init__(self) -> None:
        self._links: dict[str, list[str]] = {}  # by the address at which the page was read

    def record(self, url: str, links: list[Link], followed: list[str]) -> None:
        """`followed` is a list that the crawl keeps anyway. Most often it holds the same, and is shared."""
        targets = list(dict.fromkeys([link.url for link in links]))
        self._links.setdefault(url, followed if followed == targets else targets)

    def named_in(self, broken: list[BrokenLink], addresses_of: Callable[[str], set[str]]) -> list[BrokenLink]:
        """The broken links with their referrers. `addresses_of` gives what may have been fetched for a link."""
        if not broken:
            return []
        dead = {link.url for link in broken}
        # Menus repeat, so each distinct link is looked at once.
        targets = {link: dead & addresses_of(link) for link in set(chain.from_iterable(self._links.values()))}
        dead_links = {link for link, addresses in targets.items() if addresses}
        holders = defaultdict(list)
        for page, links in self._links.items():
            for address in {address for link in dead_links.intersection(links) for address in targets[link]}:
                holders[address].append(page)
        most = _fair_share([len(pages) for pages in holders.values()])
        return [
            replace(link, referrers=holders[link.url][:most], referrer_count=len(holders[link.url])) for link in broken
        ]

    def reached_from(self, start: str, pages_behind: Callable[[str], Iterable[str]]) -> set[str]:
        """The pages that links lead to, in any number of clicks. `pages_behind` gives those read for a link."""
        reached, waiting = {start}, [start]
        followed: set[str] = set()
        while waiting:
            links = set(self._links.get(waiting.pop(), ())) - followed
            followed |= links
            new = {page for link in links for page in pages_behind(link)} - reached
            reached |= new
            waiting += new
        return reached


def _fair_share(lengths: list[int]) -> int | None:
    """The length to cut the longest lists to, so that all fit in the allowance. None if they fit whole."""
    room = _MOST_REFERRERS
    for done, length in enumerate(sorted(lengths)):
        share = room // (len(lengths) - done)
        if length > share:
            return max(share, _LEAST_REFERRERS)
        room -= length
    return None
