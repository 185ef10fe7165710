"""The site spider: it turns Scrapy's arguments into a request, and yields the pages that the run reads."""

from collections.abc import AsyncIterator
from typing import Any

from scrapy import Spider
from scrapy.exceptions import CloseSpider

from sitesummarizer.models.records.page import Page
from sitesummarizer.options import Options
from sitesummarizer.running.request import Request
from sitesummarizer.running.run import Run


class SiteSpider(Spider):
    name = "site"

    def __init__(self, request: Request | None = None, /, **arguments: Any) -> None:
        """`scrapy crawl` and Scrapyd give the arguments, and the other ways in give a request."""
        super().__init__()
        self._request, self._arguments = request, arguments

    @property
    def job(self) -> str | None:
        return self._arguments.get("_job")

    @property
    def typed_url(self) -> str:
        return str(self._arguments.get("url", ""))

    def request(self) -> Request:
        """Raises InputError."""
        # Scrapyd adds _job and _version.
        options = {name: value for name, value in self._arguments.items() if not name.startswith("_")}
        return self._request or Request(Options.parse(options))

    async def start(self) -> AsyncIterator[Page]:
        run = Run.of(self.crawler)
        async for page in run.pages():
            yield page
        # Left to itself, the engine would notice the end only at its next heartbeat, seconds later.
        raise CloseSpider("failed" if run.result.error else "finished", error=bool(run.result.error))
