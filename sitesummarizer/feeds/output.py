"""One output of a run. It stands between Scrapy's feed exporter and the storage that the user named.

Scrapy fixes a feed's name before the crawl, and only logs a storage's failure. This holds the bytes until the run's
result is known, chooses the name then, and makes a failure the run's.
"""

from collections.abc import Iterator
from itertools import count
from typing import IO, Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.extensions.feedexport import FeedStorageProtocol
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.misc import build_from_crawler, load_object

from sitesummarizer import signals
from sitesummarizer.feeds.targets import STANDARD_OUTPUT, local_path, partial_name, shown_name, with_tag
from sitesummarizer.files import copy, is_stream, spool
from sitesummarizer.models.errors import InputError
from sitesummarizer.spider import SiteSpider

# Stats that the closing extension sets.
CRAWL_FAILED = "site/crawl_failed"  # the summary is partial, and must not replace a whole one
ALL_EXPORTED = "site/all_exported"  # every feed has all its items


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
        goes_beside = stats.get_value(CRAWL_FAILED) and self._could_replace_something()
        options = self._options
        if goes_beside and options.get("mode") == "create" and not options.get("numbered"):
            options = options | {"mode": "overwrite"}  # an earlier partial result is in nobody's way
        for name in self._names():
            target = partial_name(name) if goes_beside else name
            try:
                await self._write(target, options, file)
            except FileExistsError:
                continue
            except Exception as error:
                self._fail(target, error)
            else:
                self._crawler.signals.send_catch_log(signals.output_written, name=shown_name(target))
            return
        self._fail(self._target, FileExistsError("it exists"))

    def _could_replace_something(self) -> bool:
        path = local_path(self._target)
        streams = self._target.startswith(STANDARD_OUTPUT) or (path is not None and is_stream(path))
        return not streams and not self._options.get("job_record")

    def _names(self) -> Iterator[str]:
        yield self._target
        if self._options.get("numbered"):
            yield from (with_tag(self._target, f"-{number}") for number in count(2))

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
