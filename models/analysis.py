"""The one entry: from a site's pages to its Summary.

    Analysis(PageTable(method, pages)).summary()

Each stage is a value made from the stages before it, and changes none of them.
"""

from collections.abc import Callable, Container
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sitesummarizer.models.asking.answer import NO_MATCH, Question, as_sentences
from sitesummarizer.models.asking.index import TextIndex
from sitesummarizer.models.asking.terms import Wordings
from sitesummarizer.models.comparing.changes import SortedChanges
from sitesummarizer.models.comparing.comparison import Comparison
from sitesummarizer.models.comparing.pages import PagePairs
from sitesummarizer.models.comparing.topics import kept_groups
from sitesummarizer.models.editing.brief import Brief
from sitesummarizer.models.editing.editor import Editor, carried_on
from sitesummarizer.models.editing.evidence import Evidence
from sitesummarizer.models.editing.reply import Reply
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier, Views
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.summary import Answer, Overview, PageDetails, Sentence, Summary, Topic
from sitesummarizer.models.site.categories import categories, tags
from sitesummarizer.models.site.page_table import PageTable
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.summarizing.describe import Describer
from sitesummarizer.models.summarizing.entries import (
    newest,
    other_pages,
    page_details,
    section_sizes,
    topic_links,
    with_dates,
    years,
)
from sitesummarizer.models.summarizing.gist import site_gist
from sitesummarizer.models.summarizing.lead import find_lead
from sitesummarizer.models.summarizing.notes import notes, refuse_empty
from sitesummarizer.models.topics.authors import AuthorGroups
from sitesummarizer.models.topics.grouping import Group, Grouping


class _WholeSite(NamedTuple):
    """The summary without a query, and what it was made of."""

    summary: Summary
    describer: Describer
    groups: list[Group]
    lead: Sentence | None
    changes: SortedChanges | None
    edited_earlier: Summary | None  # whose written words carry on


