"""The pages that are kept, on their way to the pipelines."""

from collections import deque
from dataclasses import replace

from sitesummarizer.crawl.walls import Walls
from sitesummarizer.models.records.page import Document, Page

_PROBATION = 50  # pages; a wall that hides a tenth of a site is met five times in that many


class PendingPages:
    """Most pages pass straight through. One that may yet gain links, or prove to be a wall, waits."""

    def __init__(self, walls: Walls) -> None:
        self.ready: deque[Page] = deque()
        self.count = 0
        self.language = "en"  # the site's, as far as it is known
        self._walls = walls
        self._on_probation: dict[str, Page] = {}  # by address, oldest first
        self._held: dict[str, Page] = {}  # until the end
        self._next_order = 0

    def add(self, url: str, document: Document, depth: int, *, may_gain_links: bool) -> None:
        page = Page(url, document, depth, self._next_order)
        self._next_order += 1
        self.count += 1
        self._end_probations()
        if may_gain_links:
            self._held[url] = page
        elif self._walls.suspects(url):
            self._on_probation[url] = page
        else:
            self._pass_on(page)

    def take_back(self, url: str) -> bool:
        """False if there is no such page, or it has gone on already."""
        is_here = bool(self._on_probation.pop(url, None) or self._held.pop(url, None))
        self.count -= is_here
        return is_here

    def release(self) -> None:
        for page in sorted([*self._held.values(), *self._on_probation.values()], key=lambda page: page.order):
            self._pass_on(page)
        self._held, self._on_probation = {}, {}

    def _end_probations(self) -> None:
        while (page := next(iter(self._on_probation.values()), None)) and page.order + _PROBATION < self._next_order:
            del self._on_probation[page.url]
            if self._walls.met_twice(page.url):
                self._held[page.url] = page
            else:
                self._pass_on(page)

    def _pass_on(self, page: Page) -> None:
        self.ready.append(replace(page, language=self.language))
