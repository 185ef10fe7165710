"""Every difference between two views of a page, each with its kind. None is thrown away."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple, Protocol

from sitesummarizer.models.comparing.edits import edits
from sitesummarizer.models.extraction.stamps import without_stamps
from sitesummarizer.models.extraction.view import FIGURE, TITLE, Line, View, label_of, parts_of_title
from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.records.summary import ChangeKind, Edit

_BYLINE = 80  # characters; a teaser's date, author or "Read more" is shorter
_BESIDE = 2  # lines
_OPENING = 30  # letters of a teaser that are looked for in its page
_MOST_ENTRIES = 100  # whose pages are searched for a teaser; this bounds the time
_NUMBER = re.compile(r"\d[\d,.]*")
_NOT_A_LETTER = re.compile(r"\W")


class Difference(NamedTuple):
    kind: ChangeKind
    key: object  # equal where another page has the same difference
    edit: Edit | None = None  # None where it may not be quoted, or its words are not known


class Target(NamedTuple):
    """A page of the site, in one run."""

    title: str = ""
    is_transient: bool = False  # links to it come and go by themselves: it is new, gone, dated or a list
    packed_view: bytes = b""


class Run(Protocol):
    """What one of the two runs knows of a link's address."""

    def key(self, url: str) -> str:
        """Equal in both runs for addresses that lead to the same thing."""

    def page(self, url: str) -> Target | None:
        """None for a file, or for another site."""


@dataclass
class _Side:
    """One version of the page. Lines are known by their places."""

    lines: list[Line]
    run: Run

    def __post_init__(self) -> None:
        self.identities = [(line.key, line.target and self.run.key(line.target), line.in_frame) for line in self.lines]
        self.changed: set[int] = set()  # that the other version lacks, and that are not yet accounted for

    def links(self) -> list[int]:
        return [place for place in sorted(self.changed) if self.lines[place].target]

    def texts(self, places: Iterable[int], *, in_frame: bool) -> list[int]:
        return [place for place in places if place in self.changed and self.lines[place].in_frame == in_frame]


