"""Sort the differences into each page's own edits, changes that many pages share, and minor ones."""

from collections import Counter, defaultdict
from dataclasses import astuple

from sitesummarizer.models.comparing.comparison import Comparison
from sitesummarizer.models.comparing.differences import Difference
from sitesummarizer.models.comparing.edits import shortened
from sitesummarizer.models.extraction.stamps import without_stamps
from sitesummarizer.models.records.summary import ChangedPage, ChangeGroup, ChangeKind, Changes, Edit, PageEntry, Topic
from sitesummarizer.models.records.values import values_of
from sitesummarizer.models.wording import count

_EDITS_QUOTED = 10  # of a page, or of a group
_MANY_PAGES, _MOST_OF_A_SMALL_SITE, _NEVER_MANY = 10, 0.6, 2
_INDEXED, _NOT_INDEXED = "Search engines may index it.", "It asks search engines not to index it (noindex)."
_UNDECIDED = "the earlier summary's release read it in another way"


class SortedChanges:
    def __init__(self, comparison: Comparison, entries: list[PageEntry]) -> None:
        """`entries` are today's."""
        self._comparison, self._entries, self._pairs = comparison, entries, comparison.pairs
        differences = comparison.differences
        pages = Counter(each for found in differences.values() for each in {difference[:2] for difference in found})
        many = min(_MANY_PAGES, max(_NEVER_MANY + 1, _MOST_OF_A_SMALL_SITE * len(self._pairs.then)))
        self.edited: dict[int, list[Difference]] = defaultdict(list)
        self._shared: dict[object, dict[int, Difference]] = defaultdict(dict)  # by the difference, then by page
        self._minor: dict[tuple[int, ChangeKind], list[Difference]] = defaultdict(list)
        shared = {each for each, number in pages.items() if number >= many and each[0] in ("text", "frame")}
        for page, found in differences.items():
            for difference in _rejoined(found, shared):
                if difference[:2] in shared:
                    self._shared[difference[:2]].setdefault(page, difference)
                elif difference.kind == "text":
                    self.edited[page].append(difference)
                else:
                    self._minor[page, difference.kind].append(difference)

    def record(self, topics: list[Topic]) -> Changes:
        """`topics` are today's."""
        pairs, entries, earlier = self._pairs, self._entries, self._pairs.earlier.summary
        now, then = _topic_titles(topics), _topic_titles(earlier.topics)
        unchecked = [*pairs.unchecked, *((entries[page], _UNDECIDED) for page in self._comparison.undecided)]
        found = Changes(
            since=earlier.created,
            added=[_changed(entries[page], now) for page in pairs.added],
            removed=[_changed(page, then) for page in pairs.removed],
            edited=[
                *(_changed(page, then, [Edit(_INDEXED, _NOT_INDEXED)]) for page in pairs.now_noindex),
                *(_changed(entries[page], now, [Edit(_NOT_INDEXED, _INDEXED)]) for page in pairs.was_noindex),
                *(_changed(entries[page], now, _edits(own)) for page, own in self.edited.items()),
            ],
            unchecked=[_changed(page, then, reason=reason) for page, reason in unchecked],
            shared=self._shared_groups(),
            minor=self._minor_groups(),
        )
        changed, titles = {page.url for page in found.added + found.edited}, {topic.title for topic in earlier.topics}
        found.new_topics = [
            topic.title
            for topic in topics
            if topic.title not in titles and 2 * sum(page.url in changed for page in topic.pages) > len(topic.pages)
        ]
        found.gist, found.notes = _gist(found), self._notes(found)
        return found

    def _shared_groups(self) -> list[ChangeGroup]:
        """Differences that are on the same pages are one change."""
        by_pages = defaultdict(list)
        for on_pages in self._shared.values():
            first = next(iter(on_pages.values()))
            by_pages[first.kind, tuple(on_pages)].append(first)
        groups = [self._group(kind, pages, _edits(found)) for (kind, pages), found in by_pages.items()]
        return sorted(groups, key=lambda group: (group.kind == "frame", -len(group.urls)))

    def _minor_groups(self) -> list[ChangeGroup]:
        """Pages that have the same differences are one group."""
        by_edits = defaultdict(list)
        for (page, kind), found in self._minor.items():
            by_edits[kind, tuple(map(astuple, _edits(found)))].append(page)
        groups = [
            self._group(kind, tuple(pages), [Edit(*each) for each in edits])
            for (kind, edits), pages in by_edits.items()
        ]
        return sorted(groups, key=lambda group: (group.kind, -len(group.urls)))

    def _group(self, kind: ChangeKind, pages: tuple[int, ...], edits: list[Edit]) -> ChangeGroup:
        return ChangeGroup(kind, [self._entries[page].url for page in pages], *_quoted(edits))

    def _notes(self, found: Changes) -> list[str]:
        pairs, notes = self._pairs, []
        if found.unchecked:
            notes.append(f"Not compared: {count(len(found.unchecked), 'page')} that this run could not check.")
        known = {*pairs.then, *pairs.added, *pairs.stand_ins, *pairs.was_noindex}
        if first_read := len(self._entries) - len(known):
            notes.append(f"Not counted as added: {count(first_read, 'page')} that the earlier crawl did not get to.")
        if pairs.moved:
            notes.append(f"Moved to a new address, and compared there: {count(pairs.moved, 'page')}.")
        if pairs.earlier.views:
            return notes
        if cut := len(self._comparison.cut_short):
            notes.append(
                f"Compared only up to SITE_TEXT_LIMIT: {count(cut, 'long page')}. A saved crawl has them whole."
            )
        if not any(page.digest for page in pairs.then.values()):
            notes.append(
                "The earlier summary has no digests, so only edits to a page's length or a quoted sentence show."
            )
        elif found.edited or found.shared:
            notes.append("To see every changed sentence, compare with a saved crawl (-o NAME.warc.gz).")
        return notes


