"""What goes into a run, what it tells on the way, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sitesummarizer.feeds.formats import Kept, Need
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.options import Options

# Scrapy signals.
progressed = object()  # progress
run_ended = object()  # result; after the feeds have closed, and before an error is reported


@dataclass(frozen=True)
class Request:
    options: Options
    settings: Mapping[str, Any] = field(default_factory=dict, repr=False)  # Scrapy's; FEEDS names the files to write
    needs: Need = Need.NOTHING  # what the caller wants kept, besides what those files need


@dataclass(frozen=True)
class Progress:
    stage: Literal["Reading", "Summarizing", "Editing", "Writing"]
    pages: int  # read so far
    expected: int  # as far as is known


@dataclass
class Result:
    """With both a summary and an error, the crawl failed part way or a file could not be written."""

    summary: Summary | None = None
    kept: Kept = field(default_factory=Kept)
    method: Method = field(default_factory=Method)
    written: list[tuple[str, str]] = field(default_factory=list)  # each file's name and format
    error: str = ""
    was_refused: bool = False  # for a mistake in the arguments, or in a file that they name

    @property
    def exit_status(self) -> int:
        return 2 if self.was_refused else 1 if self.error else 0