class Analysis:
    _plain: _WholeSite
    _whole_site: _WholeSite  # the same, or as a language model has edited it
    _brief: Brief

    def __init__(self, pages: PageTable, places: Places | None = None) -> None:
        """`places` comes from a crawl: every address that leads to a page, and the page's final depth."""
        self.method = pages.method
        self._places = places or {}
        gathered = pages.gather(self._places)
        self.whole_text = gathered.whole_text
        self.site = Site(gathered, pages.classifiers, raw_text=self.method.raw_text)
        self.space = Space(self.site)
        by_category, by_tag = categories(self.site), tags(self.site)
        self.terms = Terms(self.site, self.space, by_category + by_tag)
        self.authors = AuthorGroups(self.site, self.space, by_category, by_tag)
        self.grouping = Grouping(self.site, self.space, self.terms, self.authors, self.method)

    def summary(
        self, crawl: Crawl | None = None, *, query: str | None = None, earlier: Earlier | None = None
    ) -> Summary:
        """`crawl` is the account of what was not read. `query` and `earlier` need a PageTable that keeps text.

        Raises InputError for a site with no text, and for an earlier run of another site.
        """
        site, crawl = self.site, crawl or Crawl()
        refuse_empty(site, crawl)
        describer = Describer(site, self.space, self.terms, self.authors.divisions[0], self.method)
        orphans = set(crawl.orphans)
        for entry in describer.entries:
            entry.orphan = entry.url in orphans
        groups = self.grouping.groups()
        changes = None
        if earlier:
            pairs = PagePairs(site, self._places, crawl, earlier)
            changes = SortedChanges(Comparison(site, describer.entries, pairs), describer.entries)
            groups = kept_groups(site, self.space, pairs, set(changes.edited), groups, self.method)
        lead = find_lead(site, self.space)
        summary = Summary(
            url=site.pages[0].url,
            title=site.name,
            description=site.pages[0].document.description if site.pages[0].document.may_be_quoted else "",
            lead=lead,
            language=site.language.code,
            years=years(describer.entries),
            newest=newest(describer.entries),
            overview=Overview([], [], []),
            topics=[],
            sections=section_sizes(describer.entries),
            other_pages=[],
            crawl=replace(
                crawl,
                pages=len(site.pages),
                truncated=sum(page.truncated for page in site.pages),
                truncated_pages=[page.url for page in site.pages if page.truncated],
                link_types=site.graph.link_types(),
            ),
            # Unchecked pages that an old release read need these until they are seen again.
            template_checksums=earlier.summary.template_checksums if earlier and pairs.unchecked else [],
        )
        titles = {group.title for group in groups}
        carries_on = earlier and any(topic.is_written and topic.title in titles for topic in earlier.summary.topics)
        whole = _WholeSite(
            summary, describer, groups, lead, changes, earlier.summary if earlier and carries_on else None
        )
        summary = self._with_topics(whole, groups)
        summary.crawl.notes = crawl.notes + notes(site, self.grouping, self.method, summary.topics)
        self._plain = self._whole_site = whole._replace(summary=summary)
        return self.about(query) if query else summary

    def brief(self, held_back: Container[str], language: str | None) -> Brief:
        """Of the last `summary`. Where an earlier run's words carry on, it has only the topics that lack them.

        Raises InputError if all the pages are `held_back`.
        """
        summary, describer, groups, *_, earlier = self._plain
        language = language or (earlier and earlier.edited_in) or summary.language
        if earlier and language != earlier.edited_in:
            self._plain, earlier = self._plain._replace(edited_earlier=None), None
        others = np.setdiff1d(self.grouping.pages, np.concatenate([group.pages for group in groups]))
        standing = [topic.title for topic in earlier.topics] if earlier else []
        groups = [group for group in groups if group.title not in standing]
        evidence = Evidence(self.site, self.space, describer, held_back)
        self._brief = evidence.brief(
            summary, groups, others[:0] if earlier else others, self.method, language, standing
        )
        return self._brief

    def edit(self, reply: Reply) -> tuple[Summary | None, float]:
        """The plain summary as a reply to the last `brief` has it, and the share of the pages that its topics hold.

        None if nothing in it passes the checks. Raises ArgumentError for a reply to another brief.
        """
        plain, editor = self._plain, Editor(self.site, self.space, self.method, self._brief, reply)
        groups = editor.groups(plain.groups)
        summary = editor.with_its_words(self._with_topics(plain, groups, editor.worded))
        if not (editor.share_edited or summary.sources or (summary.lead and summary.lead.is_written)):
            return None, 0
        self._whole_site = plain._replace(summary=summary, groups=groups)
        return summary, editor.share_edited

    def answer(self, query: str) -> Answer:
        """It needs a PageTable that keeps text. The first question builds the index, and the others use it."""
        return Question(*self._index, query).answer()

    def views(self) -> Views:
        """For a saved crawl. They need a PageTable that keeps text."""
        return {page.url: page.document.view for page in self.site.pages}

    def page_details(self, pages: list[Page]) -> list[PageDetails]:
        """The `pages` feed. `pages` are those analysed, with their text still on them."""
        return page_details(self.site.graph, sorted(pages, key=lambda page: page.order))

    def about(self, query: str) -> Summary:
        """The last `summary`, with the answer, and with the matching pages in place of its topics."""
        (summary, describer, groups, *_), site = self._whole_site, self.site
        question = Question(*self._index, query)
        described = describer.topics(question.subjects(groups))
        written = {each.title for topic in summary.topics for each in (topic, *topic.subtopics) if each.is_written}
        described = [replace(topic, is_written=topic.title in written) for topic in described]
        topics = list(map(with_dates, question.ranked(described, self.method.sentence_count)))
        answer = question.answer()
        return replace(
            summary,
            answer=answer,
            overview=replace(summary.overview, key_sentences=as_sentences(answer.passages)),
            topics=topics,
            topic_links=topic_links(site, topics),
            other_pages=[replace(page, reason=NO_MATCH) for page in other_pages(site, describer.entries, topics)],
        )

    def _with_topics(
        self, whole: _WholeSite, groups: list[Group], worded: Callable[[Topic], Topic] = lambda topic: topic
    ) -> Summary:
        """The summary with all that depends on its topics."""
        site, summary, describer = self.site, whole.summary, whole.describer
        summary = replace(summary, lead=whole.lead, sources=[])
        summary.topics = [worded(with_dates(topic)) for topic in describer.topics(groups, whole.lead)]
        if whole.edited_earlier:
            summary = carried_on(summary, whole.edited_earlier, site)
        topics = summary.topics
        overview = describer.overview(whole.lead, topics)
        phrases = [phrase.text for phrase in overview.key_terms + overview.key_words]
        return replace(
            summary,
            gist=summary.gist if summary.sources else site_gist(site.name, site.kinds, topics, phrases),
            changes=whole.changes.record(topics) if whole.changes else None,
            overview=overview,
            topic_links=topic_links(site, topics),
            other_pages=other_pages(site, describer.entries, topics),
        )

    @cached_property
    def _index(self) -> tuple[TextIndex, Wordings]:
        index = TextIndex(self.site, self.whole_text)
        return index, Wordings(index)
