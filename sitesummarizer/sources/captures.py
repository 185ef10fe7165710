"""An index of an archive's records. It is kept in a temporary file, so that memory does not grow with the archive."""

import sqlite3
from datetime import UTC, datetime
from typing import NamedTuple

from scrapy.linkextractors import IGNORED_EXTENSIONS
from warcio.recordloader import ArcWarcRecord

from sitesummarizer.crawl.responses import PAGE, REDIRECTS
from sitesummarizer.models.records.urls import page_key, resolve, site_of
from sitesummarizer.sources.saved import OWN_KINDS

# Neither a crawl nor its browser asks for these.
_MEDIA = tuple(f".{suffix}" for suffix in IGNORED_EXTENSIONS if suffix not in ("css", "js"))
_ANSWERS = ("response", "resource", "revisit", "failure", "rendered")
_PART_OF_A_FILE, _NOT_MODIFIED = 206, 304


class Capture(NamedTuple):
    url: str
    kind: str  # response, resource, revisit, or one of a saved crawl's own
    stretch: int
    offset: int
    status: int = 0
    key: str = ""
    site: str = ""
    is_page: bool = False
    is_whole: bool = False  # and not empty
    date: str = ""  # ISO, in UTC
    digest: str | None = None
    refers_to: str | None = None  # the address whose body a revisit shares


_HAS_A_BODY = f"kind IN ('response', 'resource') AND status IN {PAGE}"
# Of several captures of one address, a page counts before a redirect or an error, and then the latest.
_BEST_FIRST = f"""ORDER BY status IN {PAGE} DESC, is_whole DESC, status IN {REDIRECTS} DESC, date DESC, rowid DESC"""


class Captures:
    def __init__(self) -> None:
        self._table = sqlite3.connect("")
        self._table.execute(f"CREATE TABLE captures ({', '.join(Capture._fields)})")

    def add(self, record: ArcWarcRecord, stretch: int, offset: int) -> None:
        if capture := _capture(record, stretch, offset):
            self._table.execute(f"INSERT INTO captures VALUES ({', '.join('?' * len(capture))})", capture)

    def forget(self, stretch: int) -> None:
        self._table.execute("DELETE FROM captures WHERE stretch = ?", (stretch,))

    def finish(self) -> None:
        for column in ("url", "key", "digest"):
            self._table.execute(f"CREATE INDEX by_{column} ON captures ({column})")

    def has_only_revisits(self) -> bool:
        """Of its pages. A crawler that has seen them before saves only a pointer to its earlier archive."""
        kinds = self._table.execute("SELECT DISTINCT kind FROM captures WHERE is_page").fetchall()
        return kinds == [("revisit",)]

    def of(self, url: str) -> list[Capture]:
        """The best first."""
        return self._select("url = ? AND kind != 'rendered'", url)

    def under_another_spelling(self, url: str) -> Capture | None:
        return self._first(f"key = ? AND url != ? AND status IN {PAGE} AND kind != 'rendered'", page_key(url), url)

    def rendered(self, url: str) -> Capture | None:
        return self._first("url = ? AND kind = 'rendered'", url)

    def own(self, kind: str) -> Capture | None:
        """A saved crawl's record about itself. Where several crawls were appended, the last one's."""
        return self._first("url = '' AND kind = ?", kind)

    def original_of(self, revisit: Capture) -> Capture | None:
        if same := self._first(f"digest = ? AND {_HAS_A_BODY}", revisit.digest):
            return same
        # Tools spell digests in different ways, and after a 304 there is none.
        earlier = self._select(f"url = ? AND {_HAS_A_BODY}", revisit.refers_to or revisit.url)
        return next((capture for capture in earlier if capture.date <= revisit.date), None)

    def sites(self) -> list[str]:
        """Those with pages, the largest first."""
        query = "SELECT site FROM captures WHERE is_page GROUP BY site ORDER BY count(DISTINCT key) DESC, min(rowid)"
        return [site for (site,) in self._table.execute(query)]

    def pages(self, site: str) -> list[str]:
        """In the order in which they were captured."""
        query = "SELECT url FROM captures WHERE is_page AND site = ? GROUP BY url ORDER BY min(rowid)"
        return [url for (url,) in self._table.execute(query, (site,))]

    def all_pages(self) -> list[str]:
        return [url for (url,) in self._table.execute("SELECT DISTINCT url FROM captures WHERE is_page")]

    def close(self) -> None:
        self._table.close()

    def _select(self, condition: str, *values: object) -> list[Capture]:
        rows = self._table.execute(f"SELECT * FROM captures WHERE {condition} {_BEST_FIRST}", values)
        return [Capture(*row) for row in rows]

    def _first(self, condition: str, *values: object) -> Capture | None:
        query = f"SELECT * FROM captures WHERE {condition} {_BEST_FIRST} LIMIT 1"
        row = self._table.execute(query, values).fetchone()
        return Capture(*row) if row else None


def _capture(record: ArcWarcRecord, stretch: int, offset: int) -> Capture | None:
    header = record.rec_headers.get_header
    kind = OWN_KINDS.get(record.content_type or "", record.rec_type)
    if kind in ("crawl", "snapshot"):
        return Capture("", kind, stretch, offset)
    address = header("WARC-Target-URI") or ""
    if kind not in _ANSWERS or address.partition("?")[0].lower().endswith(_MEDIA):
        return None
    status, content_type = _status_and_type(record, kind)
    if status in (_PART_OF_A_FILE, _NOT_MODIFIED) or (kind == "response" and not status):
        return None
    if status in PAGE and content_type and "html" not in content_type:
        # There may be millions of these. Tidying an address is slow, and remembered.
        return Capture(address, kind, stretch, offset, status, digest=header("WARC-Payload-Digest"))
    if not (url := resolve("", address)):
        return None
    is_empty = kind != "revisit" and record.payload_length == 0
    refers_to = header("WARC-Refers-To-Target-URI")
    return Capture(
        url,
        kind,
        stretch,
        offset,
        status,
        key=page_key(url),
        site=site_of(url),
        is_page=status in PAGE and kind != "rendered" and "html" in content_type and not is_empty,
        is_whole=not (is_empty or header("WARC-Truncated")),
        date=_in_utc(header("WARC-Date") or ""),
        digest=header("WARC-Payload-Digest"),
        refers_to=resolve("", refers_to.strip("<>")) if refers_to else None,
    )


def _status_and_type(record: ArcWarcRecord, kind: str) -> tuple[int, str]:
    """The status is 0 where there was no HTTP response."""
    if not (http := record.http_headers):
        if kind in ("resource", "rendered"):
            return 200, (record.content_type or "").lower()
        return (200 if kind == "revisit" else 0), ""
    code = http.get_statuscode()
    status = int(code) if code.isdecimal() and len(code) == 3 else 0
    if kind == "revisit" and status == _NOT_MODIFIED:
        return 200, ""
    return status, (http.get_header("Content-Type") or "").lower()


def _in_utc(date: str) -> str:
    try:
        moment = datetime.fromisoformat(date)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    except (ValueError, OverflowError):
        return ""
