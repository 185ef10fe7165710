"""Sentences about a crawl that the terminal and every feed share."""

import calendar
from collections import Counter
from datetime import date
from typing import Literal

from sitesummarizer.feeds.report.addresses import decoded
from sitesummarizer.feeds.targets import partial_name
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.summary import Summary, Years
from sitesummarizer.models.wording import count
from sitesummarizer.options import DEEPEST

_FOLDERS_NAMED = 3
_LONGEST_FOLDER = 80  # characters
_CAUSES_NAMED = 3
# What was not read is worth a banner from a fifth of the site, and never for one page.
_MUCH_OF_THE_SITE = 0.2
_SHARE_WORTH_NAMING = 0.1  # of what was not read, for one rule
_NEXT_TO_NO_SENTENCES = 1
_ON_YOUR_OWN_SITE = "on a site of your own, -s ROBOTSTXT_OBEY=0 reads them"
_HELD_BACK = {
    rule.ROBOTS: f"robots.txt forbids {{}}; {_ON_YOUR_OWN_SITE}.",
    rule.NOINDEX: f"noindex keeps out {{}}; {_ON_YOUR_OWN_SITE}.",
    rule.NOFOLLOW: f"nofollow bars the way to {{}}; {_ON_YOUR_OWN_SITE}.",
    rule.PRUNED: "Pruning long lists dropped {}; -s SITE_PRUNE_AT=0 reads them.",
    rule.PUNCTUATION: "Punctuation in the address ruled out {}; -s SITE_FOLLOW_PUNCTUATION=1 reads them.",
    rule.USER_FOLDER: "~user folders hold {}; -s SITE_FOLLOW_USER_FOLDERS=1 reads them.",
    rule.QUERY: "Only a query string tells apart {}; keep_query=true reads them.",
    rule.NOT_ARCHIVED: "The archive lacks {}.",
    rule.NOT_IN_COPY: "The folder is a partial copy: it lacks {} that its links name, which the site may well have.",
}
_PRIVATE: dict[Literal["unlinked", "login", "no AI"], str] = {
    "login": "A login was used: this covers {} that an anonymous visitor cannot reach.",
    "no AI": "The site asks that {} be given to no AI (Content-Signal or noai).",
}
_REMEDIES = {
    "HTTP 401": "To log in by HTTP Basic, put the login in the address or in .netrc.",
    "HTTP 429": "Try later, or more slowly with -s CONCURRENT_REQUESTS_PER_DOMAIN=1.",
    "timed out": "-s DOWNLOAD_TIMEOUT=120 waits longer.",
    rule.SCRIPT_WALL: "Try --render (render=true).",
}


def share(part: int, whole: int) -> str:
    return "<1%" if part < whole / 200 else f"{part / whole:.0%}"


def rounded(number: int) -> str:
    """8,412, 84,000 or 8.4 million."""
    if round(number, -3) >= 1_000_000:
        return f"{number / 1_000_000:.1f} million"
    return f"{round(number, -3) if number >= 10_000 else number:,}"


def day(stamp: str) -> str:
    """2 Jan 2027, from an ISO date or time."""
    try:
        parsed = date.fromisoformat(stamp[:10])
    except ValueError:
        return stamp
    return f"{parsed.day} {calendar.month_abbr[parsed.month]} {parsed.year}"


def span(years: Years) -> str:
    return str(years.first) if years.first == years.last else f"{years.first}–{years.last}"


def is_much_missed(missed: int, found: int) -> bool:
    return missed > 1 and missed >= _MUCH_OF_THE_SITE * found


def pages_found(crawl: Crawl) -> int:
    """The site's pages that the crawl knows of, whether it read them or not."""
    return crawl.pages + sum(crawl.unread.values()) + sum(crawl.held_back.values()) + sum(crawl.refused.values())


def shown_options(summary: Summary) -> dict[str, object]:
    """Those that have a value, without the site's address and without a depth that stands for no limit."""
    hidden = {"url", "folder", "folder_at"} | ({"max_depth"} if summary.options.get("max_depth") == DEEPEST else set())
    return {
        name: value for name, value in summary.options.items() if name not in hidden and value not in (None, (), "")
    }


def kept_as_it_was(name: str, summary: Summary) -> InputError:
    cause = summary.edit_error or f"the crawl was cut short by {summary.crawl.stopped_by}"
    return InputError(f"{cause}, so {name} was not replaced; what was read is in {partial_name(name)}")


