"""One output of a run. It stands between Scrapy's feed exporter and the storage that the user named.

Scrapy fixes a feed's name before the crawl, and only logs a storage's failure. This holds the bytes until the run's
result is known, chooses the name then, and makes a failure the run's.
"""

from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.extensions.feedexport import FeedStorageProtocol
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.misc import build_from_crawler, load_object

from sitesummarizer import signals
from sitesummarizer.feeds.inputs import inputs_at
from sitesummarizer.feeds.targets import STANDARD_OUTPUT, local_path, partial_name, shown_name, with_tag
from sitesummarizer.feeds.wording import kept_as_it_was
from sitesummarizer.files import copy, is_same_file, is_stream, spool
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.spider import SiteSpider

ALL_EXPORTED = "site/all_exported"  # a stat that the closing extension sets: every feed has all its items


def inputs_of(path: Path, format_name: str, spider: SiteSpider) -> list[str | Path | None]:
    given = [spider.settings["SUMMARY_TEMPLATE"], *spider.method.classifier_files.values()]
    return given + (inputs_at(path, format_name, spider.options) if spider.options else [])


class Output:
    """Besides Scrapy's feed options, it reads these, which `plan_feeds` sets:

    storage     the class that does the storing
    numbered    if the name is taken, use NAME-2.EXT, NAME-3.EXT and so on
    job_record  it is a Scrapyd job's own file, which is written under its name however the job ends
    """

    supported_modes = frozenset({"append", "create", "overwrite"})

    def __init__(self, crawler: Crawler, target: str, options: dict[str, Any]) -> None:
        assert isinstance(crawler.spider, SiteSpider)
        self._crawler, self._spider = crawler, crawler.spider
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
        stats = self._crawler.stats
        if self._spider.error and not stats.get_value(ALL_EXPORTED) and not self._options.get("job_record"):
            return
        if not file.tell():  # its exporter has failed
            return
        summary, target, options = self._spider.summary, self._target, self._options
        if summary and not summary.is_whole and self._goes_beside(summary):
            target = partial_name(target)
            if options.get("mode") == "create" and not options.get("numbered"):
                options = options | {"mode": "overwrite"}  # an earlier partial result is in nobody's way
            if not summary.crawl.failed:
                self._spider.fail(kept_as_it_was(shown_name(self._target), summary))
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
            inputs = inputs_of(path, options["format"], self._spider) if path else []
            if path and name != self._target and any(each and is_same_file(path, Path(each)) for each in inputs):
                continue
            try:
                await self._write(name, options, file)
            except FileExistsError:
                if options.get("numbered"):
                    continue
                raise FileExistsError("it exists") from None
            self._crawler.signals.send_catch_log(
                signals.output_written, name=shown_name(name), format=options["format"]
            )
            return

    def _goes_beside(self, summary: Summary) -> bool:
        """For a summary that is not whole. There is no telling what a remote storage holds."""
        path = local_path(self._target)
        if self._target.startswith(STANDARD_OUTPUT) or (path and is_stream(path)) or self._options.get("job_record"):
            return False
        return summary.crawl.failed or not path or (path.exists() and not self._options.get("numbered"))

    def _storage(self, target: str, options: dict[str, Any]) -> FeedStorageProtocol:
        return build_from_crawler(load_object(options["storage"]), self._crawler, target, feed_options=options)

    async def _write(self, target: str, options: dict[str, Any], content: IO[bytes]) -> None:
        storage = self._storage(target, options)
        file: IO[bytes] = await ensure_awaitable(storage.open(self._spider))
        copy(content, file)
        await ensure_awaitable(storage.store(file))

    def _fail(self, target: str, error: Exception) -> None:
        if not isinstance(error, InputError):
            cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
            error = InputError(f"cannot write {shown_name(target)}: {cause}")
        self._spider.fail(error)
