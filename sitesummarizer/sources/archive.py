"""A WARC or WACZ file, which answers each request as the site once did."""

import json
from io import BytesIO

from scrapy import Request
from scrapy.exceptions import DecompressionError, DownloadCancelledError
from scrapy.http import Headers, Response
from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError
from warcio.bufferedreaders import ChunkedDataReader
from warcio.recordloader import ArcWarcRecord

from sitesummarizer.crawl.failures import RefusedError
from sitesummarizer.crawl.outcome import Outcome
from sitesummarizer.crawl.responses import PAGE, may_be_html
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.crawl import NOT_ARCHIVED
from sitesummarizer.models.records.urls import page_key, path_of, resolve, site_of
from sitesummarizer.sources.captures import Capture
from sitesummarizer.sources.containers import damaged
from sitesummarizer.sources.page_files import opens_as_html
from sitesummarizer.sources.saved import MOVED_TO, SavedCrawl
from sitesummarizer.sources.source import RecordedError, Source, from_the_top_down, make_response, redirect
from sitesummarizer.sources.store import Store

CUT_OFF = "the archive's cut-off end"
_SITES_NAMED = 3


class Archive(Source):
    def __init__(self, store: Store, url: str) -> None:
        """`url` is empty if the user gave none. Raises InputError."""
        super().__init__()
        self._store, self._captures = store, store.captures
        self._saved = saved = self._saved_crawl()
        if saved:
            self.captured, self.stopped_by = saved.created, saved.stopped_by
            self.arguments, self.settings = saved.arguments, saved.settings
            self.is_a_saved_crawl = True
            self.is_read_whole = saved.unlinked is not None
        if store.is_cut_off:
            self.stopped_by = CUT_OFF
        self.start = self._start(url or (saved and resolve("", saved.url)) or "")

    def respond(self, request: Request, max_size: int) -> Response:
        url = request.url
        for capture in self._captures.of(url):
            if capture.kind == "failure":
                raise RecordedError(self._failure(capture))
            is_revisit_of_a_body = capture.kind == "revisit" and capture.status in PAGE
            if original := (self._captures.original_of(capture) if is_revisit_of_a_body else capture):
                if capture.is_page and not self._saved:
                    self.captured = max(self.captured or "", capture.date) or None
                return self._response(request, capture.status, self._store.record(original), max_size)
        other = self._captures.under_another_spelling(url)
        if other and (other.kind != "revisit" or self._captures.original_of(other)):
            return redirect(url, other.url)
        raise RefusedError(NOT_ARCHIVED)

    def pages(self) -> list[str]:
        if self._saved:
            return [url for address in self._saved.unlinked or [] if (url := resolve("", address))]
        return self._captures.all_pages()

    def rendered(self, url: str) -> tuple[str, str | None] | None:
        if not (capture := self._captures.rendered(url)):
            return None
        record = self._store.record(capture)
        moved_to = record.rec_headers.get_header(MOVED_TO)
        return record.raw_stream.read().decode(errors="replace"), moved_to and resolve(url, moved_to)

    def close(self) -> None:
        self._store.close()

    def _saved_crawl(self) -> SavedCrawl | None:
        try:
            return SavedCrawl.decode(content) if (content := self._store.own_record("crawl")) else None
        except ValueError:
            raise damaged(self._store.name, "its record of the crawl's options cannot be read") from None

    def _start(self, url: str) -> str:
        """The address given; or where the archive lacks that, the highest page under it."""
        name, sites = self._store.name, self._captures.sites()
        if not sites:
            cause = "it is cut off before its first page ends" if self._store.is_cut_off else "it holds no HTML page"
            raise InputError(f"cannot read {name}: {cause}")
        if self._captures.has_only_revisits():
            raise InputError(
                f"cannot read {name}: it has only revisit records of its pages; "
                "put it in a folder with the earlier archive that they refer to, and name the folder"
            )
        if url and (self._captures.of(url) or self._captures.under_another_spelling(url)):
            return url
        pages = self._captures.pages(site_of(url) if url else sites[0])
        if not url:
            # A crawler's first page is its seed, but a person with a recording browser may begin anywhere.
            return next((page for page in pages if page_key(page) == site_of(page)), pages[0])
        folder = path_of(url).rstrip("/") + "/"
        if below := [page for page in pages if path_of(page).startswith(folder)]:
            return min(below, key=from_the_top_down)
        more = f" and {len(sites) - _SITES_NAMED:,} more" if len(sites) > _SITES_NAMED else ""
        raise InputError(f"{name} holds no page at {url}: it has pages of {', '.join(sites[:_SITES_NAMED])}{more}")

    def _failure(self, capture: Capture) -> Outcome:
        match json.loads(self._store.record(capture).raw_stream.read()):
            case {"broken": str(cause), "refused": bool(refused)}:
                return Outcome(capture.url, broken=cause, refused=refused)
            case {"skipped": str(rule)}:
                return Outcome(capture.url, skipped=rule)
        return Outcome(capture.url, skipped=NOT_ARCHIVED)

    def _response(self, request: Request, status: int, record: ArcWarcRecord, max_size: int) -> Response:
        headers = Headers()
        given = record.http_headers.headers if record.http_headers else [("Content-Type", record.content_type or "")]
        for name, value in given:
            headers.appendlist(name, value)
        needs_body = status in PAGE and (may_be_html(headers) or not request.meta.get("html_only"))
        body = _body(record, headers, max_size) if needs_body else b""
        for name in ("Content-Encoding", "Transfer-Encoding", "Content-Length"):
            headers.pop(name, None)
        return make_response(request.url, status, headers, body)


def _body(record: ArcWarcRecord, headers: Headers, max_size: int) -> bytes:
    """As it was before the server packed it."""
    if 0 < max_size < record.raw_stream.limit:
        raise DownloadCancelledError
    is_chunked = b"chunked" in (headers.get("Transfer-Encoding") or b"").lower()
    packed = (ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream).read()
    encoding = b",".join(headers.getlist("Content-Encoding")).decode("latin-1")
    # Recording browsers store the unpacked page, and some leave the header as it was.
    if not encoding or opens_as_html(packed):
        return packed
    unpacker = HTTPResponse(BytesIO(packed), {"Content-Encoding": encoding}, preload_content=False)
    try:
        body = unpacker.read(max_size + 1 if max_size else None)
    except HTTPError as error:
        raise DecompressionError from error
    if 0 < max_size < len(body):
        raise DownloadCancelledError
    return body
