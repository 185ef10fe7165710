"""Output files: refuse a bad path before the work, and never leave half a file."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import IO
from uuid import uuid4

from sitesummarizer.models.errors import ArgumentError, InputError

Content = bytes | IO[bytes]  # a file is copied from its start
_KEPT_IN_MEMORY = 16 * 1024 * 1024  # bytes; only a saved crawl is likely to be larger


def spool() -> IO[bytes]:
    """A place for an output until it is whole."""
    return tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY)


def copy(content: Content, target: IO[bytes]) -> None:
    file = BytesIO(content) if isinstance(content, bytes) else content
    file.seek(0)
    shutil.copyfileobj(file, target)


@contextmanager
def explaining_failure(name: str | Path) -> Iterator[None]:
    """Turns what the system says about a write, such as a full disk, into one line that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror or error}") from None


def is_stream(path: Path) -> bool:
    """A pipe or a device, which holds nothing to keep and cannot be swapped for a new file."""
    return path.exists() and not path.is_file() and not path.is_dir()


def is_same_file(one: Path, other: Path) -> bool:
    """Also by another spelling, on a disk that ignores case."""
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def check_writable(path: Path, inputs: Iterable[str | Path | None] = ()) -> None:
    """`inputs` are the files that the run reads, which no output may replace."""
    with explaining_failure(path):
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}: permission denied")
        if is_stream(path):
            return
        if any(name and is_same_file(path, Path(name)) for name in inputs):
            raise ArgumentError(f"cannot write {path}: it is an input of this run")
        if path.exists():
            path.open("r+b").close()  # on Windows this fails while Excel has the file open, as replacing it would
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()


def write_whole(path: Path, content: Content) -> None:
    """Replaces the file in one step, so a failure leaves the old one as it was."""
    with explaining_failure(path):
        if is_stream(path):
            with path.open("wb") as stream:
                copy(content, stream)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{uuid4().hex}.part")
        try:
            with draft.open("wb") as file:
                copy(content, file)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_standard_output(content: Content) -> None:
    """Past Python's own buffer, where a closed pipe or a full disk would show only at exit."""
    with explaining_failure("standard output"), open(sys.stdout.fileno(), "wb", closefd=False) as stream:
        copy(content, stream)


def print_lines(*lines: str) -> None:
    if sys.stdout is not None:  # as with `print`, there may be none
        write_standard_output("".join(f"{line}\n" for line in lines).encode(sys.stdout.encoding, errors="replace"))


def write_new(path: Path, content: Content) -> bool:
    """False if the name is taken. Of two processes that want one name, only one gets it."""
    with explaining_failure(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            return False
    try:
        write_whole(path, content)
    except BaseException:
        path.unlink()
        raise
    return True


def append_whole(path: Path, content: Content) -> None:
    """After a failure the file ends where it did, since half a line would spoil the next one too."""
    with explaining_failure(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        size_before = path.stat().st_size if path.exists() else 0
        try:
            with path.open("ab") as file:
                copy(content, file)
        except OSError:
            with suppress(OSError):
                os.truncate(path, size_before)
            raise
