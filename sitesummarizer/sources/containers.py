"""The WARC data in a file, whatever it is wrapped in: nothing, gzip, a WACZ's zip, or a zip of WACZs."""

import gzip
import io
import json
import shutil
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from sitesummarizer.models.errors import InputError

GZIP, _ZIP, _WARC = b"\x1f\x8b", b"PK\x03\x04", b"WARC/"
_PAGE_LIST = "pages/pages.jsonl"  # a WACZ's list of the pages that were meant to be captured
_SNIFFED = 4096  # bytes, enough for a gzip header with a file name in it
LONGEST_LINE = 1024 * 1024  # bytes; a header is far shorter, and damage may have no line ends at all
# A zip member's local header: 26 bytes that do not matter here, then the lengths of its name and its extra field.
_LOCAL_HEADER = struct.Struct("<26xHH")


@dataclass
class Stretch:
    """The bytes of one WARC or zip file, within a file that can be read from any place."""

    name: str  # for messages
    file: Callable[[], IO[bytes]]
    start: int
    size: int

    def reader(self, offset: int = 0) -> IO[bytes]:
        return io.BufferedReader(_Window(replace(self, start=self.start + offset, size=self.size - offset)))

    def begins_with(self, signature: bytes) -> bool:
        return self.reader().read(len(signature)) == signature


class _Window(io.RawIOBase):
    """A stretch as a file. It keeps its own place, since several may read one file in turn."""

    def __init__(self, stretch: Stretch) -> None:
        self._stretch, self._place = stretch, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = max(0, offset + (0, self._place, self._stretch.size)[whence])
        return self._place

    def readinto(self, buffer: Any) -> int:
        if (wanted := min(len(buffer), self._stretch.size - self._place)) <= 0:
            return 0
        file = self._stretch.file()
        file.seek(self._stretch.start + self._place)
        content = file.read(wanted)
        buffer[: len(content)] = content
        self._place += len(content)
        return len(content)


def is_archive(path: Path) -> bool:
    """By its first bytes, whatever its name. False too for a folder, and for what cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_WARC)).startswith((_WARC, GZIP, _ZIP))
    return False


def damaged(name: str, cause: str) -> InputError:
    return InputError(f"cannot read {name}: it is damaged ({cause})")


class Containers:
    """However many files a crawl has, one is open at a time, and all that is unpacked shares one temporary file."""

    def __init__(self) -> None:
        self.listed_pages: list[str] = []  # the addresses that WACZ files name as their pages
        self._open: dict[Path, IO[bytes]] = {}
        self._scratch: IO[bytes] | None = None

    def stretches(self, path: Path, name: str) -> list[Stretch]:
        """The WARC files that hold anything. Raises InputError for any other kind of file."""
        whole = Stretch(name, partial(self._file, path), 0, path.stat().st_size)
        found = list(self._zip_members(whole, (".warc", ".warc.gz", ".wacz"))) if whole.begins_with(_ZIP) else [whole]
        return list(filter(_holds_records, found))

    def gunzipped(self, stretch: Stretch) -> Stretch:
        """For a WARC that was gzipped as a whole, in which no record can be found without reading those before it."""
        return self._unpacked(stretch.name, gzip.GzipFile(fileobj=stretch.reader()))

    def close(self) -> None:
        for file in filter(None, (*self._open.values(), self._scratch)):
            file.close()

    def _file(self, path: Path) -> IO[bytes]:
        if path not in self._open:
            if self._open:
                self._open.popitem()[1].close()
            self._open[path] = path.open("rb", buffering=0)
        return self._open[path]

    def _zip_members(self, whole: Stretch, suffixes: tuple[str, ...]) -> Iterator[Stretch]:
        try:
            archive = zipfile.ZipFile(whole.reader())
            names = sorted(name for name in archive.namelist() if not name.startswith("__MACOSX/"))
            members = [self._zip_member(whole, archive, name) for name in names if name.lower().endswith(suffixes)]
            for name in names:
                if name.endswith(_PAGE_LIST):
                    self.listed_pages += _listed_pages(archive.open(name))
        except (zipfile.BadZipFile, zlib.error, struct.error, ValueError, EOFError):
            raise damaged(whole.name, "a zip file that is cut off, or whose list of files is broken") from None
        except (RuntimeError, NotImplementedError):
            cause = "it is encrypted, or packed in a way that is not known"
            raise InputError(f"cannot read {whole.name}: {cause}") from None
        if not members:
            cause = "it is a zip file with no WARC in it; unpack it, and name the folder"
            raise InputError(f"cannot read {whole.name}: {cause}")
        for member in members:
            # Browsertrix puts the WACZ files of a crawl into one more. Only one level is opened, so that it must end.
            is_nested = ".wacz" in suffixes and member.begins_with(_ZIP)
            yield from self._zip_members(member, (".warc", ".warc.gz")) if is_nested else [member]

    def _zip_member(self, whole: Stretch, archive: zipfile.ZipFile, name: str) -> Stretch:
        """A WACZ stores its WARC files as they are, so they are read in place."""
        info = archive.getinfo(name)
        packed = archive.open(info)  # which checks its header
        if info.compress_type != zipfile.ZIP_STORED:
            return self._unpacked(whole.name, packed)
        lengths = _LOCAL_HEADER.unpack(whole.reader(info.header_offset).read(_LOCAL_HEADER.size))
        start = whole.start + info.header_offset + _LOCAL_HEADER.size + sum(lengths)
        return replace(whole, start=start, size=info.file_size)

    def _unpacked(self, name: str, packed: gzip.GzipFile | IO[bytes]) -> Stretch:
        # It appends, since what is being unpacked may lie earlier in the same file.
        scratch = self._scratch = self._scratch or TemporaryFile("a+b")  # noqa: SIM115
        start = scratch.seek(0, io.SEEK_END)
        try:
            with packed, suppress(EOFError):  # a cut-off end shows again in the last record
                shutil.copyfileobj(packed, scratch, _SNIFFED)
        except (zlib.error, gzip.BadGzipFile, zipfile.BadZipFile):
            raise damaged(name, "it does not decompress") from None
        return Stretch(name, lambda: scratch, start, scratch.seek(0, io.SEEK_END) - start)


def _listed_pages(file: IO[bytes]) -> list[str]:
    """The seeds, if any are marked. A line may hold a page's whole text, and one that is too long is passed over."""
    seeds: list[str] = []
    others: list[str] = []
    while line := file.readline(LONGEST_LINE):
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case {"url": str(url), **more}:
                    (seeds if more.get("seed") else others).append(url)
    return seeds or others


def _holds_records(stretch: Stretch) -> bool:
    """A crawler that is stopped may leave an empty file. Raises InputError for a file of another kind."""
    opening = stretch.reader().read(_SNIFFED)
    if opening.startswith(GZIP):
        member = zlib.decompressobj(wbits=31)
        try:
            opening = member.decompress(opening, _SNIFFED)
        except zlib.error:
            raise damaged(stretch.name, "it does not decompress") from None
        if len(opening) < len(_WARC) and (member.unused_data or not member.eof):
            raise damaged(stretch.name, "it is cut off")
    if opening and not opening.startswith(_WARC):
        is_html = b"<html" in opening.lower() or stretch.name.lower().endswith((".html", ".htm"))
        hint = "; to read HTML files, name their folder" if is_html else ""
        if b'"format_version"' in opening:
            hint = "; a summary is compared with by since=, and put in another format by Summary.load(FILE).save(NEW)"
        raise InputError(f"cannot read {stretch.name}: it is not a WARC or WACZ file{hint}")
    return bool(opening)