def _rejoined(found: list[Difference], shared: set[tuple[ChangeKind, object]]) -> list[Difference]:
    """Beside a page's own edit, a sentence that many pages reword may look like one gone and one new."""
    halves = {
        (without_stamps(each.edit.before), without_stamps(each.edit.after)): each
        for each in found
        if each.edit and not (each.edit.before and each.edit.after)
    }
    for kind, key in shared if len(halves) > 1 else ():
        if isinstance(key, tuple) and len(key) == 2:
            gone, came = halves.get((key[0], "")), halves.get(("", key[1]))
            if gone and came and gone.edit and came.edit:
                whole = Difference(kind, key, Edit(gone.edit.before, came.edit.after))
                found = [*(each for each in found if each not in (gone, came)), whole]
    return found


def _topic_titles(topics: list[Topic]) -> dict[str, str]:
    return {page.url: topic.title for topic in topics for page in topic.pages}


def _edits(differences: list[Difference]) -> list[Edit]:
    return [difference.edit for difference in differences if difference.edit]


def _quoted(edits: list[Edit]) -> tuple[list[Edit], int]:
    """The first few, and how many more there are."""
    return list(map(shortened, edits[:_EDITS_QUOTED])), len(edits[_EDITS_QUOTED:])


def _changed(
    entry: PageEntry, topics: dict[str, str], edits: list[Edit] | None = None, reason: str = ""
) -> ChangedPage:
    quoted, more = _quoted(edits or [])
    return ChangedPage(
        **values_of(entry, PageEntry), topic=topics.get(entry.url), edits=quoted, more_edits=more, reason=reason
    )


def _gist(found: Changes) -> str:
    since = f"Since {found.since[:10]}" if found.since else "Since the earlier run"
    sizes = {"edited": len(found.edited), "added": len(found.added), "removed": len(found.removed)}
    parts = [f"{count(size, 'page')} {kind}" for kind, size in sizes.items() if size]
    if found.shared:
        pages = len({url for group in found.shared for url in group.urls})
        parts.append(f"{count(len(found.shared), 'change')} shared by {count(pages, 'page')}")
    if found.new_topics:
        parts.append(count(len(found.new_topics), "new topic"))
    minor = f" Minor changes on {count(found.pages_with_minor_changes, 'page')}." if found.minor else ""
    return f"{since}: {', '.join(parts) or 'no page was added, removed or edited'}.{minor}"
