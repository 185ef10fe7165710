"""Each page's whole text, of which the other stages read only the opening. It is kept only for queries."""

from dataclasses import dataclass
from typing import Self

from isal import isal_zlib

from sitesummarizer.models.records.page import LINK_SHARE, Block, Kind


@dataclass(frozen=True)
class PageText:
    """All of a page's paragraphs but its links. Compressed, since a thousand pages' strings take 50 MB."""

    packed: bytes
    kinds: list[Kind]
    is_quotable: list[bool]
    _places: list[int]

    @classmethod
    def of(cls, blocks: list[Block]) -> Self:
        places = [
            at for at, block in enumerate(blocks) if block.linked <= LINK_SHARE * len(block.text) or block.rank == 1
        ]
        blocks = [blocks[at] for at in places]
        text = "".join(block.text.replace("\n", " ") + "\n" for block in blocks)
        packed = isal_zlib.compress(text.encode(errors="replace"))
        return cls(packed, [block.kind for block in blocks], [block.quotable for block in blocks], places)

    def rows(self) -> list[tuple[str, Kind, bool]]:
        """Each paragraph's text and kind, and whether it may be quoted."""
        texts = isal_zlib.decompress(self.packed).decode().split("\n")[:-1]
        return list(zip(texts, self.kinds, self.is_quotable, strict=True))

    def places(self) -> list[int]:
        """Each row's place among all the page's paragraphs, which tells whether a link stood between two."""
        return self._places

    def blocks(self) -> list[Block]:
        return [Block(text, kind, quotable=quotable) for text, kind, quotable in self.rows()]


@dataclass(frozen=True)
class WholeText:
    pages: list[PageText]  # none, unless the PageTable was told to keep text
