"""What llms.txt, llms-full.txt and a brief hold back. They are sent out, so they have only what a visitor is led to."""

from collections import defaultdict

from sitesummarizer.feeds import hostless
from sitesummarizer.feeds.report.addresses import decoded
from sitesummarizer.models.records.crawl import PrivatePage
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.models.records.urls import matches
from sitesummarizer.models.wording import count

NO_AI = "no AI"  # such a page is listed, but none of its text is given
_PAGES_NAMED = 20
_WHY = {
    "unlinked": "Held back from llms.txt and from any model: {} to which neither a link nor the sitemap leads",
    "login": "Held back from llms.txt and from any model: {} behind the login",
    NO_AI: "Only named in llms.txt, and held back from any model: {} that the site closes to AI",
}


def held_back(summary: Summary) -> dict[str, str]:
    """The reason, by address. The option `publish` lets pages through."""
    private = summary.crawl.private_pages
    if private is None:  # an earlier release's summary; its orphans came from a sitemap, unless it read from disk
        private = [PrivatePage(url, "unlinked") for url in summary.crawl.orphans if summary.options.get("path")]
    return {page.url: page.reason for page in private if not matches(page.url, summary.options.get("publish") or ())}


def notices(summary: Summary) -> list[str]:
    """For whoever ran it. The files themselves must not name these pages."""
    by_reason = defaultdict(list)
    for url, reason in held_back(summary).items():
        by_reason[reason].append(decoded(hostless.link(summary, url)))
    lines = []
    for reason, urls in by_reason.items():
        lines += [_WHY[reason].format(count(len(urls), "page")) + ".", *(f"  {url}" for url in urls[:_PAGES_NAMED])]
        if more := len(urls[_PAGES_NAMED:]):
            lines.append(f"  and {more:,} more, which crawl.private_pages in the JSON names")
    if lines:
        lines.append('To include pages, name their paths, as in --publish "/guides/*", or all with --publish "*".')
    return lines
