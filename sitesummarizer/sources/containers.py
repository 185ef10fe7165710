"""The WARC data in a file, whatever it is wrapped in: nothing, gzip, or a WACZ's zip."""

import gzip
import shutil
import struct
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from warcio.limitreader import LimitReader

from sitesummarizer.models.errors import InputError

GZIP, _ZIP, _WARC = b"\x1f\x8b", b"PK\x03\x04", b"WARC/"
WARC_SUFFIXES = (".warc", ".warc.gz")
_SNIFFED = 4096  # bytes, enough for a gzip header with a file name in it
# A zip member's local header: 26 bytes that do not matter here, then the lengths of its name and its extra field.
_LOCAL_HEADER = struct.Struct("<26xHH")


@dataclass
class Stretch:
    """The bytes of one WARC file, within a file that can be read from any place."""

    name: str  # for messages
    file: IO[bytes]
    start: int
    size: int

    def reader(self, offset: int = 0) -> IO[bytes]:
        self.file.seek(self.start + offset)
        return LimitReader(self.file, self.size - offset)

    @property
    def is_gzipped(self) -> bool:
        return self.reader().read(len(GZIP)) == GZIP


def is_archive(path: Path) -> bool:
    """By its first bytes, whatever its name. False too for a folder, and for what cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(_WARC)).startswith((_WARC, GZIP, _ZIP))
    return False


def stretches(path: Path, name: str, files: ExitStack) -> list[Stretch]:
    """Raises InputError for any other kind of file. What is opened stays open until `files` is closed."""
    file = files.enter_context(path.open("rb"))
    whole = Stretch(name, file, 0, path.stat().st_size)
    opening = file.read(_SNIFFED)
    found = _zip_members(whole, files) if opening.startswith(_ZIP) else [whole]
    for stretch in found:
        _check_kind(stretch)
    return found


def gunzipped(stretch: Stretch, files: ExitStack) -> Stretch:
    """For a WARC that was gzipped as a whole, in which no record can be found without reading those before it."""
    return _unpacked(stretch.name, lambda: gzip.GzipFile(fileobj=stretch.reader()), files)


def damaged(name: str, cause: str) -> InputError:
    return InputError(f"cannot read {name}: it is damaged ({cause})")


def _zip_members(whole: Stretch, files: ExitStack) -> list[Stretch]:
    try:
        archive = zipfile.ZipFile(whole.file)
        members = [info for info in archive.infolist() if _is_a_warc(info.filename)]
        found = [_zip_member(whole, archive, info, files) for info in sorted(members, key=lambda info: info.filename)]
    except (zipfile.BadZipFile, struct.error, UnicodeDecodeError):
        raise damaged(whole.name, "a zip file that is cut off, or whose list of files is broken") from None
    except (RuntimeError, NotImplementedError):
        raise InputError(f"cannot read {whole.name}: it is encrypted, or packed in a way that is not known") from None
    if not found:
        raise InputError(
            f"cannot read {whole.name}: it is a zip file with no WARC in it; unpack it, and name the folder"
        )
    return found


def _is_a_warc(member: str) -> bool:
    return member.lower().endswith(WARC_SUFFIXES) and not member.startswith("__MACOSX/")


def _zip_member(whole: Stretch, archive: zipfile.ZipFile, info: zipfile.ZipInfo, files: ExitStack) -> Stretch:
    """A WACZ stores its WARC files as they are, so they are read in place."""
    archive.open(info).close()  # which checks its header
    if info.compress_type != zipfile.ZIP_STORED:
        return _unpacked(whole.name, lambda: archive.open(info), files)
    lengths = _LOCAL_HEADER.unpack(whole.reader(info.header_offset).read(_LOCAL_HEADER.size))
    return Stretch(whole.name, whole.file, info.header_offset + _LOCAL_HEADER.size + sum(lengths), info.file_size)


def _unpacked(name: str, open_packed: Callable[[], gzip.GzipFile | IO[bytes]], files: ExitStack) -> Stretch:
    copy = files.enter_context(TemporaryFile())  # noqa: SIM115
    try:
        with open_packed() as packed, suppress(EOFError):  # a cut-off end shows again in the last record
            shutil.copyfileobj(packed, copy, _SNIFFED)
    except (zlib.error, gzip.BadGzipFile, zipfile.BadZipFile):
        raise damaged(name, "it does not decompress") from None
    return Stretch(name, copy, 0, copy.tell())


def _check_kind(stretch: Stretch) -> None:
    opening = stretch.reader().read(_SNIFFED)
    if not opening:
        raise InputError(f"cannot read {stretch.name}: it is empty")
    if opening.startswith(GZIP):
        try:
            opening = zlib.decompressobj(wbits=31).decompress(opening, _SNIFFED)
        except zlib.error:
            raise damaged(stretch.name, "it does not decompress") from None
        if len(opening) < len(_WARC):
            raise damaged(stretch.name, "it is cut off")
    if not opening.startswith(_WARC):
        is_html = b"<html" in opening.lower() or stretch.name.lower().endswith((".html", ".htm"))
        hint = "; to read HTML files, name their folder" if is_html else ""
        if b'"format_version"' in opening:
            hint = "; a summary is compared with by since=, and put in another format by Summary.load(FILE).save(NEW)"
        raise InputError(f"cannot read {stretch.name}: it is not a WARC or WACZ file{hint}")
