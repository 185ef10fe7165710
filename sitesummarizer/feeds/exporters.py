"""One Scrapy exporter for each feed format."""

import json
from dataclasses import fields
from typing import IO, Any, Self

from scrapy.crawler import Crawler
from scrapy.exporters import BaseItemExporter

from sitesummarizer.feeds.tables import csv_bytes, page_rows
from sitesummarizer.feeds.templating import render, render_user_template
from sitesummarizer.models.records.summary import FailedSummary


class _Exporter(BaseItemExporter):
    def __init__(self, file: IO[bytes], **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._file = file

    def export_item(self, item: Any) -> None:
        self._file.write(self.encode(item))

    def encode(self, item: Any) -> bytes:
        raise NotImplementedError


class JsonLinesExporter(_Exporter):
    def encode(self, item: Any) -> bytes:
        return json.dumps(item, default=_fields, ensure_ascii=False).encode() + b"\n"


class JsonExporter(JsonLinesExporter):
    def encode(self, item: Any) -> bytes:
        return super().encode([item])


class CsvExporter(_Exporter):
    def encode(self, item: Any) -> bytes:
        return csv_bytes(page_rows(item))


class HtmlExporter(_Exporter):
    def encode(self, item: Any) -> bytes:
        return render("failure.html" if isinstance(item, FailedSummary) else "report.html", summary=item)


class MarkdownExporter(_Exporter):
    def encode(self, item: Any) -> bytes:
        return render("summary.md", summary=item)


class LlmsTxtExporter(_Exporter):
    def encode(self, item: Any) -> bytes:
        return render("llms.txt", summary=item)


class UserTemplateExporter(_Exporter):
    _path: str

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **options: Any) -> Self:
        exporter = cls(file, **options)
        exporter._path = crawler.settings["SUMMARY_TEMPLATE"]
        return exporter

    def encode(self, item: Any) -> bytes:
        return render_user_template(self._path, item)


def _fields(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
