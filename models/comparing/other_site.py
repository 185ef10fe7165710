"""Whether the earlier run was of another site. A site may have moved, or be tried out on another host."""

from sitesummarizer.models.comparing.absence import unseen_addresses
from sitesummarizer.models.errors import ArgumentError
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.urls import page_key, site_of

_SAME_SITE_FROM = 0.2  # share of the smaller run's pages that both have, for two hosts to be one site
_LINKS_TO_TELL = 3  # a start page with fewer, such as a splash page, shows too little of its site


def refuse_by_start_page(earlier: Earlier, start: Page) -> None:
    """Raises ArgumentError where the start page alone shows it, which spares the site a crawl."""
    summary = earlier.summary
    own = {page_key(link.url) for link in start.out_links if site_of(link.url) == site_of(start.url)}
    own.discard(page_key(start.url))
    named = f"{start.document.title} {start.document.site_name}".casefold()
    if len(own) >= _LINKS_TO_TELL and summary.title.casefold() not in named:
        known = [*(page.url for page in summary.all_pages()), *unseen_addresses(summary.crawl)]
        shared = own & {earlier.key_now(url, start.url) for url in known}
        _refuse_if_few(earlier, start.url, len(shared), min(len(own), len(summary.all_pages()) - 1))


def refuse_by_pages(earlier: Earlier, start: str, name: str, shared: int, read: int) -> None:
    """Raises ArgumentError. Today's crawl has `read` pages, and the earlier run had `shared` of them."""
    if earlier.summary.title != name:
        _refuse_if_few(earlier, start, shared - 1, min(len(earlier.summary.all_pages()), read) - 1)


def _refuse_if_few(earlier: Earlier, start: str, shared: int, could_share: int) -> None:
    """Neither count includes the start page, which any two sites share."""
    summary = earlier.summary
    folder = summary.options.get("folder")  # all folders with no public address stand at one made-up host
    is_same_host = site_of(summary.url) == site_of(start) and not (folder and could_share >= _LINKS_TO_TELL)
    if not is_same_host and shared <= _SAME_SITE_FROM * could_share:
        raise ArgumentError(f"since: {earlier.name} is of another site, {summary.title if folder else summary.url}")
