"""The output folder: each site's files, a record of what is done, and the index."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

from sitesummarizer.commands.batch.listing import Entry, Listing
from sitesummarizer.commands.batch.work import Files, Job, Result
from sitesummarizer.feeds.tables import csv_bytes
from sitesummarizer.feeds.templating import render
from sitesummarizer.feeds.wording import is_much_missed
from sitesummarizer.files import append_whole, check_writable, write_whole
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import Options, credentials_in
from sitesummarizer.sources.page_files import files_in

_COLUMNS = ("status", "title", "lead", "topics", "pages", "report", "error", "note")
_LOG = ".written"
# How the index files of release 0.1.0 are known, since it kept no log.
_EARLIER_INDEXES = {"index.html": b"<title>Site directory</title>", "index.csv": b"error\r\n"}
# Settings that start so change how fast a site is read, or what is logged. Any other may change a summary.
_HARMLESS = (
    "AUTOTHROTTLE_",
    "CLOSESPIDER_TIMEOUT",
    "CONCURRENT_",
    "DOWNLOAD_DELAY",
    "LOG_",
    "RANDOMIZE_DOWNLOAD_DELAY",
    "STATS_",
    "SUMMARY_DIGEST",
)


class Directory:
    def __init__(self, folder: Path, job: Job) -> None:
        self._folder, self._job, self._fingerprint = folder, job, _fingerprint(job)
        self._files = _OwnFiles(folder)
        self._stamps: dict[Path, str] = {}

    def finished(self, entry: Entry) -> Result | None:
        """The result of an earlier run, if it is whole and was made in the same way."""
        if entry.path:
            self._stamps[entry.path] = _stamp(entry.path)  # before the crawl, so that a change during it counts
        try:
            record = json.loads(self._record(entry).read_bytes())
            result = Result(**record["result"])
            reusable = record["made_with"] == self._made_with(entry) and set(record["formats"]) >= set(
                self._job.formats
            )
        except (OSError, ValueError, LookupError, TypeError):
            return None
        present = all((self._folder / name).exists() for name in self._job.file_names(entry))
        return result if reusable and present and result.status == "ok" else None

    def check_free(self, entries: list[Entry]) -> None:
        """Raises InputError, before any crawl, if a user's file is in the way."""
        for name in ("index.html", "index.csv"):
            self._files.check(name)
        for entry in entries:
            for name in (*self._job.file_names(entry), *self._job.file_names(entry, partial=True)):
                self._files.check(name)

    def store(self, entry: Entry, result: Result, files: Files) -> Result:
        """Only a complete summary replaces a file. The record comes last, once all the site's files are there."""
        names, partial_names = self._job.file_names(entry), self._job.file_names(entry, partial=True)
        earlier = next((name for name in names if (self._folder / name).exists()), None)
        is_partial = result.status == "failed" or (result.status != "ok" and earlier)
        if is_partial and earlier:
            result = replace(result, note=f"{result.note} The earlier summary stays in {earlier}.".strip())
        if not files:
            return result
        if not is_partial:
            self._record(entry).unlink(missing_ok=True)
        for name, suffix in zip(partial_names if is_partial else names, self._job.formats, strict=True):
            self._files.write(name, files[suffix])
        result = replace(result, report=(partial_names if is_partial else names)[0])
        if not is_partial:
            for name in partial_names:
                self._files.remove(name)
            record = {"made_with": self._made_with(entry), "formats": self._job.formats, "result": asdict(result)}
            write_whole(self._record(entry), json.dumps(record).encode())
        return result

    def write_index(self, listing: Listing, results: dict[str, Result]) -> None:
        """The page has each site once. The table has each distinct row of the input, so that no cell is lost."""
        rows: dict[tuple[str, ...], Entry] = {}
        for entry in listing.entries:
            other_cells = [cell for cell in entry.cells if cell != entry.shown]
            rows.setdefault((entry.key or str(entry.line), *other_cells), entry)
        taken = {name.lower() for name in listing.columns}
        added = [f"summary_{name}" if name in taken else name for name in _COLUMNS]
        table: list[list[object]] = [[*listing.columns, *added]]
        for entry in rows.values():
            result = results.get(entry.key) or Result("", "no address")
            values = asdict(result) | {"topics": "; ".join(result.topics)}
            padding = [""] * (len(listing.columns) - len(entry.cells))
            table.append([*entry.cells, *padding, *(values[name] for name in _COLUMNS)])
        self._files.write("index.csv", csv_bytes(table))
        self._files.write("index.html", index_page(listing, results))

    def _made_with(self, entry: Entry) -> str:
        """Another user may see other pages. The password is left out, since even its hash could give it away."""
        user, _ = credentials_in(entry.typed) or ("", "")
        return sha256(f"{self._fingerprint} {self._stamps[entry.path] if entry.path else user}".encode()).hexdigest()

    def _record(self, entry: Entry) -> Path:
        return self._folder / ".done" / f"{entry.name}.json"


class _OwnFiles:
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


def _fingerprint(job: Job) -> str:
    """What a summary depends on, as one hash. Raises InputError for a bad option, or a file that cannot be read."""
    options = Options.parse({"url": "example.org", **job.options})
    settings = {name: value for name, value in job.settings.items() if not name.startswith(_HARMLESS)}
    models = [
        value for name, value in sorted(settings.items()) if name.startswith("SUMMARY_") and name.endswith("_MODEL")
    ]
    files = [_hash_of_file(path) for path in (options.labels, *models) if path]
    return sha256(json.dumps([options.public(), settings, files], sort_keys=True).encode()).hexdigest()


def _hash_of_file(path: str) -> str:
    try:
        return sha256(Path(path).read_bytes()).hexdigest()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _stamp(path: Path) -> str:
    """It changes when an archive does, or any file of a folder."""
    stamp = sha256()
    for file in sorted([path, *files_in(path, lambda _: True)]):
        with suppress(OSError):
            if file.is_file():
                stamp.update(repr((str(file), file.stat().st_size, file.stat().st_mtime_ns)).encode())
    return stamp.hexdigest()


@dataclass(frozen=True)
class _Site:
    result: Result
    cells: dict[int, str]  # by the column's index; without the address and empty ones

    @property
    def state(self) -> str:
        """A site is also cut short when a limit such as max_pages left much of it unread."""
        result = self.result
        missed_much = result.status == "ok" and is_much_missed(result.found - result.pages, result.found)
        return "cut short" if result.status == "incomplete" or missed_much else result.status


def index_page(listing: Listing, results: dict[str, Result]) -> bytes:
    rows: dict[str, list[Entry]] = {}
    for entry in listing.entries:
        rows.setdefault(entry.key, []).append(entry)
    sites = [_Site(result, _cells(rows[key])) for key, result in results.items()]
    for entry in rows.get("", []):
        unnamed = Result("", "not run", f"line {entry.line} has no address", title=next(filter(None, entry.cells), ""))
        sites.append(_Site(unnamed, _cells([entry])))
    used = {index for site in sites for index in site.cells}
    return render("directory.html", sites=sites, columns={index: listing.columns[index] for index in sorted(used)})


def _cells(rows: list[Entry]) -> dict[int, str]:
    """A site that the list names twice has both rows' values."""
    values: dict[int, dict[str, None]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell and cell != row.shown:
                values.setdefault(index, {})[cell] = None
    return {index: "; ".join(values[index]) for index in sorted(values)}
