"""One Scrapy exporter for each feed format."""

from pathlib import Path
from typing import IO, Any, ClassVar, Self

from scrapy.crawler import Crawler
from scrapy.exporters import BaseItemExporter

from sitesummarizer.feeds.formats import encode
from sitesummarizer.feeds.templating import render
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.summary import FailedSummary


class _Exporter(BaseItemExporter):
    format_name: ClassVar[str]

    def __init__(self, crawler: Crawler, file: IO[bytes], path: Path | None = None, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._crawler, self._file, self._path = crawler, file, path

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **options: Any) -> Self:
        return cls(crawler, file, **options)

    def export_item(self, item: Any) -> None:
        spider: Any = self._crawler.spider
        try:
            self._file.write(self.encode(item))
        except InputError as error:  # the other outputs are still written
            spider.fail(error)

    def encode(self, item: Any) -> bytes:
        texts = getattr(self._crawler.spider, "page_texts", None)
        return encode(item, self.format_name, self._crawler.settings["SUMMARY_TEMPLATE"], texts, self._path)


class JsonLinesExporter(_Exporter):
    format_name = "jsonl"


class JsonExporter(_Exporter):
    format_name = "json"


class CsvExporter(_Exporter):
    format_name = "csv"


class HtmlExporter(_Exporter):
    format_name = "html"

    def encode(self, item: Any) -> bytes:
        return render("failure.html", summary=item) if isinstance(item, FailedSummary) else super().encode(item)


class MarkdownExporter(_Exporter):
    format_name = "md"


class LlmsTxtExporter(_Exporter):
    format_name = "txt"


class LlmsFullTxtExporter(_Exporter):
    format_name = "llms-full"


class WorkbookExporter(_Exporter):
    format_name = "xlsx"


class UserTemplateExporter(_Exporter):
    format_name = "template"
