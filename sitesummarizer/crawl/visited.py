"""What each response turns out to be: a page to keep, one known already, part of a list, a wall, or nothing."""

from collections.abc import Iterable, Set
from typing import Literal

from sitesummarizer.crawl.copies import Copies
from sitesummarizer.crawl.crawl_log import CrawlLog
from sitesummarizer.crawl.nodes import LinkFilter, Node
from sitesummarizer.crawl.paging import PagedLists
from sitesummarizer.crawl.pending import PendingPages
from sitesummarizer.crawl.referrers import Reach, Referrers
from sitesummarizer.crawl.rules import Rules
from sitesummarizer.crawl.translations import Translations
from sitesummarizer.crawl.traps import Calendars, says_not_found
from sitesummarizer.crawl.wall_words import is_private_area
from sitesummarizer.crawl.walls import SAME_TEXT, Wall, Walls
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.crawl import SOFT_404, Copy
from sitesummarizer.models.records.page import Document, Link
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.web.outcome import Outcome


class VisitedPages:
    def __init__(self, rules: Rules, start: Outcome) -> None:
        assert start.document is not None
        self.rules = rules
        self.crawl_log = CrawlLog()
        self.link_filter = LinkFilter(rules, self.crawl_log)
        self.walls = Walls(start.url, start.document)
        self.pending = PendingPages(self.walls)
        self.nodes: dict[str, Node] = {}  # by every key that leads to it
        self.referrers = Referrers()
        self.has_unlinked_sources = False  # a sitemap, a folder or an archive has named pages
        self._read_for: dict[str, list[str]] = {}  # page key -> the pages whose links a request for it brought
        self._translations = Translations(start.url)
        self._calendars = Calendars()
        self._copies = Copies(start.url, drop_all=not rules.keeps_copies)
        self._lists = PagedLists(rules, self.link_filter)
        self.root = self._keep(start.url, start.document, 0)
        self._name(self.root, start.url, start)
        self.referrers.record(start.url, start.document.links, self.root.links)

    def foresee(self, url: str) -> Outcome | None:
        """What a request would bring, where the pages so far tell."""
        if rule.TRANSLATION not in self.rules.lifted and self._translations.named_by_address(url):
            return Outcome(url, skipped=rule.TRANSLATION)
        if self._calendars.given_up(url):
            return Outcome(url, skipped=rule.CALENDAR)
        original = self._copies.in_another_session(url)
        return Outcome(original.url) if original else None

    def settle(self, asked: str, outcome: Outcome, depth: int) -> Node | None:
        """The page whose links come next, if the outcome gave one."""
        # A request may have left before the crawl learnt that it was needless. It must not count.
        outcome = self.foresee(asked) or outcome
        if not self.rules.keeps_walls and (wall := self.walls.check(asked, outcome)):
            self._turn_back(wall)
            return None
        node = None if outcome.broken or outcome.skipped else self.nodes.get(page_key(outcome.url))
        if node is None and outcome.document:
            document = outcome.document
            node, outcome = self._examine(outcome, document, depth)
            if node:
                self._record_links(asked, outcome.url, document.links, node.links)
        if node is None:
            self._reject(asked, outcome)
        else:
            self._name(node, asked, outcome)
            if outcome.variant:
                self._record_links(asked, outcome.variant, outcome.variant_links, node.links)
                self._record_copy(outcome.variant, node, "canonical")
        return node

    def addresses_of(self, link: str) -> set[str]:
        """What may have been fetched for a link: with its query, which turns a list's page, and without."""
        return {self.rules.scope.respell(link), self.rules.address(link)}

    def pages(self) -> list[str]:
        """The addresses of those kept."""
        urls = dict.fromkeys(node.url for node in self.nodes.values() if not node.first)
        return [url for url in urls if url not in self.crawl_log.passed]

    def reached(self, links: Iterable[str] = (), *, barred: Set[str] = frozenset()) -> Reach:
        """Where links lead from the start page and from `links`, in any number of clicks, past no `barred` page."""
        starts = [self.root.url, *(page for link in links for page in self._pages_behind(link))]
        return self.referrers.reached_from(starts, self._pages_behind, barred)

    def may_continue_a_list(self, url: str) -> bool:
        return self._lists.knows_the_list_of(url)

    def close(self) -> None:
        self.pending.release()

    def _examine(self, outcome: Outcome, document: Document, depth: int) -> tuple[Node | None, Outcome]:
        """The node of a page at a new address; or None, with an outcome that says why not."""
        url = outcome.url
        if same := self._copies.same_page(url, document):
            self._record_copy(url, same, "exact")
            return same, outcome
        if rejection := self._screen(url, document):
            return None, rejection
        if later_page := self._lists.continue_with(url, document):
            self.crawl_log.passed[url] = rule.LATER_PAGE
            return later_page, outcome
        if self._lists.asked_for(url):
            return None, Outcome(url, skipped=rule.QUERY)
        if original := self._copies.original_of(url, document):
            self.crawl_log.passed[url] = rule.COPY
            self._record_copy(url, original, "exact")
            links = self.link_filter.links_of(document)
            return Node(original.url, self._copies.new_links(original, links), depth, first=original), outcome
        return self._keep(url, document, depth), outcome

    def _screen(self, url: str, document: Document) -> Outcome | None:
        if says_not_found(document):
            return Outcome(url, broken=SOFT_404)
        if rule.TRANSLATION not in self.rules.lifted and self._translations.shown_by_page(url, document):
            return Outcome(url, skipped=rule.TRANSLATION)
        return Outcome(url, skipped=rule.CALENDAR) if self._calendars.is_empty_date(url, document) else None

    def _keep(self, url: str, document: Document, depth: int) -> Node:
        is_start = not self.nodes
        self._translations.learn(url, document)
        self.pending.language = self._translations.language
        node = Node(url, self.link_filter.links_of(document), depth)
        self._copies.remember(node, document)
        begins_a_list = not self.rules.literal and self._lists.begin_with(node, document)
        if self.rules.literal:
            document.links = self.link_filter.in_hierarchy(document.links)
        if "noindex" in document.robots:
            self.crawl_log.passed[url] = rule.NOINDEX
        elif not is_start and not self.rules.includes(url):
            self.crawl_log.passed[url] = rule.NOT_INCLUDED
        else:
            self.pending.add(url, document, depth, may_gain_links=begins_a_list)
            if not document.may_be_quoted:
                self.crawl_log.unquotable.append(url)
        return node

    def _name(self, node: Node, asked: str, outcome: Outcome) -> None:
        for address in (asked, outcome.url, *outcome.via):
            self.nodes.setdefault(page_key(address), node)

    def _record_links(self, asked: str, url: str, links: list[Link], followed: list[str]) -> None:
        self.referrers.record(url, links, followed)
        self._read_for.setdefault(page_key(asked), []).append(url)

    def _pages_behind(self, link: str) -> list[str]:
        keys = set(map(page_key, self.addresses_of(link)))
        nodes = [self.nodes[key] for key in keys if key in self.nodes]
        return [node.url for node in nodes] + [url for key in keys for url in self._read_for.get(key, ())]

    def _record_copy(self, url: str, original: Node, kind: Literal["exact", "canonical"]) -> None:
        self.crawl_log.copies.setdefault(url, Copy(url, (original.first or original).url, kind))

    def _reject(self, asked: str, outcome: Outcome) -> None:
        if outcome.broken:
            self.crawl_log.record_broken(asked, outcome.broken, refused=outcome.refused and not is_private_area(asked))
        elif outcome.skipped:
            self.crawl_log.skip(asked, outcome.skipped)
        else:  # it led to a page that has proved to be a wall since the request left
            self._turn_back(Wall(SAME_TEXT, [asked]))

    def _turn_back(self, wall: Wall) -> None:
        """Some walls show only once several addresses have met them, and by then the first is kept."""
        self.crawl_log.forget_copies({*wall.pages, *wall.addresses})
        for url in wall.pages:
            # The site's own login page was never under suspicion, and stays.
            if self.pending.take_back(url):
                self.nodes.pop(page_key(url), None)
        for url in wall.addresses:
            self.nodes.pop(page_key(url), None)
            if is_private_area(url):
                self.crawl_log.skip(url, rule.PRIVATE_AREA)
            else:
                self.crawl_log.record_broken(url, wall.kind, refused=True)
