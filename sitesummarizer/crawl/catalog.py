"""What each response turns out to be: a page to keep, one known already, part of a list, a wall, or nothing."""

from sitesummarizer.crawl import rules as rule
from sitesummarizer.crawl.copies import Copies
from sitesummarizer.crawl.ledger import Ledger
from sitesummarizer.crawl.nodes import LinkJudge, Node
from sitesummarizer.crawl.outcome import Outcome
from sitesummarizer.crawl.paging import PagedLists
from sitesummarizer.crawl.rules import Rules
from sitesummarizer.crawl.shelf import Shelf
from sitesummarizer.crawl.translations import Translations
from sitesummarizer.crawl.traps import Calendars, says_not_found
from sitesummarizer.crawl.wall_words import is_private_area
from sitesummarizer.crawl.walls import SAME_TEXT, Wall, Walls
from sitesummarizer.models.records.page import Document
from sitesummarizer.models.records.urls import page_key


class Catalog:
    def __init__(self, rules: Rules, start: Outcome) -> None:
        assert start.document is not None
        self.rules = rules
        self.ledger = Ledger()
        self.judge = LinkJudge(rules, self.ledger)
        self.walls = Walls(start.url, start.document)
        self.shelf = Shelf(self.walls)
        self.nodes: dict[str, Node] = {}  # by every key that leads to it
        self._translations = Translations(start.url)
        self._calendars = Calendars()
        self._copies = Copies(start.url, drop_all=not rules.keeps_copies)
        self._lists = PagedLists(rules, self.judge)
        self.root = self._keep(start.url, start.document, 0)
        self._name(self.root, start.url, start)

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
            node, outcome = self._examine(outcome, outcome.document, depth)
        if node is None:
            self._reject(asked, outcome)
        else:
            self._name(node, asked, outcome)
        return node

    def may_continue_a_list(self, url: str) -> bool:
        return self._lists.knows_the_list_of(url)

    def close(self) -> None:
        self.shelf.release()

    def _examine(self, outcome: Outcome, document: Document, depth: int) -> tuple[Node | None, Outcome]:
        """The node of a page at a new address; or None, with an outcome that says why not."""
        url = outcome.url
        if same := self._copies.same_page(url, document):
            return same, outcome
        if rejection := self._screen(url, document):
            return None, rejection
        if later_page := self._lists.continue_with(url, document):
            self.ledger.passed[rule.LATER_PAGE] += 1
            return later_page, outcome
        if self._lists.asked_for(url):
            return None, Outcome(url, skipped=rule.QUERY)
        if original := self._copies.original_of(url, document):
            self.ledger.passed[rule.COPY] += 1
            links = self.judge.links_of(document)
            return Node(original.url, self._copies.new_links(original, links), depth, first=original), outcome
        return self._keep(url, document, depth), outcome

    def _screen(self, url: str, document: Document) -> Outcome | None:
        if says_not_found(document):
            return Outcome(url, broken='"not found" page sent with status 200')
        if rule.TRANSLATION not in self.rules.lifted and self._translations.shown_by_page(url, document):
            return Outcome(url, skipped=rule.TRANSLATION)
        return Outcome(url, skipped=rule.CALENDAR) if self._calendars.is_empty_date(url, document) else None

    def _keep(self, url: str, document: Document, depth: int) -> Node:
        is_start = not self.nodes
        self._translations.learn(url, document)
        self.shelf.language = self._translations.language
        node = Node(url, self.judge.links_of(document), depth)
        self._copies.remember(node, document)
        begins_a_list = not self.rules.literal and self._lists.begin_with(node, document)
        if self.rules.literal:
            document.links = self.judge.in_hierarchy(document.links)
        if "noindex" in document.robots:
            self.ledger.passed[rule.NOINDEX] += 1
        elif not is_start and not self.rules.includes(url):
            self.ledger.passed[rule.NOT_INCLUDED] += 1
        else:
            self.shelf.add(url, document, depth, may_gain_links=begins_a_list)
            self.ledger.unquotable += not document.may_be_quoted
        return node

    def _name(self, node: Node, asked: str, outcome: Outcome) -> None:
        for address in (asked, outcome.url, *outcome.via):
            self.nodes.setdefault(page_key(address), node)

    def _reject(self, asked: str, outcome: Outcome) -> None:
        if outcome.broken:
            self.ledger.record_broken(asked, outcome.broken, refused=outcome.refused and not is_private_area(asked))
        elif outcome.skipped:
            self.ledger.skip(asked, outcome.skipped)
        else:  # it led to a page that has proved to be a wall since the request left
            self._turn_back(Wall(SAME_TEXT, [asked]))

    def _turn_back(self, wall: Wall) -> None:
        """Some walls show only once several addresses have met them, and by then the first is on the shelf."""
        for url in wall.pages:
            # The site's own login page was never under suspicion, and stays.
            if self.shelf.take_back(url):
                self.nodes.pop(page_key(url), None)
        for url in wall.addresses:
            node = self.nodes.pop(page_key(url), None)
            if node and node.first and not node.continues_a_list:
                self.ledger.passed[rule.COPY] -= 1
            if is_private_area(url):
                self.ledger.skip(url, rule.PRIVATE_AREA)
            else:
                self.ledger.record_broken(url, wall.kind, refused=True)