class PageDifferences:
    def __init__(self, before: View, after: View, runs: tuple[Run, Run], grammar: Grammar, *, is_list: bool) -> None:
        self._grammar, self._is_list = grammar, is_list
        self._may_be_quoted = before.may_be_quoted and after.may_be_quoted
        old, new = before.lines(), after.lines()
        self._old, self._new = (
            _Side([line for line in lines if line.key or line.target], run)
            for lines, run in zip((old, new), runs, strict=True)
        )
        self._titles = old[0], new[0]
        matcher = SequenceMatcher(None, self._old.identities, self._new.identities)
        self._hunks = [(range(a, b), range(c, d)) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
        was_reordered = self._mark_changed_lines()
        self.found = [*self._title(), *self._altered_links(), *self._entries(), *self._other_links(), *self._text()]
        if was_reordered and not self.found:
            self.found.append(Difference("order", None))
        self.found += self._stamps(old, new)

    def _mark_changed_lines(self) -> bool:
        """Returns whether any line has only moved."""
        old, new = self._old, self._new
        moved = Counter(old.identities[place] for gone, _ in self._hunks for place in gone)
        moved &= Counter(new.identities[place] for _, came in self._hunks for place in came)
        for side, half in ((old, 0), (new, 1)):
            spare = moved.copy()
            for hunk in self._hunks:
                is_swap = self._swaps_figures(*hunk)
                for place in hunk[half]:
                    if spare[side.identities[place]] > 0 and not is_swap:
                        spare[side.identities[place]] -= 1
                    else:
                        side.changed.add(place)
        return bool(moved)

    def _swaps_figures(self, gone: range, came: range) -> bool:
        """When "In stock" and "Sold out" change places, two products have changed."""
        lines = [*(self._old.lines[place] for place in gone), *(self._new.lines[place] for place in came)]
        return len(gone) == len(came) == 1 and all(len(line.text) <= FIGURE and not line.is_link for line in lines)

    def _title(self) -> Iterator[Difference]:
        old, new = self._titles
        if old.key != new.key:
            self._old.changed.discard(0)
            self._new.changed.discard(0)
            parts = frozenset(parts_of_title(old.key)) ^ frozenset(parts_of_title(new.key))
            yield Difference("text" if parts else "order", (TITLE, parts), Edit(old.text, new.text))

    def _altered_links(self) -> Iterator[Difference]:
        """Those that keep their words and lead elsewhere, or the other way round."""
        old, new = self._old, self._new
        for kept in (0, 1):
            gone = defaultdict(list)
            for place in old.links():
                gone[old.identities[place][kept], old.lines[place].in_frame].append(place)
            for place in new.links():
                same = gone[new.identities[place][kept], new.lines[place].in_frame]
                if len(same) == 1 and not self._follows_its_page(old.lines[same[0]], new.lines[place]):
                    yield self._take(same.pop(), place)

    def _follows_its_page(self, old: Line, new: Line) -> bool:
        """As "Next" does when a post is added, and an entry does when its page is given a new title."""
        then, now = self._old.run.page(old.target), self._new.run.page(new.target)
        if not (then and now):
            return False
        if old.key == new.key:
            return self._is_list or then.is_transient or now.is_transient
        names_the_page = _is_title_of(now, new.text) or new.target.endswith(new.text)
        return names_the_page or _NUMBER.sub("", old.key) == _NUMBER.sub("", new.key)

    def _entries(self) -> Iterator[Difference]:
        """Links to the site's other pages, and the lines that belong to them."""
        entries: list[dict[int, Target]] = []
        for side in (self._old, self._new):
            pages = {place: page for place in side.links() if (page := side.run.page(side.lines[place].target))}
            # A menu's entries are its author's choice, unless it is a box of recent posts.
            entries.append({at: page for at, page in pages.items() if page.is_transient or not side.lines[at].in_frame})
        if self._is_list and any(entries):
            yield from self._totals()
        sides = list(zip((self._old, self._new), entries, strict=True))
        anchors = {side.lines[at].text for side, pages in sides for at in list(pages)[:_MOST_ENTRIES]} - {""}
        for side, pages in sides:
            of_links = {at for at in side.changed if _holds_one_of(side.lines[at], anchors)}
            for place in sorted({*pages, *of_links, *(self._teaser_lines(side, pages) if pages else ())}):
                yield self._take(place, None, "entries") if side is self._old else self._take(None, place, "entries")

    def _totals(self) -> Iterator[Difference]:
        """Such as "Showing 12 of 45 posts", above a list whose entries have changed."""
        old, new = self._old, self._new
        first_link = next((place for place, line in enumerate(new.lines) if line.target), 0)
        gone = {_NUMBER.sub("", old.lines[place].key): place for place in old.changed if not old.lines[place].target}
        for place in sorted(place for place in new.changed if place < first_link):
            if (same := gone.pop(_NUMBER.sub("", new.lines[place].key), None)) is not None:
                yield self._take(same, place, kind="entries")

    def _teaser_lines(self, side: _Side, pages: dict[int, Target]) -> set[int]:
        lines, searched = side.lines, list(pages.items())[:_MOST_ENTRIES]
        views = [
            View.unpack(page.packed_view) for _, page in searched if page.packed_view and len(side.changed) > len(pages)
        ]
        their_text = _letters(" ".join(line.text for view in views for line in view.lines() if not line.in_frame))
        their_links = {link.url for view in views for link in view.links}
        titles = [
            lines[at].text
            for at, page in searched
            if lines[at].text and (self._is_list or _is_title_of(page, lines[at].text))
        ]

        def is_borrowed(line: Line) -> bool:
            if line.target:
                return line.target in their_links
            opening = _letters(line.text)[:_OPENING]
            if len(opening) == _OPENING and opening in their_text:
                return True
            return any(title in line.text and len(line.text) - len(title) <= FIGURE for title in titles)

        found = {place for place in side.changed if place in pages or is_borrowed(lines[place])}
        # Below an entry of a list, all is its teaser. Elsewhere, only what is as short as a byline.
        for step in (1, -1):
            for place in sorted(side.changed - found)[::step]:
                line = lines[place]
                is_beside = any(place - step * distance in found for distance in range(1, _BESIDE + 1))
                if is_beside and not line.target and (len(line.text) <= _BYLINE or (self._is_list and step == 1)):
                    found.add(place)
        return found

    def _other_links(self) -> Iterator[Difference]:
        yield from (self._take(None, place) for place in self._new.links())
        yield from (self._take(place, None) for place in self._old.links())

    def _text(self) -> Iterator[Difference]:
        old, new = self._old, self._new
        texts = [line.text for line in old.lines]
        kind: ChangeKind
        for kind in ("text", "frame"):
            stretches = []
            for before, after in self._hunks:
                gone, came = old.texts(before, in_frame=kind == "frame"), new.texts(after, in_frame=kind == "frame")
                lines = [*(old.lines[place] for place in gone), *(new.lines[place] for place in came)]
                if not (self._may_be_quoted and all(line.quotable for line in lines)):
                    yield from [Difference(kind, tuple(line.key for line in lines))] if lines else []
                elif len(gone) == len(came) and all(len(line.text) <= FIGURE for line in lines):
                    for one, other in zip(gone, came, strict=True):
                        label = "" if ": " in texts[one] else label_of(texts, one)
                        edit = Edit(label + texts[one], label + new.lines[other].text)
                        yield Difference(kind, (old.lines[one].key, new.lines[other].key), edit)
                else:
                    stretches.append(([texts[place] for place in gone], [new.lines[place].text for place in came]))
            found = edits(stretches, self._grammar)
            yield from (
                Difference(kind, (without_stamps(each.before), without_stamps(each.after)), each) for each in found
            )
            if stretches and not found:  # the same sentences, in other paragraphs
                yield Difference("order", None)

    def _stamps(self, old: list[Line], new: list[Line]) -> Iterator[Difference]:
        """Lines that are the same but for their stamps."""
        texts_then, texts_now, keys_now = (
            {line.text for line in old},
            {line.text for line in new},
            {line.key for line in new},
        )
        keys = {line.key for line in old} & keys_now | {""}
        gone: dict[str, list[Line]] = defaultdict(list)
        came: dict[str, list[Line]] = defaultdict(list)
        for lines, others, by_key in ((old, texts_now, gone), (new, texts_then, came)):
            for line in lines:
                if line.text not in others and line.key in keys and (line.key or not line.target):
                    by_key[line.key].append(line)
        for key in gone | came:
            before, after = (" ".join(line.text for line in by_key[key]) for by_key in (gone, came))
            may_be_quoted = self._may_be_quoted and all(line.quotable for line in gone[key] + came[key])
            yield Difference("stamps", key, Edit(before, after) if may_be_quoted else None)

    def _take(self, gone: int | None, came: int | None, kind: ChangeKind | None = None) -> Difference:
        """The difference that one line makes, or two that stand for each other. They are then accounted for."""
        lines: list[Line | None] = []
        identities = []
        for side, place in ((self._old, gone), (self._new, came)):
            side.changed -= {place}
            lines.append(None if place is None else side.lines[place])
            identities.append(None if place is None else side.identities[place])
        present = [line for line in lines if line]
        shown = [
            f"{line.text} → {line.target}".strip() if line and line.target else line.text if line else ""
            for line in lines
        ]
        edit = Edit(*shown) if self._may_be_quoted and all(line.quotable for line in present) else None
        return Difference(kind or ("frame" if present[0].in_frame else "text"), tuple(identities), edit)


def _holds_one_of(line: Line, anchors: set[str]) -> bool:
    """For a line of several links, or of one with a label."""
    return line.is_link and not line.target and any(anchor in line.text for anchor in anchors)


def _is_title_of(page: Target, text: str) -> bool:
    title, words = _letters(page.title), _letters(text)
    return bool(title and words) and (title in words or words in title)


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text.casefold())
