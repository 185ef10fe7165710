"""The summary in a few lines, for the terminal."""

from urllib.parse import unquote

from sitesummarizer.feeds.escaping import printable
from sitesummarizer.feeds.hostless import without_host
from sitesummarizer.feeds.wording import credit, one_line, span
from sitesummarizer.models.records.summary import Answer, ChangedPage, ChangeGroup, Changes, Summary, Topic
from sitesummarizer.models.wording import count

# So that it fits a screen or two. The report has the rest.
_PHRASES, _NEWEST, _PASSAGES, _PAGES_A_SUBJECT = 3, 1, 5, 3
_CHANGED_TOPICS, _CHANGES_A_TOPIC, _EDITS_A_PAGE = 10, 5, 3


def digest(summary: Summary) -> list[str]:
    summary = without_host(summary)
    lines = _answer(summary, summary.answer) if summary.answer else _site(summary)
    if summary.changes:
        lines += ["", *_changes(summary.changes)]
    return [printable(line) for line in (*lines, "")]


def _site(summary: Summary) -> list[str]:
    sizes = [count(summary.crawl.pages, "page"), count(len(summary.topics), "topic")]
    lines = [
        f"{summary.title}: {', '.join([*sizes, span(summary.years)] if summary.years else sizes)}",
        one_line(summary),
        *filter(None, [credit(summary)]),
    ]
    lines += [f"Newest: {page.title} ({page.date})" for page in summary.newest[:_NEWEST]]
    return [*lines, "", *map(_topic, summary.topics)]


def _topic(topic: Topic) -> str:
    phrases = ", ".join(phrase.text for phrase in topic.key_phrases[:_PHRASES])
    parts = [f"{len(topic.pages):6}", topic.title, phrases and f"({phrases})", span(topic.years) if topic.years else ""]
    return "  ".join(filter(None, parts))


def _answer(summary: Summary, answer: Answer) -> list[str]:
    lines = [f"{summary.title}: {answer.gist}"]
    if answer.wordings:
        lines.append(f"Also found as: {', '.join(answer.wordings)}")
    for passage in answer.passages[:_PASSAGES]:
        lines += ["", f"  “{passage.text}”", f"    {passage.title}  {unquote(passage.url)}"]
    if summary.topics:
        lines.append("")
    for topic in summary.topics:
        titles = list(dict.fromkeys(page.title for page in topic.pages))
        more = "; …" if titles[_PAGES_A_SUBJECT:] else ""
        lines.append(f"{len(topic.pages):6}  {topic.title}  ({'; '.join(titles[:_PAGES_A_SUBJECT])}{more})")
    return lines


def _changes(changes: Changes) -> list[str]:
    lines = [changes.gist]
    by_topic = list(changes.by_topic().items())
    for topic, pages in by_topic[:_CHANGED_TOPICS]:
        lines.append(f"  {topic or 'Other pages'}{' (new topic)' if topic in changes.new_topics else ''}")
        for kind, page in pages[:_CHANGES_A_TOPIC]:
            lines.append(f"    {kind:8} {page.title}  {unquote(page.url)}")
            lines += _edits(page)
        if more := len(pages[_CHANGES_A_TOPIC:]):
            lines.append(f"    and {count(more, 'more page')}")
    if more := sum(len(pages) for _, pages in by_topic[_CHANGED_TOPICS:]):
        lines.append(f"  and {count(more, 'page')} in other topics")
    for group in changes.shared[:_CHANGES_A_TOPIC]:
        lines += [
            f"  {group.about}, on {count(len(group.urls), 'page')} such as {unquote(group.urls[0])}",
            *_edits(group),
        ]
    if more := len(changes.shared[_CHANGES_A_TOPIC:]):
        lines.append(f"  and {count(more, 'more shared change')}")
    return lines + changes.notes


def _edits(change: ChangedPage | ChangeGroup) -> list[str]:
    versions = [version for edit in change.edits[:_EDITS_A_PAGE] for version in (("-", edit.before), ("+", edit.after))]
    lines = [f"      {mark} {text}" for mark, text in versions if text]
    more = len(change.edits[_EDITS_A_PAGE:]) + change.more_edits
    return [*lines, f"      and {count(more, 'more sentence')}"] if more else lines
