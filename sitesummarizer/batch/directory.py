"""The output folder: each site's files, a record of what is done, and the index."""

import json
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from sitesummarizer.batch.fingerprint import fingerprint
from sitesummarizer.batch.index_page import index_page
from sitesummarizer.batch.listing import Entry, Listing
from sitesummarizer.batch.own_files import OwnFiles
from sitesummarizer.batch.work import Files, Job, Result
from sitesummarizer.feeds.tables import csv_bytes
from sitesummarizer.files import write_whole
from sitesummarizer.options import credentials_in

_COLUMNS = ("status", "title", "lead", "topics", "pages", "report", "error", "note")


class Directory:
    def __init__(self, folder: Path, job: Job) -> None:
        self._folder, self._job, self._fingerprint = folder, job, fingerprint(job)
        self._files = OwnFiles(folder)

    def finished(self, entry: Entry) -> Result | None:
        """The result of an earlier run, if it is whole and was made in the same way."""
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

    def store(self, entry: Entry, result: Result, files: Files) -> None:
        """The record comes last, so a site counts as done only once all its files are there."""
        replaces_summary = bool(files) and result.status != "failed"
        if replaces_summary:
            self._record(entry).unlink(missing_ok=True)
        for name, content in files.items():
            self._files.write(name, content)
        if replaces_summary:
            for name in self._job.file_names(entry, partial=True):
                self._files.remove(name)
            record = {"made_with": self._made_with(entry), "formats": self._job.formats, "result": asdict(result)}
            write_whole(self._record(entry), json.dumps(record).encode())

    def write_index(self, listing: Listing, results: dict[str, Result]) -> None:
        """The page has each site once. The table has each distinct row of the input, so that no cell is lost."""
        rows: dict[tuple[str, ...], Entry] = {}
        for entry in listing.entries:
            other_cells = [cell for cell in entry.cells if cell != entry.shown]
            rows.setdefault((entry.key, *other_cells), entry)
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
        return sha256(f"{self._fingerprint} {user}".encode()).hexdigest()

    def _record(self, entry: Entry) -> Path:
        return self._folder / ".done" / f"{entry.name}.json"
