"""Everything that the report's templates ask about a summary."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from markupsafe import Markup

from sitesummarizer.feeds import highlight, wording
from sitesummarizer.feeds.report import charts
from sitesummarizer.feeds.report.addresses import Addresses, breakable
from sitesummarizer.feeds.report.findings import Findings
from sitesummarizer.feeds.report.treemap import Group
from sitesummarizer.models.records.summary import PageEntry, Sentence, Summary, Topic, TopicLink
from sitesummarizer.models.wording import plural

_TITLES_SAMPLED = 200  # for the direction of writing
_LINKED_TOPICS = 3
_DEEPEST = 9  # clicks; deeper pages are counted with these
_MOST_SECTIONS = 48  # on the map and under it; the table of sections has the rest


@dataclass(frozen=True, slots=True)
class Figure:
    value: str
    label: str
    anchor: str


class Report:
    def __init__(self, summary: Summary) -> None:
        self._summary = summary
        self.language = summary.language
        self.written_language = summary.edited_in or summary.language
        self.pages = summary.all_pages()
        self._pages_by_url = {page.url: page for page in self.pages}
        self.addresses = Addresses(summary)
        self.link = self.addresses.link
        self.findings = Findings(summary)
        self.timeline = charts.timeline(summary)
        self.matrix = charts.subjects_by_section(summary)
        self.topic_groups = [_topic_group(topic, index) for index, topic in enumerate(summary.topics)]
        self.section_groups = _section_groups(summary)
        self.dated_pages = sum(page.date is not None for page in self.pages)
        self.has_dates, self.has_sections = self.dated_pages > 0, bool(summary.sections)

    @property
    def depths(self) -> dict[str, int]:
        """How many pages lie at each number of clicks from the start page."""
        counted = Counter(min(page.depth, _DEEPEST) for page in self.pages if not page.orphan)
        return {f"{depth}+" if depth == _DEEPEST else str(depth): counted[depth] for depth in sorted(counted)}

    @property
    def direction(self) -> str:
        """By the letters of the site's own words, which holds for any language."""
        summary = self._summary
        titles = [page.title for page in islice(self.pages, _TITLES_SAMPLED) if page.title != page.url]
        quoted = [sentence.text for topic in summary.topics for sentence in topic.key_sentences]
        text = " ".join([*titles, *quoted, summary.lead.text if summary.lead else ""])
        kinds = Counter(map(unicodedata.bidirectional, text))
        return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"

    @property
    def figures(self) -> list[Figure]:
        summary = self._summary
        read, found = summary.crawl.pages, wording.pages_found(summary.crawl)
        figures = [Figure(f"{read:,}", f"of {found:,} {plural('page', found)} read", "pages")]
        if summary.topics:
            figures.append(Figure(f"{len(summary.topics):,}", plural("topic", len(summary.topics)), "topics"))
        if summary.years:
            label = f"on {self.dated_pages:,} dated {plural('page', self.dated_pages)}"
            figures.append(Figure(wording.span(summary.years), label, "patterns" if self.timeline else "pages"))
        words = sum(page.words for page in self.pages)
        figures.append(Figure(wording.rounded(words), plural("word", words), "pages"))
        problems = self.findings.problems
        figures.append(Figure(f"{problems:,}", plural("problem", problems) + " to fix" * bool(problems), "crawl"))
        return figures

    @property
    def in_no_topic(self) -> Group | None:
        """Named under the map, so that its numbers add up. A query leaves most pages out on purpose."""
        pages = len(self._summary.other_pages)
        return Group("In no topic", pages, "other-pages") if pages and not self._summary.answer else None

    @property
    def page_headings(self) -> list[str]:
        return ["Page", *["Section"] * self.has_sections, *["Date"] * self.has_dates, "Words", "Links in"]

    @property
    def topic_choices(self) -> list[tuple[str, str]]:
        choices = [(group.anchor, group.title) for group in self.topic_groups]
        return [*choices, ("none", "In no topic")] if choices and self._summary.other_pages else choices

    @property
    def section_choices(self) -> list[tuple[str, str]]:
        return [(section.title, section.title) for section in self._summary.sections]

    @property
    def period_choices(self) -> list[tuple[str, str]]:
        return [(column.value, column.title) for column in reversed(self.timeline.columns)] if self.timeline else []

    def title(self, page: PageEntry) -> Markup:
        return self.addresses.short(page.url) if page.title in ("", page.url) else breakable(page.title)

    def title_at(self, url: str) -> Markup:
        page = self._pages_by_url.get(url)
        return self.title(page) if page else self.addresses.short(url)

    def source(self, sentence: Sentence) -> str:
        return (
            self.link(sentence.url)
            if sentence.is_description or sentence.is_written
            else highlight.source_link(sentence, self.link)
        )

    def outside_subtopics(self, topic: Topic) -> list[PageEntry]:
        inside = {page.url for subtopic in topic.subtopics for page in subtopic.pages}
        return [page for page in topic.pages if page.url not in inside]

    def linked_topics(self, index: int) -> list[TopicLink]:
        links = [link for link in self._summary.topic_links if link.source == index]
        return sorted(links, key=lambda link: -link.count)[:_LINKED_TOPICS]


def _topic_group(topic: Topic, index: int) -> Group:
    anchor = f"topic-{index + 1}"
    parts = [Group(part.title, len(part.pages), f"{anchor}-{number}") for number, part in enumerate(topic.subtopics, 1)]
    parts.sort(key=lambda part: -part.pages)
    phrases = tuple(phrase.text for phrase in topic.key_phrases)
    quote = topic.key_sentences[0].text if topic.key_sentences else ""
    return Group(topic.title, len(topic.pages), anchor, index, tuple(parts), phrases, quote)


def _section_groups(summary: Summary) -> list[Group]:
    """Each of the authors' sections, divided by subject."""
    topics_in: dict[str | None, Counter[int]] = {}
    for index, topic in enumerate(summary.topics):
        for page in topic.pages:
            topics_in.setdefault(page.section, Counter())[index] += 1
    groups = []
    for section in summary.sections:
        counted, filters = topics_in.get(section.title, Counter()), {"section": section.title}
        parts = tuple(
            Group(summary.topics[index].title, pages, "pages", index, filters=filters | {"topic": f"topic-{index + 1}"})
            for index, pages in counted.most_common()
        )
        # With a query, the map shows only the pages that match.
        size = counted.total() if summary.answer else section.pages
        if size:
            groups.append(Group(section.title, size, "pages", parts=parts, filters=filters))
    return sorted(groups, key=lambda group: -group.pages)[:_MOST_SECTIONS] if len(groups) > 1 else []
