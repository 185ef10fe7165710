"""For `since=`: read the earlier run, and ask the server about its pages that the crawl missed."""

import asyncio
import random
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from scrapy import signals
from scrapy.crawler import Crawler

from sitesummarizer import __version__
from sitesummarizer.crawl.traps import says_not_found
from sitesummarizer.crawl.walk import Walk
from sitesummarizer.feeds import loading, snapshot
from sitesummarizer.feeds.formats import BY_NAME, Need, format_of
from sitesummarizer.feeds.targets import local_path
from sitesummarizer.files import is_same_file
from sitesummarizer.models.comparing.absence import NO_LINK, Absence, says_gone, with_unchecked_pages
from sitesummarizer.models.comparing.other_site import refuse_by_start_page
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.options import Options
from sitesummarizer.running.child import Child
from sitesummarizer.running.request import Request
from sitesummarizer.sources.containers import is_archive
from sitesummarizer.sources.store import Store

_LARGEST_SUMMARY = 500 * 2**20  # bytes; one of 20,000 pages has about 40 MB
_WHAT_IT_TAKES = "it takes a summary's .json or .jsonl, a WARC or WACZ file, or a folder"
_PASSED_ON = ("max_pages", "include", "exclude", "preset", "topics", "clustering", "phrases", "seed")
_LEAST_CHECKS, _CHECKED_SHARE = 10, 0.1  # of max_pages: the requests that may be made beyond its budget


class Since:
    def __init__(self, crawler: Crawler, options: Options, fail: Callable[[BaseException], None]) -> None:
        """Raises InputError for a file that is neither a summary nor an archive, before the site is asked anything."""
        assert options.since
        self._options, self._path, self._fail = options, Path(options.since), fail
        self._is_wanted = True
        outputs = filter(None, map(local_path, crawler.settings.getdict("FEEDS")))
        self._is_an_output = any(is_same_file(output, self._path) for output in outputs)
        self._stored = _stored(self._path)
        self._checked: dict[str, str | None] = {}
        self._reading = asyncio.ensure_future(asyncio.to_thread(self._read))  # an archive is read beside the crawl
        self._reading.add_done_callback(self._fail_if_unread)
        crawler.signals.connect(self._check_start_page, signals.item_scraped)

    def close(self) -> None:
        self._is_wanted = False

    async def earlier(self) -> Earlier:
        return replace(await self._reading, checked=self._checked)

    def _fail_if_unread(self, reading: asyncio.Future[Earlier]) -> None:
        if not reading.cancelled() and (error := reading.exception()):
            self._fail(error)

    def _check_start_page(self, item: object) -> None:
        def check(reading: asyncio.Future[Earlier]) -> None:
            assert isinstance(item, Page)
            try:
                if not reading.cancelled() and not reading.exception():
                    refuse_by_start_page(reading.result(), item)
            except ArgumentError as error:
                self._fail(error)

        if isinstance(item, Page) and not item.depth:
            self._reading.add_done_callback(check)

    async def check_unmet_pages(self, walk: Walk) -> None:
        """A page that the crawl never met may only have lost its link, or lie behind a page that was not read."""
        await asyncio.wait([self._reading])
        if self._reading.exception() or not walk.frontier or walk.stopped_by:
            return
        earlier, frontier = self._reading.result(), walk.frontier
        start = frontier.visited.root.url
        absence = Absence(earlier, start, set(frontier.places()), frontier.coverage(None))
        urls = [earlier.address_now(page.url, start) for page, reason in absence.unchecked if reason == NO_LINK]
        random.Random(earlier.summary.created).shuffle(urls)  # so that each has its turn in some run
        budget = self._options.max_pages
        most = max(_LEAST_CHECKS, int(_CHECKED_SHARE * budget), budget - frontier.kept)
        await asyncio.gather(*(self._check(walk, url) for url in (urls if self._options.path else urls[:most])))

    async def _check(self, walk: Walk, url: str) -> None:
        outcome = await walk.look_at(url)
        if not outcome or not walk.frontier:
            return
        # Some servers answer for any address, with the start page or with one that says that nothing is there.
        document = outcome.document
        is_made_up = document and (says_not_found(document) or walk.frontier.visited.walls.is_the_start_page(document))
        if says_gone(outcome.broken) or is_made_up:
            self._checked[url] = None
        elif not (outcome.broken or outcome.skipped):
            self._checked[url] = outcome.url

    def _read(self) -> Earlier:
        return with_unchecked_pages(self._stored or self._read_crawl())

    def _read_crawl(self) -> Earlier:
        try:
            stored = None if self._path.is_dir() else _stored_snapshot(self._path)
            if not stored:
                self._refuse_to_replace()
                return self._first_run(_PASSED_ON)
            earlier = snapshot.decode(stored, str(self._path))
            return earlier if earlier.summary.generator.endswith(f" {__version__}") else self._read_again(earlier)
        except InputError as error:
            raise ArgumentError(f"since: {error}") from None

    def _refuse_to_replace(self) -> None:
        if self._is_an_output:
            raise InputError(f"{self._path} was not saved by this program, so it is not replaced: name another output")

    def _read_again(self, earlier: Earlier) -> Earlier:
        """Another release may have read the same page in another way, which would look like a change."""
        again = self._first_run(()).views
        by_key = {page_key(earlier.address_now(url, earlier.summary.url)): view for url, view in again.items()}
        unchecked = {page.url for page in earlier.summary.changes.unchecked} if earlier.summary.changes else set()
        keys = {page.url: earlier.key_now(page.url, earlier.summary.url) for page in earlier.summary.all_pages()}
        views = {url: by_key[key] for url, key in keys.items() if key in by_key and url not in unchecked}
        return replace(earlier, views=earlier.views | views)

    def _first_run(self, passed_on: tuple[str, ...]) -> Earlier:
        """A folder, or another program's archive, has no summary in it. It goes through the same flow as any source."""
        options = self._options
        values = {name: getattr(options, name) for name in passed_on}
        arguments = {
            name: list(value) if isinstance(value, tuple) else value for name, value in values.items() if value
        }
        if self._path.is_dir():
            arguments["url"] = options.url
        request = Request(Options.parse({"path": str(self._path), **arguments}), needs=Need.VIEWS)
        with closing(Child()) as child:
            result = child.run(request, while_waiting=self._stop_if_unwanted)
        if not result.summary:
            raise InputError(result.error)
        return Earlier(str(self._path), result.summary, result.kept.views)

    def _stop_if_unwanted(self) -> None:
        if not self._is_wanted:
            raise InputError("stopped")


def _stored_snapshot(path: Path) -> bytes | None:
    """None for another program's archive."""
    with closing(Store(str(path), [path])) as store:
        return store.own_record("snapshot")


def _stored(path: Path) -> Earlier | None:
    """None for an archive or a folder, which take longer to read."""
    output = BY_NAME.get(format_of(str(path)))
    is_a_report = output and not output.is_a_baseline  # a workbook is a zip file, as a WACZ is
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