def caveats(summary: Summary) -> list[str]:
    """What a reader must know before trusting the summary. An ordinary crawl has none."""
    crawl = summary.crawl
    lines = [
        _incomplete(crawl),
        _not_read(summary),
        _cached(crawl),
        *crawl.notes,
        *_private(crawl),
        _no_sentences(summary),
    ]
    unedited = summary.edit_error and f"This is the plain summary, since no model could edit it: {summary.edit_error}"
    return [line for line in (unedited, *lines) if line]


def _incomplete(crawl: Crawl) -> str:
    if crawl.complete:
        return ""
    line = f"Incomplete: the crawl was cut short by {crawl.stopped_by}."
    if not crawl.refused:
        return line
    causes = [f"{cause} ({count(pages, 'page')})" for cause, pages in crawl.refused.items()]
    commonest = next(iter(crawl.refused))
    remedies = [remedy for cause, remedy in _REMEDIES.items() if commonest.startswith(cause)]
    return " ".join([line, f"It met {_first_few(causes, _CAUSES_NAMED)}.", *remedies])


def _not_read(summary: Summary) -> str:
    crawl = summary.crawl
    unread = sum(crawl.unread.values())
    missed = unread + sum(crawl.held_back.values())
    found = pages_found(crawl)
    if not is_much_missed(missed, found):
        return ""
    sentences = [f"This covers {crawl.pages:,} of about {count(found, 'page')}."]
    if unread >= _SHARE_WORTH_NAMING * missed:
        sentences.append(_past_the_limits(summary))
    for name, pages in crawl.held_back.items():
        if pages >= _SHARE_WORTH_NAMING * missed and name in _HELD_BACK:
            sentences.append(_HELD_BACK[name].format(count(pages, "page")))
    return " ".join(sentences)


def _past_the_limits(summary: Summary) -> str:
    crawl = summary.crawl
    total = sum(crawl.unread.values())
    folders = []
    for folder, pages in crawl.unread.items():
        amount = "all" if pages == total else f"{pages:,}"
        folders.append(f"{amount} in {decoded(folder)[:_LONGEST_FOLDER]}")
    where = _first_few(folders, _FOLDERS_NAMED)
    limits = " or ".join(f"{name} (now {summary.options[name]})" for name in crawl.unread_limits)
    advice = f"; raise {limits} to read more" if limits else ""
    return f"{count(total, 'more page')} {'was' if total == 1 else 'were'} found but not read ({where}){advice}."


def _private(crawl: Crawl) -> list[str]:
    pages = Counter(page.reason for page in crawl.private_pages or ())
    return [sentence.format(count(pages[reason], "page")) for reason, sentence in _PRIVATE.items() if pages[reason]]


def _cached(crawl: Crawl) -> str:
    if not crawl.cached_since:
        return ""
    fetched = crawl.cached_since[:16].replace("T", " at ")
    return f"{count(crawl.cached, 'page')} came from the HTTP cache, as fetched from {fetched} UTC on."


def _no_sentences(summary: Summary) -> str:
    if summary.answer or summary.edited_by:  # the one says how much was found, and the other quotes sparingly
        return ""
    quoted = {sentence.text for topic in summary.topics for sentence in topic.key_sentences}
    quoted |= {sentence.text for sentence in summary.overview.key_sentences}
    wanted = min(summary.options.get("key_sentences", 0), summary.crawl.pages)
    if len(quoted) > _NEXT_TO_NO_SENTENCES or len(quoted) >= wanted:
        return ""
    if summary.crawl.unquotable > summary.crawl.pages / 2:
        reason = f"the site forbids quoting {count(summary.crawl.unquotable, 'page')} (nosnippet)"
    else:
        reason = f"the pages read have next to no whole sentences in the site's language ({summary.language})"
    return f"Little or nothing is quoted, because {reason}."


def _first_few(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + (", and others" if len(items) > most else "")


def one_line(summary: Summary) -> str:
    """What the site is, where there is room for only a line: in its own words if it says, or else in ours."""
    return summary.lead.text if summary.lead else summary.gist


def credit(summary: Summary) -> str:
    """Which words are a model's, or "" if none are."""
    if not summary.edited_by:
        return ""
    return f"Lead, gists and topic titles written by {summary.edited_by}. Phrases and quotations are the site's own."
