"""From an address to an Outcome: robots.txt, redirects, refreshes, canonical addresses and parsing."""

from collections.abc import Awaitable, Callable
from functools import partial
from html import escape
from http.client import responses
from typing import TYPE_CHECKING, Any, NamedTuple

from scrapy import Request, exceptions, signals
from scrapy.crawler import Crawler
from scrapy.http import Headers, HtmlResponse, Response

from sitesummarizer.crawl.robots import Robots
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html, robots_directives
from sitesummarizer.models.extraction.view import parse_with_whole_view
from sitesummarizer.models.records.crawl import NOT_HTML, ROBOTS
from sitesummarizer.models.records.page import Document
from sitesummarizer.models.records.urls import page_key, path_of, resolve
from sitesummarizer.sources.source import RecordedError, Source
from sitesummarizer.web.outcome import DOWNLOAD_ERRORS, Outcome, explain
from sitesummarizer.web.responses import (
    LOGIN_HEADER,
    MOVED_FOR_GOOD,
    PAGE,
    REDIRECTS,
    is_html,
    is_refusal,
    may_be_html,
    robots_header,
)

if TYPE_CHECKING:
    from sitesummarizer.crawl.frontier import Frontier
    from sitesummarizer.crawl.renderer import Renderer
    from sitesummarizer.sources.recorder import Recorder

_PAPERS_RAW_LIMIT = 50_000  # characters of a page, in Appendix A of the 2008 paper
_WORTH_SHARING = 4_000  # characters; a smaller page is parsed sooner than it is sent


class _Hop(NamedTuple):
    url: str
    is_for_good: bool = False


class Parsing(NamedTuple):
    """Where pages are parsed, and what the run wants of each."""

    share: Callable[[Callable[[], Document]], Awaitable[Document]]  # may run it in another process
    with_markdown: bool
    with_menu_entries: bool
    with_views: bool
    as_in_the_paper: bool


