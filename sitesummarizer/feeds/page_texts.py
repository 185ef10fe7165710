"""The pages' Markdown, held until the crawl ends and llms-full.txt can be written."""

import pickle
from collections.abc import Iterable
from typing import Self

from isal import isal_zlib

from sitesummarizer.models.records.page import Piece


class PageTexts:
    """Compressed, since a manual's text as Python objects would add a fifth to the run's memory."""

    def __init__(self) -> None:
        self._packed: dict[str, bytes] = {}

    def add(self, url: str, pieces: list[Piece]) -> None:
        self._packed[url] = isal_zlib.compress(pickle.dumps(list(map(tuple, pieces))))

    def without(self, urls: Iterable[str]) -> Self:
        others = type(self)()
        others._packed = {url: self._packed[url] for url in self._packed.keys() - urls}
        return others

    def of(self, url: str) -> list[Piece]:
        """Nothing for a page that gave no text, or forbids quoting it."""
        packed = self._packed.get(url)
        return list(map(Piece._make, pickle.loads(isal_zlib.decompress(packed)))) if packed else []
