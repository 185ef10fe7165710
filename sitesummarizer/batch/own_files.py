"""Writing into a folder that may also hold a user's files, without ever replacing one of those."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from sitesummarizer.files import append_whole, check_writable, write_whole
from sitesummarizer.models.errors import InputError

_LOG = ".written"
# How the index files of release 0.1.0 are known, since it kept no log.
_EARLIER_INDEXES = {"index.html": b"<title>Site directory</title>", "index.csv": b"error\r\n"}


class OwnFiles:
    """A log holds the hash and name of each file written. Any other file, or an edited one, is the user's."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._log = folder / _LOG
        check_writable(self._log)
        self._written: set[bytes] = set()
        if self._log.exists():
            self._written = set(self._log.read_bytes().splitlines())
        else:
            for path in self._from_earlier_release():
                self._note(path.name, path.read_bytes())

    def is_free(self, name: str) -> bool:
        path = self._folder / name
        return not path.exists() or (path.is_file() and _log_line(name, path.read_bytes()) in self._written)

    def check(self, name: str) -> None:
        if not self.is_free(name):
            raise InputError(f"{self._folder / name} is not as batch wrote it: move it, or choose another folder")

    def write(self, name: str, content: bytes) -> None:
        self.check(name)
        self._note(name, content)  # first, so that a run that is killed leaves no file that it would not know again
        write_whole(self._folder / name, content)

    def remove(self, name: str) -> None:
        if self.is_free(name):
            (self._folder / name).unlink(missing_ok=True)

    def _note(self, name: str, content: bytes) -> None:
        line = _log_line(name, content)
        if line not in self._written:
            append_whole(self._log, line + b"\n")
            self._written.add(line)

    def _from_earlier_release(self) -> Iterator[Path]:
        page, table = self._folder / "index.html", self._folder / "index.csv"
        if all(path.is_file() and _EARLIER_INDEXES[path.name] in path.read_bytes() for path in (page, table)):
            yield from (page, table)
        sites = {record.stem for record in self._folder.glob(".done/*.json")}
        yield from (path for path in self._folder.glob("*") if path.stem in sites and path.is_file())


def _log_line(name: str, content: bytes) -> bytes:
    return f"{sha256(content).hexdigest()}  {name}".encode()
