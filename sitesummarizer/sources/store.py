"""WARC files, opened and indexed. The index is in a temporary file, so that memory does not grow with the archive."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from scrapy.linkextractors import IGNORED_EXTENSIONS
from warcio.recordloader import ArcWarcRecord

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import page_key, resolve, site_of
from sitesummarizer.sources.containers import Containers, Stretch
from sitesummarizer.sources.saved import OWN_KINDS
from sitesummarizer.sources.warc import CutOffError, GzippedWholeError, record_at, scan, target_of
from sitesummarizer.web.responses import GONE, MOVED_FOR_GOOD, PAGE, REDIRECTS

# Neither a crawl nor its browser asks for these.
_MEDIA = tuple(f".{suffix}" for suffix in IGNORED_EXTENSIONS if suffix not in ("css", "js"))
_ANSWERS = ("response", "resource", "revisit", "failure", "rendered")
_PART_OF_A_FILE, NOT_MODIFIED = 206, 304
_PAGE_INFO = "urn:pageinfo:"  # Browsertrix writes such a record for each page that it set out to capture


class Capture(NamedTuple):
    url: str
    kind: str  # response, resource, revisit, continuation, or one of a saved crawl's own
    stretch: int
    offset: int
    date: str  # ISO, in UTC
    status: int = 0
    is_final: bool = False  # it settles what the address held then: a whole body, or word that it moved or went
    key: bytes = b""
    site: str = ""
    is_page: bool = False
    digest: str | None = None
    refers_to: str | None = None  # the address whose body a revisit shares
    series: str | None = None  # for a record that was cut into segments, the first one's id


_HAS_A_BODY = f"kind IN ('response', 'resource') AND status IN {PAGE}"
# Of several captures of one address, the latest final one counts. A passing error or redirect hides no page.
_BEST_FIRST = f"""ORDER BY is_final DESC, CASE WHEN is_final THEN date END DESC,
    status IN {PAGE} DESC, status IN {REDIRECTS} DESC, date DESC, rowid DESC"""
_FORGET_PAGES_THAT_WENT = f"""UPDATE captures SET is_page = 0, key = x'' WHERE url IN (
    SELECT url FROM (
        SELECT url, status, row_number() OVER (PARTITION BY url {_BEST_FIRST}) AS place
        FROM captures WHERE site != '' AND kind != 'rendered'
    ) WHERE place = 1 AND status NOT IN {PAGE})"""


class Store:
    """The files are read once from end to end. After that, only the records that are asked for are read."""

    def __init__(self, name: str, paths: list[Path]) -> None:
        """Raises InputError."""
        self.name = name
        self.is_cut_off = False
        self.unusable_address: str | None = None  # of a page, as an example for messages
        self._stretches: list[Stretch] = []
        self._containers = Containers()
        self._table = sqlite3.connect("")
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            try:
                self._build(paths)
            except (OSError, sqlite3.OperationalError) as error:
                raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None
            on_failure.pop_all()

    def record(self, capture: Capture) -> ArcWarcRecord:
        return record_at(self._stretches[capture.stretch], capture.offset)

    def continuations(self, capture: Capture) -> Iterator[ArcWarcRecord]:
        """The later segments of a record, in the order of the files."""
        query = "SELECT * FROM captures WHERE series = ? AND kind = 'continuation'"
        return (self.record(Capture(*row)) for row in self._table.execute(query, (capture.series,)))

    def own_record(self, kind: str) -> bytes | None:
        """A saved crawl's record about itself. Of several crawls, the latest one's."""
        capture = self._first("url = '' AND kind = ?", kind)
        return self.record(capture).raw_stream.read() if capture else None

    def has_only_revisits(self) -> bool:
        """Of its pages. A crawler that has seen them before saves only a pointer to its earlier archive."""
        kinds = self._table.execute("SELECT DISTINCT kind FROM captures WHERE is_page").fetchall()
        return kinds == [("revisit",)]

    def captures_of(self, url: str) -> list[Capture]:
        """The best first."""
        query = f"SELECT * FROM captures WHERE url = ? AND kind != 'rendered' {_BEST_FIRST}"
        return [Capture(*row) for row in self._table.execute(query, (url,))]

    def under_another_spelling(self, url: str) -> Capture | None:
        return self._first(f"key = ? AND url != ? AND status IN {PAGE} AND kind != 'rendered'", _key(url), url)

    def rendered(self, url: str) -> Capture | None:
        """Not one that is older than the page."""
        since = next((capture.date for capture in self.captures_of(url)), "")
        return self._first("url = ? AND kind = 'rendered' AND date >= ?", url, since)

    def original_of(self, revisit: Capture) -> Capture | None:
        # Tools spell digests in different ways, and after a 304 there is none.
        return self._first(f"digest = ? AND {_HAS_A_BODY}", revisit.digest) or self._first(
            f"url = ? AND date <= ? AND {_HAS_A_BODY}", revisit.refers_to or revisit.url, revisit.date
        )

    def sites(self) -> list[str]:
        """Those with pages. First come those that the archive names as its own, and then the largest."""
        query = "SELECT site FROM captures WHERE is_page GROUP BY site ORDER BY count(DISTINCT key) DESC, min(rowid)"
        named = Counter(site_of(url) for address in self._containers.listed_pages if (url := resolve("", address)))
        places = {site: place for place, (site, _) in enumerate(named.most_common())}
        return sorted((site for (site,) in self._table.execute(query)), key=lambda site: places.get(site, len(places)))

    def pages(self, site: str | None = None) -> list[str]:
        """Of one site or of all, in the order in which they were captured."""
        query = "SELECT url FROM captures WHERE is_page AND site = coalesce(?, site) GROUP BY url ORDER BY min(rowid)"
        return [url for (url,) in self._table.execute(query, (site,))]

    def close(self) -> None:
        self._table.close()
        self._containers.close()

    def _build(self, paths: list[Path]) -> None:
        self._table.execute(f"CREATE TABLE captures ({', '.join(Capture._fields)})")
        for path in paths:
            name = str(Path(self.name, path.name)) if Path(self.name).is_dir() else self.name
            for stretch in self._containers.stretches(path, name):
                self._index(stretch)
        if not self._stretches:
            raise InputError(f"cannot read {self.name}: it is empty")
        for column in ("url", "key", "digest", "series"):
            self._table.execute(f"CREATE INDEX by_{column} ON captures ({column}) WHERE {column} IS NOT NULL")
        self._table.execute(_FORGET_PAGES_THAT_WENT)

    def _index(self, stretch: Stretch) -> None:
        number = len(self._stretches)
        self._stretches.append(stretch)
        try:
            for offset, record in scan(stretch):
                if capture := self._capture(record, number, offset):
                    self._table.execute(f"INSERT INTO captures VALUES ({', '.join('?' * len(capture))})", capture)
        except CutOffError:
            self.is_cut_off = True
        except GzippedWholeError:
            self._table.execute("DELETE FROM captures WHERE stretch = ?", (number,))
            self._index(self._containers.gunzipped(stretch))

    def _first(self, condition: str, *values: object) -> Capture | None:
        query = f"SELECT * FROM captures WHERE {condition} {_BEST_FIRST} LIMIT 1"
        row = self._table.execute(query, values).fetchone()
        return Capture(*row) if row else None

    def _capture(self, record: ArcWarcRecord, stretch: int, offset: int) -> Capture | None:
        header = record.rec_headers.get_header
        kind = OWN_KINDS.get(record.content_type or "", record.rec_type)
        if kind not in (*_ANSWERS, "crawl", "snapshot", "continuation"):
            return None
        date = _in_utc(header("WARC-Date") or "")
        if kind not in _ANSWERS:
            return Capture("", kind, stretch, offset, date, series=header("WARC-Segment-Origin-ID"))
        address = target_of(record)
        if address.startswith(_PAGE_INFO):
            self._containers.listed_pages.append(address.removeprefix(_PAGE_INFO))
        if address.partition("?")[0].lower().endswith(_MEDIA):
            return None
        status, content_type = _status_and_type(record, kind)
        if status in (_PART_OF_A_FILE, NOT_MODIFIED) or (kind == "response" and not status):
            return None
        series = header("WARC-Record-ID") if header("WARC-Segment-Number") else None
        is_empty = kind != "revisit" and record.payload_length == 0 and not series
        is_final = status in GONE or (status in PAGE and not is_empty and not header("WARC-Truncated"))
        digest = header("WARC-Payload-Digest")
        capture = Capture(address, kind, stretch, offset, date, status, is_final, digest=digest, series=series)
        if status in PAGE and content_type and "html" not in content_type:
            return capture  # There may be millions of these. Tidying an address is slow, and remembered.
        is_page = status in PAGE and kind != "rendered" and "html" in content_type and not is_empty
        if not (url := resolve("", address)):
            self.unusable_address = address if is_page else self.unusable_address
            return None
        if status in MOVED_FOR_GOOD:  # but not to itself, as when a tracking code is dropped
            is_final = resolve(url, record.http_headers.get_header("Location") or "") not in (None, url)
        refers_to = header("WARC-Refers-To-Target-URI")
        return capture._replace(
            url=url,
            is_final=is_final,
            key=_key(url),
            site=site_of(url),
            is_page=is_page,
            refers_to=resolve("", refers_to.strip("<>")) if refers_to else None,
        )


def _key(url: str) -> bytes:
    """An address need not be UTF-8, as SQLite's text must."""
    return page_key(url).encode(errors="surrogateescape")


def _status_and_type(record: ArcWarcRecord, kind: str) -> tuple[int, str]:
    """The status is 0 where there was no HTTP response."""
    if not (http := record.http_headers):
        if kind in ("resource", "rendered"):
            return 200, (record.content_type or "").lower()
        return (200 if kind == "revisit" else 0), ""
    code = http.get_statuscode()
    status = int(code) if code.isdecimal() and len(code) == 3 else 0
    if kind == "revisit" and status == NOT_MODIFIED:
        return 200, ""
    return status, (http.get_header("Content-Type") or "").lower()


def _in_utc(date: str) -> str:
    try:
        moment = datetime.fromisoformat(date)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    except (ValueError, OverflowError):
        return ""
