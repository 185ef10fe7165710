"""What `since=` needs of an earlier crawl."""

from contextlib import closing
from pathlib import Path

from sitesummarizer.sources.containers import is_archive
from sitesummarizer.sources.store import Store

__all__ = ["is_archive", "stored_snapshot"]


def stored_snapshot(path: Path) -> bytes | None:
    """None for another program's archive. Raises InputError for a file that cannot be read."""
    with closing(Store(str(path), [path])) as store:
        return store.own_record("snapshot")
