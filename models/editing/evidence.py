"""Gather the brief: divide our topics into small, pure groups, and show what each holds."""

from collections import Counter
from collections.abc import Container

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints
from sitesummarizer.models.editing import brief as limits
from sitesummarizer.models.editing.brief import Brief, BriefGroup, BriefTopic, SitePage, shortened
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.summary import Phrase, Sentence, Summary
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.summarizing.describe import Describer
from sitesummarizer.models.topics.clusters import find_clusters, greedy_cover
from sitesummarizer.models.topics.grouping import Group

_PAGES_A_GROUP, _FEWEST_GROUPS, _MOST_GROUPS = 5, 8, 48
_TOPICS = (4, 10)
_LONGEST_TITLE, _LONGEST_QUOTE, _LONGEST_LABEL = 110, 320, 60  # characters
_MOST_SAMPLED = 400  # pages of a group among which its titles are chosen; the time is quadratic
_TELLING_TITLE = 8  # bytes of letters; a shorter title is shown with how its page opens


class Evidence:
    def __init__(self, site: Site, space: Space, describer: Describer, held_back: Container[str]) -> None:
        """No word of a page whose address is `held_back`, or that forbids quoting, is in the brief."""
        self._site, self._vectors, self._describer = site, space.pages, describer
        self._is_open = np.array([page.url not in held_back and page.document.may_be_quoted for page in site.pages])

    def brief(
        self, summary: Summary, topics: list[Group], others: Ints, method: Method, language: str, standing: list[str]
    ) -> Brief:
        """`others` are in no topic. Raises InputError if nothing may be shown to a model."""
        if not (self._is_open.any() or standing):
            raise InputError(
                "no page may be given to a language model, since each needs the login or is closed to AI "
                'or to quoting; --publish "*" allows the first two, and -s ROBOTSTXT_OBEY=0 the last two'
            )
        wholes = sorted(topics, key=lambda topic: -len(topic.pages)) + [Group("", others)] * bool(len(others))
        described: list[BriefTopic] = []
        for whole, groups in zip(wholes, self._small_groups(wholes, method.seed), strict=True):
            if groups:
                described.append(self._topic(whole, groups, first=1 + sum(len(each.groups) for each in described)))

        group_count = sum(len(topic.groups) for topic in described)
        in_outline = sum(topic.hub is not None for topic in topics)
        is_manual = 2 * sum(bool(page.section) and not page.date for page in summary.all_pages()) > summary.crawl.pages
        fewest, most = (1, len(topics)) if standing else (_TOPICS[0], max(_TOPICS[1], in_outline * is_manual))
        counts = (method.topics, method.topics) if method.topics else (min(fewest, max(1, group_count // 2)), most)
        name = self._site.name if self._is_open[0] else ""
        whole_brief = Brief(
            name,
            language,
            self._site_pages(summary),
            described,
            (min(counts[0], group_count), min(counts[1], group_count)),
            standing,
        )
        return whole_brief.within(limits.MOST_TOKENS)

    def _small_groups(self, wholes: list[Group], seed: int) -> list[list[Ints]]:
        """X-means divides each subtopic. Then the most alike of one topic are joined, until few enough are left."""
        divided = []
        for whole in wholes:
            parts = [part.pages for part in whole.parts]
            parts.append(np.setdiff1d(whole.pages, np.concatenate([whole.pages[:0], *parts])))
            parts = [np.sort(pages[self._is_open[pages]]) for pages in parts]
            divided.append([group for pages in parts if len(pages) for group in self._divide(pages, seed)])
        page_count = sum(len(group) for groups in divided for group in groups)
        most = max(len(wholes), int(np.clip(page_count // _PAGES_A_GROUP, _FEWEST_GROUPS, _MOST_GROUPS)))
        joins = [self._cheapest_join(groups) for groups in divided]
        while sum(map(len, divided)) > most:
            topic = min(range(len(divided)), key=joins.__getitem__)
            groups, (_, one, other) = divided[topic], joins[topic]
            groups[one] = np.union1d(groups[one], groups.pop(other))
            joins[topic] = self._cheapest_join(groups)
        return [sorted(groups, key=lambda group: -len(group)) for groups in divided]

    def _divide(self, pages: Ints, seed: int) -> list[Ints]:
        if len(pages) < 2 * _PAGES_A_GROUP:
            return [pages]
        return [pages[members] for members in find_clusters(self._vectors[pages], seed)]

    def _cheapest_join(self, groups: list[Ints]) -> tuple[float, int, int]:
        """By Ward's criterion: its cost, and the two groups' places."""
        if len(groups) < 2:
            return np.inf, 0, 0
        sizes, centres = (
            np.array(list(map(len, groups))),
            np.array([self._vectors[each].mean(axis=0) for each in groups]),
        )
        lengths = (centres**2).sum(axis=1)
        costs = (
            np.outer(sizes, sizes)
            / np.add.outer(sizes, sizes)
            * (np.add.outer(lengths, lengths) - 2 * centres @ centres.T)
        )
        costs[np.tril_indices(len(groups))] = np.inf
        one, other = np.unravel_index(costs.round(5).argmin(), costs.shape)
        return round(float(costs[one, other]), 5), int(one), int(other)

    def _topic(self, whole: Group, groups: list[Ints], first: int) -> BriefTopic:
        pages = np.concatenate(groups)
        title = whole.title if self._is_open[whole.pages].all() and self._is_quotable(whole.title, pages) else ""
        # What is said of the whole topic is the likeliest to be chosen, so it comes first.
        said: list[frozenset[str]] = []
        general = self._quotes(title, pages, said) if whole.title else []
        described = []
        for number, group in enumerate(groups, first):
            urls = {self._site.pages[page].url for page in group.tolist()}
            own = [
                quote for quote in general if quote.url in urls or (number == first and not self._holds(pages, quote))
            ]
            quotes = (own + self._quotes(title, group, said))[: limits.MOST_QUOTES]
            facts, titles = self._facts(group), self._titles(group)
            described.append(BriefGroup(number, group.tolist(), facts, self._phrases(group), titles, quotes))
        return BriefTopic(title, self._phrases(pages) if whole.title and len(groups) > 1 else [], described)

    def _holds(self, pages: Ints, quote: Sentence) -> bool:
        return any(self._site.pages[page].url == quote.url for page in pages.tolist())

    def _quotes(self, title: str, pages: Ints, said: list[frozenset[str]]) -> list[Sentence]:
        closed = {self._site.pages[page].url for page in np.flatnonzero(~self._is_open).tolist()}
        found = self._describer.sentences(title, pages, limits.MOST_QUOTES, said)
        return [quote for quote in found if quote.url not in closed and len(quote.text) <= _LONGEST_QUOTE]

    def _phrases(self, pages: Ints) -> list[Phrase]:
        return [
            each for each in self._describer.phrases(pages, limits.MOST_PHRASES) if self._is_quotable(each.text, pages)
        ]

    def _is_quotable(self, phrase: str, pages: Ints) -> bool:
        """Terms are counted in text under data-nosnippet too."""
        site = self._site
        rows = np.flatnonzero(np.isin(site.row_page, pages))
        texts = [site.corpus.text(number).casefold() for number in site.rows.number[rows[~site.may_be_quoted[rows]]]]
        if not any(phrase.casefold() in text for text in texts):
            return True
        return any(
            phrase.casefold() in site.corpus.text(number).casefold()
            for number in site.rows.number[rows[site.may_be_quoted[rows]]]
        )

    def _facts(self, pages: Ints) -> str:
        entries = [self._describer.entries[page] for page in pages.tolist()]
        facts = []
        for values in ([entry.kind for entry in entries], [entry.section or "" for entry in entries]):
            commonest, number = Counter(values).most_common(1)[0]
            facts.append(commonest if 2 * number > len(values) else "")
        kind, section = facts
        years = sorted(entry.date[:4] for entry in entries if entry.date)
        is_named_openly = all(
            self._is_open[page] for page, entry in enumerate(self._describer.entries) if entry.section == section
        )
        label = limits.quoted(shortened(section, _LONGEST_LABEL))
        found = [
            kind and f"kind: {kind}",
            section and is_named_openly and f"section: {label}",
            years and " to ".join(dict.fromkeys([years[0], years[-1]])),
        ]
        return "; ".join(fact for fact in found if isinstance(fact, str) and fact)

    def _titles(self, pages: Ints) -> list[tuple[int, str]]:
        """Each next one is the page that best stands for those that are not yet stood for."""
        site, entries = self._site, self._describer.entries
        pages = pages[np.linspace(0, len(pages) - 1, min(len(pages), _MOST_SAMPLED)).astype(int)]
        likeness: Floats = np.maximum(0, self._vectors[pages] @ self._vectors[pages].T).round(4) + 1e-3 * np.eye(
            len(pages)
        )
        chosen = pages[greedy_cover(likeness, np.zeros(len(pages)), 2 * limits.MOST_TITLES)].tolist()
        copies = Counter(_letters(entries[page].title) for page in chosen)
        titles = []
        for page in chosen:
            entry = entries[page]
            says_little = (
                copies[_letters(entry.title)] > 1
                or len(_letters(entry.title).encode()) < _TELLING_TITLE
                or entry.title == entry.url
            )
            opening = (entry.opening or entry.best_sentence) if says_little else ""
            titles.append((page, shortened(" – ".join(filter(None, [site.titles[page], opening])), _LONGEST_TITLE)))
        return [(page, title) for page, title in titles if title]

    def _site_pages(self, summary: Summary) -> list[SitePage]:
        site, found = self._site, []
        seen: set[str] = set()
        for page in [0, *site.about_pages]:
            if not self._is_open[page]:
                continue
            rows = site.rows_of(page)
            # The start page's banner and footer say who the site is, though every page repeats them.
            is_wanted = site.is_own[rows] | (site.rows.is_description[rows] | ~site.rows.is_link[rows]) & (page == 0)
            rows = rows[is_wanted & site.may_be_quoted[rows] & ~site.rows.is_title[rows]]
            texts = [
                site.corpus.text(number)
                for number in site.rows.number[rows[np.argsort(site.rows.in_menu[rows], kind="stable")]]
            ]
            if summary.lead and summary.lead.url == site.pages[page].url:
                texts.insert(0, summary.lead.text)
            texts = [text for text in dict.fromkeys(texts) if text not in seen]
            seen.update(texts)
            title = shortened(site.pages[page].title, _LONGEST_TITLE)
            found.append(SitePage(site.pages[page].url, title, shortened(" | ".join(texts), limits.LONGEST_PAGE)))
        return found


def _letters(title: str) -> str:
    return "".join(filter(str.isalpha, title))
