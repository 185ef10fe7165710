"""The pages that a folder or an archive holds, and that no link has led to."""

from collections.abc import Iterable

from sitesummarizer.crawl.frontier import Frontier
from sitesummarizer.crawl.traps import says_not_found
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.crawl import NOT_IN_COPY
from sitesummarizer.models.records.urls import last_name, page_key, path_key
from sitesummarizer.sources.source import from_the_top_down
from sitesummarizer.web.outcome import Outcome

NO_PAGE = "error page or fragment"
_LEAST_MISSING, _MISSING_SHARE = 20, 0.2  # pages, and their share of all that the links name
_ERROR_PAGES = ("400", "401", "403", "404", "410", "500", "502", "503", "50x")


def worth_reading(held: Iterable[str], frontier: Frontier) -> list[str]:
    """Those that the crawl has not dealt with, and that its rules allow. The crawl log learns of the others."""
    rules, crawl_log = frontier.rules, frontier.crawl_log
    held = sorted(filter(rules.scope.on_site, held), key=from_the_top_down)
    bare = {page_key(url) for url in held if "?" not in url}
    barred = {page_key(skip.url) for skip in crawl_log.skipped(lambda _: False) if skip.rule != rule.QUERY}
    wanted: dict[str, str] = {}
    for url in map(rules.scope.respell, held):
        if frontier.has(url) or page_key(url) in barred or crawl_log.is_broken(url):
            continue
        # A query on a page that stands without it most often sorts or tracks. On article.php it names the page.
        is_a_variant = rules.address(url) != url and (path_key(url) in bare or frontier.has(rules.address(url)))
        if refusal := rules.refusal(url) or (rule.QUERY if is_a_variant else None):
            crawl_log.skip(url, refusal)
        else:
            wanted.setdefault(page_key(url), url)
    return list(wanted.values())


def screened(outcome: Outcome) -> Outcome:
    """A build holds files that only the server uses. No link leads to them, so none is a broken link."""
    if outcome.broken:
        return Outcome(outcome.url, skipped=outcome.broken)
    if document := outcome.document:
        is_a_fragment = not document.title and not any(block.kind == "heading" for block in document.blocks)
        if is_a_fragment or says_not_found(document) or _is_an_error_page(outcome.url):
            return Outcome(outcome.url, skipped=NO_PAGE)
    return outcome


def notice_a_partial_copy(frontier: Frontier) -> None:
    """Where a folder lacks much of what its links name, it is a part of a site, and the links may well work there."""
    crawl_log = frontier.crawl_log
    missing = [link.url for link in crawl_log.broken_links() if link.reason.startswith("HTTP 404")]
    if len(missing) >= max(_LEAST_MISSING, _MISSING_SHARE * (frontier.kept + len(missing))):
        for url in missing:
            crawl_log.withdraw(url)
            crawl_log.skip(url, NOT_IN_COPY)


def _is_an_error_page(url: str) -> bool:
    """/404.html is, and so is /404/, but /issues/404/ may be a page like any other."""
    name, _, suffix = last_name(url).partition(".")
    folders = path_key(url).count("/") - 1
    return name in _ERROR_PAGES and (not folders or (name == "404" and bool(suffix) and folders == 1))
