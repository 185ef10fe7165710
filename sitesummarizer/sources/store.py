"""One or more WARC files, opened and indexed."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from warcio.recordloader import ArcWarcRecord

from sitesummarizer.models.errors import InputError
from sitesummarizer.sources.captures import Capture, Captures
from sitesummarizer.sources.containers import Stretch, gunzipped, stretches
from sitesummarizer.sources.warc import CutOffError, GzippedWholeError, record_at, scan


class Store:
    """The files are read once from end to end. After that, only the records that are asked for are read."""

    def __init__(self, name: str, paths: list[Path]) -> None:
        """Raises InputError."""
        self.name = name
        self.is_cut_off = False
        self.captures = Captures()
        self._stretches: list[Stretch] = []
        with ExitStack() as files:
            files.callback(self.captures.close)
            try:
                for path in paths:
                    for stretch in stretches(path, name if len(paths) == 1 else str(Path(name, path.name)), files):
                        self._index(stretch, files)
                self.captures.finish()
            except (OSError, sqlite3.OperationalError) as error:
                raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None
            self._files = files.pop_all()

    def record(self, capture: Capture) -> ArcWarcRecord:
        return record_at(self._stretches[capture.stretch], capture.offset)

    def own_record(self, kind: str) -> bytes | None:
        capture = self.captures.own(kind)
        return self.record(capture).raw_stream.read() if capture else None

    def close(self) -> None:
        self._files.close()

    def _index(self, stretch: Stretch, files: ExitStack) -> None:
        self._stretches.append(stretch)
        try:
            for offset, record in scan(stretch):
                self.captures.add(record, len(self._stretches) - 1, offset)
        except CutOffError:
            self.is_cut_off = True
        except GzippedWholeError:
            self.captures.forget(len(self._stretches) - 1)
            self._index(gunzipped(stretch, files), files)
