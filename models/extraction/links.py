"""A page's links, and the role of each."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.layout import MENU, Place
from sitesummarizer.models.extraction.limits import Limits, PageTooComplexError
from sitesummarizer.models.extraction.markup import ANCHOR_SELECTOR, ANCHORS, LISTS, NO_TEXT, Attributes, clean_text
from sitesummarizer.models.records.page import Block, Link, Role, link_of
from sitesummarizer.models.records.urls import Resolver

_LONGEST_ANCHOR = 200
_DETAILS = frozenset(("rel", "accesskey", "hreflang"))
_TRAIL_SEPARATOR = re.compile(r" [>»›→/] ")
_LEAST_LINKED_TRAIL = 0.25  # share of its characters; the rest is the page's own name, which may be long


class LinkCollector:
    def __init__(self, links: list[Link], resolver: Resolver, limits: Limits, *, in_sequence: bool) -> None:
        """`in_sequence` says that the page names a previous or a next page, as a book's chapters do."""
        self.resolver, self.in_sequence = resolver, in_sequence
        self._links, self._limits = links, limits

    def add(self, attributes: Attributes, anchor: str, place: Place, level: int) -> None:
        """`level` is the number of lists around the link."""
        href = attributes.get("href")
        if not href or href[0] == "#" or not (url := self.resolver(href)):
            return
        link = _plain_link(url, anchor, place, level)
        if not _DETAILS.isdisjoint(attributes):
            link = _with_attributes(link, attributes, in_sequence=self.in_sequence)
        self._links.append(link)
        if len(self._links) > self._limits.links:
            raise PageTooComplexError("too many links")

    def add_all(self, node: LexborNode, place: Place, level: int) -> None:
        """Every link inside the element, in one quick search."""
        for anchor in node.css(ANCHOR_SELECTOR):
            self.add(anchor.attributes, anchor.text(), place, level)

    def add_menu(self, node: LexborNode, level: int, depth: int) -> None:
        """Every link inside the element, counting the lists around each, which give a menu its outline."""
        if depth > self._limits.nesting:
            raise PageTooComplexError("nested too deeply")
        level += node.tag in LISTS
        for child in node.iter():
            if child.tag in ANCHORS:
                self.add(child.attributes, child.text(), MENU, level)
            elif child.tag not in NO_TEXT:
                self.add_menu(child, level, depth + 1)


@lru_cache(1 << 13)  # menus repeat from page to page
def _plain_link(url: str, anchor: str, place: Place, level: int) -> Link:
    role = "menu" if place.region == "comments" else place.label or place.region
    return link_of((url, clean_text(anchor)[:_LONGEST_ANCHOR], role, False, "", level))


def _with_attributes(link: Link, attributes: Attributes, *, in_sequence: bool) -> Link:
    relations = (attributes.get("rel") or "").lower().split()
    accesskey, hreflang = attributes.get("accesskey") or "", attributes.get("hreflang") or ""
    role: Role = link.role
    # In a manual the key U goes up a level. A wiki gives it to "Upload file".
    if "up" in relations or (accesskey.lower() == "u" and (in_sequence or link.anchor.lower() == "up")):
        role = "up"
    elif role != "trail" and "category" in relations:
        role = "category"
    elif role not in ("trail", "category") and "tag" in relations:
        role = "tag"
    elif accesskey and role == "content":
        role = "menu"
    return Link(link.url, link.anchor, role, "nofollow" in relations, hreflang.lower(), link.level)


def is_unmarked_trail(block: Block, inside: list[Link]) -> bool:
    """Breadcrumbs known only by their looks: Home > Shop > Tents."""
    if block.linked <= _LEAST_LINKED_TRAIL * len(block.text) or block.text.endswith(".") or "«" in block.text:
        return False
    separators = _TRAIL_SEPARATOR.findall(block.text)
    if not separators:
        return False
    link_count = sum(bool(link.anchor) for link in inside)
    ends_in_page_name = len(separators) == link_count
    # Slashes between links and none after them make a menu: Home / Shop / Contact.
    ends_in_link = len(separators) == link_count - 1 and separators[0] != " / "
    return link_count > 1 and (ends_in_page_name or ends_in_link)
