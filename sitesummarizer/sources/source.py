"""What the crawl asks of a folder or an archive."""

from abc import ABC, abstractmethod
from typing import Any

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes

from sitesummarizer.web.outcome import Outcome


class Source(ABC):
    """It stands where the server would. The crawl's rules, the pipelines and the summary are the same for it."""

    start: str  # the public address of the page to begin with
    captured: str | None = None  # when an archive was made
    stopped_by: str | None = None  # why it holds less than it was meant to
    is_a_saved_crawl = False
    is_a_folder = False  # or the saved crawl of one
    # It was gathered by other rules than a crawl's, so all that it holds is read, whether links lead there or not.
    is_read_whole = True

    def __init__(self) -> None:
        self.arguments: dict[str, Any] = {}  # the options that hold unless the user names others
        self.settings: dict[str, Any] = {}  # the same for Scrapy's settings

    @abstractmethod
    def respond(self, request: Request, max_size: int) -> Response:
        """Raises what a download would. A body may have `max_size` bytes, or any number if that is 0."""

    @abstractmethod
    def pages(self) -> list[str]:
        """The addresses of its HTML pages. Those that were asked for already may be left out."""

    @abstractmethod
    def has_page(self, url: str) -> bool:
        """Whether it holds HTML there, whatever the address ends in: /docs/next.js may be a page."""

    def rendered(self, url: str) -> tuple[str, str | None] | None:
        """What the renderer gave for this page, if a saved crawl holds that."""
        return None

    @abstractmethod
    def close(self) -> None: ...


class RecordedError(IgnoreRequest):
    """A saved crawl says how this request failed."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.broken or outcome.skipped)
        self.outcome = outcome


def make_response(url: str, status: int, headers: Headers, body: bytes = b"") -> Response:
    """Of the class that Scrapy's downloader would choose."""
    return responsetypes.from_args(headers=headers, url=url, body=body)(url, status, headers, body)


def redirect(url: str, target: str) -> Response:
    return Response(url, 301, {"Location": target})


def from_the_top_down(url: str) -> tuple[int, str]:
    """A sort key that gives one order whatever the order of the files or records."""
    return url.rstrip("/").count("/"), url
