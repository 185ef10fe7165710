"""A WARC or WACZ file, which answers each request as the site once did."""

import json
import logging
import re
from io import BytesIO
from itertools import chain

from scrapy import Request
from scrapy.exceptions import DecompressionError, DownloadCancelledError, ResponseDataLossError
from scrapy.http import Headers, Response
from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError
from warcio.recordloader import ArcWarcRecord

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.crawl import NOT_ARCHIVED
from sitesummarizer.models.records.urls import page_key, path_of, resolve, site_of
from sitesummarizer.sources.containers import damaged
from sitesummarizer.sources.page_files import opens_as_html
from sitesummarizer.sources.saved import MOVED_TO, SavedCrawl
from sitesummarizer.sources.source import RecordedError, Source, from_the_top_down, make_response, redirect
from sitesummarizer.sources.store import NOT_MODIFIED, Capture, Store
from sitesummarizer.web.outcome import Outcome, RefusedError
from sitesummarizer.web.responses import PAGE, may_be_html

logger = logging.getLogger(__name__)

CUT_OFF = "the archive's cut-off end"
_SITES_NAMED = 3
_PACKING = ("Content-Encoding", "Transfer-Encoding", "Content-Length")  # the headers that describe a stored body
_CHUNK_SIZE = re.compile(rb"0*([0-9a-fA-F]{1,8})[ \t]*(?:;.*)?\r?\n")


