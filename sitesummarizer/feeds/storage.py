"""Scrapy feed storages for local files, written whole or not at all, and for standard output."""

from pathlib import Path
from typing import IO

from scrapy import Spider
from scrapy.extensions.feedexport import FileFeedStorage, StdoutFeedStorage

from sitesummarizer.files import append_whole, spool, write_new, write_standard_output, write_whole


class WholeFileStorage(FileFeedStorage):
    def open(self, spider: Spider) -> IO[bytes]:
        return spool()

    def store(self, file: IO[bytes]) -> None:
        path = Path(self.path)
        if self.write_mode == "wb":
            write_whole(path, file)
        elif self.write_mode == "ab":
            append_whole(path, file)
        elif not write_new(path, file):
            raise FileExistsError(path)


class StandardOutputStorage(StdoutFeedStorage):
    """Unlike Scrapy's own, it knows by the end of `store` whether the bytes were taken."""

    def open(self, spider: Spider) -> IO[bytes]:
        return spool()

    def store(self, file: IO[bytes]) -> None:
        write_standard_output(file)
