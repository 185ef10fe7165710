"""The pages' Markdown, held until the crawl ends and llms-full.txt can be written."""

import pickle
import zlib

from sitesummarizer.models.records.page import Piece

_FASTEST = 1  # zlib's level


class PageTexts:
    """Compressed, since a manual's text as Python objects would add a fifth to the run's memory."""

    def __init__(self) -> None:
        self._packed: dict[str, bytes] = {}

    def add(self, url: str, pieces: list[Piece]) -> None:
        self._packed[url] = zlib.compress(pickle.dumps(list(map(tuple, pieces))), _FASTEST)

    def of(self, url: str) -> list[Piece]:
        """Nothing for a page that gave no text, or forbids quoting it."""
        packed = self._packed.get(url)
        return list(map(Piece._make, pickle.loads(zlib.decompress(packed)))) if packed else []
