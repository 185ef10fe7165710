"""Breadth-first order, level by level, within an exact budget.

Requests run concurrently, but their outcomes are settled in the order that they were handed out.
Every decision is made at that point, so the order in which responses arrive changes nothing.

Lists by tag wait until nothing else is left. A blog may have more of them than posts, and they would use up the budget.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, filterfalse

from sitesummarizer.crawl.coverage import Unread, describe_coverage
from sitesummarizer.crawl.nodes import Node
from sitesummarizer.crawl.rules import Rules
from sitesummarizer.crawl.visited import VisitedPages
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.list_addresses import TAG, kind_by_address
from sitesummarizer.models.records.page import Places
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.web.outcome import Outcome


@dataclass(slots=True, eq=False)
class Ticket:
    url: str
    depth: int
    spares: list[str] = field(default_factory=list)  # /a/ waits behind /a, and is fetched only if that failed
    outcome: Outcome | None = None


class Frontier:
    def __init__(self, rules: Rules, start: Outcome, *, max_pages: int, max_depth: int) -> None:
        self.rules = rules
        self.visited = VisitedPages(rules, start)
        self.crawl_log = self.visited.crawl_log
        self.settled = self.visited.pending.ready  # kept, and not yet passed to the pipelines
        self._max_pages, self._max_depth = max_pages, max_depth
        self._queue: deque[Ticket] = deque()
        self._tag_lists: list[Ticket] = []  # put off
        self._out: deque[Ticket] = deque()  # handed out, and not yet settled
        self._tried: set[str] = set()  # addresses that gave no page
        self._planned: dict[str, int] = {}  # address -> the least depth at which a link offered it
        self._reached: dict[Node, int] = {}  # the same for pages
        self._level: list[Node] = []  # the pages whose links make the next level
        self._reach(self.visited.root, 0)

    @property
    def kept(self) -> int:
        return self.visited.pending.count

    @property
    def expected(self) -> int:
        """How many pages the crawl will have, as far as is known."""
        return min(self._max_pages, self.kept + len(self._out) + len(self._queue) + len(self._tag_lists))

    def take(self) -> Ticket | None:
        """The next address to fetch; None until more outcomes are in, or for good if none is due."""
        while self.kept + len(self._out) < self._max_pages:
            if self._queue:
                ticket = self._queue.popleft()
                self._out.append(ticket)
                if not (foreseen := self.visited.foresee(ticket.url)):
                    return ticket
                self.give(ticket, foreseen)
            elif self._out or not (self._level or self._tag_lists):
                break
            elif self._level:
                self._plan_level()
            else:
                self._queue.extend(self._tag_lists)
                self._tag_lists = []
        return None

    def give(self, ticket: Ticket, outcome: Outcome) -> None:
        ticket.outcome = outcome
        while self._out and (ready := self._out[0].outcome):
            self._settle(self._out.popleft(), ready)

    def abandon(self) -> None:
        """End the crawl. Keep what has arrived, without waiting for the requests before it."""
        tickets, self._out = self._out, deque()
        for ticket in tickets:
            if ticket.outcome:
                self._settle(ticket, ticket.outcome)
        self._queue.extendleft(ticket for ticket in tickets if not ticket.outcome)
        self.visited.close()

    def has(self, url: str) -> bool:
        return page_key(url) in self.visited.nodes

    def restart(self, *, lift: str | None = None, extra_links: Iterable[str] = ()) -> None:
        """Walk again from the start page, with a rule lifted or more links on it. No page is fetched twice."""
        if lift:
            self.rules.lifted.add(lift)
            self.crawl_log.forget(lift)
            self._tried.clear()
        extra_links = list(extra_links)
        self.crawl_log.in_sitemap.update(extra_links)
        self.visited.has_unlinked_sources |= bool(extra_links)
        root = self.visited.root
        root.links = list(dict.fromkeys([*root.links, *extra_links]))
        self.visited.link_filter.forget()
        self._planned, self._reached, self._level = {}, {}, []
        self._reach(root, 0)

    def add_unlinked(self, urls: Iterable[str]) -> None:
        """Queue pages that a folder or an archive holds, and that no link has led to. The frontier has run dry."""
        self.visited.has_unlinked_sources = True
        # Below all others, so that their links shorten no page's click path.
        depth = max(self._reached.values()) + 1
        self._queue.extend(Ticket(url, depth) for url in urls)

    def unread(self) -> Unread:
        at_the_limit = [node for node in self._reached if node.depth >= self._max_depth]
        waiting = [ticket.url for ticket in chain(self._queue, self._tag_lists)] + self._unplanned(self._level)
        return Unread(
            waiting=self._still_wanted(waiting),
            too_deep=self._still_wanted(self._unplanned(at_the_limit)),
            budget_is_spent=self.kept >= self._max_pages,
        )

    def skipped(self) -> dict[str, int]:
        return Counter(skip.rule for skip in self.crawl_log.skipped(self.visited.nodes.__contains__))

    def places(self) -> Places:
        """For each key of each page: its address, and its shortest click path."""
        pages = ((key, node.first or node) for key, node in self.visited.nodes.items())
        return {key: (page.url, page.depth) for key, page in pages}

    def coverage(self, stopped_by: str | None) -> Crawl:
        return describe_coverage(self.visited, self.unread(), stopped_by)

    def _plan_level(self) -> None:
        level, self._level = self._level, []
        tickets: dict[str, Ticket] = {}
        offers = [self._new_tickets(node, tickets) for node in level]
        # Figure 6 of the 2008 paper queues all of one page's links before the next page's. Taking turns
        # instead lets a level that the budget cuts short cover all the pages that link into it.
        if self.rules.literal:
            self._queue.extend(chain(*offers))
            return
        for ticket in _in_turns(offers):
            # The tags that the start page links to may be the site's sections.
            is_put_off = ticket.depth > 1 and kind_by_address(ticket.url) == TAG
            (self._tag_lists if is_put_off else self._queue).append(ticket)

    def _new_tickets(self, node: Node, tickets: dict[str, Ticket]) -> Iterator[Ticket]:
        """`tickets` holds the level's so far, by page key."""
        depth = node.depth + 1
        for url in self._leads(node):
            if url in self._planned and self._planned[url] <= depth:
                continue
            self._planned[url] = depth
            key = page_key(url)
            if known := self.visited.nodes.get(key):
                self._reach(known, depth)
            elif ticket := tickets.get(key):
                ticket.depth = min(ticket.depth, depth)
                if url != ticket.url:
                    ticket.spares.append(url)
            else:
                tickets[key] = Ticket(url, depth)
                yield tickets[key]

    def _leads(self, node: Node) -> Iterator[str]:
        addresses = self.visited.link_filter.addresses(node.links)
        is_exempt = node is self.visited.root and not self.rules.literal
        pruned = set() if is_exempt else self.rules.pruned(addresses)
        untried = filterfalse(self._tried.__contains__, chain(addresses, node.turns))
        return self._without_pruned(untried, pruned) if pruned else untried

    def _without_pruned(self, urls: Iterable[str], pruned: set[str]) -> Iterator[str]:
        for url in urls:
            if url not in pruned:
                yield url
            elif url not in self._planned:
                self.crawl_log.skip(url, rule.PRUNED)

    def _unplanned(self, nodes: list[Node]) -> list[str]:
        leads = dict.fromkeys(chain.from_iterable(map(self._leads, nodes)))
        return [url for url in leads if url not in self._planned]

    def _still_wanted(self, urls: list[str]) -> dict[str, str]:
        return {page_key(url): url for url in dict.fromkeys(urls) if not (self.has(url) or self.visited.foresee(url))}

    def _settle(self, ticket: Ticket, outcome: Outcome) -> None:
        node = self.visited.settle(ticket.url, outcome, ticket.depth)
        if node is None:
            self._tried.add(ticket.url)
            if ticket.spares and self.crawl_log.is_broken(ticket.url):
                self._queue.append(Ticket(ticket.spares[0], ticket.depth, ticket.spares[1:]))
            return
        if outcome.variant_links:
            variant = Node(ticket.url, self.visited.link_filter.followed(outcome.variant_links), ticket.depth)
            self._reach(variant, ticket.depth)
        self._reach(node, ticket.depth)

    def _reach(self, node: Node, depth: int) -> None:
        """Turning a list's page is no step down, so a page may be reached again by a shorter path."""
        if node.first and node.continues_a_list:
            depth = node.first.depth
        if node in self._reached and self._reached[node] <= depth:
            return
        self._reached[node] = depth
        node.depth = min(node.depth, depth)
        if node.depth < self._max_depth:
            self._level.append(node)


def _in_turns(offers: list[Iterator[Ticket]]) -> Iterator[Ticket]:
    waiting = deque(offers)
    while waiting:
        offer = waiting.popleft()
        if ticket := next(offer, None):
            yield ticket
            waiting.append(offer)
