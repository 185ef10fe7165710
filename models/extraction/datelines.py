"""The dates that a page shows for itself, as against those of the posts, events and comments that it shows."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction.calendar_dates import dates_in, stated_date
from sitesummarizer.models.extraction.markup import Attributes, clean_text
from sitesummarizer.models.extraction.text import is_menu_entry
from sitesummarizer.models.extraction.tree import ancestors, element_after, text_after
from sitesummarizer.models.language.profiles.page_words import in_any_language
from sitesummarizer.models.records.page import Block, Document

Meaning = Literal["published", "modified", ""]

_LONGEST_LINE = 200  # characters; a byline with a few categories has about 150, and anything longer is a paragraph
_BEFORE_TITLE, _AFTER_TITLE = 3, 6  # blocks; room for a category, a standfirst, an author and a row of buttons
_MOST_TIMES = 30  # elements; past that many, the page is a list
_MOST_LINES, _LAST_LINES = 30, 5  # with a year in them; a page's own are near its top or its foot
_DATES_OF_A_DIARY = 4  # bare dates on lines of their own; a post has its own, and perhaps an update or a quote
_LINES_REMEMBERED = 2048  # a sidebar and a footer show the same ones on every page
_YEAR = re.compile(r"(?:19|20)\d\d")
_BY = in_any_language("before_author")
_FILLER = rf"(?:\W+{in_any_language('before_date')})*\W*$"
_SAYS_MODIFIED = re.compile(rf"\b{in_any_language('modified')}{_FILLER}", re.IGNORECASE)
_SAYS_PUBLISHED = re.compile(rf"\b{in_any_language('published')}(?: (?:{_BY}|in) .{{1,60}})?{_FILLER}", re.IGNORECASE)
# A byline's date stands first, or after a name or a mark. A sentence's follows some other word.
_LEADS_A_BYLINE = re.compile(
    rf"^\W*(?:[^\W\d]+\W*)?$ | [|·•/–—-]\s*(?:\w+,\s)?$ | ^{_BY}\b.{{1,60}}$",
    re.IGNORECASE | re.VERBOSE,
)
_NAME = r"[A-Z][\w.'’-]*(?:\ [A-Z][\w.'’-]*){0,3}"
_AUTHOR_BEFORE, _AUTHOR_AFTER = re.compile(rf"[Bb]y {_NAME}(?: on)?\W*"), re.compile(rf"\W*[Bb]y {_NAME}\W*")
_GOES_ON_AS_A_SENTENCE = re.compile(rf",? (?!(?:{_BY}|in|{in_any_language('before_time')}) )[a-z]+ [a-z]+ ")
_ANNOUNCES_AN_EVENT = re.compile(rf"\b{in_any_language('event')}\b", re.IGNORECASE)
_SPAN_OF_TIME = re.compile(
    r"""\d(?::\d\d|\ ?[ap]\.?m\.?) \ ?(?:[-–—]|to|bis)\ ?\d  # 10:00 - 12:00
    | \d\ (?:[-–—]|to)\ \d\d?[/.]\d                         # 1/7/2020 - 30/6/2021
    | (?:^|\s)\d\d?\ ?[-–]\ ?\d\d?\ [^\W\d]                 # 2-4 March""",
    re.IGNORECASE | re.VERBOSE,
)
_SPEAKS_OF_THE_PAGE = re.compile(rf"\b{in_any_language('page')}\b", re.IGNORECASE)
_MARKED_PUBLISHED = re.compile(r"published|pubdate|entry-date|entry-time|post-date", re.IGNORECASE)
_MARKED_MODIFIED = re.compile(r"modified|updated|lastmod", re.IGNORECASE)


class Shown(NamedTuple):
    published: date | None = None
    modified: date | None = None
    is_sure: bool = False  # a word or the markup says that `published` is the date of publication


class _Time(NamedTuple):
    """An element that marks its text as a date."""

    text: str
    day: date
    meaning: Meaning
    in_own_article: bool


class _Line(NamedTuple):
    """A date in a short block."""

    place: int  # of the block
    length: int  # of the date's own text
    day: date
    meaning: Meaning
    is_byline: bool  # by its wording
    in_own_article: bool


