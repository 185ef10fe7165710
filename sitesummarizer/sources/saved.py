"""What a saved crawl holds besides its responses, so that reading it back repeats the crawl."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from scrapy.settings import BaseSettings

from sitesummarizer.options import Options
from sitesummarizer.sources.source import Source

# The records' content types. Other programs pass over them.
CRAWL = "application/vnd.sitesummarizer.crawl+json"  # a SavedCrawl
SNAPSHOT = "application/vnd.sitesummarizer.snapshot+json"  # the summary and the pages' own text, for since=
FAILURE = "application/vnd.sitesummarizer.failure+json"  # why a request got no response
RENDERED = "text/html; charset=utf-8; rendered=sitesummarizer"  # a page once its scripts had run
OWN_KINDS = {CRAWL: "crawl", SNAPSHOT: "snapshot", FAILURE: "failure", RENDERED: "rendered"}
MOVED_TO = "Sitesummarizer-Moved-To"  # a field of a rendered page's record: where its scripts sent the browser

# The options and settings that decide which pages are read. A file can bring back these, and no others.
CRAWL_OPTIONS = ("max_pages", "max_depth", "scope", "include", "exclude", "sitemap", "keep_query")
CRAWL_SWITCHES = ("ROBOTSTXT_OBEY", "SITE_KEEP_WALLS", "SITE_FOLLOW_PUNCTUATION", "SITE_FOLLOW_USER_FOLDERS")
CRAWL_NUMBERS = ("SITE_PRUNE_AT", "SITE_PRUNE_KEEP")


@dataclass
class SavedCrawl:
    url: str
    created: str
    arguments: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, int] = field(default_factory=dict)
    stopped_by: str | None = None
    unlinked: list[str] | None = None  # for the crawl of a folder or an archive, its pages that no link led to
    is_of_a_folder: bool = False

    @classmethod
    def of(
        cls,
        options: Options,
        settings: BaseSettings,
        created: str,
        stopped_by: str | None,
        unlinked: list[str] | None,
        source: Source | None,
    ) -> Self:
        values = {name: getattr(options, name) for name in CRAWL_OPTIONS}
        arguments = {name: value for name, value in values.items() if value != getattr(Options, name)}
        rules = {name: int(settings.getbool(name)) for name in CRAWL_SWITCHES}
        rules |= {name: settings.getint(name) for name in CRAWL_NUMBERS}
        return cls(options.url, created, arguments, rules, stopped_by, unlinked, bool(source and source.is_a_folder))

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def decode(cls, content: bytes) -> Self:
        """Raises ValueError for anything else."""
        try:
            given = json.loads(content)
            arguments, settings, unlinked = given["arguments"], given["settings"], given["unlinked"]
            return cls(
                url=str(given["url"]),
                created=str(given["created"]),
                arguments={name: arguments[name] for name in CRAWL_OPTIONS if name in arguments},
                settings={name: int(settings[name]) for name in CRAWL_SWITCHES + CRAWL_NUMBERS if name in settings},
                stopped_by=given["stopped_by"] and str(given["stopped_by"]),
                unlinked=None if unlinked is None else list(map(str, unlinked)),
                is_of_a_folder=bool(given.get("is_of_a_folder")),
            )
        except (KeyError, TypeError, OverflowError, RecursionError) as error:
            raise ValueError(error) from None