class Fetcher:
    def __init__(self, crawler: Crawler, parsing: Parsing, source: Source | None, recorder: "Recorder | None") -> None:
        """With a source, no request leaves the machine. A recorder is told all that the crawl reads."""
        settings = crawler.settings
        self._crawler, self._share = crawler, parsing.share
        self._source, self._recorder = source, recorder
        self._max_size = settings.getint("DOWNLOAD_MAXSIZE")
        self._max_redirects = settings.getint("REDIRECT_MAX_TIMES")
        self._raw_limit = settings.getint("SITE_RAW_LIMIT") or _PAPERS_RAW_LIMIT * parsing.as_in_the_paper
        self._parse_html = partial(
            parse_with_whole_view if parsing.with_views else parse_html,
            limits=Limits(*map(settings.getint, ("SITE_MAX_NESTING", "SITE_MAX_LINKS", "SITE_TEXT_LIMIT"))),
            with_markdown=parsing.with_markdown,
            with_menu_entries=parsing.with_menu_entries,
        )
        self.robots = Robots(
            self.download_file, settings["ROBOTSTXT_USER_AGENT"], obey=settings.getbool("ROBOTSTXT_OBEY")
        )
        self.renderer: Renderer | None = None
        self.read_with_a_login: set[str] = set()
        self.closed_to_ai: set[str] = set()
        crawler.signals.connect(self._stop_unless_html, signals.headers_received)

    async def fetch(self, url: str, frontier: "Frontier | None" = None) -> Outcome:
        """Without a frontier this is the start page, which may lead to any host."""
        outcome = await self._follow(url, frontier)
        document = outcome.document
        if frontier and document and (canonical := _other_canonical(outcome.url, document, frontier)):
            named = Outcome(canonical) if frontier.has(canonical) else await self._follow(canonical, frontier)
            if not (named.broken or named.skipped) and page_key(named.url) != page_key(outcome.url):
                named.via += [*outcome.via, outcome.url]
                named.variant = outcome.url
                named.variant_links = [] if "nofollow" in document.robots else document.links
                return named
        return outcome

    async def download_file(self, url: str, **meta: Any) -> Response | None:
        """Follows redirects to any host. None if they never end."""
        for _ in range(self._max_redirects + 1):
            response = await self.download(Request(url, meta=meta))
            if response.status not in REDIRECTS:
                return response
            if not (target := _location(response)):
                break
            url = target
        return None

    async def download(self, request: Request) -> Response:
        meta = request.meta
        if self._source and not meta.get("playwright"):
            response = self._source.respond(request, meta.get("download_maxsize", self._max_size))
        else:
            response = await self._crawler.engine.download_async(request)
        # What a page's scripts ask for is not saved: it may hold a token, and the rendered page is saved anyway.
        if self._recorder and any(map(meta.get, ("html_only", "is_robots_txt", "is_sitemap"))):
            self._recorder.response(request, response)
        return response

    async def _follow(self, url: str, frontier: "Frontier | None") -> Outcome:
        via: list[str] = []
        diverted = False
        result = await self._step(url, is_start_page=not frontier)
        while isinstance(result, _Hop):
            via.append(url)
            url, diverted = result.url, diverted or not result.is_for_good
            result = self._end_of_the_road(url, via, frontier) or await self._step(url, is_start_page=not frontier)
        result.via, result.diverted = via, diverted
        return result

    def _end_of_the_road(self, url: str, via: list[str], frontier: "Frontier | None") -> Outcome | None:
        if via.count(url) > 1:  # once more is allowed: a site may set a cookie and send us back
            return Outcome(url, broken="redirect loop")
        if frontier and (refusal := frontier.rules.refusal(url)):
            return Outcome(url, skipped=refusal)
        if frontier and frontier.has(url):
            return Outcome(url)
        return Outcome(url, skipped="too many redirects") if len(via) > self._max_redirects else None

    async def _step(self, url: str, *, is_start_page: bool) -> Outcome | _Hop:
        """The page at `url`, or the address that it sends its readers to."""
        try:
            if not await self.robots.allows(url):
                return Outcome(url, skipped=ROBOTS)
            response = await self.download(Request(url, meta={"html_only": True}))
            return await self._read(url, response, is_start_page=is_start_page)
        except DOWNLOAD_ERRORS as error:
            outcome = error.outcome if isinstance(error, RecordedError) else explain(url, error)
            if self._recorder:
                self._recorder.failure(outcome)
            return outcome

    async def _read(self, url: str, response: Response, *, is_start_page: bool) -> Outcome | _Hop:
        status = response.status
        if status in REDIRECTS:
            if target := _location(response):
                return _Hop(target, is_for_good=status in MOVED_FOR_GOOD)
            return Outcome(url, broken="redirect to no http or https address")
        if status not in PAGE:
            return Outcome(url, broken=f"HTTP {status} {responses.get(status, '')}".strip(), refused=is_refusal(status))
        if target := _refresh_header(response):
            return _Hop(target)
        if not (isinstance(response, HtmlResponse) and is_html(response)):
            return Outcome(url, skipped=NOT_HTML)
        rendered = await self._render(url, response)
        html, moved_to = rendered or (response.text, None)
        if moved_to:
            return _Hop(moved_to)
        document = await self._parse(html, url, response.headers, is_start_page=is_start_page)
        document.has_scripts &= not rendered
        if document.refresh and page_key(document.refresh) != page_key(url):
            # A site of plain files has no other way to say that a page has moved.
            return _Hop(document.refresh, is_for_good=True)
        if LOGIN_HEADER in response.headers:
            self.read_with_a_login.add(url)
        if "noai" in document.robots or (await self.robots.content_signals(url)).get("ai-input") is False:
            self.closed_to_ai.add(url)
        return Outcome(url, document, has_form="<form" in html or "<FORM" in html)

    async def _render(self, url: str, response: HtmlResponse) -> tuple[str, str | None] | None:
        rendered = self._source.rendered(url) if self._source else None
        if self.renderer and not rendered:
            rendered = await self.renderer.render(response)
        if self._recorder and rendered:
            self._recorder.rendered(url, *rendered)
        return rendered

    async def _parse(self, html: str, url: str, headers: Headers, *, is_start_page: bool) -> Document:
        parse = partial(self._parse_html, html[: self._raw_limit or None], url, is_start_page=is_start_page)
        document = await self._share(parse) if len(html) > _WORTH_SHARING else parse()
        document.truncated = 0 < self._raw_limit < len(html)
        document.robots |= robots_directives(robots_header(headers))
        if not self.robots.obey:
            document.robots = frozenset()
            document.links = [link._replace(nofollow=False) if link.nofollow else link for link in document.links]
        document.may_be_quoted = "nosnippet" not in document.robots
        return document

    def _stop_unless_html(self, headers: Headers, request: Request) -> None:
        """A download with no telling suffix is dropped at its headers. Redirects have no body to speak of."""
        if request.meta.get("html_only") and not may_be_html(headers) and "Location" not in headers:
            raise exceptions.StopDownload(fail=False)


def _location(response: Response) -> str | None:
    location = response.headers.get("Location")
    return resolve(response.url, location.decode("utf-8", errors="replace")) if location else None


def _refresh_header(response: Response) -> str | None:
    """It means what the meta tag of the same name does."""
    if not (header := response.headers.get("Refresh")):
        return None
    tag = f'<meta http-equiv="refresh" content="{escape(header.decode(errors="replace"))}">'
    target = parse_html(tag, response.url, Limits()).refresh
    return target if target and page_key(target) != page_key(response.url) else None


def _other_canonical(url: str, document: Document, frontier: "Frontier") -> str | None:
    """The page that this one says it is, where that can be believed."""
    rules, canonical = frontier.rules, document.canonical
    if not canonical or rules.refusal(canonical):
        return None
    # /article.php?id=7 without its query is another page, or none.
    if page_key(rules.address(canonical)) != page_key(canonical):
        return None
    canonical = rules.address(canonical)
    # A list's later pages often name the first, but have links of their own.
    if frontier.visited.may_continue_a_list(url):
        return None
    # Many sites name their home page on every page.
    if page_key(canonical) in (page_key(url), page_key(rules.scope.start)) or path_of(canonical) == "/":
        return None
    return canonical
