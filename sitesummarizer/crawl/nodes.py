"""The pages that a crawl has met, and which of their links it may follow."""

from dataclasses import dataclass, field
from itertools import filterfalse

from sitesummarizer.crawl.crawl_log import CrawlLog
from sitesummarizer.crawl.rules import Rules
from sitesummarizer.models.records import crawl as rule
from sitesummarizer.models.records.page import Document, Link


@dataclass(slots=True, eq=False)
class Node:
    """A page whose links are followed, whether or not it is kept."""

    url: str
    links: list[str]
    depth: int
    turns: list[str] = field(default_factory=list)  # to other pages of its list; the rule on queries spares them
    first: "Node | None" = None  # the page that it continues or copies, and that stands for it in the summary
    continues_a_list: bool = False


class LinkFilter:
    """Applies the rules to each distinct link once, and tells the crawl log what they held back."""

    def __init__(self, rules: Rules, crawl_log: CrawlLog) -> None:
        self._rules, self._crawl_log = rules, crawl_log
        self._verdicts: dict[str, str | None] = {}

    def links_of(self, document: Document) -> list[str]:
        return self.followed(document.links, nofollow="nofollow" in document.robots)

    def followed(self, links: list[Link], *, nofollow: bool = False) -> list[str]:
        for url in [link.url for link in links if nofollow or link.nofollow]:
            # A link that no crawl would take is not held back by nofollow.
            refusal = self._rules.refusal(url) or (rule.QUERY if self._loses_query(url) else None)
            self._crawl_log.skip(url, refusal or rule.NOFOLLOW)
        return [] if nofollow else list(dict.fromkeys([link.url for link in links if not link.nofollow]))

    def addresses(self, links: list[str]) -> list[str]:
        """The distinct addresses to fetch for those links that the rules allow."""
        verdicts = self._verdicts
        for link in filterfalse(verdicts.__contains__, links):
            verdicts[link] = self._judge(link)
        return list(filter(None, dict.fromkeys(map(verdicts.__getitem__, links))))

    def address(self, link: str) -> str:
        """What was fetched for a link, if anything was; otherwise the link."""
        return self._verdicts.get(link) or link

    def in_hierarchy(self, links: list[Link]) -> list[Link]:
        """Without the links that Appendix A discards or prunes. Files and ~user folders stay, as leaves."""
        pruned = self._rules.pruned(self.addresses([link.url for link in links]))
        return [link for link in links if self.address(link.url) not in pruned and not self._rules.discards(link.url)]

    def forget(self) -> None:
        self._verdicts.clear()

    def _judge(self, link: str) -> str | None:
        url = self._rules.address(link)
        if refusal := self._rules.refusal(url):
            self._crawl_log.skip(url, refusal)
            return None
        if self._loses_query(link):
            self._crawl_log.skip(link, rule.QUERY)
        return url

    def _loses_query(self, link: str) -> bool:
        return "?" in link and rule.QUERY not in self._rules.lifted
