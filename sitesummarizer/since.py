"""For `since=`: read the earlier run, and ask the server about its pages that the crawl missed."""

import asyncio
from dataclasses import replace
from pathlib import Path

from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler

from sitesummarizer import signals
from sitesummarizer.child import Request, run_in_child
from sitesummarizer.crawl.walk import Walk
from sitesummarizer.feeds import loading, snapshot
from sitesummarizer.models.comparing.absence import Absence, says_gone
from sitesummarizer.models.comparing.failed import with_failed_pages
from sitesummarizer.models.comparing.other_site import refuse_by_start_page
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.options import Options
from sitesummarizer.sources.earlier import is_archive, stored_snapshot
from sitesummarizer.spider import SiteSpider

_LARGEST_SUMMARY = 500 * 2**20  # bytes; one of 20,000 pages has about 40 MB
_WHAT_IT_TAKES = "it takes a summary's .json or .jsonl, a WARC or WACZ file, or a folder"
_OTHER_OUTPUTS = (".html", ".htm", ".md", ".txt", ".csv", ".xlsx")
_PASSED_ON = ("max_pages", "include", "exclude", "preset", "topics", "clustering", "phrases", "seed")
_LEAST_CHECKS, _CHECKED_SHARE = 10, 0.1  # of max_pages: the most requests that are made beyond the crawl's


class Since:
    def __init__(self, crawler: Crawler, spider: SiteSpider, options: Options) -> None:
        """Raises InputError for a file that is neither a summary nor an archive, before the site is asked anything."""
        assert options.since
        self._spider, self._options, self._path = spider, options, Path(options.since)
        self._is_wanted = True
        self._stored = _stored(self._path)
        self._checked: dict[str, str | None] = {}
        self._reading = asyncio.ensure_future(asyncio.to_thread(self._read))  # an archive is read beside the crawl
        self._reading.add_done_callback(self._fail_if_unread)
        crawler.signals.connect(self._check_unmet_pages, signals.crawl_finished)
        crawler.signals.connect(self._check_start_page, scrapy_signals.item_scraped)

    def close(self) -> None:
        self._is_wanted = False

    async def earlier(self) -> Earlier:
        return replace(await self._reading, checked=self._checked)

    def _fail_if_unread(self, reading: asyncio.Future[Earlier]) -> None:
        if not reading.cancelled() and (error := reading.exception()):
            self._spider.fail(error)

    def _check_start_page(self, item: object) -> None:
        def check(reading: asyncio.Future[Earlier]) -> None:
            assert isinstance(item, Page)
            try:
                if not reading.cancelled() and not reading.exception():
                    refuse_by_start_page(reading.result(), item)
            except ArgumentError as error:
                self._spider.fail(error)

        if isinstance(item, Page) and not item.depth:
            self._reading.add_done_callback(check)

    async def _check_unmet_pages(self) -> None:
        """A page that the crawl never met may only have lost its link, or lie behind a page that was not read."""
        await asyncio.wait([self._reading])
        walk = self._spider.walk
        if self._reading.exception() or not (walk and walk.frontier) or walk.stopped_by:
            return
        earlier, frontier = self._reading.result(), walk.frontier
        start = frontier.catalog.root.url
        unmet = Absence(earlier, start, set(frontier.places()), frontier.account(None)).unmet
        most = max(_LEAST_CHECKS, int(_CHECKED_SHARE * self._options.max_pages))
        pages = sorted(unmet, key=lambda page: page.depth)[:most]
        await asyncio.gather(*(self._check(walk, earlier.address_now(page.url, start), page.title) for page in pages))

    async def _check(self, walk: Walk, url: str, title: str) -> None:
        outcome = await walk.look_at(url)
        if outcome and says_gone(outcome.broken):
            self._checked[url] = None
        elif outcome and not (outcome.broken or outcome.skipped):
            document = outcome.document
            # Some servers answer for any address, with a page that says that nothing is there.
            if (
                document is None
                or title in document.title
                or any(title in block.text for block in document.blocks if block.rank)
            ):
                self._checked[url] = outcome.url

    def _read(self) -> Earlier:
        return with_failed_pages(self._stored or self._read_crawl())

    def _read_crawl(self) -> Earlier:
        try:
            stored = None if self._path.is_dir() else stored_snapshot(self._path)
            return snapshot.decode(stored or self._snapshot_of_a_first_run(), str(self._path))
        except InputError as error:
            raise ArgumentError(f"since: {error}") from None

    def _snapshot_of_a_first_run(self) -> bytes:
        """A folder, or another program's archive, has no summary in it. It goes through the same flow as any source."""
        options = self._options
        values = {name: getattr(options, name) for name in _PASSED_ON}
        arguments = {
            name: list(value) if isinstance(value, tuple) else value for name, value in values.items() if value
        }
        if self._path.is_dir():
            arguments["url"] = options.url
        request = Request({"path": str(self._path), **arguments}, {"SUMMARY_RETURN_SNAPSHOT": True}, ("snapshot",))
        answer = run_in_child(request, is_wanted=lambda: self._is_wanted)
        if not answer.files:
            raise InputError(answer.error)
        return answer.files["snapshot"]


def _stored(path: Path) -> Earlier | None:
    """None for an archive or a folder, which take longer to read."""
    is_a_report = path.suffix.lower() in _OTHER_OUTPUTS  # a workbook is a zip file, as a WACZ is
    if path.is_dir() or (is_archive(path) and not is_a_report):
        return None
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_SUMMARY + 1)
        if len(content) > _LARGEST_SUMMARY:
            raise InputError(f"{path} is too large to be a summary")
        return Earlier(str(path), loading.decode(content, Summary, str(path)))
    except OSError as error:
        raise ArgumentError(f"since: cannot read {path}: {error.strerror}") from None
    except InputError as error:
        cause = f"{path} is no summary to compare with; {_WHAT_IT_TAKES}" if is_a_report else error
        raise ArgumentError(f"since: {cause}") from None
