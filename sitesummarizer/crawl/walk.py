"""Run a crawl: read the start page, keep the frontier's requests in flight, and feed it when it starves."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from scrapy.core.downloader.handlers.http11 import TunnelError
from scrapy.crawler import Crawler

from sitesummarizer.crawl import coverage, unlinked
from sitesummarizer.crawl.fetcher import Fetcher
from sitesummarizer.crawl.frontier import Frontier, Ticket
from sitesummarizer.crawl.rules import Pruning, Rules, Scope
from sitesummarizer.crawl.sitemap import sitemap_addresses
from sitesummarizer.crawl.wall_signs import start_wall
from sitesummarizer.crawl.wall_words import is_private_area
from sitesummarizer.middlewares.cache import Cache
from sitesummarizer.middlewares.pace import Pace
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.crawl import NOT_ARCHIVED
from sitesummarizer.models.records.urls import origin
from sitesummarizer.options import Options
from sitesummarizer.sources.source import Source
from sitesummarizer.web.outcome import DOWNLOAD_ERRORS, Outcome

logger = logging.getLogger(__name__)

_STARVING = 10  # pages; a rule is lifted only below this, and only if it holds back twice as many
_LINKS_LEAD_NOWHERE = 3  # pages
_FAILURES_BEFORE_PROBE = 8
_LONG_CRAWL = 60  # seconds
_TASKS_PER_CONNECTION = 4  # so that a freed connection never waits for a parse
_PAGES_AHEAD, _PAUSE = 16, 0.002  # pages, seconds
_SPARE_REQUESTS = 2000  # so that a small budget survives a long list of dead links
_YOUR_OWN_SITE = "if the site is your own, add -s ROBOTSTXT_OBEY=0"
_LIFTED = {
    rule.QUERY: "Its pages differ only by query string, so query strings were kept.",
    rule.PUNCTUATION: "Its addresses hold punctuation, so those links were followed after all.",
    rule.USER_FOLDER: "It lies in a ~user folder, so those links were followed after all.",
    rule.NOT_INCLUDED: "No link matched include, so other pages were read to find the ones that do.",
    rule.TRANSLATION: "Its pages are not in the start page's language, so translations were kept.",
}
_START_REFUSALS = {
    rule.NOT_HTML: "it is not an HTML page",
    rule.ROBOTS: f"the site's robots.txt forbids it; {_YOUR_OWN_SITE}",
    "HTTP 401 Unauthorized": "HTTP 401 Unauthorized; put a login that it accepts in the address or in .netrc",
    NOT_ARCHIVED: "the archive lacks that page, or has only a redirect or a revisit record for it",
    "private address": "it leads to a private address",
}


class Walk:
    def __init__(
        self,
        crawler: Crawler,
        options: Options,
        fetcher: Fetcher,
        on_pages: Callable[[int, int], None],
        source: Source | None,
    ) -> None:
        self._source = source
        self._notes: list[str] = []
        self._reads_it_all = bool(source and source.is_read_whole)
        self._crawler = crawler
        self._options = options
        self._on_pages = on_pages
        self._fetcher = fetcher
        pace = crawler.get_downloader_middleware(Pace)
        assert pace is not None
        self._pace = pace
        self._cache = crawler.get_downloader_middleware(Cache)
        self._keeps_walls = crawler.settings.getbool("SITE_KEEP_WALLS")
        self._requests = 0
        self._never_linked: set[str] = set()
        self.frontier: Frontier | None = None
        self.stopped_by: str | None = None
        self.finished = False
        self.unlinked: list[str] | None = None  # what a source held besides the pages that links led to

    async def run(self) -> None:
        """Raises InputError if the site gives nothing to summarize."""
        if self._options.render:
            from sitesummarizer.crawl.renderer import Renderer

            self._fetcher.renderer = Renderer(self._fetcher)
        self.frontier = frontier = await self._open()
        await self._drain(frontier)
        sitemap_read = False
        while not self.stopped_by and frontier.kept < self._options.max_pages and self._options.max_depth:
            if starving := self._starving_rule(frontier):
                frontier.crawl_log.notes.append(
                    f"The usual rules left next to nothing of this site. {_LIFTED[starving]}"
                )
                frontier.restart(lift=starving)
            elif not sitemap_read and self._wants_sitemap(frontier):
                sitemap_read = True
                await self._add_sitemap(frontier)
            else:
                break
            await self._drain(frontier)
        if self._source:
            await self._read_the_rest(frontier, self._source)
        await self._check_links_as_written(frontier)
        if not self._source and frontier.kept == 1 and not self._keeps_walls:
            await self._refuse_a_notice(frontier)
        if wall := frontier.visited.walls.start_stands_in_for_the_site(frontier.kept):
            raise self._behind(wall, frontier.visited.walls.met)
        if not frontier.kept:
            raise InputError(
                f"{self._options.url} asks not to be indexed (noindex), and leads to no page that allows it; "
                + _YOUR_OWN_SITE
            )
        frontier.abandon()
        self.finished = True

    async def look_at(self, url: str) -> Outcome | None:
        """Asks for an address that no link led to, if the crawl's rules allow it. The page is not kept."""
        if not self.frontier or self.frontier.rules.refusal(url):
            return None
        return await self._fetcher.fetch(url, self.frontier)

    async def _open(self) -> Frontier:
        options = self._options
        await self._heed_robots(options.url)
        start = await self._fetcher.fetch(options.url)
        if not self._keeps_walls and (wall := start_wall(options.url, start)):
            raise self._behind(wall, [*start.via, start.url])
        if start.document is None:
            cause = start.broken or start.skipped or ""
            raise InputError(f"cannot read {options.url}: {_START_REFUSALS.get(cause, cause)}")
        await self._heed_robots(start.url)
        scope = Scope(options.scope, options.url, start.url, (link.url for link in start.document.links))
        frontier = Frontier(self._rules(scope), start, max_pages=options.max_pages, max_depth=options.max_depth)
        crawl_log, fetcher = frontier.crawl_log, self._fetcher
        crawl_log.read_with_a_login, crawl_log.closed_to_ai = fetcher.read_with_a_login, fetcher.closed_to_ai
        crawl_log.notes += self._notes
        if self._cache:
            frontier.crawl_log.cached = self._cache.replayed
        return frontier

    def _rules(self, scope: Scope) -> Rules:
        settings = self._crawler.settings
        pruning = Pruning(settings.getint("SITE_PRUNE_AT"), settings.getint("SITE_PRUNE_KEEP"))
        rules = Rules(
            scope,
            self._options,
            pruning,
            keeps_walls=self._keeps_walls,
            has_page=lambda url: bool(self._source and self._source.has_page(url)),
        )
        if settings.getbool("SITE_FOLLOW_PUNCTUATION"):
            rules.lifted.add(rule.PUNCTUATION)
        if settings.getbool("SITE_FOLLOW_USER_FOLDERS"):
            rules.lifted.add(rule.USER_FOLDER)
        return rules

    def _behind(self, wall: str, addresses: list[str]) -> InputError:
        self._forget_walls(addresses)
        return InputError(
            f"cannot read {self._options.url}: in place of the site, it shows {wall} (if that is wrong, add "
            "-s SITE_KEEP_WALLS=1; if JavaScript draws the pages, add --render, or render=true)"
        )

    def _forget_walls(self, addresses: list[str]) -> None:
        if self._cache:
            self._cache.forget(dict.fromkeys(addresses))
        addresses.clear()

    async def _read_the_rest(self, frontier: Frontier, source: Source) -> None:
        if source.is_read_whole:
            self.unlinked = sorted(url for url in source.pages() if frontier.rules.scope.on_site(url))
            # Past a depth limit there is no telling which pages links lead to, and the user wants no more anyway.
            if self._options.max_depth and not frontier.unread().too_deep:
                frontier.add_unlinked(wanted := unlinked.worth_reading(self.unlinked, frontier))
                self._never_linked = set(wanted)
                await self._drain(frontier)
                if wanted:  # the sitemap tells which of them are meant to be found
                    listed = await sitemap_addresses(self._fetcher, frontier.rules.scope, at_any_host=True)
                    frontier.crawl_log.in_sitemap.update(listed)
        if source.is_a_folder:
            unlinked.notice_a_partial_copy(frontier)
        self.stopped_by = source.stopped_by or self.stopped_by

    async def _check_links_as_written(self, frontier: Frontier) -> None:
        """The crawl asks for /post where a link is to /post?id=1. That one is broken says nothing of the other."""
        visited, crawl_log, written = frontier.visited, frontier.crawl_log, defaultdict(set)
        for link in (*visited.referrers.all_links(), *crawl_log.in_sitemap) if crawl_log.broken_links() else ():
            if crawl_log.is_broken(address := frontier.rules.address(link)):
                written[address].add(frontier.rules.scope.respell(link))
        for address, links in written.items():
            if address not in links:
                crawl_log.withdraw(address)
        links_to_check = sorted(link for address, links in written.items() for link in links - {address})
        links_to_check = [] if self.stopped_by else links_to_check[: self._options.max_pages]
        outcomes = await asyncio.gather(*(self._fetcher.fetch(link, frontier) for link in links_to_check))
        for link, outcome in zip(links_to_check, outcomes, strict=True):
            if outcome.broken:
                crawl_log.record_broken(link, outcome.broken, refused=outcome.refused and not is_private_area(link))

    async def _refuse_a_notice(self, frontier: Frontier) -> None:
        """A site that is down for maintenance gives its notice, in any language, even in place of robots.txt."""
        start = frontier.visited.root.url
        if frontier.visited.walls.start_is_a_notice(
            (await self._fetcher.fetch(origin(start) + "/robots.txt")).document
        ):
            raise self._behind("one short text at every address", [start])

    async def _heed_robots(self, url: str) -> None:
        if not self._source:
            await self._obey_crawl_delay(url)
        elif self._reads_it_all:
            # A trial build often bans all crawlers, and an archive may have been made by permission.
            with suppress(*DOWNLOAD_ERRORS):
                if await self._fetcher.robots.allows(url):
                    return
            self._notes += filter(None, [self._fetcher.robots.waive(url)])

    async def _obey_crawl_delay(self, url: str) -> None:
        try:
            delay = await self._fetcher.robots.crawl_delay(url)
        except DOWNLOAD_ERRORS:
            return  # the start page's fetch meets the same error and reports it
        if delay > self._pace.delay:
            self._pace.delay = delay
            seconds = delay * self._options.max_pages
            logger.log(
                logging.WARNING if seconds >= _LONG_CRAWL else logging.INFO,
                "robots.txt asks for a Crawl-delay of %g s, so %d pages can take %s. "
                "Lower max_pages, or press Ctrl-C for a summary of the pages read by then.",
                delay,
                self._options.max_pages,
                f"{seconds / 60:.0f} minutes" if seconds >= 120 else f"{seconds:.0f} seconds",
            )

    async def _drain(self, frontier: Frontier) -> None:
        running: set[asyncio.Task[None]] = set()
        requests_per_page = self._crawler.settings.getint("SITE_REQUESTS_PER_PAGE")
        most_requests = self._options.max_pages * requests_per_page + _SPARE_REQUESTS
        try:
            while not self.stopped_by:
                while len(running) < _TASKS_PER_CONNECTION * self._pace.ceiling and (ticket := frontier.take()):
                    running.add(task := asyncio.create_task(self._fetch(frontier, ticket)))
                    task.add_done_callback(lambda _: self._pace.changed.set())
                self._on_pages(frontier.kept, frontier.expected)
                self._forget_walls(frontier.visited.walls.met)
                if self._seems_dead(frontier, is_idle=not running):
                    await self._probe(frontier.rules.scope.start)
                if not running:
                    break
                await self._pace.changed.wait()
                self._pace.changed.clear()
                for task in [task for task in running if task.done()]:
                    running.remove(task)
                    task.result()
                if self._pace.sent_away:
                    self.stopped_by = coverage.SENT_AWAY
                elif self._requests > most_requests:
                    self.stopped_by = coverage.TOO_MANY_LINKS
        finally:
            for task in running:
                task.cancel()

    async def _fetch(self, frontier: Frontier, ticket: Ticket) -> None:
        # With no network to wait for, the crawl would run ahead of the pipelines, and its pages would fill the memory.
        while self._source and len(frontier.settled) > _PAGES_AHEAD:
            await asyncio.sleep(_PAUSE)
        self._requests += 1
        outcome = await self._fetcher.fetch(ticket.url, frontier)
        if ticket.url in self._never_linked:
            outcome = unlinked.screened(outcome)
        if not self._pace.sent_away or outcome.document:
            frontier.give(ticket, outcome)

    def _seems_dead(self, frontier: Frontier, *, is_idle: bool) -> bool:
        """A small site runs out of links before it has failed many times."""
        if is_idle:
            return self._pace.failures_in_a_row > 0 and frontier.crawl_log.has_refusals
        return self._pace.failures_in_a_row >= _FAILURES_BEFORE_PROBE

    async def _probe(self, url: str) -> None:
        """Tell a few bad pages from a dead server by asking for the start page again."""
        try:
            response = await self._fetcher.download_file(url, probe=True, dont_cache=True, max_retry_times=4)
        except TunnelError:
            self.stopped_by = coverage.FAILING_PROXY
        except DOWNLOAD_ERRORS:
            self.stopped_by = coverage.FAILING_SERVER
        else:
            if response and response.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
                self.stopped_by = coverage.FAILING_PROXY
            elif response is None or response.status >= HTTPStatus.TOO_MANY_REQUESTS:
                self.stopped_by = coverage.FAILING_SERVER

    def _starving_rule(self, frontier: Frontier) -> str | None:
        if frontier.kept >= _STARVING:
            return None
        skipped = frontier.skipped()
        for name in frontier.rules.liftable():
            held_back = skipped.get(name, 0)
            users_own = name in (rule.NOT_INCLUDED, rule.TRANSLATION)
            if held_back and (frontier.kept <= 1 or (held_back >= 2 * frontier.kept and not users_own)):
                return name
        return None

    def _wants_sitemap(self, frontier: Frontier) -> bool:
        if self._options.sitemap == "auto":
            return frontier.kept <= _LINKS_LEAD_NOWHERE and not (frontier.rules.literal or self._reads_it_all)
        return bool(self._options.sitemap)

    async def _add_sitemap(self, frontier: Frontier) -> None:
        addresses = await sitemap_addresses(self._fetcher, frontier.rules.scope)
        if new := [url for url in addresses if not frontier.has(url) and frontier.rules.scope.on_site(url)]:
            cause = "Links led nowhere, so the" if self._options.sitemap == "auto" else "The"
            frontier.crawl_log.notes.append(f"{cause} sitemap was read. It lists {len(new)} more addresses.")
            frontier.restart(extra_links=new)
        elif self._options.sitemap is True:
            frontier.crawl_log.notes.append("No sitemap lists a page that links did not lead to.")
