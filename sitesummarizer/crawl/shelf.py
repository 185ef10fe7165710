"""The pages that are kept, on their way to the pipelines."""

from collections import deque

from sitesummarizer.models.records.page import Document, Page


class Shelf:
    """Most pages pass straight through. One that may yet gain links, or prove to be a wall, waits for the end."""

    def __init__(self) -> None:
        self.ready: deque[Page] = deque()
        self.count = 0
        self._held: dict[str, Page] = {}  # by address
        self._next_order = 0

    def add(self, url: str, document: Document, depth: int, language: str, *, hold: bool) -> None:
        page = Page(url, document, depth, self._next_order, language)
        self._next_order += 1
        self.count += 1
        if hold:
            self._held[url] = page
        else:
            self.ready.append(page)

    def take_back(self, url: str) -> None:
        if self._held.pop(url, None):
            self.count -= 1

    def release(self, language: str) -> None:
        for page in self._held.values():
            page.language = language
            self.ready.append(page)
        self._held.clear()
