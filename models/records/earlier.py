"""The earlier run that `since=` names."""

from dataclasses import dataclass, field

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.models.records.urls import folder_of, origin, page_key, path_of, resolve, site_of

Views = dict[str, bytes]  # by address, packed


@dataclass(frozen=True)
class Earlier:
    name: str  # for messages
    summary: Summary
    views: Views = field(default_factory=dict)  # a saved crawl has them
    # The server's word on its pages that today's crawl did not meet: where each leads, or None if it is gone.
    checked: dict[str, str | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Raises InputError for a file that was changed by hand."""
        crawl = self.summary.crawl
        tables = self.summary.all_pages(), crawl.broken_links, crawl.unread_pages, crawl.skipped_addresses, crawl.copies
        for url in (self.summary.url, *(row.url for table in tables for row in table)):
            if not url.startswith(("http://", "https://")):
                raise InputError(f"{self.name} is not a summary: {url!r} is not an http or https address")

    def address_now(self, url: str, start: str) -> str:
        """Where one of its pages would be on the site that begins at `start`.

        That may be a trial copy of the same site, or the next version's folder.
        """
        then, url = self.summary.url, resolve("", url) or url  # an earlier release may have kept a session id
        old, new = folder_of(path_of(then)), folder_of(path_of(start))
        is_nested = site_of(then) == site_of(start) and (old.startswith(new) or new.startswith(old))
        if is_nested or site_of(url) != site_of(then):
            return url
        rest = url.removeprefix(origin(url))
        return origin(start) + (new + rest.removeprefix(old) if rest.startswith(old) else rest)

    def key_now(self, url: str, start: str) -> str:
        return page_key(self.address_now(url, start))
