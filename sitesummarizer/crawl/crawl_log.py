"""What the crawl did not read, and why."""

from collections import Counter
from collections.abc import Callable

from sitesummarizer.models.records.crawl import BrokenLink, Copy, SkippedAddress
from sitesummarizer.models.records.urls import page_key


class CrawlLog:
    def __init__(self) -> None:
        self._skipped: dict[str, tuple[str, str]] = {}  # page key -> its address, and the rule
        self._broken: dict[str, str] = {}  # address -> cause
        self._refused: dict[str, str] = {}  # page key -> cause
        self.passed: dict[str, str] = {}  # address -> rule, for the pages that were read only for their links
        self.copies: dict[str, Copy] = {}  # by the copy's address
        self.unquotable: list[str] = []
        self.cached: list[float] = []  # when each response that came from an earlier run's cache was fetched
        self.read_with_a_login: set[str] = set()
        self.closed_to_ai: set[str] = set()
        self.in_sitemap: set[str] = set()
        self.notes: list[str] = []

    def skip(self, url: str, rule: str) -> None:
        self._skipped.setdefault(page_key(url), (url, rule))

    def forget(self, rule: str) -> None:
        self._skipped = {key: (url, cause) for key, (url, cause) in self._skipped.items() if cause != rule}

    def forget_copies(self, urls: set[str]) -> None:
        """These pages have proved to be a wall, and so are no copies."""
        for url in urls & self.copies.keys():
            del self.copies[url]
            self.passed.pop(url, None)

    def record_broken(self, url: str, cause: str, *, refused: bool) -> None:
        self._broken[url] = cause
        if refused:
            self._refused[page_key(url)] = cause

    def withdraw(self, url: str) -> None:
        """It is no broken link after all."""
        self._refused.pop(page_key(url), None)
        del self._broken[url]

    @property
    def has_refusals(self) -> bool:
        return bool(self._refused)

    def is_broken(self, url: str) -> bool:
        return url in self._broken

    def refused(self, was_read: Callable[[str], bool]) -> dict[str, int]:
        """Distinct pages by cause, leaving out those that were reached another way."""
        return dict(Counter(cause for key, cause in self._refused.items() if not was_read(key)).most_common())

    def skipped(self, was_read: Callable[[str], bool]) -> list[SkippedAddress]:
        """One address for each page, leaving out those that were reached another way."""
        never_read = [skip for key, skip in self._skipped.items() if not was_read(key)]
        return [SkippedAddress(url, rule) for url, rule in (*never_read, *self.passed.items())]

    def broken_links(self) -> list[BrokenLink]:
        """Without their referrers."""
        return [
            BrokenLink(url, cause, [], 0, refused=self._refused.get(page_key(url)) == cause)
            for url, cause in self._broken.items()
        ]
