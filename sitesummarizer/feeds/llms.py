"""llms.txt, as llmstxt.org describes it. It is written to be published, so it speaks to the site's readers."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from sitesummarizer.feeds import hostless
from sitesummarizer.feeds.escaping import href, raw_markdown
from sitesummarizer.feeds.llms_contents import OPTIONAL, Contents, contents
from sitesummarizer.feeds.wording import is_much_missed, pages_found
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.summary import PageEntry, Summary
from sitesummarizer.models.wording import count

_LONGEST_NOTE = 240  # characters; a description written for search engines has about 160
_SHORTEST_PARAGRAPH = 40  # characters; a shorter description of a site is a label, and says no more than its lead
_SENTENCE_END = re.compile(r"(?<=\w{3}[.!?])\s+(?=[^\sa-z\d])|(?<=[。！？])")
# The reference parser ends a title at its first closing bracket, escaped or not.
_ROUND_BRACKETS = str.maketrans("[]", "()")
# The site itself keeps these out, or they are views of a page that is listed. A few are not worth a word.
_NOT_MISSED = (rule.ROBOTS, rule.NOINDEX, rule.NOFOLLOW, rule.QUERY)


def llms_txt(summary: Summary) -> bytes:
    listed = contents(summary)
    described = Counter(page.description for page in listed.pages())
    # The parser keeps one section of a name, and two headings may differ only in what cannot be printed.
    sections: dict[str, list[str]] = defaultdict(list)
    for heading, pages in listed.groups.items():
        sections[raw_markdown(heading)] += [
            _line(page, address(summary, page), "" if page.url in listed.held_back else _note(page, described))
            for page in pages
        ]
    parts = opening(summary, listed) + [f"## {name}\n\n" + "\n".join(lines) for name, lines in sections.items()]
    return ("\n\n".join(parts) + "\n").encode(errors="replace")


def opening(summary: Summary, listed: Contents) -> list[str]:
    """The title, the quote, and at least one paragraph, without which the reference parser misses the quote."""
    if listed.held_back:  # the lead may be such a page's, and the gist is made of them all
        lead = summary.lead if summary.lead and summary.lead.url not in listed.held_back else None
        description = "" if summary.url in listed.held_back else summary.description
        summary = replace(summary, lead=lead, description=description, gist=summary.gist * bool(summary.sources))
    quote = summary.lead.text if summary.lead else summary.description or summary.gist or summary.title
    coverage = _coverage(summary, listed)
    if summary.answer:
        paragraphs = [summary.answer.gist]
    else:
        is_more = _adds_to(summary.description, quote) and _adds_to(quote, summary.description)
        paragraphs = [summary.description] if is_more and len(summary.description) >= _SHORTEST_PARAGRAPH else []
    if summary.edited_by:
        paragraphs = [summary.gist] if summary.sources and not summary.answer else paragraphs
        paragraphs.append(f"A language model ({summary.edited_by}) wrote this introduction and any topic's heading.")
    if coverage or not paragraphs:
        paragraphs.append(coverage or _size(summary, listed))
    quote, *paragraphs = (raw_markdown(text, opens_a_line=True) for text in (quote, *paragraphs))
    return [f"# {raw_markdown(summary.title)}", f"> {quote}", *paragraphs]


def _adds_to(text: str, known: str) -> bool:
    return letters(text) not in letters(known)


def letters(text: str) -> str:
    """Equal for texts that differ only in case, spaces and punctuation."""
    return re.sub(r"\W", "", text.casefold())


def _size(summary: Summary, listed: Contents) -> str:
    if summary.language == "en":
        return f"This file covers {count(len(listed.pages()), 'page')}."
    return " · ".join(name for name in listed.groups if name != OPTIONAL)  # words of the site's own language


def _coverage(summary: Summary, listed: Contents) -> str:
    """What is missing and why, or "" if nothing is."""
    crawl, options = summary.crawl, summary.options
    sentences, left_out = [], listed.left_out.copy()
    found = pages_found(crawl)
    if crawl.unread or is_much_missed(found - crawl.pages, found):
        limits = " and ".join(f"{name}={options[name]}" for name in crawl.unread_limits if name in options)
        within = f", read with {limits}" if limits else ""
        sentences.append(f"This covers {crawl.pages:,} of about {count(found, 'page')}{within}.")
        if causes := [f"{cause} ({pages:,})" for cause, pages in (crawl.held_back | crawl.refused).items()]:
            sentences.append(f"Not read: {', '.join(causes)}.")
    else:
        not_missed = sum(crawl.held_back.get(name, 0) for name in _NOT_MISSED)
        left_out += Counter({"unread page": found - crawl.pages - not_missed})
    if not crawl.complete:
        sentences.append(f"Incomplete: the crawl was cut short by {crawl.stopped_by}.")
    if left_out:
        sentences.append(f"Not listed: {', '.join(count(number, name) for name, number in left_out.items())}.")
    return " ".join(["Note:", *sentences]) if sentences else ""


def address(summary: Summary, page: PageEntry) -> str:
    return hostless.link(summary, href(page.url))


def _line(page: PageEntry, url: str, note: str) -> str:
    link = f"- [{raw_markdown(page.title.translate(_ROUND_BRACKETS)) or url}]({url})"
    return f"{link}: {raw_markdown(note)}" if note else link


def _note(page: PageEntry, described: Counter[str]) -> str:
    """Its description, unless that only repeats the title, or other pages have it too and this one has better."""
    opening = page.opening if page.position is not None else page.best_sentence  # an earlier release gave no opening
    choices = [page.description, opening if page.depth else ""]  # the quote has introduced the start page
    if described[page.description] > 1:
        choices.reverse()
    return _shortened(next((text for text in choices if _adds_to(text, page.title)), ""))


def _shortened(text: str) -> str:
    """To its last whole sentence that fits, or else its last word."""
    if len(text) <= _LONGEST_NOTE:
        return text
    start = text[:_LONGEST_NOTE]
    ends = [end.start() for end in _SENTENCE_END.finditer(start)]
    return start[: ends[-1]] if ends else (start.rpartition(" ")[0] or start).rstrip(",;:") + "…"
