"""Walk a parsed page once, collecting its blocks of text and its links."""

import sys
from dataclasses import dataclass
from functools import lru_cache

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction import markup
from sitesummarizer.models.extraction.markup import BLOCK_KINDS, Attributes, clean_text, mark_of
from sitesummarizer.models.records.page import Block, Document, Kind, Link, Region, Role
from sitesummarizer.models.records.urls import Resolver

_LONGEST_ANCHOR = 200
_CACHE_SIZE = 1 << 13
# Menus are most of many sites' markup, so what a list holds is remembered from page to page.
_DEEPEST_REMEMBERED = 2  # each level serializes its subtree again
_remembered: dict[tuple[object, ...], tuple[list[Block], list[Link], int]] = {}

_SPECIAL = frozenset(("a", "br", *markup.EMPHASIS, *markup.CODE, *markup.UNSEEN, *markup.EMBEDDED_LINKS))


class PageTooComplexError(Exception):
    """The message names the limit that the page is past."""


@dataclass(frozen=True)
class Limits:
    nesting: int = 2000
    links: int = 50_000
    text: int = 50_000  # characters of content, past which only links are read


class BlockReader:
    def __init__(self, document: Document, resolver: Resolver, limits: Limits) -> None:
        self._blocks, self._links = document.blocks, document.links
        self._resolver = resolver
        self._limits = limits
        self._room = limits.text
        self._kind: Kind = "text"
        self._region: Region = "content"
        self._level = self._remembering = self._rank = 0
        self._anchor: list[str] | None = None  # inside a link: the blocks that have ended within it
        self._open: set[str] = set()  # emphasis and code tags
        # The block being read.
        self._parts: list[str] = []
        self._first_link = len(document.links)
        self._linked = self._coded = self._line_start = 0
        self._emphasized: list[str] = []

    def read(self, root: LexborNode) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 4 * self._limits.nesting + 1000))
        self._children(root, 1)
        self._end_block()

    def _children(self, parent: LexborNode, depth: int) -> None:
        if depth > self._limits.nesting:
            raise PageTooComplexError("nested too deeply")
        parts = self._parts
        node = parent.first_child
        while node is not None:
            tag = node.tag
            if tag == "-text":
                text = node.text_content
                if text and (parts or not text.isspace()):
                    parts.append(text)
            elif tag not in markup.NO_TEXT:
                attributes = node.attributes
                mark = mark_of(attributes) if attributes else None
                if mark == "unseen":
                    self._unseen(node, attributes, depth)
                elif tag in BLOCK_KINDS:
                    self._block(node, tag, mark, depth)
                elif tag in _SPECIAL:
                    self._inline(node, tag, attributes, depth)
                else:
                    self._children(node, depth + 1)
            node = node.next

    def _block(self, node: LexborNode, tag: str, mark: Region | None, depth: int) -> None:
        if self._parts:
            self._end_block()
        outer = self._kind, self._region, self._level, self._rank
        if BLOCK_KINDS[tag]:
            self._rank = int(tag[1]) if BLOCK_KINDS[tag] == "heading" else 0
        self._kind = BLOCK_KINDS[tag] or self._kind
        if self._region != "trail":
            self._region = mark or markup.TAG_REGIONS.get(tag) or self._region
        if self._room < 0:
            self._links_within(node, self._region)
        elif self._kind == "code":  # highlighted code is mostly markup, so it is read in one call
            self._parts.append(node.text())
            self._links_within(node, self._region)
        else:
            self._level += tag in markup.LISTS
            if tag == "ul" and self._anchor is None and self._remembering < _DEEPEST_REMEMBERED:
                self._repeating(node, depth)
            else:
                self._children(node, depth + 1)
        if self._parts:
            self._end_block()
        self._kind, self._region, self._level, self._rank = outer

    def _repeating(self, node: LexborNode, depth: int) -> None:
        """Reads the element, or recalls what an identical one in the same setting gave."""
        self._start_block()
        resolver, blocks, links, room = self._resolver, self._blocks, self._links, self._room
        key = (hash(node.html), self._kind, self._region, self._level, self._remembering, depth)
        for narrowness, base in enumerate(resolver.bases):
            if (found := _remembered.get((key, narrowness, base))) and found[2] <= room:
                blocks += found[0]
                links += found[1]
                self._room -= found[2]
                resolver.narrowest = max(resolver.narrowest, narrowness)
                return self._start_block()
        first_block, first_link, outer_narrowest, resolver.narrowest = len(blocks), len(links), resolver.narrowest, 0
        self._remembering += 1
        self._children(node, depth + 1)
        self._end_block()
        self._remembering -= 1
        if len(_remembered) >= _CACHE_SIZE:
            _remembered.clear()
        if self._room >= 0:
            if (key, 0, "") in _remembered:
                found = blocks[first_block:], links[first_link:], room - self._room
                _remembered[key, resolver.narrowest, resolver.bases[resolver.narrowest]] = found
            else:  # most lists never come again, so the first sight is only noted
                _remembered[key, 0, ""] = [], [], 0
        resolver.narrowest = max(resolver.narrowest, outer_narrowest)
        return None

    def _inline(self, node: LexborNode, tag: str, attributes: Attributes, depth: int) -> None:
        parts = self._parts
        start, blocks = len(parts), len(self._blocks)
        if tag == "a" and "href" in attributes:
            outer, self._anchor = self._anchor, []
            self._children(node, depth + 1)
            anchor = self._anchor[0] if self._anchor else "".join(parts[start:])
            self._anchor = outer
            self._linked += len(anchor)
            self._add_link(attributes, anchor, self._region)
        elif tag == "br":
            self._break_line()
        elif tag in markup.UNSEEN:
            self._unseen(node, attributes, depth)
        elif tag in markup.EMBEDDED_LINKS:
            href = attributes.get("href") or attributes.get("src")
            self._add_link(attributes | {"href": href}, attributes.get("alt") or "", "menu")
        elif tag == "a" or tag in self._open:  # the outer one covers it
            self._children(node, depth + 1)
        else:
            self._open.add(tag)
            self._children(node, depth + 1)
            self._open.remove(tag)
            text = "".join(parts[start if blocks == len(self._blocks) else 0 :])
            if tag in markup.CODE:
                self._coded += len(text)
            else:
                self._emphasized.append(text)

    def _unseen(self, node: LexborNode, attributes: Attributes, depth: int) -> None:
        """Its text is left out, but its links count: a closed drop-down menu is hidden too."""
        self._add_link(attributes, "", "menu")
        if (child := node.first_child) and (child.next or child.first_child):
            aside = Document()
            reader = BlockReader(aside, self._resolver, self._limits)
            reader._region, reader._level = "menu", self._level + (node.tag in markup.LISTS)
            reader._remembering = self._remembering
            reader._children(node, depth + 1)
            self._links += aside.links

    def _links_within(self, node: LexborNode, region: Region) -> None:
        for anchor in node.css("a"):
            self._add_link(anchor.attributes, anchor.text(), region)

    def _break_line(self) -> None:
        """A <br> ends the block after an empty line, a bold line or a link; otherwise the sentence goes on."""
        line = "".join(self._parts[self._line_start :]).strip()
        set_apart = len(line) <= self._linked or any(line == text.strip() for text in self._emphasized[-1:])
        if not line or (set_apart and not self._line_start):
            self._end_block()
        else:
            self._parts.append(" ")
            self._line_start = len(self._parts)

    def _add_link(self, attributes: Attributes, anchor: str, region: Region) -> None:
        get = attributes.get
        if (href := get("href")) and href[0] != "#" and (url := self._resolver(href)):
            self._links.append(_link(url, anchor, region, get("rel"), get("accesskey"), get("hreflang"), self._level))

    def _end_block(self) -> None:
        raw, links = "".join(self._parts), self._links
        linked = self._linked if self._anchor is None else len(raw)
        block = _block(raw, self._kind, self._region, linked, self._coded, tuple(self._emphasized))
        if self._rank:
            block = block._replace(rank=self._rank)
        if len(links) - self._first_link > 1 and markup.is_unmarked_trail(block, inside := links[self._first_link :]):
            block = block._replace(region="trail")
            links[self._first_link :] = [link._replace(role="trail") if link.anchor else link for link in inside]
        if block.text:
            self._blocks.append(block)
            if self._anchor is not None:
                self._anchor.append(block.text)
            if block.region == "content" and linked < len(block.text):
                self._room -= len(block.text)
        self._start_block()

    def _start_block(self) -> None:
        self._parts.clear()
        self._first_link = len(self._links)
        self._linked = self._coded = self._line_start = 0
        self._emphasized.clear()


@lru_cache(_CACHE_SIZE)
def _block(raw: str, kind: Kind, region: Region, linked: int, coded: int, emphasized: tuple[str, ...]) -> Block:
    """Cached so that a text on many pages is cleaned, stored and sent on as one object."""
    text = clean_text(raw)
    if emphasized:
        emphasized = tuple(filter(None, map(clean_text, emphasized)))
    return Block(text, kind, region, linked if linked < len(text) else len(text), coded, emphasized)


@lru_cache(_CACHE_SIZE)
def _link(
    url: str, anchor: str, region: Region, rel: str | None, accesskey: str | None, hreflang: str | None, level: int
) -> Link:
    relations = rel.lower().split() if rel else ()
    role: Role = "up" if "up" in relations or accesskey in ("u", "U") else region
    if role != "trail" and ("category" in relations or "tag" in relations):
        role = "category" if "category" in relations else "tag"
    if accesskey and role == "content":
        role = "menu"
    return Link(
        url, clean_text(anchor)[:_LONGEST_ANCHOR], role, "nofollow" in relations, (hreflang or "").lower(), level
    )
