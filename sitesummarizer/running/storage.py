"""How a result reaches its files through Scrapy's feed exports: an exporter for our formats, and the storages."""

from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.exporters import BaseItemExporter
from scrapy.extensions.feedexport import FeedStorageProtocol, FileFeedStorage, StdoutFeedStorage
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.misc import build_from_crawler, load_object

from sitesummarizer.feeds import formats
from sitesummarizer.feeds.targets import STANDARD_OUTPUT, local_path, partial_name, shown_name, with_tag
from sitesummarizer.feeds.wording import kept_as_it_was
from sitesummarizer.files import (
    append_whole,
    copy,
    is_same_file,
    is_stream,
    spool,
    write_new,
    write_standard_output,
    write_whole,
)
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.summary import FailedSummary, Summary
from sitesummarizer.running.outputs import inputs_at
from sitesummarizer.running.run import Run


class Exporter(BaseItemExporter):
    def __init__(self, crawler: Crawler, file: IO[bytes], format_name: str, path: Path | None, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._crawler, self._file, self._format, self._path = crawler, file, formats.BY_NAME[format_name], path

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **options: Any) -> Self:
        return cls(crawler, file, **options)

    def export_item(self, item: Any) -> None:
        """A Result, or a FailedSummary."""
        try:
            if not isinstance(item, FailedSummary):
                template = self._crawler.settings["SUMMARY_TEMPLATE"]
                copy(formats.write(item.summary, self._format.name, item.kept, template, self._path), self._file)
            elif self._format.write_failure:
                self._file.write(self._format.write_failure(item))
        except Exception as error:  # the other outputs are still written
            Run.of(self._crawler).fail(error)
            self._file.seek(0)
            self._file.truncate()


class Output:
    """It stands between Scrapy's feed exporter and the storage that the user named.

    Scrapy fixes a feed's name before the crawl, and only logs a storage's failure. This holds the bytes until the run's
    result is known, chooses the name then, and makes a failure the run's.

    Besides Scrapy's feed options, it reads these, which `plan_feeds` sets:

    storage     the class that does the storing
    numbered    if the name is taken, use NAME-2.EXT, NAME-3.EXT and so on
    job_record  it is a Scrapyd job's own file, which is written under its name however the job ends
    """

    supported_modes = frozenset({"append", "create", "overwrite"})

    def __init__(self, crawler: Crawler, target: str, options: dict[str, Any]) -> None:
        self._crawler, self._run = crawler, Run.of(crawler)
        self._target, self._options = target, options
        try:
            self._storage(target, options)  # so that a missing library is named before the crawl
        except (NotConfigured, ValueError) as error:
            self._fail(target, error)

    @classmethod
    def from_crawler(cls, crawler: Crawler, uri: str, *, feed_options: dict[str, Any]) -> Self:
        return cls(crawler, uri, feed_options)

    def open(self, spider: Spider) -> IO[bytes]:
        return spool()

    async def store(self, file: IO[bytes]) -> None:
        summary, target, options = self._run.result.summary, self._target, self._options
        if not file.tell() or not (summary or options.get("job_record")):
            return
        if summary and not summary.is_whole and self._goes_beside(summary):
            target = partial_name(target)
            if options.get("mode") == "create" and not options.get("numbered"):
                options = options | {"mode": "overwrite"}  # an earlier partial result is in nobody's way
            if not summary.has_failed:
                self._run.fail(kept_as_it_was(shown_name(self._target), summary))
        try:
            await self._write_at_a_free_name(target, options, file)
        except Exception as error:
            self._fail(target, error)
            if (path := local_path(target)) and path.exists() and not is_stream(path):
                with suppress(InputError):  # another program may have opened the file since the run began
                    await self._write_at_a_free_name(target, options | {"mode": "create", "numbered": True}, file)

    async def _write_at_a_free_name(self, target: str, options: dict[str, Any], file: IO[bytes]) -> None:
        for name in chain([target], (with_tag(target, f"-{number}") for number in count(2))):
            path = local_path(name)
            inputs = inputs_at(path, options["format"], self._run.plan, self._crawler.settings) if path else []
            if path and name != self._target and any(each and is_same_file(path, Path(each)) for each in inputs):
                continue
            try:
                await self._write(name, options, file)
            except FileExistsError:
                if options.get("numbered"):
                    continue
                raise FileExistsError("it exists") from None
            self._run.result.written.append((shown_name(name), options["format"]))
            return

    def _goes_beside(self, summary: Summary) -> bool:
        """For a summary that is not whole. There is no telling what a remote storage holds."""
        path = local_path(self._target)
        if self._target.startswith(STANDARD_OUTPUT) or (path and is_stream(path)) or self._options.get("job_record"):
            return False
        return summary.has_failed or not path or (path.exists() and not self._options.get("numbered"))

    def _storage(self, target: str, options: dict[str, Any]) -> FeedStorageProtocol:
        return build_from_crawler(load_object(options["storage"]), self._crawler, target, feed_options=options)

    async def _write(self, target: str, options: dict[str, Any], content: IO[bytes]) -> None:
        storage = self._storage(target, options)
        assert self._crawler.spider
        file: IO[bytes] = await ensure_awaitable(storage.open(self._crawler.spider))
        copy(content, file)
        await ensure_awaitable(storage.store(file))

    def _fail(self, target: str, error: Exception) -> None:
        if not isinstance(error, InputError):
            cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
            error = InputError(f"cannot write {shown_name(target)}: {cause}")
        self._run.fail(error)


class WholeFileStorage(FileFeedStorage):
    """A local file is written whole or not at all."""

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
