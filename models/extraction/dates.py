"""When a page was published and last changed, by its own word. Where it does not say, neither is guessed."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction.calendar_dates import stated_date, valid_date
from sitesummarizer.models.extraction.datelines import shown_dates
from sitesummarizer.models.extraction.markup import Attributes
from sitesummarizer.models.extraction.metadata import Thing
from sitesummarizer.models.records.list_addresses import CATEGORY, heads_a_category, kind_by_address
from sitesummarizer.models.records.page import Document
from sitesummarizer.models.records.urls import path_key, path_of

# The names of meta tags, the surest first. http-equiv is not read: it stands for a server's header.
_PUBLISHED_TAGS = """article:published_time og:article:published_time og:published_time datepublished published_time
    published_at publish_date publishdate publish-date publication_date pubdate parsely-pub-date sailthru.date
    citation_publication_date citation_date dcterms.issued dc.date.issued dcterms.created dc.date.created""".split()
_VAGUE_TAGS = ("dcterms.date", "dc.date", "date")  # they may be any date in the page's life
_MODIFIED_TAGS = """article:modified_time og:article:modified_time og:updated_time datemodified modified_time updated_at
    dcterms.modified dc.date.modified last-modified lastmod revised""".split()
# schema.org's types for the page itself. A book's or a film's date is the work's, and a review's is its own.
_ARTICLE_TYPES = ("Article", "Posting", "Recipe", "Report", "HowTo", "Episode")
_PAGE_TYPES = ("WebPage", "ItemPage", "AboutPage", "ContactPage", "FAQPage", "QAPage")
_DATED_ADDRESS = re.compile(
    r"""/((?:19|20)\d\d) (?: /(\d\d?)/(\d\d?)/ | -(\d\d)-(\d\d)[-_] ) (?=[^/]*\w)
    | /(?:blog|news|posts?)/((?:19|20)\d\d)-(\d\d)-(\d\d) (?![^/.])""",
    re.VERBOSE,
)
_EVENT_ADDRESS = re.compile(r"/(?:events?|calendar|meetings?|agendas?|schedule|veranstaltung\w*|termine|eventos?)/")
_TIME_ZONES = timedelta(days=1)  # how far apart one moment's dates can be


def read_dates(
    document: Document,
    url: str,
    metas: list[Attributes],
    things: list[Thing],
    elements: list[LexborNode],
    tree: LexborHTMLParser,
) -> None:
    """`elements` are <time>, or have a date's item property. The document has its blocks by now."""
    tags: dict[str, list[str | None]] = {}
    # An empty element that gives a property is a meta tag by another name.
    for attributes in metas + [node.attributes for node in elements if node.first_child is None]:
        for name in filter(None, map(attributes.get, ("property", "name", "itemprop"))):
            tags.setdefault(name.lower(), []).append(attributes.get("content"))
    published = _in_things(things, "datePublished", "datePosted") or _in_tags(tags, _PUBLISHED_TAGS)
    modified = _in_things(things, "dateModified") or _in_tags(tags, _MODIFIED_TAGS)

    path = "/" + path_key(url).partition("/")[2]
    if _is_a_list(url) and not _in_things(things, "datePublished", types=_ARTICLE_TYPES):
        return
    is_an_event = document.kind == "event" or bool(_EVENT_ADDRESS.search(path))
    shown = shown_dates(document, elements, None if published and modified else tree)
    in_address = None if is_an_event else _in_address(url)
    # A home page's date is its latest post's, or today's. An event's is the day on which it is held.
    is_doubtful = (path == "/" and "?" not in url) or (is_an_event and not shown.is_sure)
    seen = None if is_doubtful else shown.published

    unstated = (seen if shown.is_sure else None) or in_address or seen or _in_tags(tags, _VAGUE_TAGS)
    published = _as_shown(published, seen or in_address) or unstated
    modified = _as_shown(modified, shown.modified) or shown.modified
    # Blogs pin a post to the top by dating it far ahead.
    published, modified = (day if day and day <= date.today() + _TIME_ZONES else None for day in (published, modified))
    if published and modified and modified < published:
        modified = published if published - modified <= _TIME_ZONES else None
    document.published = published.isoformat() if published else None
    document.modified = modified.isoformat() if modified else None


def _is_a_list(url: str) -> bool:
    """A list shows its entries' dates, and has none of its own."""
    kind = None if "?" in url else kind_by_address(url)
    return heads_a_category(url) if kind == CATEGORY else bool(kind)


def _as_shown(stated: date | None, shown: date | None) -> date | None:
    """Metadata is often in UTC, where readers see the site's own day."""
    return shown if stated and shown and abs(stated - shown) <= _TIME_ZONES else stated


def _in_things(things: list[Thing], *keys: str, types: tuple[str, ...] | None = None) -> date | None:
    things = things + [thing["mainEntity"] for thing in things if isinstance(thing.get("mainEntity"), dict)]
    for wanted in [types] if types else [_ARTICLE_TYPES, _PAGE_TYPES]:
        typed = [thing for thing in things if any(str(kind).endswith(wanted) for kind in _listed(thing.get("@type")))]
        if day := _agreed(value for thing in typed for key in keys for value in _listed(thing.get(key))):
            return day
    return None


def _in_tags(tags: dict[str, list[str | None]], names: Iterable[str]) -> date | None:
    return next(filter(None, (_agreed(tags[name]) for name in names if name in tags)), None)


def _agreed(values: Iterable[object]) -> date | None:
    """Dates that differ by more than a time zone are those of several posts."""
    days = [day for value in values if (day := stated_date(value))]
    return days[0] if days and max(days) - min(days) <= _TIME_ZONES else None


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _in_address(url: str) -> date | None:
    match = _DATED_ADDRESS.search(path_of(url))
    return valid_date(*(int(number) for number in match.groups() if number)) if match else None