def shown_dates(document: Document, elements: list[LexborNode], tree: LexborHTMLParser | None) -> Shown:
    """`elements` are <time>, or have a date's item property. With `tree`, icons are searched for too."""
    blocks = document.blocks
    times = _read_times(elements, document.language)
    lines = [line for place in _dated_places(blocks, times) for line in _read_line(document, place, times)]
    # An icon's title may be all that says what a date is, as with MkDocs Material's "Last update".
    has_bare_date = any(not line.meaning and blocks[line.place].region == "content" for line in lines)
    if tree and has_bare_date and (titled := _read_times(tree.css("span[title], i[title]"), document.language)):
        times = titled + times
        lines = [line for place in _dated_places(blocks, times) for line in _read_line(document, place, times)]
    unseen = [time for time in times if not time.text and time.in_own_article]  # a script writes their text
    if not lines and not unseen:
        return Shown()
    title = _title_place(document)
    near = _around_title(blocks, title) if title is not None else range(0)
    beside_title = [line for line in lines if line.place in near and _may_stand_by(blocks, line, title or 0)]
    below = (at for at in range((title or 0) + 1, len(blocks)) if blocks[at].rank)
    first_teaser = next((at for at in below if _is_teaser(blocks[at])), len(blocks))
    anywhere = [line for line in lines if line.in_own_article or _is_in_own_text(blocks[line.place], line)]

    def labelled(meaning: Meaning) -> date | None:
        found = [line for line in anywhere if line.meaning == meaning]
        are_own = all(
            line.in_own_article or line.place < first_teaser or _is_of_page(blocks[line.place], line) for line in found
        )
        return (
            _only(line.day for line in beside_title if line.meaning == meaning)
            or (_only(line.day for line in found) if are_own else None)
            or _only(time.day for time in unseen if time.meaning == meaning)
        )

    if published := labelled("published"):
        return Shown(published, labelled("modified"), is_sure=True)
    bare = [line for line in anywhere + beside_title if line.is_byline and not line.meaning]
    own = [line for line in bare if line in beside_title] or [line for line in bare if line.in_own_article]
    if len({line.day for line in bare if line.place < first_teaser}) >= _DATES_OF_A_DIARY:
        own = []
    days = [line.day for line in own] or [time.day for time in unseen if not time.meaning]
    return Shown(_only(days), labelled("modified"))


def without_idle_entries(menu: list[Block]) -> list[Block]:
    """A menu's blocks, cut to what dates depend on: any year, and enough entries to part it from a title."""
    kept, in_a_row = [], 0
    for block in menu:
        in_a_row = in_a_row + 1 if is_menu_entry(block) and not _YEAR.search(block.text) else 0
        if in_a_row <= _AFTER_TITLE:
            kept.append(block)
    return kept


def _dated_places(blocks: list[Block], times: list[_Time]) -> list[int]:
    """The short blocks that may hold a date."""
    texts = {time.text for time in times if time.text and not _YEAR.search(time.text)}  # such as "last week"
    places = {
        place
        for place, line in enumerate(map(attrgetter("text"), blocks))
        if ("20" in line or "19" in line) and len(line) <= _LONGEST_LINE and _YEAR.search(line)
    }
    for text in texts:
        places.update(at for at, block in enumerate(blocks) if text in block.text and len(block.text) <= _LONGEST_LINE)
    in_order = sorted(places)
    return in_order[:_MOST_LINES] + in_order[_MOST_LINES:][-_LAST_LINES:]


def _only(days: Iterable[date]) -> date | None:
    """Of several dates, none can be taken for the page's own."""
    distinct = set(days)
    return distinct.pop() if len(distinct) == 1 else None


def _read_times(elements: list[LexborNode], language: str) -> list[_Time]:
    marked = islice(filter(_marks_a_date, elements), _MOST_TIMES)
    return [time for node in marked if (time := _read_time(node, language))]


def _marks_a_date(node: LexborNode) -> bool:
    if node.tag == "time":
        return True
    attributes = node.attributes
    return attributes.get("itemprop") in ("datePublished", "dateModified") or bool(_meaning_of_title(attributes))


def _meaning_of_title(attributes: Attributes) -> Meaning:
    return _meaning_of((attributes.get("title") or "")[:_LONGEST_LINE], "")


def _read_time(node: LexborNode, language: str) -> _Time | None:
    attributes, text = node.attributes, clean_text(node.text())[:_LONGEST_LINE]
    titled = _meaning_of_title(attributes)
    if titled and not text:  # an icon, which the date follows
        text = clean_text(text_after(node)) or clean_text(after.text() if (after := element_after(node)) else "")
    given = stated_date(attributes.get("datetime") or attributes.get("content") or attributes.get("title"))
    if not (day := given or _only(found.day for found in dates_in(text[:_LONGEST_LINE], language))):
        return None
    # The item property is the surer mark: some themes give a post's only date the class "updated".
    marks = attributes.get("itemprop") or f"{attributes.get('class')} {attributes.get('id')} {' '.join(attributes)}"
    meaning: Meaning = (
        "published" if _MARKED_PUBLISHED.search(marks) else "modified" if _MARKED_MODIFIED.search(marks) else ""
    )
    return _Time(text, day, titled or meaning, _is_in_own_article(node))


def _is_in_own_article(node: LexborNode) -> bool:
    """Whether the nearest <article> around it holds the page's heading. A teaser's and a comment's do not."""
    for around in ancestors(node):
        if around.tag in ("aside", "nav", "table", "blockquote"):
            return False
        if around.tag == "article":
            heading = around.css_first("h1")
            return heading is not None and heading.css_first("a") is None
    return False


