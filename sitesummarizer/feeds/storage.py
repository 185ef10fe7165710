"""Local feeds, written whole or not at all."""

from io import BytesIO
from pathlib import Path
from typing import IO

from scrapy import Spider
from scrapy.extensions.feedexport import FileFeedStorage

from sitesummarizer.files import write_whole


class WholeFileStorage(FileFeedStorage):
    def open(self, spider: Spider) -> IO[bytes]:
        return BytesIO()

    def store(self, file: IO[bytes]) -> None:
        file.seek(0)
        path = Path(self.path)
        if self.write_mode == "wb":
            write_whole(path, file.read())
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open(self.write_mode) as target:
                target.write(file.read())
