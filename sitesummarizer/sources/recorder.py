"""Save a crawl as a WARC file."""

from scrapy.settings import BaseSettings

FORMATS = ("warc", "warc.gz")


def saves_crawl(settings: BaseSettings) -> bool:
    return any(feed.get("format") in FORMATS for feed in settings.getdict("FEEDS").values())
