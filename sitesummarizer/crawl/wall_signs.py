"""What one page, looked at alone, shows of being a wall."""

import re
from collections.abc import Set
from urllib.parse import parse_qsl

from sitesummarizer.crawl import wall_words as words
from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.records.page import Block, Document
from sitesummarizer.models.records.urls import path_key, path_of, site_of
from sitesummarizer.web.outcome import Outcome

# Characters of a page's own text, set by judgement: room for a consent form that lists its purposes, for
# a few sentences, for an apology, for a form's labels, and for a caption.
_LONGEST_WALL = 2000
_SHORT = 800
_BRIEF = 400
_TERSE = 150
_BLANK = 20
_MOST_START_LINKS = 10  # within the site; on the start page, the menu cannot be told from the page's own links
_WAITING = re.compile("javascript|loading", re.IGNORECASE)
_VARYING = re.compile(r"(?<!\S)(?=\S{0,99}/|(?=\S{6})\S{0,99}\d)\S+")  # addresses, request ids, times; not "May 2"


class OwnText:
    """A page's content, without what the site's template puts on every page, such as a cookie banner."""

    def __init__(self, document: Document, template: Set[str] = frozenset()) -> None:
        self._document = document
        self._blocks: list[Block] = []
        length = 0
        for block in document.blocks:
            if block.region == "content" and block.text not in template:
                self._blocks.append(block)
                length += len(block.text)
                if length > _LONGEST_WALL:  # as most pages are, and nothing more is asked of those
                    break
        self.could_be_a_wall = length <= _LONGEST_WALL
        self.is_short = length <= _SHORT
        self.is_brief = length <= _BRIEF
        self.is_terse = length <= _TERSE
        self.is_blank = length < _BLANK

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self._blocks)

    def likeness(self) -> int:
        """Equal for every showing of one wall."""
        return hash((self._document.title, _VARYING.sub("", self.text)))

    def likeness_of_body(self) -> int:
        """The same, for a wall that keeps the title and headings of the page it hides."""
        body = " ".join(block.text for block in self._blocks if block.kind != "heading")
        return hash(_VARYING.sub("", body))

    def speaks_of_members(self) -> bool:
        return self.is_short and any(
            words.is_for_members(block.text) for block in self._blocks if block.kind != "heading"
        )

    def announced_wall(self, asked: str | None = None) -> str | None:
        """The kind of wall that the title or headline names, unless the address `asked` promised that subject."""
        if not self.could_be_a_wall:
            return None
        for headline in title_parts(self._document.title) + self._only_heading():
            kind = words.headline_kind(headline)
            if kind and not (asked and words.address_names(asked, headline)):
                return kind
        is_an_apology = self.is_terse and words.headline_kind(self.text) == words.OUTAGE
        return words.OUTAGE if is_an_apology else None

    def demanded_wall(self) -> str | None:
        """The kind of wall that cuts an article short, as with "Subscribe to continue reading"."""
        return words.demand_kind(self.text) if self.is_short else None

    def _only_heading(self) -> list[str]:
        """Beside another heading, or text on another subject, "We value your privacy" is a banner on a real page."""
        headings = [block for block in self._blocks if block.kind == "heading"]
        if len(headings) != 1 or self._blocks[0] is not headings[0]:
            return []
        if words.headline_kind(headings[0].text) == words.COOKIE_WALL:
            other = [block.text for block in self._blocks if not words.is_about_consent(block.text)]
            if sum(map(len, other)) > _TERSE:
                return []
        return [headings[0].text]


def is_shell(document: Document) -> bool:
    """A page that JavaScript would fill. The analysis reports those, and names the option that reads them."""
    if not document.has_scripts:
        return False
    own = OwnText(document)
    return own.is_blank or (own.is_terse and bool(_WAITING.search(own.text)))


def leads_back(url: str, asked: str) -> bool:
    """A gate is told where to send its visitor afterwards, as in /enter?next=/news."""
    values = [value for _, value in parse_qsl(url.partition("?")[2])]
    return path_of(asked) in values or asked in values


def count_on_site(urls: Set[str], start: str) -> int:
    return len({path_key(url) for url in urls if site_of(url) == site_of(start)})


def start_wall(typed: str, start: Outcome) -> str | None:
    """The kind of wall that the start page is, as far as it shows before any other page is read."""
    was_sent_on = path_key(start.url) != path_key(typed)
    gate = words.gate_kind(start.url) if was_sent_on and not words.gate_kind(typed) else None
    document = start.document
    if document is None:
        return gate
    own = OwnText(document)
    kind = own.announced_wall(typed) or own.demanded_wall()
    if gate or (was_sent_on and leads_back(start.url, typed)):
        if own.is_short and document.has_password_field:
            return words.LOGIN
        return kind or (gate if own.is_short and start.has_form else None)
    if count_on_site({link.url for link in document.links}, start.url) > _MOST_START_LINKS:
        return None
    # A small home page may have a login box beside its text, but a login page has next to no text.
    return words.LOGIN if own.is_terse and document.has_password_field else kind
