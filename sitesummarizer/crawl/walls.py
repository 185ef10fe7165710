"""Walls: logins, cookie walls, bot checks, paywalls and age gates that stand in for a page, with status 200.

Three things give one away: a redirect to a gate, a short page in a wall's words, or one short page met at many
addresses. Only the last needs no words, so it works in any language.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl

from sitesummarizer.crawl import wall_words as words
from sitesummarizer.crawl.outcome import Outcome
from sitesummarizer.crawl.traps import says_not_found, title_parts
from sitesummarizer.models.records.page import Block, Document
from sitesummarizer.models.records.urls import is_variant, last_name, page_key, path_key, path_of, site_of

SAME_TEXT, SAME_FORM = "one short text in place of many pages", "a redirect of many pages to one form"

# Characters of a page's own text. A bot check has about 300, and a consent form that lists its purposes 1,500.
_LONGEST_BY_WORDS = 2000
_LONGEST_BY_SHAPE = 800
_LEAST_TEXT = 20  # below this, pages are alike because they are pictures
_LONGEST_SHELL = 150
_MOST_LINKS = 5  # of its own, within the site: terms, privacy, help, a lost password
_MOST_START_LINKS = 10  # there, the menu cannot be told from the page's own links
_ADDRESSES_THAT_SHOW_A_WALL = 4
_ADDRESSES_THAT_SHOW_A_LOGIN = 2  # one alone is the site's login page
_VARYING = re.compile(r"(?<!\S)(?=\S{0,99}/|(?=\S{6})\S{0,99}\d)\S+")  # addresses, request ids, times; not "May 2"
_WAITING = re.compile("javascript|loading", re.IGNORECASE)


@dataclass
class Wall:
    kind: str
    addresses: list[str]  # that were asked for, and met it
    pages: list[str] = field(default_factory=list)  # under which it may have been kept


class Walls:
    def __init__(self, start: str, document: Document) -> None:
        self.met: list[str] = []  # every address that gave a wall
        self._start = start
        self._start_document = replace(document, blocks=list(document.blocks))  # the pipelines empty the original
        # What the start page has too is the site's template, its cookie banner included.
        self._template = {block.text for block in document.blocks}
        self._template_links = {link.url for link in document.links}
        self._gates: dict[str, str] = {}  # path key -> kind, for pages that are walls when a redirect leads there
        self._forms: set[str] = set()  # path keys of short pages with a form
        self._suspects: set[str] = set()  # page keys
        self._sightings: defaultdict[object, dict[str, str]] = defaultdict(dict)  # likeness -> asked -> where it led
        self._real: set[object] = set()  # likenesses of pages that are what their address says
        self._shown: set[object] = set()
        self._gave_start: set[str] = set()

    def suspects(self, url: str) -> bool:
        """Whether a page that has passed `check` may yet prove to be a wall."""
        return page_key(url) in self._suspects

    def check(self, asked: str, outcome: Outcome) -> Wall | None:
        was_sent_on = bool(outcome.via) and path_key(outcome.url) != path_key(asked)
        wall = None
        if outcome.document and not says_not_found(outcome.document):
            wall = self._check_page(asked, outcome, outcome.document)
        if was_sent_on:
            wall = self._check_redirect(asked, outcome) or wall
        if wall:
            self.met += [*wall.addresses, *wall.pages, *outcome.via, outcome.url]
        return wall

    def start_stands_in_for_the_site(self, kept: int) -> str | None:
        """The kind of wall that the start page has proved to be, by coming back for most of its links."""
        document = self._start_document
        if len(self._gave_start) < max(kept, _ADDRESSES_THAT_SHOW_A_WALL) or is_shell(document):
            return None
        blocks = _content(document)
        is_bare = kept == 1 and _length(blocks) <= _LONGEST_BY_SHAPE
        kind = _kind_by_words("", document, blocks) or (SAME_TEXT if is_bare else None)
        if kind:
            self.met += [self._start, *self._gave_start]
        return kind

    def _check_page(self, asked: str, outcome: Outcome, document: Document) -> Wall | None:
        url = outcome.url
        if document.title == self._start_document.title and document.blocks == self._start_document.blocks:
            if path_key(url) != path_key(self._start):
                self._gave_start.add(url)
            return None
        own = [block for block in _content(document) if block.text not in self._template]
        length = _length(own)
        if length > _LONGEST_BY_WORDS:
            return None
        is_short = length <= _LONGEST_BY_SHAPE
        has_login_form = is_short and document.has_password_field and not self._start_document.has_password_field
        kind = _kind_by_words(asked, document, own)
        if (gate := words.LOGIN if has_login_form else _kind_by_words("", document, own)) or (
            is_short and (gate := words.gate_kind(url))
        ):
            self._gates[path_key(url)] = gate
        if words.is_about_walls(asked):
            return None
        if kind and (kind != words.LOGIN or words.demand_kind(_text(own))):
            return Wall(kind, [asked])
        is_login = has_login_form or kind == words.LOGIN
        if not is_login and not (is_short and self._is_dead_end(document) and not is_shell(document)):
            return None
        if outcome.has_form:
            self._forms.add(path_key(url))
        self._suspects.add(page_key(url))
        if length < _LEAST_TEXT and not is_login:
            return None
        return self._check_repeats(asked, url, document, own, is_login=is_login)

    def _check_repeats(
        self, asked: str, url: str, document: Document, own: list[Block], *, is_login: bool
    ) -> Wall | None:
        likeness = hash((document.title, _VARYING.sub("", _text(own))))
        earlier = list(self._sightings[likeness].values())
        if not earlier and (words.address_names(url, title_parts(document.title)[0]) or words.is_stub(_text(own))):
            self._real.add(likeness)
        if likeness in self._real or (earlier and self._is_copy(url, earlier[0], document)):
            return None
        if is_login:
            return self._sight(likeness, asked, url, words.LOGIN, _ADDRESSES_THAT_SHOW_A_LOGIN)
        return self._sight(likeness, asked, url, SAME_TEXT, _ADDRESSES_THAT_SHOW_A_WALL)

    def _check_redirect(self, asked: str, outcome: Outcome) -> Wall | None:
        url, key = outcome.url, path_key(outcome.url)
        if words.is_about_walls(asked) and not words.is_private_area(asked):
            return None
        kind = self._gates.get(key)
        # Where the gate itself is out of reach, such as on another host, its address must tell.
        if outcome.skipped or outcome.broken:
            kind = words.gate_kind(url) if outcome.diverted else None
        if kind and not words.gate_kind(asked):
            # One old address may have moved, for good, to the login page.
            needed = 1 if outcome.diverted or _leads_back(url, asked) else _ADDRESSES_THAT_SHOW_A_LOGIN
            wall = self._sight(key, asked, url, f"a redirect to {kind}", needed)
            # The site's own login page stays, if a link leads to it.
            return wall and Wall(wall.kind, wall.addresses, [] if words.gate_kind(url) else wall.pages)
        is_unseen_form = bool(outcome.skipped) and _leads_back(url, asked)
        if outcome.diverted and (key in self._forms or is_unseen_form):
            return self._sight(key, asked, url, SAME_FORM, _ADDRESSES_THAT_SHOW_A_WALL)
        return None

    def _sight(self, likeness: object, asked: str, url: str, kind: str, needed: int) -> Wall | None:
        if likeness in self._shown:
            return Wall(kind, [asked])
        sightings = self._sightings[likeness]
        sightings[asked] = url
        if len(sightings) < needed:
            return None
        self._shown.add(likeness)
        return Wall(kind, list(sightings), list(sightings.values()))

    def _is_dead_end(self, document: Document) -> bool:
        return self._own_links(document) <= _MOST_LINKS

    def _is_copy(self, url: str, first: str, document: Document) -> bool:
        """/tents/red repeats /tents, and offers more filters. A wall on /news and /news/7 offers nothing."""
        return last_name(url) == last_name(first) or (is_variant(url, first) and self._own_links(document) > 0)

    def _own_links(self, document: Document) -> int:
        return _count_on_site({link.url for link in document.links} - self._template_links, self._start)


def start_wall(typed: str, start: Outcome) -> str | None:
    """The kind of wall that the start page is, as far as it shows before any other page is read."""
    was_sent_on = path_key(start.url) != path_key(typed)
    document = start.document
    if document is None:
        return words.gate_kind(start.url) if was_sent_on else None
    blocks = _content(document)
    if _length(blocks) > _LONGEST_BY_WORDS:
        return None
    is_short = _length(blocks) <= _LONGEST_BY_SHAPE
    kind = _kind_by_words(typed, document, blocks)
    login = words.LOGIN if is_short and document.has_password_field else None
    if was_sent_on and (words.gate_kind(start.url) or _leads_back(start.url, typed)):
        return kind or login or (words.gate_kind(start.url) if is_short else None)
    is_dead_end = _count_on_site({link.url for link in document.links}, start.url) <= _MOST_START_LINKS
    # A small home page may have a login box beside its text, but a login page has next to no text.
    return (kind or (login if _length(blocks) <= _LONGEST_SHELL else None)) if is_dead_end else None


def is_shell(document: Document) -> bool:
    """A page that JavaScript would fill. The analysis reports those, and names the option that reads them."""
    if not document.has_scripts:
        return False
    blocks = _content(document)
    length = _length(blocks)
    return length < _LEAST_TEXT or (length <= _LONGEST_SHELL and bool(_WAITING.search(_text(blocks))))


def _kind_by_words(asked: str, document: Document, own: list[Block]) -> str | None:
    headlines = title_parts(document.title)
    headings = [block.text for block in own if block.kind == "heading"]
    # Beside another heading, "We value your privacy" is a banner on a real page.
    if len(headings) == 1 and own[0].kind == "heading":
        headlines += headings
    for headline in headlines:
        if (kind := words.headline_kind(headline)) and not (asked and words.address_names(asked, headline)):
            return kind
    return words.demand_kind(_text(own)) if _length(own) <= _LONGEST_BY_SHAPE else None


def _leads_back(url: str, asked: str) -> bool:
    """A gate is told where to send its visitor afterwards, as in /enter?next=/news."""
    values = [value for _, value in parse_qsl(url.partition("?")[2])]
    return path_of(asked) in values or asked in values


def _content(document: Document) -> list[Block]:
    return [block for block in document.blocks if block.region == "content"]


def _length(blocks: list[Block]) -> int:
    return sum([len(block.text) for block in blocks])


def _text(blocks: list[Block]) -> str:
    return " ".join(block.text for block in blocks)


def _count_on_site(urls: set[str], start: str) -> int:
    return len({path_key(url) for url in urls if site_of(url) == site_of(start)})
