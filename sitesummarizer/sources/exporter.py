"""The feed formats that save the crawl itself."""

from typing import IO, Any, Self

from scrapy.crawler import Crawler
from scrapy.exporters import BaseItemExporter

from sitesummarizer.models.records.summary import Summary
from sitesummarizer.options import Options
from sitesummarizer.sources.saved import CRAWL_NUMBERS, CRAWL_OPTIONS, CRAWL_SWITCHES, SavedCrawl
from sitesummarizer.spider import SiteSpider


class WarcExporter(BaseItemExporter):
    is_gzipped = False

    def __init__(self, crawler: Crawler, file: IO[bytes], **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        assert isinstance(crawler.spider, SiteSpider)
        self._spider, self._settings, self._file = crawler.spider, crawler.settings, file

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **options: Any) -> Self:
        return cls(crawler, file, **options)

    def export_item(self, item: Any) -> None:
        recorder = self._spider.recorder
        if recorder and isinstance(item, Summary):
            recorder.finish(self._saved_crawl(item), self._spider.snapshot)
            recorder.copy_to(self._file, gzipped=self.is_gzipped)

    def _saved_crawl(self, summary: Summary) -> SavedCrawl:
        options, walk = self._spider.options, self._spider.walk
        assert options and walk
        values = {name: getattr(options, name) for name in CRAWL_OPTIONS}
        return SavedCrawl(
            url=options.url,
            created=summary.created,
            arguments={name: value for name, value in values.items() if value != getattr(Options, name)},
            settings={name: int(self._settings.getbool(name)) for name in CRAWL_SWITCHES}
            | {name: self._settings.getint(name) for name in CRAWL_NUMBERS},
            # Refusals are not named here, since reading the file back meets them again.
            stopped_by=walk.stopped_by if walk.finished else summary.crawl.stopped_by,
            unlinked=walk.unlinked,
            is_of_a_folder=walk.is_of_a_folder,
        )


class GzippedWarcExporter(WarcExporter):
    is_gzipped = True
