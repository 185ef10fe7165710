"""What each sheet of the workbook holds. Every count on the first has its addresses on another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from sitesummarizer.feeds.report.findings import Findings
from sitesummarizer.feeds.tables import COLUMNS, page_rows
from sitesummarizer.feeds.wording import caveats, credit, pages_found
from sitesummarizer.models.records import audit
from sitesummarizer.models.records.summary import Answer, Changes, Edit, Summary, Topic

Row = Sequence[object]
_Flags = dict[str, audit.Flags]
_UNREAD = {"max_pages": "past max_pages", "max_depth": "past max_depth", "stopped": "the crawl was cut short"}


class Sheet(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Iterable[Row]


def sheets(summary: Summary) -> list[Sheet]:
    flags = audit.page_flags(summary)
    topic_columns = ("topic", "subtopic", "pages", *audit.FLAGS, "first_year", "last_year", "gist", "key_phrases")
    page_columns = (*COLUMNS, "kind")
    found = [
        Sheet("Overview", ("name", "value", "meaning"), _overview(summary, flags)),
        Sheet("Topics", (*topic_columns, "key_sentence", "typical_page"), _topics(summary, flags)),
        Sheet("Pages", page_columns, ([row[name] for name in page_columns] for row in page_rows(summary))),
        Sheet(
            "Broken links",
            ("url", "reason", "linked_from", "title", "linking_pages"),
            _failed_links(summary, are_broken=True),
        ),
        Sheet("Unknown", ("url", "reason", "linked_from", "title", "linking_pages"), _unknown(summary)),
        Sheet("Duplicates", ("url", "duplicate_of", "kind"), audit.duplicates(summary)),
        Sheet("Not read", ("url", "status", "reason"), _not_read(summary)),
        Sheet("Changes", ("change", "url", "title", "topic", "before", "after"), _changes(summary.changes)),
    ]
    if summary.answer:
        found.insert(1, Sheet("Answer", ("passage", "url", "title", "heading"), _passages(summary.answer)))
    return found


def _overview(summary: Summary, flags: _Flags) -> Iterator[Row]:
    crawl = summary.crawl
    yield "site", summary.title, summary.lead.text if summary.lead else summary.gist
    yield "address", summary.url
    if summary.edited_by:
        yield "edited by", summary.edited_by, credit(summary)
    yield "crawled", summary.created
    yield from (("note", None, line) for line in caveats(summary))
    if summary.answer:
        yield "query", summary.answer.query, summary.answer.gist
    yield "pages read", crawl.pages, f"Of about {pages_found(crawl):,} found. See Pages."
    yield "topics", len(summary.topics), "See Topics."
    broken = sum(link.is_broken for link in crawl.broken_links)
    yield "broken links", broken, "See Broken links, which has a row for each page that holds one."
    yield "unknown", len(crawl.broken_links) - broken + len(crawl.maybe_orphans), "Could not be checked. See Unknown."
    for (name, meaning), number in zip(audit.FLAGS.items(), _flag_counts(flags.values()), strict=True):
        if name == "duplicate":  # counted as in the report; a page's further copies have no row in Pages
            yield "duplicate pages", len(Findings(summary).duplicates), f"Each {meaning}. See Duplicates."
        else:
            yield f"{name} pages", number, f"Each {meaning}. Filter Pages by {name}."
    canonical = sum(copy.kind == "canonical" for copy in crawl.copies)
    yield "canonical copies", canonical, "Each names another page as its canonical address. See Duplicates."
    yield "unread pages", sum(crawl.unread.values()), "Found, but past a limit. See Not read."
    yield "skipped addresses", sum(crawl.skipped.values()), "Ruled out, as files and other sites are. See Not read."
    if changes := summary.changes:
        yield "changed pages", len(changes.added) + len(changes.removed) + len(changes.edited), changes.gist
        yield from (("note", None, line) for line in changes.notes)
    else:
        yield "changed pages", None, "Changes is empty, since no earlier run was named with since=."
    if (crawl.unread or crawl.skipped) and not (crawl.unread_pages or crawl.skipped_addresses):
        yield "note", None, "Not read is empty, since the release that made this summary kept only counts."


def _flag_counts(flags: Iterable[audit.Flags]) -> list[int]:
    return [sum(column) for column in zip(*flags, strict=True)] or [0] * len(audit.FLAGS)


def _topics(summary: Summary, flags: _Flags) -> Iterator[Row]:
    for topic in summary.topics:
        yield topic.title, None, *_about(topic, flags)
        yield from ((topic.title, subtopic.title, *_about(subtopic, flags)) for subtopic in topic.subtopics)


def _about(topic: Topic, flags: _Flags) -> Row:
    return (
        len(topic.pages),
        *_flag_counts(flags[page.url] for page in topic.pages),
        *((topic.years.first, topic.years.last) if topic.years else (None, None)),
        topic.gist,
        ", ".join(phrase.text for phrase in topic.key_phrases),
        topic.key_sentences[0].text if topic.key_sentences else None,
        topic.pages[0].url if topic.pages else None,
    )


def _unknown(summary: Summary) -> Iterator[Row]:
    yield from _failed_links(summary, are_broken=False)
    yield from (
        (url, "may be an orphan: a page that was not read may link to it") for url in summary.crawl.maybe_orphans
    )


def _failed_links(summary: Summary, *, are_broken: bool) -> Iterator[Row]:
    titles = {page.url: page.title for page in summary.all_pages()}
    links = [link for link in summary.crawl.broken_links if link.is_broken == are_broken]
    for link in sorted(links, key=lambda link: -link.referrer_count):
        holders = [*link.referrers, "the sitemap"] if link.in_sitemap else link.referrers
        for holder in holders or [""]:
            yield link.url, link.reason, holder, titles.get(holder), link.referrer_count


def _not_read(summary: Summary) -> Iterator[Row]:
    """The site's own pages first, then files and other sites."""
    crawl = summary.crawl
    yield from ((page.url, "unread", _UNREAD[page.reason]) for page in crawl.unread_pages)
    yield from ((url, "read in part", "its text was cut at the size limit") for url in crawl.truncated_pages)
    yield from ((url, "not quoted", "nosnippet") for url in crawl.unquotable_pages)
    for skip in sorted(crawl.skipped_addresses, key=lambda skip: not skip.held_back):
        yield skip.url, "skipped", skip.rule


def _changes(changes: Changes | None) -> Iterator[Row]:
    """A row for each changed sentence, or for the page where none is known."""
    if not changes:
        return
    yield from (("new topic", None, None, title) for title in changes.new_topics)
    for topic, pages in changes.by_topic().items():
        for change, page in pages:
            for edit in page.edits or [Edit("", "")]:
                yield change, page.url, page.title, topic, edit.before, edit.after
            if page.more_edits:
                yield change, page.url, page.title, topic, None, f"(and {page.more_edits:,} more)"
    for change, groups in (("shared", changes.shared), ("minor", changes.minor)):
        for group in groups:
            # Its words stand once, and its other pages below them.
            for url, edit in zip_longest(group.urls, group.edits):
                yield change, url, group.about, None, *((edit.before, edit.after) if edit else ())
    yield from (("not checked", page.url, page.title, page.topic, None, page.reason) for page in changes.unchecked)


def _passages(answer: Answer) -> Iterator[Row]:
    return ((passage.text, passage.url, passage.title, passage.heading) for passage in answer.passages)
