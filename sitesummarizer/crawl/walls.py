"""Walls: logins, cookie walls, bot checks, paywalls and age gates that stand in for a page, with status 200.

Three things give one away: a redirect to a gate, a short page in a wall's words, or one short page met at many
addresses. The last needs no words, so it works in any language.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from sitesummarizer.crawl import wall_words as words
from sitesummarizer.crawl.traps import says_not_found
from sitesummarizer.crawl.wall_signs import OwnText, count_on_site, is_shell, leads_back
from sitesummarizer.models.records.crawl import SCRIPT_WALL
from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.records.page import Document
from sitesummarizer.models.records.urls import is_variant, last_name, path_key
from sitesummarizer.web.outcome import Outcome

SAME_TEXT, SAME_FORM = "one short text in place of many pages", "a redirect of many pages to one form"

_MOST_LINKS = 5  # of a wall's own, within the site: terms, privacy, help, a lost password
_ADDRESSES_THAT_SHOW_A_WALL = 4  # a real page may have a copy or two
_ADDRESSES_THAT_SHOW_A_LOGIN = 2  # one alone is the site's login page

Likeness = int | str  # of a text, or the address that redirects lead to


@dataclass
class Wall:
    kind: str
    addresses: list[str]  # that were asked for, and met it
    pages: list[str] = field(default_factory=list)  # under which it may have been kept


class Walls:
    def __init__(self, start: str, document: Document) -> None:
        self.met: list[str] = []  # every address that gave a wall
        self._start = start
        self._start_page = replace(document, blocks=list(document.blocks))  # the pipelines empty the original
        # What a page shares with the start page is the site's template.
        self._template = {block.text for block in document.blocks}
        self._template.update(link.anchor for link in document.links if link.role == "menu")
        self._template_links = {link.url for link in document.links}
        self._gave_start_page: set[str] = set()
        self._gates: dict[str, str] = {}  # path key -> kind, for pages that are walls when a redirect leads there
        self._forms: set[str] = set()  # path keys of short pages with a form
        self._suspects: dict[str, list[Likeness]] = {}  # by address
        self._sightings: defaultdict[Likeness, dict[str, str]] = defaultdict(dict)  # asked -> where it led
        self._cleared: set[Likeness] = set()
        self._proven: set[Likeness] = set()

    def check(self, asked: str, outcome: Outcome) -> Wall | None:
        wall = None
        if outcome.document and not says_not_found(outcome.document):
            wall = self._check_page(asked, outcome, outcome.document)
        if outcome.via and path_key(outcome.url) != path_key(asked):
            wall = self._check_redirect(asked, outcome) or wall
        if wall:
            self.met += [*wall.addresses, *wall.pages, *outcome.via, outcome.url]
        return wall

    def suspects(self, url: str) -> bool:
        """Whether a page that has passed `check` may yet prove to be a wall."""
        return url in self._suspects

    def met_twice(self, url: str) -> bool:
        return any(len(self._sightings[likeness]) > 1 for likeness in self._suspects[url])

    def is_the_start_page(self, document: Document) -> bool:
        return (document.title, document.blocks) == (self._start_page.title, self._start_page.blocks)

    def start_is_a_notice(self, other: Document | None) -> bool:
        """Whether the start page is a few words that came back as `other`, from an address that is no page."""
        own = OwnText(self._start_page)
        return bool(other and own.is_brief and not is_shell(other) and own.likeness() == OwnText(other).likeness())

    def start_stands_in_for_the_site(self, kept: int) -> str | None:
        """The kind of wall that the start page has proved to be, by coming back for most of its links."""
        if len(self._gave_start_page) < max(kept, _ADDRESSES_THAT_SHOW_A_WALL) or is_shell(self._start_page):
            return None
        own = OwnText(self._start_page)
        kind = own.announced_wall() or own.demanded_wall() or (SAME_TEXT if kept == 1 and own.is_short else None)
        if kind:
            self.met += [self._start, *self._gave_start_page]
        return kind

    def _check_page(self, asked: str, outcome: Outcome, document: Document) -> Wall | None:
        url = outcome.url
        if self.is_the_start_page(document):
            if path_key(url) != path_key(self._start):
                self._gave_start_page.add(url)
            return None
        own = OwnText(document, self._template)
        if not own.could_be_a_wall:
            return None
        # Where the start page has a login box, every page has.
        has_login_form = own.is_short and document.has_password_field and not self._start_page.has_password_field
        announced, demanded = own.announced_wall(), own.demanded_wall()
        named = words.gate_kind(url) if own.is_short and (outcome.has_form or own.is_blank) else None
        if gate := (words.LOGIN if has_login_form else announced or demanded or named):
            self._gates[path_key(url)] = gate
        if words.is_about_walls(asked):
            return None
        announced = announced and own.announced_wall(asked)
        if kind := demanded or (announced if announced != words.LOGIN else None):
            return Wall(kind, [asked])
        if has_login_form or announced == words.LOGIN:
            return self._suspect(own.likeness_of_body(), asked, url, words.LOGIN, _ADDRESSES_THAT_SHOW_A_LOGIN)
        if own.speaks_of_members():
            return self._suspect(own.likeness_of_body(), asked, url, words.PAYWALL)
        if is_shell(document):
            # A site of films or maps may have one title and no text on many real pages.
            is_foreign = document.title != self._start_page.title and not is_shell(self._start_page)
            return self._suspect(own.likeness(), asked, url, SCRIPT_WALL) if is_foreign else None
        if own.is_short or outcome.has_form or words.is_about_consent(own.text):
            return self._check_shape(asked, outcome, document, own)
        return None

    def _check_shape(self, asked: str, outcome: Outcome, document: Document, own: OwnText) -> Wall | None:
        own_links = count_on_site({link.url for link in document.links} - self._template_links, self._start)
        if own_links > _MOST_LINKS:
            return None
        url, likeness = outcome.url, own.likeness()
        if outcome.has_form and own.is_short:
            self._forms.add(path_key(url))
            self._suspects[url] = [path_key(url)]
        first = next(iter(self._sightings[likeness].values()), None)
        if first is None and (words.address_names(url, title_parts(document.title)[0]) or words.is_stub(own.text)):
            self._cleared.add(likeness)
        if own.is_blank or likeness in self._cleared:
            return None
        # /tents/red repeats /tents, and offers more filters. A wall on /news and /news/7 offers nothing.
        if first and is_variant(url, first) and (own_links or last_name(url) == last_name(first)):
            return None
        return self._suspect(likeness, asked, url, SAME_TEXT)

    def _check_redirect(self, asked: str, outcome: Outcome) -> Wall | None:
        url, key = outcome.url, path_key(outcome.url)
        if words.gate_kind(asked) or (words.is_about_walls(asked) and not words.is_private_area(asked)):
            return None
        expects_us_back = leads_back(url, asked)
        if outcome.skipped or outcome.broken:
            # The gate is out of reach, on another host or under robots.txt, so its address must tell.
            kind, is_form = words.gate_kind(url), bool(outcome.skipped) and expects_us_back
        else:
            kind = words.LOGIN if words.asks_for_login(url) else self._gates.get(key)
            is_form = key in self._forms or (expects_us_back and key == path_key(self._start))
        if kind:
            # One old address may have moved, for good, to the login page.
            needed = 1 if outcome.diverted or expects_us_back else _ADDRESSES_THAT_SHOW_A_LOGIN
            return self._sight(key, asked, url, f"a redirect to {kind}", needed)
        if is_form and outcome.diverted:
            return self._sight(key, asked, url, SAME_FORM, _ADDRESSES_THAT_SHOW_A_WALL)
        return None

    def _suspect(
        self, likeness: int, asked: str, url: str, kind: str, needed: int = _ADDRESSES_THAT_SHOW_A_WALL
    ) -> Wall | None:
        self._suspects[url] = [likeness, path_key(url)]
        # Old addresses that redirect to one page do not make it many pages.
        if path_key(url) in map(path_key, self._sightings[likeness].values()) and path_key(asked) != path_key(url):
            return None
        return self._sight(likeness, asked, url, kind, needed)

    def _sight(self, likeness: Likeness, asked: str, url: str, kind: str, needed: int) -> Wall | None:
        """Count one more address that led to this likeness. At `needed`, all of them have met a wall."""
        if likeness in self._proven:
            return Wall(kind, [asked])
        sightings = self._sightings[likeness]
        sightings[asked] = url
        if len(sightings) < needed:
            return None
        self._proven.add(likeness)
        return Wall(kind, list(sightings), list(sightings.values()))
