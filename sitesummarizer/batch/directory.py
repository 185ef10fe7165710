"""The output folder: each site's files, a record of what is done, and the index."""

import json
from dataclasses import asdict
from pathlib import Path

from sitesummarizer.batch.listing import Entry
from sitesummarizer.batch.work import Job, Result
from sitesummarizer.feeds.tables import csv_bytes
from sitesummarizer.feeds.templating import render
from sitesummarizer.files import check_writable, write_whole

_COLUMNS = ("status", "title", "lead", "topics", "pages", "report", "error")


class Directory:
    def __init__(self, folder: Path, job: Job, options: str) -> None:
        """`options` identifies what the summaries depend on; a result made under others is not reused."""
        check_writable(folder / "index.html")
        self._folder, self._job, self._options = folder, job, options

    def finished(self, entry: Entry) -> Result | None:
        try:
            record = json.loads(self._record(entry).read_bytes())
            result = Result(**record["result"])
            reusable = record["options"] == self._options and set(record["formats"]) >= set(self._job.formats)
        except (OSError, ValueError, LookupError, TypeError):
            return None
        present = all((self._folder / f"{entry.name}.{suffix}").exists() for suffix in self._job.formats)
        return result if reusable and present and result.status == "ok" else None

    def store(self, entry: Entry, result: Result, files: dict[str, bytes]) -> None:
        """The record comes last, so a site counts as done only once all its files are there."""
        if files:
            self._record(entry).unlink(missing_ok=True)
            for name, content in files.items():
                write_whole(self._folder / name, content)
            record = {"options": self._options, "formats": self._job.formats, "result": asdict(result)}
            write_whole(self._record(entry), json.dumps(record).encode())

    def write_index(self, columns: list[str], entries: list[Entry], results: dict[str, Result]) -> None:
        """The page has each site once. The table has each distinct row of the input, so that no cell is lost."""
        rows: dict[tuple[str, ...], Entry] = {}
        for entry in entries:
            rows.setdefault((entry.key, *(cell for cell in entry.cells if cell != entry.shown)), entry)
        table: list[list[object]] = [
            [*columns, *(f"summary_{name}" if name in map(str.lower, columns) else name for name in _COLUMNS)]
        ]
        for entry in rows.values():
            result = results.get(entry.key) or Result("", "no address")
            values = asdict(result) | {"topics": "; ".join(result.topics)}
            table.append([*entry.cells, *(values[name] for name in _COLUMNS)])
        write_whole(self._folder / "index.csv", csv_bytes(table))
        write_whole(self._folder / "index.html", render("directory.html", results=list(results.values())))

    def _record(self, entry: Entry) -> Path:
        return self._folder / ".done" / f"{entry.name}.json"
