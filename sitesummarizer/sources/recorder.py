"""Save a crawl as a WARC file. Records go to a temporary file as they come, and to the feed at the end."""

import json
import re
import string
from http.client import responses
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any, cast
from urllib.parse import quote

from isal import igzip
from scrapy import Request
from scrapy.http import Response
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from sitesummarizer import __version__
from sitesummarizer.files import explaining_failure
from sitesummarizer.models.records.urls import resolve
from sitesummarizer.sources import saved
from sitesummarizer.web.outcome import Outcome
from sitesummarizer.web.responses import LOGIN_HEADER

# Any other header might hold a cookie or a token, under a name that cannot be foreseen. Requests are not saved at all.
_HEADERS_KEPT = (
    "Content-Type",
    "Content-Language",
    "Content-Disposition",
    "Date",
    "Last-Modified",
    "Location",
    "Refresh",
    "X-Robots-Tag",
    LOGIN_HEADER,
)
_LOGIN_IN_AN_ADDRESS = re.compile(r"(?<=//)[^/\s]*@")
_GZIP_LEVEL = 2  # ISA-L's; warcio's own gzip takes over twenty times as long, for a file a fifth smaller
_TEMPORARY = "the saved crawl's temporary file"


class Recorder:
    def __init__(self) -> None:
        with explaining_failure(_TEMPORARY):
            self._file = TemporaryFile()  # noqa: SIM115
        self._record = BytesIO()
        self._writer = WARCWriter(self._record, gzip=False)
        info = {"software": f"sitesummarizer {__version__}", "format": "WARC File Format 1.0"}
        self._write(self._writer.create_warcinfo_record("", info))

    def response(self, request: Request, response: Response) -> None:
        """Its body is saved unpacked, as the crawl read it."""
        is_dropped = "download_stopped" in response.flags  # at its headers, since it is no page
        body = b"" if is_dropped else response.body
        status = f"{response.status} {responses.get(response.status, 'Unknown')}"
        headers = StatusAndHeaders(
            status, [*_harmless_headers(response), ("Content-Length", str(len(body)))], "HTTP/1.1"
        )
        fields = {"WARC-Truncated": "unspecified"} if is_dropped else {}
        self._add(request.url, "response", body, http_headers=headers, warc_headers_dict=fields)

    def failure(self, outcome: Outcome) -> None:
        why = {"broken": outcome.broken, "refused": outcome.refused, "skipped": outcome.skipped}
        self._add(outcome.url, "metadata", json.dumps(why).encode(), warc_content_type=saved.FAILURE)

    def rendered(self, url: str, html: str, moved_to: str | None) -> None:
        fields = {saved.MOVED_TO: moved_to} if moved_to else {}
        body = html.encode(errors="replace")
        self._add(url, "conversion", body, warc_content_type=saved.RENDERED, warc_headers_dict=fields)

    def finish(self, crawl: saved.SavedCrawl, snapshot: bytes) -> None:
        self._add("urn:sitesummarizer:snapshot", "metadata", snapshot, warc_content_type=saved.SNAPSHOT)
        self._add("urn:sitesummarizer:crawl", "metadata", crawl.encode(), warc_content_type=saved.CRAWL)

    def content(self, *, gzipped: bool) -> IO[bytes]:
        with explaining_failure(_TEMPORARY):
            self._file.seek(0)
        return self._file if gzipped else cast(IO[bytes], igzip.GzipFile(fileobj=self._file, mode="rb"))

    def _add(self, url: str, kind: str, body: bytes, **more: Any) -> None:
        self._write(self._writer.create_warc_record(url, kind, BytesIO(body), len(body), **more))

    def _write(self, record: Any) -> None:
        self._record.seek(0)
        self._record.truncate()
        self._writer.write_record(record)
        with explaining_failure(_TEMPORARY):
            self._file.write(igzip.compress(self._record.getvalue(), _GZIP_LEVEL))


def _harmless_headers(response: Response) -> list[tuple[str, str]]:
    kept = []
    for name in _HEADERS_KEPT:
        for value in response.headers.getlist(name):
            if name == "Location":  # as the crawl takes it, with no login and no session id
                text = resolve(response.url, value.decode(errors="replace")) or ""
            else:
                text = _LOGIN_IN_AN_ADDRESS.sub("", quote(value, safe=string.punctuation + " "))
            if text:
                kept.append((name, text))
    return kept