def _read_line(document: Document, place: int, times: list[_Time]) -> list[_Line]:
    block = document.blocks[place]
    text = block.text
    elements: dict[int, _Time] = {}
    for time in times:
        start = text.find(time.text) if time.text else -1
        while start in elements:  # a page may be made and changed on one day
            start = text.find(time.text, start + 1)
        if start >= 0:
            elements[start] = time
    spans = {start: (time.day, start + len(time.text)) for start, time in elements.items()}
    for found in dates_in(text, document.language):
        if not any(start < found.end and found.start < end for start, (_, end) in spans.items()):
            spans[found.start] = found.day, found.end
    lines = []
    for start, (day, end) in spans.items():
        element, before = elements.get(start), _label_above(document.blocks, place) + text[:start]
        if element and (inside := dates_in(element.text, document.language)):
            before += element.text[: inside[0].start]  # as in <time>Updated 3 May 2021</time>
        meaning = _meaning_of(before, text[end:]) or (element.meaning if element else "")
        is_byline = block.kind not in ("heading", "code") and _reads_as_a_byline(before, text, end)
        lines.append(_Line(place, end - start, day, meaning, is_byline, bool(element and element.in_own_article)))
    return lines


def _label_above(blocks: list[Block], place: int) -> str:
    """A label may have a block of its own, as <dt>Deadline</dt> has."""
    above = blocks[place - 1] if place else Block("")
    is_a_label = above.kind == "term" or (above.text.endswith(":") and above.kind != "heading")
    return above.text[-_LONGEST_LINE:] + " " if is_a_label else ""


@lru_cache(_LINES_REMEMBERED)
def _reads_as_a_byline(before: str, text: str, end: int) -> bool:
    """`before` leads up to a date, which stops at `end` of its block's text."""
    if _ANNOUNCES_AN_EVENT.search(before) or _SPAN_OF_TIME.search(text) or _GOES_ON_AS_A_SENTENCE.match(text, end):
        return False
    return bool(_LEADS_A_BYLINE.search(before))


@lru_cache(_LINES_REMEMBERED)
def _meaning_of(before: str, after: str) -> Meaning:
    """By the words around a date."""
    if _SAYS_MODIFIED.search(before):
        return "modified"
    names_the_author = _AUTHOR_BEFORE.fullmatch(before) or (not before and _AUTHOR_AFTER.fullmatch(after))
    return "published" if names_the_author or _SAYS_PUBLISHED.search(before) else ""


def _title_place(document: Document) -> int | None:
    """The heading that names the page: the longest that its <title> repeats, or else the first that is no link."""
    title = document.title.casefold()
    headings = [(place, block) for place, block in enumerate(document.blocks) if block.kind == "heading"]
    repeated = [(place, block) for place, block in headings if block.text.casefold() in title]
    # The site's name is in the title too. It opens the page, or is an <h1> that links to the home page.
    named = [(place, block) for place, block in repeated if not (block.linked and block.rank == 1)]
    named = [(place, block) for place, block in named if place] or named
    if named:
        return max(named, key=lambda each: len(each[1].text))[0]
    own = [(block.rank, place) for place, block in headings if block.region == "content" and not block.linked]
    return min(own)[1] if own else next((place for place, _ in reversed(repeated)), None)


def _around_title(blocks: list[Block], title: int) -> range:
    """Up to the first paragraph or the first teaser. It is empty below a list's title."""
    first, last = title, title
    while first > max(0, title - _BEFORE_TITLE) and not _ends_a_heading_area(blocks[first - 1]):
        first -= 1
    while last < min(len(blocks) - 1, title + _AFTER_TITLE) and not _ends_a_heading_area(blocks[last + 1]):
        last += 1
    # A date just above a teaser's heading is the teaser's.
    leads_to_a_teaser = last + 1 < len(blocks) and _is_teaser(blocks[last + 1])
    return range(first, title if leads_to_a_teaser else last + 1)


def _ends_a_heading_area(block: Block) -> bool:
    return _is_teaser(block) or len(block.text) > 2 * _LONGEST_LINE


def _is_teaser(block: Block) -> bool:
    """Another page's title. A heading may end in a link to itself, which is a single sign."""
    return block.kind == "heading" and block.region == "content" and block.linked > len(block.text) / 2


def _may_stand_by(blocks: list[Block], line: _Line, title: int) -> bool:
    """A site's masthead may show today's date, and its sidebar the dates of the latest posts."""
    block = blocks[line.place]
    if line.place == title:
        return False
    if line.in_own_article:
        return True
    in_same_part = block.region == blocks[title].region
    if line.meaning:
        return (in_same_part or line.place > title) and not _is_a_listed_link(block, line)
    under_another_heading = any(each.kind == "heading" for each in blocks[title + 1 : line.place])
    return in_same_part and not under_another_heading and not _is_a_listed_link(block, line)


def _is_in_own_text(block: Block, line: _Line) -> bool:
    """A footer's "Last updated" is most often the day on which the site was built, unless it speaks of the page."""
    if block.region != "content":
        return _is_of_page(block, line)
    return not _is_a_listed_link(block, line)


def _is_of_page(block: Block, line: _Line) -> bool:
    return line.meaning == "modified" and bool(_SPEAKS_OF_THE_PAGE.search(block.text))


def _is_a_listed_link(block: Block, line: _Line) -> bool:
    """A row of a list of posts. A byline's item may be a link too, but then its date is the whole link."""
    return block.kind in ("item", "cell") and block.linked > len(block.text) / 3 and block.linked > line.length
