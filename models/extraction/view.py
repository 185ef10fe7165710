"""A page's view: all that a reader sees on it or can follow from it. `since` compares two of them, line by line."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self
from zlib import crc32

from isal import isal_zlib

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.extraction.stamps import is_date_stamp, may_have_stamp, without_stamps
from sitesummarizer.models.extraction.text import truncate
from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.records.page import LINK_SHARE, Block, Document, Link, Page
from sitesummarizer.models.records.urls import names_a_file, page_key, site_of, without_html_suffix

# Raise it when a page's lines come out differently, as a test checks. Fingerprints of two readings are not compared.
READING = "1"
TITLE = "Title: "
FIGURE = 25  # characters; a shorter line, such as "8.5%", means little without its label
_LABEL, _LABEL_WITHIN = 80, 8  # characters, and lines before the figure
_LARGEST_VIEW = 64 * 2**20  # bytes; far above what the largest download gives


class Line(NamedTuple):
    text: str
    key: str  # the text without its stamps and counters
    target: str = ""  # a link's address
    in_frame: bool = False  # in a menu, a header, a footer or a sidebar
    is_link: bool = False  # all of it, or most
    quotable: bool = True


class Fingerprint(NamedTuple):
    """What a summary keeps of a view. Each part but the last is a sum over lines, so their order does not count,
    and the same change on two pages moves both sums by the same amount.
    """

    text: int  # of the content, with the title, the description and the buttons
    outward_links: int  # from the content to files and other sites
    anchors: int  # of the content's links to the site's pages
    targets: int  # of the same links
    frame: int
    exact: int  # of everything, in order and with its stamps

    def __str__(self) -> str:
        return "-".join([READING, *(f"{part:x}" for part in self)])

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """None for another reading's, and for an earlier release's lack of one."""
        if not re.fullmatch(rf"{READING}(?:-[\da-f]{{1,8}}){{{len(cls._fields)}}}", text):
            return None
        return cls(*(int(part, 16) for part in text.split("-")[1:]))

    def minus(self, other: Self) -> Self:
        return type(self)(*((one - another) % 2**32 for one, another in zip(self, other, strict=True)))


@dataclass(frozen=True)
class View:
    url: str
    title: str
    description: str
    robots: list[str]
    controls: list[str]
    blocks: list[Block]
    links: list[Link]

    @classmethod
    def of(cls, url: str, document: Document, blocks: list[Block], links: list[Link]) -> Self:
        """The blocks and links are given apart, since the pipelines take them from the document."""
        # A menu's entries are among the links, and a run may not have kept them as blocks too.
        blocks = [block for block in blocks if block.region == "content" or block.linked < len(block.text)]
        if later := set(document.later_entries):  # those of a list's later pages
            links = [link for link in links if link.url not in later]
        controls = list(dict.fromkeys(document.controls))
        return cls(url, document.title, document.description, sorted(document.robots), controls, blocks, links)

    def pack(self) -> bytes:
        """As JSON and not as a pickle, since a saved crawl holds it."""
        blocks = [(each.text, each.kind, each.region, each.linked, each.rank, each.quotable) for each in self.blocks]
        fields = self.url, self.title, self.description, self.robots, self.controls
        return isal_zlib.compress(json.dumps([*fields, blocks, [link[:3] for link in self.links]]).encode())

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Raises InputError, since it may come from a file."""
        try:
            *fields, rows, links = json.loads(isal_zlib.decompressobj().decompress(packed, _LARGEST_VIEW))
            url, title, description, robots, controls = fields
            blocks = [
                Block(text, kind, region, linked, 0, (), "short", *rest) for text, kind, region, linked, *rest in rows
            ]
            return cls(url, title, description, robots, controls, blocks, [Link(*link) for link in links])
        except (isal_zlib.error, ValueError, TypeError, IndexError):  # type: ignore[misc]
            raise InputError("since: the saved crawl is damaged (a page's text cannot be read)") from None

    @property
    def may_be_quoted(self) -> bool:
        return "nosnippet" not in self.robots

    def lines(self) -> list[Line]:
        """In reading order. A link that has a line of its own stands there, and the others come last."""
        links = [
            Line(link.anchor, without_stamps(link.anchor), link.url, link.role != "content", is_link=True)
            for link in dict.fromkeys(self.links)
        ]
        unplaced = {line.text: line for line in reversed(links) if not line.in_frame}
        placed = [unplaced.pop(line.text, line) if line.is_link else line for line in self._block_lines()]
        known = set(placed)
        return [*self._head_lines(), *placed, *(line for line in links if line not in known)]

    def fingerprint(self) -> Fingerprint:
        """Every run takes one of every page, so the menus' many links go by a quicker way than `lines`."""
        text = outward = anchors = targets = frame = 0
        site, lines = site_of(self.url), [*self._head_lines(), *self._block_lines()]
        for line in lines:
            if line.in_frame:
                frame += _checksum(line.key)
            elif line.is_link:
                anchors += _checksum(line.key)
            else:
                text += sum(map(_checksum, parts_of_title(line.key))) if line is lines[0] else _checksum(line.key)
        exact = _checksum("\n".join([line.text for line in lines]))
        for link in self.links:
            to_a_page, anchor, target = _link_checksums(link, site)
            exact += anchor + target
            if link.role != "content":
                frame += 0 if to_a_page else target
            elif to_a_page:
                anchors, targets = anchors + anchor, targets + target
            else:
                outward += anchor + target
        return Fingerprint(*(part % 2**32 for part in (text, outward, anchors, targets, frame, exact)))

    def _head_lines(self) -> Iterator[Line]:
        labelled = {TITLE: self.title, "Description: ": self.description, "Robots: ": ", ".join(self.robots)}
        for label, text in labelled.items():
            if text or label == TITLE:
                yield Line(label + text, label + without_stamps(text))
        for text in self.controls:
            label, colon, words = text.partition(": ")
            lasting = without_stamps(words) if colon else text
            # A button that shows only a number counts votes, or turns a list's page.
            yield Line(text, label + colon + lasting if any(map(str.isalpha, lasting)) else "")

    def _block_lines(self) -> Iterator[Line]:
        texts = [block.text for block in self.blocks]
        for place, block in enumerate(self.blocks):
            key = text = block.text
            if block.kind == "cell" and _is_figure(text):  # or two prices that swap rows would only have moved
                key = text = label_of(texts, place) + text
            if may_have_stamp(text):
                key = "" if is_date_stamp(block, self.blocks[place - 1] if place else None) else without_stamps(text)
            yield Line(text, key, "", block.region != "content" and block.rank != 1, _is_link(block), block.quotable)


