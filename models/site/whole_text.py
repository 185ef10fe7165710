"""Each page's whole text, of which the other stages read only the opening. It is for queries and for telling edits.

Every run keeps a checksum of each paragraph. The text itself is kept only when it will be searched or compared.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import combinations
from typing import Self
from zlib import crc32

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.extraction.stamps import lasting_text, may_have_stamp, without_stamps
from sitesummarizer.models.records.page import Block
from sitesummarizer.models.site.columns import LINK_SHARE

# A paragraph on a quarter of the pages, or on 25, is template. One that fewer share is a part of each, and its change
# is their edit. These are higher than the topics' threshold, since a missed edit costs more than a needless one.
_TEMPLATE_SHARE, _ALWAYS_TEMPLATE, _NEVER_TEMPLATE = 0.25, 25, 5
_SMALL_SITE_SHARE = 0.6
_LONGEST_FIGURE = 40  # characters of a line such as "Price: $10", which many pages have by chance
_DOUBTFUL_PARTS = 6  # of the template, tried in every combination
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class PageText:
    """The arrays have shape (n_paragraphs,), over the paragraphs in which a change is an edit."""

    checksums: Ints
    is_figure: Mask
    paragraphs: list[Block]  # those same ones, if the text is kept
    searched: list[Block]  # all but links, if the text is kept

    @classmethod
    def of(cls, blocks: list[Block], *, keep_text: bool) -> Self:
        searched = [block for block in blocks if block.linked <= LINK_SHARE * len(block.text) or block.rank == 1]
        paragraphs, checksums, is_figure = [], [], []
        for previous, block in zip([None, *searched], searched, strict=False):
            if block.region != "content" and block.rank != 1:
                continue
            text = block.text
            if may_have_stamp(text) and not (text := lasting_text(block, previous)):
                continue
            paragraphs.append(block)
            checksums.append(_checksum(text))
            is_figure.append(block.kind == "cell" or (len(text) <= _LONGEST_FIGURE and bool(_DIGIT.search(text))))
        kept = (paragraphs, searched) if keep_text else ([], [])
        return cls(np.array(checksums, np.uint32), np.array(is_figure, bool), *kept)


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
    def template_digests(self) -> list[str]:
        return [f"{checksum:08x}" for checksum in self._template]

    def own_paragraphs(self, page: int, earlier_template: frozenset[str] = frozenset()) -> list[Block]:
        """Those that are template in neither run."""
        text = self.pages[page]
        return [
            block
            for block, checksum in zip(text.paragraphs, text.checksums.tolist(), strict=True)
            if checksum not in self._template and f"{checksum:08x}" not in earlier_template
        ]

    def is_template(self, paragraph: str) -> bool:
        return _checksum(without_stamps(paragraph)) in self._template

    def is_unchanged(self, page: int, digest: str, earlier_template: frozenset[str]) -> bool:
        """Whether an earlier run could have made `digest` from the text that the page has now.

        What counts as template depends on which other pages were read. So a part of today's template may be new, or
        may have passed for the page's own text then. Paragraphs that stand on equally many pages are one part.
        """
        if digest == self.digests[page]:
            return True
        checksums = [each for each in self.pages[page].checksums.tolist() if f"{each:08x}" not in earlier_template]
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
