"""Paged lists: /news?page=2 and /news/page/2/ are read for their links, which go to the list's first page."""

import re
from dataclasses import dataclass, field

from sitesummarizer.crawl.nodes import LinkFilter, Node
from sitesummarizer.crawl.rules import Rules
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.list_addresses import Turn, turn_of
from sitesummarizer.models.records.page import LINK_SHARE, Document
from sitesummarizer.models.records.urls import page_key, without_html_suffix

_NUMBER = re.compile(r"\d+")
_LONGEST_ENTRY = 700  # characters of a title with its teaser
_LEAST_ENTRIES = 3  # new links that show a list, where the address could also be a page of its own


@dataclass
class _PagedList:
    first: Node
    document: Document
    entries: set[str]  # every address that its pages link to, so far
    numbers: set[int] = field(default_factory=set)  # of the pages asked for by query
    is_confirmed: bool = False


class PagedLists:
    def __init__(self, rules: Rules, link_filter: LinkFilter) -> None:
        self._rules, self._link_filter = rules, link_filter
        self._lists: dict[str, _PagedList] = {}  # by the key of the first page
        self._turns: set[str] = set()

    def begin_with(self, node: Node, document: Document) -> bool:
        """Whether the page links to later pages of itself."""
        own = turn_of(node.url)
        key = self._list_key(own.first_page if own and "?" in node.url else page_key(node.url))
        turns = filter(None, map(turn_of, node.links))
        if key in self._lists or not any(self._list_key(turn.first_page) == key for turn in turns):
            return False
        self._lists[key] = _PagedList(node, document, set(self._link_filter.addresses(node.links)))
        node.turns = self._new_turns(key, node.links)
        return True

    def asked_for(self, url: str) -> bool:
        """Whether the address was spared the rule on queries, in the hope that it continues a list."""
        return url in self._turns and rule.QUERY not in self._rules.lifted

    def knows_the_list_of(self, url: str) -> bool:
        turn = turn_of(url)
        return turn is not None and self._list_key(turn.first_page) in self._lists

    def continue_with(self, url: str, document: Document) -> Node | None:
        """The node of a later page of a known list; None for any other page."""
        turn = turn_of(url)
        if not turn or not (paged := self._lists.get(key := self._list_key(turn.first_page))):
            return None
        links = self._link_filter.links_of(document)
        new = {
            entry
            for entry in self._link_filter.addresses(links)
            if entry not in paged.entries and not self._is_a_turn(entry)
        }
        # An endless pager ends here, at its first page with nothing new.
        if not new or not (self.asked_for(url) or _is_a_list(paged, document, turn, new)):
            return None
        paged.is_confirmed = True
        paged.entries |= new
        entries = [
            link for link in document.links if link.role == "content" and self._link_filter.address(link.url) in new
        ]
        paged.document.links += entries
        paged.document.later_entries += [link.url for link in entries]
        return Node(url, links, paged.first.depth, self._new_turns(key, links), paged.first, continues_a_list=True)

    def _is_a_turn(self, url: str) -> bool:
        turn = turn_of(url)
        return bool(turn and (turn.is_plain or self.knows_the_list_of(url)))

    def _list_key(self, key: str) -> str:
        """Where queries are dropped, ?sort=date&page=2 continues the plain list."""
        return without_html_suffix(key if rule.QUERY in self._rules.lifted else key.partition("?")[0])

    def _new_turns(self, key: str, links: list[str]) -> list[str]:
        """One address for each page of the list that only a query names: the shortest, which has fewest filters."""
        if rule.QUERY in self._rules.lifted:
            return []
        numbers, turns = self._lists[key].numbers, []
        for link in sorted((link for link in links if "?" in link), key=len):
            turn = turn_of(link)
            if not turn or turn.number in numbers or turn_of(link.partition("?")[0]):
                continue
            if self._list_key(turn.first_page) == key and not self._rules.refusal(link):
                numbers.add(turn.number)
                turns.append(self._rules.scope.respell(link))
        self._turns.update(turns)
        return turns


def _is_a_list(paged: _PagedList, document: Document, turn: Turn, new: set[str]) -> bool:
    """/page/2 can be "About us", and ?p=2 a post. A list keeps its title, or adds the page's number to it."""
    title_fits = document.title == paged.document.title or str(turn.number) in _NUMBER.findall(document.title)
    if not title_fits or (not turn.is_plain and not _lists_its_entries(document, new)):
        return False
    if paged.is_confirmed or len(new) >= _LEAST_ENTRIES:
        return True
    # The second and last page of a list may have one entry, but then a pager led to it.
    return any(link.anchor == str(turn.number) and turn_of(link.url) == turn for link in paged.document.links)


def _lists_its_entries(document: Document, new: set[str]) -> bool:
    """/story-2.html may be a story's second part, whose text would be lost. A list has little but its entries."""
    content = [block for block in document.blocks if block.region == "content"]
    entries = sum(block.linked > LINK_SHARE * len(block.text) for block in content)
    return entries >= len(new) / 2 and sum(len(block.text) for block in content) <= _LONGEST_ENTRY * len(new)