def parse_with_whole_view(html: str, url: str, limits: Limits, **options: bool) -> Document:
    """For a run that keeps views. A page that is past the limit on text is read once more, to its end."""
    document = parse_html(html, url, limits, **options)
    if len(html) > limits.text and truncate(document.blocks, limits.text)[1]:
        whole = parse_html(html, url, replace(limits, text=len(html)))
        document.view = View.of(url, whole, whole.blocks, [link for link in whole.links if link.url != url]).pack()
    return document


def with_view(page: Page, *, keep: bool) -> Page:
    """With its digest and its fingerprint. `keep` is for a run that will compare or save its views."""
    view = View.of(page.url, page.document, page.paragraphs + page.document.blocks, page.out_links)
    fingerprint = view.fingerprint()
    packed = page.document.view or (view.pack() if keep else b"")
    document = replace(page.document, fingerprint=str(fingerprint), view=packed, controls=[], blocks=[])
    return replace(page, document=document, digest=f"{fingerprint.text:08x}")


def parts_of_title(line: str) -> list[str]:
    """So that a new name for the site is one change, and not one in each title."""
    return title_parts(line.removeprefix(TITLE))


def label_of(lines: list[str], place: int) -> str:
    """The nearest line before a figure that has words in it, such as the first cell of its row."""
    for line in reversed(lines[max(0, place - _LABEL_WITHIN) : place]):
        if not _is_figure(line):
            return f"{line.rstrip(':')}: " if len(line) <= _LABEL else ""
    return ""


def leads_to_a_page(url: str, sites: Iterable[str]) -> bool:
    return site_of(url) in sites and not names_a_file(url)


def target_key(url: str, sites: Iterable[str]) -> str:
    """Equal for two addresses of one thing: on a trial host, in a mirror, or with another token or version number."""
    key = page_key(url.partition("?")[0] if names_a_file(url) else url)
    if site_of(url) in sites:
        key = without_html_suffix(key.removeprefix(site_of(url)))
    address, mark, query = key.partition("?")
    return address + mark + without_stamps(query) if query else address or "/"


def _is_link(block: Block) -> bool:
    """Mostly, or but for a label such as "Next:". A page's own heading often links to the page."""
    if not block.linked or block.rank == 1:
        return False
    return block.linked > LINK_SHARE * len(block.text) or block.text[: -block.linked].rstrip().endswith(":")


def _is_figure(text: str) -> bool:
    return len(text) <= FIGURE and 2 * sum(map(str.isalpha, text)) <= len(text)


@lru_cache(1 << 13)  # menus repeat from page to page
def _link_checksums(link: Link, site: str) -> tuple[bool, int, int]:
    target = _checksum(target_key(link.url, [site]))
    return leads_to_a_page(link.url, [site]), _checksum(without_stamps(link.anchor)), target


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))
