"""Breadth-first order, level by level, within an exact budget.

Requests run concurrently, but their outcomes are settled in the order that they were handed out.
Every decision is made at that point, so the order in which responses arrive changes nothing.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sitesummarizer.crawl import rules as rule
from sitesummarizer.crawl.ledger import Ledger
from sitesummarizer.crawl.outcome import Outcome
from sitesummarizer.crawl.rules import Rules
from sitesummarizer.crawl.translations import Translations
from sitesummarizer.crawl.traps import Calendars, says_not_found
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.page import Document, Link, Page, Places
from sitesummarizer.models.records.urls import page_key


@dataclass(slots=True, eq=False)
class Ticket:
    url: str
    outcome: Outcome | None = None


@dataclass(slots=True, eq=False)
class _Node:
    """A page whose links are followed, whether or not it is kept."""

    url: str
    links: list[str]
    depth: int


class Frontier:
    def __init__(self, rules: Rules, start: Outcome, *, max_pages: int, max_depth: int) -> None:
        self.rules = rules
        self.ledger = Ledger()
        self.translations = Translations(start.url)
        self.settled: deque[Page] = deque()  # kept, and not yet passed to the pipelines
        self.kept = 0
        self._max_pages, self._max_depth = max_pages, max_depth
        self._calendars = Calendars()
        self._nodes: dict[str, _Node] = {}  # by every key that leads to it
        self._texts: dict[tuple[str, int], _Node] = {}
        self._tried: set[str] = set()  # addresses that gave no page
        self._verdicts: dict[str, str | None] = {}
        self._queue: deque[str] = deque()
        self._out: deque[Ticket] = deque()
        self._depth = 0
        self._level: list[_Node] = []
        self._reached: set[_Node] = set()
        self._planned: set[str] = set()
        self._spares: dict[str, list[str]] = {}
        self._settle(start.url, start)
        self._root = self._nodes[page_key(start.url)]

    @property
    def expected(self) -> int:
        """How many pages the crawl will have, as far as is known."""
        return min(self._max_pages, self.kept + len(self._out) + len(self._queue))

    def take(self) -> Ticket | None:
        """The next address to fetch; None until more outcomes are in, or for good if none is due."""
        while self.kept + len(self._out) < self._max_pages:
            if self._queue:
                ticket = Ticket(self._queue.popleft())
                self._out.append(ticket)
                if not (reason := self._learned_refusal(ticket.url)):
                    return ticket
                self.give(ticket, Outcome(ticket.url, skipped=reason))
            elif self._out or not self._level or self._depth >= self._max_depth:
                break
            else:
                self._plan_level()
        return None

    def give(self, ticket: Ticket, outcome: Outcome) -> None:
        ticket.outcome = outcome
        while self._out and (ready := self._out[0].outcome):
            self._settle(self._out.popleft().url, ready)

    def abandon(self) -> None:
        """Keep what has arrived, without waiting for the requests before it."""
        tickets, self._out = self._out, deque()
        for ticket in tickets:
            if ticket.outcome:
                self._settle(ticket.url, ticket.outcome)
        self._queue.extendleft(ticket.url for ticket in tickets if not ticket.outcome)

    def has(self, url: str) -> bool:
        return page_key(url) in self._nodes

    def restart(self, *, lift: str | None = None, extra_links: Iterable[str] = ()) -> None:
        """Walk again from the start page, with a rule lifted or more links on it. No page is fetched twice."""
        if lift:
            self.rules.lifted.add(lift)
            self.ledger.forget(lift)
            self._tried.clear()
        self._root.links = list(dict.fromkeys([*self._root.links, *extra_links]))
        self._verdicts.clear()
        self._planned.clear()
        self._depth, self._level, self._reached = 0, [self._root], {self._root}

    def skipped(self) -> dict[str, int]:
        return self.ledger.skipped(self._nodes.__contains__)

    def places(self) -> Places:
        """For each key of each page: its address, and its shortest click path."""
        return {key: (node.url, node.depth) for key, node in self._nodes.items()}

    def account(self, stopped_by: str | None) -> Crawl:
        queued = list(self._queue)
        beyond = [url for node in self._level for url in self._new_addresses(node) if not self.has(url)]
        unread = {page_key(url): url for url in (*beyond, *queued) if not self.has(url)}
        unread = {key: url for key, url in unread.items() if not self._learned_refusal(url)}
        limits = {
            "max_pages": self.kept >= self._max_pages and (queued or self._depth < self._max_depth),
            "max_depth": self._depth >= self._max_depth and unread.keys() - map(page_key, queued),
        }
        nodes = dict.fromkeys(self._nodes.values())
        addresses = ((node.url, [self._verdicts.get(link) or link for link in node.links]) for node in nodes)
        return Crawl(
            pages=self.kept,
            complete=stopped_by is None,
            stopped_by=stopped_by,
            skipped=self.ledger.skipped(lambda key: key in self._nodes or key in unread),
            unread=dict(Counter(map(self.rules.scope.section, unread.values())).most_common()),
            unread_limits=[name for name, reached in limits.items() if reached and unread],
            broken_links=self.ledger.broken_links(addresses),
            notes=list(self.ledger.notes),
        )

    def _plan_level(self) -> None:
        """The linking pages take turns, so that a level cut by the budget covers all of them."""
        turns = deque(map(self._new_addresses, self._level))
        self._depth += 1
        self._level = []
        spellings: dict[str, list[str]] = {}
        while turns:
            addresses = turns.popleft()
            for url in addresses:
                self._planned.add(url)
                if node := self._nodes.get(page_key(url)):
                    self._reach(node)
                    continue
                spellings.setdefault(page_key(url), []).append(url)
                if len(spellings[page_key(url)]) == 1:
                    turns.append(addresses)
                    break
        # /a/ waits behind /a, and is fetched only if that failed.
        self._queue.extend(urls[0] for urls in spellings.values())
        self._spares = {urls[0]: urls[1:] for urls in spellings.values() if urls[1:]}

    def _new_addresses(self, node: _Node) -> Iterator[str]:
        verdicts = self._verdicts
        for link in node.links:
            if link not in verdicts:
                verdicts[link] = self._judge(link)
        addresses = list(filter(None, dict.fromkeys(map(verdicts.__getitem__, node.links))))
        pruned = self.rules.pruned(addresses) if node is not self._root else set()
        for url in addresses:
            if url in self._planned or url in self._tried:
                continue
            if url in pruned:
                self.ledger.skip(url, rule.PRUNED)
            else:
                yield url

    def _judge(self, link: str) -> str | None:
        url = self.rules.address(link)
        if refusal := self.rules.refusal(url):
            self.ledger.skip(url, refusal)
            return None
        if "?" in link and "?" not in url:
            self.ledger.skip(link, rule.QUERY)
        return url

    def _learned_refusal(self, url: str) -> str | None:
        if rule.TRANSLATION not in self.rules.lifted and self.translations.named_by_address(url):
            return rule.TRANSLATION
        return "calendar" if self._calendars.given_up(url) else None

    def _settle(self, asked: str, outcome: Outcome) -> None:
        document, url, is_start = outcome.document, outcome.url, not self._nodes
        node = self._nodes.get(page_key(url)) if not (outcome.broken or outcome.skipped) else None
        if not is_start and (refusal := self._learned_refusal(asked)):
            return self._reject(asked, Outcome(asked, skipped=refusal))
        if node is None and document is not None:
            node = self._same_text(url, document)
            if node is None and not is_start and (rejected := self._screen(url, document)):
                return self._reject(asked, rejected)
            node = node or self._add(url, document)
        if node is None:
            return self._reject(asked, outcome)
        for address in (asked, url, *outcome.via):
            self._nodes.setdefault(page_key(address), node)
        if outcome.variant_links:
            self._level.append(_Node(asked, self._followed(outcome.variant_links), self._depth))
        return self._reach(node)

    def _same_text(self, url: str, document: Document) -> _Node | None:
        """The start page served for any address, or one page served whatever its query."""
        digest = _digest(document)
        return self._texts.get((_path_key(url), digest)) or self._texts.get((_path_key(self.rules.scope.start), digest))

    def _screen(self, url: str, document: Document) -> Outcome | None:
        if says_not_found(document):
            return Outcome(url, broken='"not found" page sent with status 200')
        if rule.TRANSLATION not in self.rules.lifted and self.translations.shown_by_page(url, document):
            return Outcome(url, skipped=rule.TRANSLATION)
        return Outcome(url, skipped="calendar") if self._calendars.is_empty_date(url, document) else None

    def _add(self, url: str, document: Document) -> _Node:
        is_start = not self._nodes
        self.translations.learn(url, document)
        nofollow = "nofollow" in document.robots
        node = _Node(url, self._followed(document.links, nofollow), self._depth)
        self._texts[_path_key(url), _digest(document)] = node
        if "noindex" in document.robots:
            self.ledger.passed["noindex"] += 1
        elif not is_start and not self.rules.includes(url):
            self.ledger.passed[rule.NOT_INCLUDED] += 1
        else:
            self.settled.append(Page(url, document, self._depth, self.kept, self.translations.language))
            self.kept += 1
        return node

    def _followed(self, links: list[Link], nofollow: bool = False) -> list[str]:
        for link in links:
            if nofollow or link.nofollow:
                self.ledger.skip(link.url, "nofollow")
        return [] if nofollow else list(dict.fromkeys([link.url for link in links if not link.nofollow]))

    def _reject(self, asked: str, outcome: Outcome) -> None:
        self._tried.add(asked)
        if outcome.broken:
            self.ledger.record_broken(asked, outcome.broken)
            self._queue.extend(self._spares.pop(asked, ()))
        else:
            self.ledger.skip(asked, outcome.skipped or "")

    def _reach(self, node: _Node) -> None:
        if node not in self._reached:
            self._reached.add(node)
            node.depth = min(node.depth, self._depth)
            self._level.append(node)


def _digest(document: Document) -> int:
    """Framesets and picture pages have no text, so their links tell them apart."""
    return hash((document.title, *(document.blocks or document.links)))


def _path_key(url: str) -> str:
    return page_key(url).partition("?")[0]
