"""Send the typed address's user name and password to that site alone."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response
from w3lib.http import basic_auth_header

from sitesummarizer.models.records.urls import site_of
from sitesummarizer.options import Options


class Credentials:
    def __init__(self, url: str, user: str, password: str) -> None:
        self._site = site_of(url)
        self._needs_tls = url.startswith("https:")
        self._header = basic_auth_header(user, password, encoding="utf-8")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        options: Options | None = getattr(crawler.spider, "options", None)
        if not options or not options.credentials:
            raise NotConfigured
        return cls(options.url, *options.credentials)

    def process_request(self, request: Request) -> None:
        secure_enough = request.url.startswith("https:") or not self._needs_tls
        if site_of(request.url) == self._site and secure_enough and not request.meta.get("playwright"):
            request.headers["Authorization"] = self._header

    def process_response(self, request: Request, response: Response) -> Response:
        request.headers.pop("Authorization", None)  # or the HTTP cache would write it to disk
        return response