class Archive(Source):
    def __init__(self, store: Store, url: str) -> None:
        """`url` is empty if the user gave none. Raises InputError."""
        super().__init__()
        self._store = store
        self._saved = saved = self._saved_crawl()
        if saved:
            self.captured, self.stopped_by = saved.created, saved.stopped_by
            self.arguments, self.settings = saved.arguments, saved.settings
            self.is_a_saved_crawl, self.is_a_folder = True, saved.is_of_a_folder
            self.is_read_whole = saved.unlinked is not None
        if store.is_cut_off:
            self.stopped_by = CUT_OFF
        self.start = self._start(url or (saved and resolve("", saved.url)) or "")

    def respond(self, request: Request, max_size: int) -> Response:
        url = request.url
        for capture in self._store.captures_of(url):
            if capture.kind == "failure":
                raise RecordedError(self._failure(capture))
            is_revisit_of_a_body = capture.kind == "revisit" and capture.status in PAGE
            if original := (self._store.original_of(capture) if is_revisit_of_a_body else capture):
                if capture.is_page and not self._saved:
                    self.captured = max(self.captured or "", capture.date) or None
                return self._response(request, capture, original, max_size)
        other = self._store.under_another_spelling(url)
        if other and (other.kind != "revisit" or self._store.original_of(other)):
            return redirect(url, other.url)
        raise RefusedError(NOT_ARCHIVED)

    def pages(self) -> list[str]:
        if self._saved:
            return [url for address in self._saved.unlinked or [] if (url := resolve("", address))]
        return self._store.pages()

    def has_page(self, url: str) -> bool:
        return any(capture.is_page for capture in self._store.captures_of(url)) or bool(
            (other := self._store.under_another_spelling(url)) and other.is_page
        )

    def rendered(self, url: str) -> tuple[str, str | None] | None:
        if not (capture := self._store.rendered(url)):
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
        name, sites = self._store.name, self._store.sites()
        if not sites:
            cause = "it is cut off before its first page ends" if self._store.is_cut_off else "it holds no HTML page"
            if example := self._store.unusable_address:
                cause = f"its pages have no http or https address, as {example[:80]!r} shows"
            raise InputError(f"cannot read {name}: {cause}")
        if self._store.has_only_revisits():
            raise InputError(
                f"cannot read {name}: it has only revisit records of its pages; "
                "put it in a folder with the earlier archive that they refer to, and name the folder"
            )
        if url and (self._store.captures_of(url) or self._store.under_another_spelling(url)):
            return url
        pages = self._store.pages(site_of(url) if url else sites[0])
        if not url:
            if len(sites) > 1:
                logger.warning("%s has pages of %s. The first is read; a url names another.", name, _named(sites))
            # A crawler's first page is its seed, but a person with a recording browser may begin anywhere.
            return next((page for page in pages if page_key(page) == site_of(page)), pages[0])
        folder = path_of(url).rstrip("/") + "/"
        if below := [page for page in pages if path_of(page).startswith(folder)]:
            return min(below, key=from_the_top_down)
        raise InputError(f"{name} holds no page at {url}: it has pages of {_named(sites)}")

    def _failure(self, capture: Capture) -> Outcome:
        match json.loads(self._store.record(capture).raw_stream.read()):
            case {"broken": str(cause), "refused": bool(refused)}:
                return Outcome(capture.url, broken=cause, refused=refused)
            case {"skipped": str(rule)}:
                return Outcome(capture.url, skipped=rule)
        return Outcome(capture.url, skipped=NOT_ARCHIVED)

    def _response(self, request: Request, capture: Capture, original: Capture, max_size: int) -> Response:
        """The body is the original's. A revisit has headers of its own, or after a 304 those that changed."""
        record = self._store.record(original)
        headers = stored = _headers(record)
        if capture is not original and (revisit := self._store.record(capture)).http_headers:
            is_update = revisit.http_headers.get_statuscode() == str(NOT_MODIFIED)
            headers = Headers(stored if is_update else {"Content-Type": stored.getlist("Content-Type")})
            headers.update(_headers(revisit))
        needs_body = capture.status in PAGE and (may_be_html(headers) or not request.meta.get("html_only"))
        body = _unpacked(self._payload(original, record, max_size), stored, max_size) if needs_body else b""
        for name in _PACKING:
            headers.pop(name, None)
        return make_response(request.url, capture.status, headers, body)

    def _payload(self, capture: Capture, first: ArcWarcRecord, max_size: int) -> bytes:
        """A writer may cut a record into numbered segments. The last one states their total length."""
        segments: dict[str, bytes] = {}
        size, last = 0, "" if capture.series else "1"
        for record in chain([first], self._store.continuations(capture)):
            header = record.rec_headers.get_header
            number = header("WARC-Segment-Number") or "1"
            last = number if header("WARC-Segment-Total-Length") else last
            if 0 < max_size < (size := size + record.payload_length):
                raise DownloadCancelledError
            segments[number] = record.raw_stream.read()
        numbers = [str(number + 1) for number in range(len(segments))]
        if last != numbers[-1] or segments.keys() != set(numbers):
            raise RefusedError(NOT_ARCHIVED)
        return b"".join(segments[number] for number in numbers)


def _named(sites: list[str]) -> str:
    more = f" and {len(sites) - _SITES_NAMED:,} more" if len(sites) > _SITES_NAMED else ""
    return ", ".join(sites[:_SITES_NAMED]) + more


def _headers(record: ArcWarcRecord) -> Headers:
    headers = Headers()
    given = record.http_headers.headers if record.http_headers else [("Content-Type", record.content_type or "")]
    for name, value in given:
        headers.appendlist(name, value)
    return headers


def _dechunked(payload: bytes) -> bytes:
    """warcio's reader takes a trailer for a part of the body. Some tools join the chunks, and leave the header."""
    stream = BytesIO(payload)
    chunks: list[bytes] = []
    while size := _CHUNK_SIZE.fullmatch(stream.readline()):
        if not (chunk := stream.read(int(size[1], 16))):
            return b"".join(chunks)
        chunks.append(chunk)
        stream.readline()
    if chunks and stream.read(1):
        raise ResponseDataLossError
    return b"".join(chunks) or payload


def _unpacked(payload: bytes, headers: Headers, max_size: int) -> bytes:
    """The body as it was before the server packed it."""
    packed = _dechunked(payload) if b"chunked" in (headers.get("Transfer-Encoding") or b"").lower() else payload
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
