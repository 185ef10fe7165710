"""The audit's lists, as the report shows them."""

from collections import defaultdict

from sitesummarizer.models.records import audit
from sitesummarizer.models.records.summary import Summary

# These keep the file quick to open. The JSON feed has every address.
MOST_ROWS = 5000  # in one list
_MOST_REFERRERS, _MOST_REFERRERS_OF_ONE = 10_000, 200
_FEWEST_REFERRERS_OF_ONE = 3


class Findings:
    def __init__(self, summary: Summary) -> None:
        crawl, pages, flags = summary.crawl, summary.all_pages(), audit.page_flags(summary)
        self.definitions, self.most_rows = audit.FLAGS, MOST_ROWS
        failed = sorted(crawl.broken_links, key=lambda link: -link.referrer_count)
        self.broken = [link for link in failed if link.is_broken]
        self.unknown = [link for link in failed if not link.is_broken]
        fair_share = _MOST_REFERRERS // max(1, len(failed))
        self.most_referrers = max(_FEWEST_REFERRERS_OF_ONE, min(fair_share, _MOST_REFERRERS_OF_ONE))
        copies = audit.duplicates(summary)
        self.duplicates = [copy for copy in copies if copy.kind != "canonical"]
        self.declared_copies = [copy for copy in copies if copy.kind == "canonical"]
        self.orphans = [page.url for page in pages if flags[page.url].orphan]
        self.thin = sorted((page for page in pages if flags[page.url].thin), key=lambda page: page.words)
        self.stale = sorted((audit.last_date(page), page.url) for page in pages if flags[page.url].stale)
        self.skipped: dict[str, list[str]] = defaultdict(list)  # by rule
        for address in crawl.skipped_addresses:
            self.skipped[address.rule].append(address.url)

    @property
    def problems(self) -> int:
        """Plain faults. Whether a short or an old page is one is for the site's owner to judge."""
        return len(self.broken) + len(self.duplicates) + len(self.orphans)
