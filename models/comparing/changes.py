"""The record of what changed."""

from sitesummarizer.models.comparing.edits import shortened
from sitesummarizer.models.comparing.pages import PagePairs
from sitesummarizer.models.records.summary import ChangedPage, Changes, Edit, PageEntry, Topic
from sitesummarizer.models.records.values import values_of
from sitesummarizer.models.wording import count

_EDITS_A_PAGE = 10


def changes(pairs: PagePairs, entries: list[PageEntry], topics: list[Topic]) -> Changes:
    """`entries` and `topics` are today's."""
    earlier = pairs.earlier.summary
    now, then = _topic_titles(topics), _topic_titles(earlier.topics)
    found = Changes(
        since=earlier.created,
        added=[_changed(entries[page], now) for page in pairs.added],
        removed=[_changed(page, then) for page in pairs.removed],
        edited=[_changed(entries[page], now, pairs.edits_of(page)) for page in sorted(pairs.edited)],
        unchecked=[_changed(page, then) for page in pairs.absence.unchecked],
    )
    changed, titles = {page.url for page in found.added + found.edited}, {topic.title for topic in earlier.topics}
    found.new_topics = [
        topic.title
        for topic in topics
        if topic.title not in titles and 2 * sum(page.url in changed for page in topic.pages) > len(topic.pages)
    ]
    found.gist = _gist(found)
    found.notes = _notes(pairs, found, first_read=len(entries) - len(pairs.then) - len(found.added))
    return found


def _topic_titles(topics: list[Topic]) -> dict[str, str]:
    return {page.url: topic.title for topic in topics for page in topic.pages}


def _changed(entry: PageEntry, topic_titles: dict[str, str], edits: list[Edit] | None = None) -> ChangedPage:
    edits = edits or []
    return ChangedPage(
        **values_of(entry, PageEntry),
        topic=topic_titles.get(entry.url),
        edits=list(map(shortened, edits[:_EDITS_A_PAGE])),
        more_edits=len(edits[_EDITS_A_PAGE:]),
    )


def _gist(found: Changes) -> str:
    since = f"Since {found.since[:10]}" if found.since else "Since the earlier run"
    sizes = {"edited": len(found.edited), "added": len(found.added), "removed": len(found.removed)}
    parts = [f"{count(size, 'page')} {kind}" for kind, size in sizes.items() if size]
    if found.new_topics:
        parts.append(count(len(found.new_topics), "new topic"))
    return f"{since}: {', '.join(parts) or 'no page was added, removed or edited'}."


def _notes(pairs: PagePairs, found: Changes, first_read: int) -> list[str]:
    notes = []
    if found.unchecked:
        notes.append(
            f"Not compared: {count(len(found.unchecked), 'page')} that this crawl failed on or did not get to."
        )
    if first_read:
        notes.append(f"Not counted as added: {count(first_read, 'page')} that the earlier crawl did not get to.")
    if pairs.moved:
        notes.append(f"Moved to a new address, and compared there: {count(pairs.moved, 'page')}.")
    if not any(page.digest for page in pairs.then.values()):
        notes.append("The earlier summary has no digests, so only edits to a page's length or a quoted sentence show.")
    elif found.edited and pairs.earlier.texts is None:
        notes.append("To see every changed sentence, compare with a saved crawl (-o NAME.warc.gz).")
    return notes
