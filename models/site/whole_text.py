"""Each page's whole text, of which the other stages read only the opening. It is for queries and for telling edits.

Every run keeps a checksum of each paragraph. The text itself is kept only when it will be searched or compared.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import combinations, compress
from typing import Self
from zlib import crc32

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.extraction.stamps import lasting_text, may_have_stamp, without_stamps
from sitesummarizer.models.records.packing import pack, unpack
from sitesummarizer.models.records.page import LINK_SHARE, Block, Kind

# A paragraph on a quarter of the pages, or on 25, is template. One that fewer share is a part of each, and its change
# is their edit. These are higher than the topics' threshold, since a missed edit costs more than a needless one.
_TEMPLATE_SHARE, _ALWAYS_TEMPLATE, _NEVER_TEMPLATE = 0.25, 25, 5
_SMALL_SITE_SHARE = 0.6
_LONGEST_FIGURE = 40  # characters of a line such as "Price: $10", which many pages have by chance
_DOUBTFUL_PARTS = 6  # of the template, tried in every combination
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class _KeptText:
    """All of a page's paragraphs but its links."""

    packed: bytes
    kinds: list[Kind]
    is_quotable: list[bool]
    is_compared: list[bool]  # a change in it is an edit


@dataclass(frozen=True)
class PageText:
    """The arrays have shape (n_compared,), over the paragraphs in which a change is an edit."""

    checksums: Ints
    is_figure: Mask
    kept: _KeptText | None

    @classmethod
    def of(cls, blocks: list[Block], *, keep_text: bool) -> Self:
        blocks = [block for block in blocks if block.linked <= LINK_SHARE * len(block.text) or block.rank == 1]
        checksums, is_figure, is_compared = [], [], []
        for previous, block in zip([None, *blocks], blocks, strict=False):
            text = block.text if block.region == "content" or block.rank == 1 else ""
            if may_have_stamp(text):
                text = lasting_text(block, previous)
            is_compared.append(bool(text))
            if text:
                checksums.append(_checksum(text))
                is_figure.append(block.kind == "cell" or (len(text) <= _LONGEST_FIGURE and bool(_DIGIT.search(text))))
        kept = None
        if keep_text:
            packed = pack([block.text for block in blocks])
            kept = _KeptText(
                packed, [block.kind for block in blocks], [block.quotable for block in blocks], is_compared
            )
        return cls(np.array(checksums, np.uint32), np.array(is_figure, bool), kept)

    def rows(self) -> list[tuple[str, Kind, bool]]:
        """Each paragraph's text and kind, and whether it may be quoted."""
        assert self.kept, "the PageTable was not told to keep text"
        return list(zip(unpack(self.kept.packed), self.kept.kinds, self.kept.is_quotable, strict=True))

    def blocks(self) -> list[Block]:
        return [Block(text, kind, quotable=quotable) for text, kind, quotable in self.rows()]


class WholeText:
    def __init__(self, pages: list[PageText]) -> None:
        self.pages = pages
        originals = list({page.checksums.tobytes(): page for page in pages}.values())
        checksums, copies = np.unique(
            np.concatenate([np.unique(page.checksums) for page in originals]), return_counts=True
        )
        widespread = min(
            max(_NEVER_TEMPLATE, _TEMPLATE_SHARE * len(originals)), max(2, _SMALL_SITE_SHARE * len(originals))
        )
        figures = np.concatenate([page.checksums[page.is_figure] for page in originals])
        is_template = copies >= np.where(np.isin(checksums, figures), widespread, min(widespread, _ALWAYS_TEMPLATE))
        # For each paragraph of the template, on how many pages it stands.
        self._template = dict(zip(checksums[is_template].tolist(), copies[is_template].tolist(), strict=True))

    @cached_property
    def digests(self) -> list[str]:
        return [
            _digest([each for each in page.checksums.tolist() if each not in self._template]) for page in self.pages
        ]

    @property
    def template_checksums(self) -> list[int]:
        return list(self._template)

    def quotable_text(self, page: int, earlier_template: frozenset[int] = frozenset()) -> list[str]:
        """The page's own paragraphs, which are template in neither run."""
        kept, checksums = self.pages[page].kept, self.pages[page].checksums.tolist()
        assert kept, "the PageTable was not told to keep text"
        compared = compress(zip(unpack(kept.packed), kept.is_quotable, strict=True), kept.is_compared)
        return [
            text
            for (text, is_quotable), checksum in zip(compared, checksums, strict=True)
            if is_quotable and checksum not in self._template and checksum not in earlier_template
        ]

    def is_template(self, paragraph: str) -> bool:
        return _checksum(without_stamps(paragraph)) in self._template

    def is_unchanged(self, page: int, digest: str, earlier_template: frozenset[int]) -> bool:
        """Whether an earlier run could have made `digest` from the text that the page has now.

        What counts as template depends on which other pages were read. So a part of today's template may be new, or
        may have passed for the page's own text then. Paragraphs that stand on equally many pages are one part.
        """
        if digest == self.digests[page]:
            return True
        checksums = [each for each in self.pages[page].checksums.tolist() if each not in earlier_template]
        copies = [self._template.get(checksum, 0) for checksum in checksums]
        parts = sorted(set(copies) - {0})[:_DOUBTFUL_PARTS]
        return any(
            digest == _digest([each for each, part in zip(checksums, copies, strict=True) if part in (0, *own)])
            for size in range(len(parts) + 1)
            for own in combinations(parts, size)
        )


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _digest(checksums: list[int]) -> str:
    return blake2b(np.array(checksums, "<u4").tobytes(), digest_size=8).hexdigest()
