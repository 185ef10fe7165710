"""Paragraphs and links as columns of numbers, so that the stages can count over whole sites at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask, Numbering, int_array, narrowed
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.records.page import LINK_SHARE, Block, Link

KIND = {"text": 0, "heading": 1, "item": 2, "cell": 3, "term": 4, "code": 5, "title": 6, "description": 7}
ROLE = {"content": 0, "menu": 1, "trail": 2, "up": 3, "category": 4, "tag": 5}
LABEL = {"short": 0, "non-narrative": 1, "narrative": 2}
# What many pages repeat belongs to the site's template, be it a paragraph, a link or a part of a title.
TEMPLATE_PAGES = 5  # a few related pages may share a paragraph
_WIDESPREAD = 1 / 3  # of the pages
_TITLE_WEIGHT, _HEADING_WEIGHT = 5, 2  # a word there counts this many times
_CODE_SHARE = 0.35  # of a paragraph's characters; set by reading manuals, where prose with a name in code has less
_Columns = TypeVar("_Columns", "Paragraphs", "Links")


@dataclass
class Paragraphs:
    """A row for each paragraph of each page. Every column has shape (n_rows,)."""

    number: Ints  # the paragraph's number in the corpus
    kind: Ints  # a value of KIND
    rank: Ints  # 1 to 6 for a heading, else 0
    in_menu: Mask  # it stands in a menu, header, footer or breadcrumb trail
    is_link: Mask  # most of its text is inside links
    is_code: Mask  # much of its text is inside <code> and the like
    is_unquotable: Mask  # a part of it was left out, or its page marks it as not to be quoted
    label: Ints  # a value of LABEL, from the narrative pipeline

    @classmethod
    def of(cls, blocks: list[Block], corpus: Corpus) -> Self:
        texts, kinds, regions, linked, coded, _, labels, ranks, quotable = _columns(blocks, Block._fields)
        lengths = int_array(map(len, texts))
        return cls(
            number=corpus.add(texts),
            kind=_coded(kinds, KIND),
            rank=int_array(ranks).astype(np.int8),
            in_menu=int_array(region != "content" for region in regions) > 0,
            is_link=int_array(linked) > LINK_SHARE * lengths,
            is_code=int_array(coded) > _CODE_SHARE * lengths,
            is_unquotable=int_array(quotable) == 0,
            label=_coded(labels, LABEL),
        )

    @cached_property
    def is_title(self) -> Mask:
        return self.kind == KIND["title"]

    @cached_property
    def is_description(self) -> Mask:
        return self.kind == KIND["description"]

    @cached_property
    def is_heading(self) -> Mask:
        """The title counts as one."""
        return self.is_title | (self.kind == KIND["heading"])

    @cached_property
    def weight(self) -> Ints:
        """How much a word in it says of the page's subject."""
        return np.select([self.is_title, self.is_heading | self.is_description], [_TITLE_WEIGHT, _HEADING_WEIGHT], 1)

    @cached_property
    def is_narrative(self) -> Mask:
        return self.label == LABEL["narrative"]


@dataclass
class Links:
    """A row for each out-link of each page. Every column has shape (n_links,)."""

    address: Ints
    anchor: Ints
    role: Ints
    level: Ints

    @classmethod
    def of(cls, links: list[Link], addresses: Numbering, anchors: Numbering) -> Self:
        urls, texts, roles, _, _, levels = _columns(links, Link._fields)
        columns = addresses.numbers(urls), anchors.numbers(texts), _coded(roles, ROLE), int_array(levels)
        return cls(*map(narrowed, columns))  # a long menu on every page makes millions of rows


def is_widespread(copies: Any, page_count: int) -> Any:
    """Whether what stands on so many pages is site-wide, as a menu is. `copies` is a number, or an array of them."""
    return copies > max(TEMPLATE_PAGES, _WIDESPREAD * page_count)


def template_copies(page_count: int) -> float:
    """On how many pages a text must stand to be template. On a small site, most of them will do."""
    return min(TEMPLATE_PAGES, max(2, page_count // 2 + 1))


def _columns(records: Sequence[tuple[Any, ...]], names: tuple[str, ...]) -> list[tuple[Any, ...]]:
    return list(zip(*records, strict=True)) or [() for _ in names]


def _coded(names: tuple[str, ...], codes: dict[str, int]) -> Ints:
    return int_array(map(codes.__getitem__, names)).astype(np.int8)


def with_first_rows(rows: Paragraphs, row_page: Ints, kind: str, numbers: dict[int, int]) -> tuple[Paragraphs, Ints]:
    """With a row of this kind put at the top of some pages. `numbers` gives each such page its text."""
    pages = np.array(list(numbers), np.int32)
    places = np.searchsorted(row_page, pages)
    values: dict[str, Any] = {"number": list(numbers.values()), "kind": KIND[kind]}
    columns = (np.insert(getattr(rows, column.name), places, values.get(column.name, 0)) for column in fields(rows))
    return Paragraphs(*columns), np.insert(row_page, places, pages)


def stack(parts: list[_Columns], record: Callable[..., _Columns]) -> tuple[_Columns, Ints]:
    """All the pages' rows in one record, and the page that each row is from."""
    columns = [[getattr(part, column.name) for part in parts] for column in fields(parts[0])]
    pages = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, columns[0])))
    return record(*map(np.concatenate, columns)), pages
