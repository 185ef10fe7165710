"""Read WARC records with warcio, and notice the damage that it would pass over."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import partial

from isal import isal_zlib
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import DecompressingBufferedReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord

from sitesummarizer.sources.containers import GZIP, LONGEST_LINE, Stretch, damaged

_GZIP_FORMAT = 31  # as zlib's `wbits` says it
_HOST_FIRST = re.compile(r"(?://)?((?:[\w-]+(?:\.[\w-]+)+(?::\d+)?|[\w-]+:\d+)(?:[/?].*)?)")

logging.getLogger("warcio").setLevel(logging.ERROR)  # it warns of each address with a space in it


class CutOffError(Exception):
    """The file ends within a record."""


class GzippedWholeError(Exception):
    """The standard has each record gzipped on its own."""


class _StrictReader(DecompressingBufferedReader):  # type: ignore[misc]
    """warcio's own prints an error in the gzip data, and goes on."""

    # Each page is unpacked twice, to index it and to read it. ISA-L does that in under half of zlib's time.
    DECOMPRESSORS = {"gzip": partial(isal_zlib.decompressobj, _GZIP_FORMAT)}  # noqa: RUF012

    def _decompress(self, data: bytes) -> bytes:
        return self.decompressor.decompress(data) if self.decompressor else data

    def readline(self, length: int | None = None) -> bytes:
        return super().readline(LONGEST_LINE if length is None else min(length, LONGEST_LINE))


def scan(stretch: Stretch) -> Iterator[tuple[int, ArcWarcRecord]]:
    """Each whole record's offset and headers. No body is kept.

    Raises InputError, CutOffError or GzippedWholeError.
    """
    records = _records(stretch, 0)
    reader = records.reader
    offset = 0
    try:
        for record in records:
            _read_http_headers(records, record)
            with redirect_stderr(io.StringIO()):  # where warcio says that a length is off by a byte or two
                records.read_to_end()
            if not _is_whole(records, record):
                raise EOFError
            yield offset, record
            offset = records.offset
    except isal_zlib.error:  # type: ignore[misc]
        raise damaged(stretch.name, f"it does not decompress after byte {offset:,}") from None
    except (ArchiveLoadFailed, EOFError) as error:
        if "non-chunked gzip" in str(error):
            raise GzippedWholeError from None
        if reader.rem_length() or records.fh.read(1):
            raise damaged(stretch.name, f"there is no valid record at byte {offset:,}") from None
        raise CutOffError from None
    if offset < stretch.size:
        raise CutOffError


def record_at(stretch: Stretch, offset: int) -> ArcWarcRecord:
    """Its `raw_stream` is at the start of the payload."""
    records = _records(stretch, offset)
    record = next(records)
    iter(records).close()  # it is in a cycle of references, which would keep its buffers until the next collection
    _read_http_headers(records, record)
    return record


def target_of(record: ArcWarcRecord) -> str:
    """Its address. Some tools write a response's with no scheme."""
    address: str = record.rec_headers.get_header("WARC-Target-URI") or ""
    bare = _HOST_FIRST.fullmatch(address) if record.rec_type in ("response", "revisit") else None
    return f"https://{bare[1]}" if bare else address


def _is_whole(records: WARCIterator, record: ArcWarcRecord) -> bool:
    """The iterator has read to the record's end. Only at the end of a gzip member is its checksum tested."""
    if not (record.rec_headers.get_header("Content-Length") or "").isdecimal() or record.raw_stream.limit:
        return False
    member = records.reader.decompressor
    return not member or member.eof or (records.next_line or b"").startswith(b"WARC/")


def _records(stretch: Stretch, offset: int) -> WARCIterator:
    packing = "gzip" if stretch.begins_with(GZIP) else None
    records = WARCIterator(stretch.reader(offset), no_record_parse=True)
    records.reader = _StrictReader(records.fh, decomp_type=packing)
    return records


def _read_http_headers(records: WARCIterator, record: ArcWarcRecord) -> None:
    """Those of requests are passed over, which are half of all records."""
    is_http = "application/http" in (record.content_type or "") or target_of(record).lower().startswith("http")
    if record.rec_type in ("response", "revisit") and is_http:
        # Interim responses, such as 103 Early Hints, come before the real one.
        while getattr(record.raw_stream, "limit", 0):
            record.http_headers = records.loader.http_parser.parse(record.raw_stream)
            if not record.http_headers.get_statuscode().startswith("1"):
                break
    record.payload_length = getattr(record.raw_stream, "limit", 0)
