"""One text under many addresses: session ids in the path, filters, and servers that answer anything."""

import re
from collections import Counter, defaultdict

from sitesummarizer.crawl.nodes import Node
from sitesummarizer.crawl.wall_signs import is_shell
from sitesummarizer.models.records.page import Document
from sitesummarizer.models.records.urls import is_variant, last_name, path_key

# A folder named like a random id: six or more characters with a digit among them, or a long run of letters.
_ID = re.compile(r"/(?:(?=[^/]{0,40}\d)[^/]{6,}|[a-zA-Z]{16,})(?=/)")
_PAGES_THAT_SHOW_A_SESSION = 3
_LONGEST_FOOTER = 200  # characters; pages with no more text than this are alike without being copies
_COPIES_FOLLOWED = 20  # of one page, so that copies with ever new links come to an end


class Copies:
    def __init__(self, start: str, *, drop_all: bool) -> None:
        """Without `drop_all`, only what is plainly the same page is merged, as the papers' methods need."""
        self._start = path_key(start)
        self._drop_all = drop_all
        self._pages: dict[tuple[str, int], Node] = {}  # by address without its query, and text
        self._originals: dict[int, Node] = {}  # by text
        self._copied: set[int] = set()  # texts of which a copy is kept
        self._followed: Counter[Node] = Counter()
        self._sessions = _Sessions()
        self._latest: tuple[Document | None, int] = None, 0

    def remember(self, node: Node, document: Document) -> None:
        digest = self._digest(document)
        self._pages[path_key(node.url), digest] = node
        self._originals.setdefault(digest, node)
        self._sessions.saw_page(node)

    def same_page(self, url: str, document: Document) -> Node | None:
        """The start page served for any address, or one page served whatever its query."""
        digest = self._digest(document)
        return self._pages.get((path_key(url), digest)) or self._pages.get((self._start, digest))

    def original_of(self, url: str, document: Document) -> Node | None:
        """A text's one stray copy is kept, for the report to list. Copies that a server mints are not."""
        digest = self._digest(document)
        original = self._originals.get(digest)
        if not original or not self._drop_all or is_shell(document):
            return None
        if not is_variant(url, original.url):
            if _is_a_picture(document) and _other_links(original, [link.url for link in document.links]):
                return None
            if digest not in self._copied:
                self._copied.add(digest)
                return None
        self._sessions.saw_copy(url, original)
        return original

    def in_another_session(self, url: str) -> Node | None:
        return self._sessions.original_of(url)

    def new_links(self, original: Node, links: list[str]) -> list[str]:
        """Those of a copy's links that are worth following."""
        self._followed[original] += 1
        return _other_links(original, links) if self._followed[original] <= _COPIES_FOLLOWED else []

    def _digest(self, document: Document) -> int:
        """Each page is asked about three times in a row."""
        if self._latest[0] is not document:
            self._latest = document, _digest(document)
        return self._latest[1]


class _Sessions:
    """Learns that the id in /s/<id>/about says nothing, so that the page is not fetched once for every id."""

    def __init__(self) -> None:
        self._pages: dict[tuple[str, str], Node] = {}  # by what comes before and after the id
        self._copied: defaultdict[str, set[str]] = defaultdict(set)  # before -> each after that had a copy
        self._meaningful: set[str] = set()  # each before under which two ids gave two texts

    def saw_page(self, node: Node) -> None:
        if (around := _around_id(node.url)) and self._pages.setdefault(around, node) is not node:
            self._meaningful.add(around[0])

    def saw_copy(self, url: str, original: Node) -> None:
        if around := _around_id(url):
            before, after = around
            if around not in self._pages:
                self._pages[around] = original
            elif self._pages[around] is original:
                self._copied[before].add(after)
            else:
                self._meaningful.add(before)

    def original_of(self, url: str) -> Node | None:
        if not self._copied or not (around := _around_id(url)) or around[0] in self._meaningful:
            return None
        is_session = len(self._copied.get(around[0], ())) >= _PAGES_THAT_SHOW_A_SESSION
        return self._pages.get(around) if is_session else None


def _other_links(original: Node, links: list[str]) -> list[str]:
    """Those that are not the original's over again in another folder."""
    names = set(map(last_name, original.links))
    return [link for link in links if last_name(link) not in names]


def _is_a_picture(document: Document) -> bool:
    return sum(len(block.text) - block.linked for block in document.blocks) <= _LONGEST_FOOTER


def _around_id(url: str) -> tuple[str, str] | None:
    match = _ID.search(url, len("https://"))
    return (url[: match.start()], url[match.end() :]) if match else None


def _digest(document: Document) -> int:
    """Framesets and picture pages have no text of their own, so their links tell them apart."""
    content = [block.text for block in document.blocks if block.region == "content"]
    return hash((document.title, document.description, *(content or document.links)))
