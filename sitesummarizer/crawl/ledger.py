"""What the crawl did not read, and why."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from sitesummarizer.models.records.crawl import BrokenLink
from sitesummarizer.models.records.urls import page_key

_REFERRERS_SHOWN = 10


class Ledger:
    def __init__(self) -> None:
        self._skipped: dict[str, str] = {}  # page key -> rule
        self._broken: dict[str, str] = {}  # address -> cause
        self._refused: dict[str, str] = {}  # page key -> cause
        self.passed: Counter[str] = Counter()  # pages read only for their links
        self.unquotable = 0
        self.cached: list[float] = []  # when each response that came from an earlier run's cache was fetched
        self.notes: list[str] = []

    def skip(self, url: str, rule: str) -> None:
        self._skipped.setdefault(page_key(url), rule)

    def forget(self, rule: str) -> None:
        self._skipped = {key: cause for key, cause in self._skipped.items() if cause != rule}

    def record_broken(self, url: str, cause: str, *, refused: bool) -> None:
        self._broken[url] = cause
        if refused:
            self._refused[page_key(url)] = cause

    @property
    def has_refusals(self) -> bool:
        return bool(self._refused)

    def is_broken(self, url: str) -> bool:
        return url in self._broken

    def refused(self, was_read: Callable[[str], bool]) -> dict[str, int]:
        """Distinct pages by cause, leaving out those that were reached another way."""
        return dict(Counter(cause for key, cause in self._refused.items() if not was_read(key)).most_common())

    def skipped(self, was_read: Callable[[str], bool]) -> dict[str, int]:
        """The same, by rule."""
        counts = Counter(rule for key, rule in self._skipped.items() if not was_read(key))
        return dict((counts + self.passed).most_common())

    def skipped_by(self, rule: str) -> list[str]:
        """Their page keys."""
        return [key for key, cause in self._skipped.items() if cause == rule]

    def broken_links(self, links: Iterable[tuple[str, list[str]]]) -> list[BrokenLink]:
        """`links` holds each page that was read, with the addresses that it links to."""
        referrers = defaultdict(list)
        for page, targets in links if self._broken else ():
            for target in self._broken.keys() & targets:
                referrers[target].append(page)
        return [
            BrokenLink(url, cause, referrers[url][:_REFERRERS_SHOWN], len(referrers[url]))
            for url, cause in self._broken.items()
        ]
