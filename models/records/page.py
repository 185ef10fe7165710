"""A page as plain values: what the parser finds, and what the pipelines add."""

from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, Literal, NamedTuple

Kind = Literal["text", "heading", "item", "cell", "term", "code"]
Region = Literal["content", "menu", "trail"]
Role = Literal["content", "menu", "trail", "up"]
Label = Literal["short", "non-narrative", "narrative"]
Places = dict[str, tuple[str, int]]  # page key -> the page's address and depth


class Block(NamedTuple):
    """A run of text that a browser shows on lines of its own."""

    text: str
    kind: Kind = "text"
    region: Region = "content"
    linked: int = 0  # characters inside links
    coded: int = 0  # characters inside <code> and the like
    emphasized: tuple[str, ...] = ()


class Link(NamedTuple):
    url: str
    anchor: str = ""
    role: Role = "content"
    nofollow: bool = False
    hreflang: str = ""
    level: int = 0  # how many lists it is inside


class _PickledByColumn:
    """Pickle calls Python code for every named tuple, which would cost a quarter as much as parsing."""

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        tables = {
            name: rows for name, rows in vars(self).items() if type(rows) is list and rows and type(rows[0]) is not str
        }
        rest = {name: value for name, value in vars(self).items() if name not in tables}
        return rest, {name: (type(rows[0]), list(zip(*rows, strict=True))) for name, rows in tables.items()}

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        vars(self).update(state[0])
        for name, (record, columns) in state[1].items():
            setattr(self, name, list(map(tuple.__new__, repeat(record), zip(*columns, strict=True))))


@dataclass
class Document(_PickledByColumn):
    """All that is kept of a response's HTML."""

    title: str = ""
    blocks: list[Block] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    language: str = ""
    canonical: str | None = None
    refresh: str | None = None
    site_name: str = ""
    description: str = ""
    robots: frozenset[str] = frozenset()
    has_scripts: bool = False
    has_password_field: bool = False
    truncated: bool = False


@dataclass(repr=False)
class Page(_PickledByColumn):
    """The item. The spider sets the first fields; each pipeline fills in its own."""

    url: str
    document: Document
    depth: int = 0
    order: int = 0  # place in the breadth-first traversal
    language: str = "en"  # the site's, as far as it is known by this page

    title: str = ""
    paragraphs: list[Block] = field(default_factory=list)
    anchor_text: list[str] = field(default_factory=list)
    special_text: list[str] = field(default_factory=list)
    truncated: bool = False
    words_left_out: int = 0  # of paragraphs dropped because no stage or feed reads them

    labels: list[Label] = field(default_factory=list)

    out_links: list[Link] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"Page({self.url!r})"
