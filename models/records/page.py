"""A page as plain values: what the parser finds, and what the pipelines add."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, Literal, NamedTuple

Kind = Literal["text", "heading", "item", "cell", "term", "code"]
Region = Literal["content", "menu", "trail", "comments"]
Role = Literal["content", "menu", "trail", "up", "category", "tag"]
Label = Literal["short", "non-narrative", "narrative"]
Places = dict[str, tuple[str, int]]  # page key -> the page's address and depth

LINK_SHARE = 0.6  # of a paragraph's characters; set by reading manuals, where prose with a link in it has less


class Block(NamedTuple):
    """A run of text that a browser shows on lines of its own."""

    text: str
    kind: Kind = "text"
    region: Region = "content"
    linked: int = 0  # characters inside links
    coded: int = 0  # characters inside <code> and the like
    emphasized: tuple[str, ...] = ()
    label: Label = "short"  # until the narrative pipeline has seen it
    rank: int = 0  # 1 to 6 for <h1> to <h6>; 0 for what is no heading
    quotable: bool = True  # false where a formula or an address is missing from it, or under data-nosnippet

    def labelled(self, label: Label) -> "Block":
        """As `_replace(label=label)`, in a third of the time."""
        text, kind, region, linked, coded, emphasized, _, rank, quotable = self
        return block_of((text, kind, region, linked, coded, emphasized, label, rank, quotable))


class Link(NamedTuple):
    url: str
    anchor: str = ""
    role: Role = "content"
    nofollow: bool = False
    hreflang: str = ""
    level: int = 0  # how many lists it is inside


# From a tuple of all the fields, three times as fast as the classes themselves. A site has some hundred thousand.
block_of: Callable[[tuple[Any, ...]], Block] = partial(tuple.__new__, Block)
link_of: Callable[[tuple[Any, ...]], Link] = partial(tuple.__new__, Link)


class Dropdown(NamedTuple):
    """A list in a menu, under a label that has no page of its own."""

    label: str
    urls: list[str]
    borrowed_url: str | None = None  # the one of them that the label leads to


class Piece(NamedTuple):
    """A heading, a paragraph, or a whole list, table or block of code, as Markdown."""

    markdown: str
    text: str  # without markup
    kind: Kind  # "item" for a list or a quotation, "cell" for a table, and "term" for a label
    linked: int = 0  # characters inside links
    is_in_box: bool = False  # such as a sidebar, which is the page's own text only if no other page has it


@dataclass
class Document:
    """All that is kept of a response's HTML."""

    title: str = ""
    blocks: list[Block] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    language: str = ""
    canonical: str | None = None
    refresh: str | None = None
    robots: frozenset[str] = frozenset()
    has_scripts: bool = False  # that no browser has run
    has_password_field: bool = False
    is_attachment: bool = False  # the page that WordPress gives each uploaded file
    truncated: bool = False
    may_be_quoted: bool = True  # false under the robots directives nosnippet and max-snippet:0
    pieces: list[Piece] = field(default_factory=list)  # only where llms-full.txt is wanted
    later_entries: list[str] = field(default_factory=list)  # of a list: those of `links` that its later pages gave
    controls: list[str] = field(default_factory=list)  # buttons, and links that call or write to someone
    reads_differently: bool = False  # its blocks may not be those from which release 0.4.0 made its digest
    fingerprint: str = ""  # of all that a reader sees or follows
    view: bytes = b""  # the same in words, packed; only where it will be compared or saved
    dropdowns: list[Dropdown] = field(default_factory=list)  # only of the start page

    # What it tells machines, in meta tags and JSON-LD.
    shared_title: str = ""  # for links to it on social networks
    description: str = ""
    other_descriptions: list[str] = field(default_factory=list)  # such as Open Graph's, where it differs
    kind: str = ""  # article, news, product, recipe or event
    published: str | None = None  # YYYY-MM-DD, where the page states it
    modified: str | None = None
    categories: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    stated_trail: list[Link] = field(default_factory=list)  # its breadcrumbs, from the top down
    site_name: str = ""
    site_descriptions: list[str] = field(default_factory=list)  # of the site or its owner


@dataclass(repr=False)
class Page:
    """The item. The spider sets the first fields; each pipeline fills in its own."""

    url: str
    document: Document
    depth: int = 0
    order: int = 0  # place in the breadth-first traversal
    language: str = "en"  # the site's, as far as it is known by this page

    # From the text pipeline. The narrative pipeline then labels the paragraphs.
    title: str = ""
    paragraphs: list[Block] = field(default_factory=list)
    anchor_text: list[str] = field(default_factory=list)
    special_text: list[str] = field(default_factory=list)
    truncated: bool = False
    words_left_out: int = 0  # of paragraphs dropped because no stage or feed reads them

    # From the links pipeline.
    out_links: list[Link] = field(default_factory=list)

    # At the close, when the template is known.
    digest: str = ""

    def __repr__(self) -> str:
        return f"Page({self.url!r})"

    def added_fields(self) -> dict[str, Any]:
        """What a user's own pipelines have attached."""
        declared = {declared.name for declared in fields(self)}
        return {name: value for name, value in vars(self).items() if name not in declared}
