"""Pages as they arrive, turned into columns of numbers while the crawl is still running."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Self, TypeVar

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.records.page import Page

KIND = {"text": 0, "heading": 1, "item": 2, "cell": 3, "term": 4, "code": 5, "title": 6}
ROLE = {"content": 0, "menu": 1, "trail": 2, "up": 3}
_Columns = TypeVar("_Columns", "Paragraphs", "Links")


@dataclass
class Paragraphs:
    """A row for each paragraph of each page."""

    number: Ints  # in the corpus
    kind: Ints
    in_menu: Mask
    is_link: Mask  # most of its text is
    is_code: Mask  # likewise
    is_narrative: Mask

    @classmethod
    def of(cls, page: Page, corpus: Corpus, *, with_code: bool) -> Self:
        kept = [row for row in zip(page.paragraphs, page.labels, strict=True) if with_code or row[0].kind != "code"]
        blocks, labels = zip(*kept, strict=True) if kept else ((), ())
        texts, kinds, regions, linked, coded, _ = zip(*blocks, strict=True) if kept else ((),) * 6
        lengths = np.fromiter(map(len, texts), int)
        return cls(
            corpus.add(texts),
            np.fromiter(map(KIND.__getitem__, kinds), np.int8),
            np.fromiter(map("content".__ne__, regions), bool),
            np.fromiter(linked, int) > 0.6 * lengths,
            np.fromiter(coded, int) > 0.35 * lengths,
            np.fromiter(map("narrative".__eq__, labels), bool),
        )


@dataclass
class Links:
    """A row for each out-link of each page."""

    address: Ints
    anchor: Ints
    role: Ints
    level: Ints

    @classmethod
    def of(cls, page: Page, addresses: Numbering, anchors: Numbering) -> Self:
        urls, texts, roles, _, _, levels = zip(*page.out_links, strict=True) if page.out_links else ((),) * 6
        role_numbers = np.fromiter(map(ROLE.__getitem__, roles), np.int8)
        return cls(addresses.numbers(urls), anchors.numbers(texts), role_numbers, np.fromiter(levels, np.int16))


def with_titles(rows: Paragraphs, row_page: Ints, titles: Ints) -> tuple[Paragraphs, Ints]:
    """Each page's title as its first row."""
    pages = np.arange(len(titles))
    places = np.searchsorted(row_page, pages)
    values: dict[str, Any] = {"number": titles, "kind": KIND["title"]}
    columns = (np.insert(getattr(rows, column.name), places, values.get(column.name, 0)) for column in fields(rows))
    return Paragraphs(*columns), np.insert(row_page, places, pages)


def stack(parts: list[_Columns], record: Callable[..., _Columns]) -> tuple[_Columns, Ints]:
    """All the pages' rows in one record, and the page that each row is from."""
    columns = [[getattr(part, column.name) for part in parts] for column in fields(parts[0])]
    pages = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, columns[0])))
    return record(*map(np.concatenate, columns)), pages
