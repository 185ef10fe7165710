"""The one entry: from a site's pages to its Summary.

    Analysis(PageTable(method, pages)).summary()

Each stage is a value made from the stages before it, and changes none of them.
"""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from sitesummarizer.models.asking.answer import NO_MATCH, Question, as_sentences
from sitesummarizer.models.asking.index import TextIndex
from sitesummarizer.models.asking.terms import Wordings
from sitesummarizer.models.comparing.changes import SortedChanges
from sitesummarizer.models.comparing.comparison import Comparison
from sitesummarizer.models.comparing.pages import PagePairs
from sitesummarizer.models.comparing.topics import kept_groups
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier, Views
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.summary import Answer, PageDetails, Summary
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
    summary: Summary
    describer: Describer
    groups: list[Group]


class Analysis:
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
        self._whole_site: _WholeSite | None = None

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
        topics = list(map(with_dates, describer.topics(groups, lead)))
        overview = describer.overview(lead, topics)
        phrases = [phrase.text for phrase in overview.key_terms + overview.key_words]
        summary = Summary(
            url=site.pages[0].url,
            title=site.name,
            description=site.pages[0].document.description if site.pages[0].document.may_be_quoted else "",
            lead=lead,
            gist=site_gist(site.name, site.kinds, topics, phrases),
            language=site.language.code,
            changes=changes.record(topics) if changes else None,
            years=years(describer.entries),
            newest=newest(describer.entries),
            overview=overview,
            topics=topics,
            topic_links=topic_links(site, topics),
            sections=section_sizes(describer.entries),
            other_pages=other_pages(site, describer.entries, topics),
            crawl=replace(
                crawl,
                pages=len(site.pages),
                truncated=sum(page.truncated for page in site.pages),
                truncated_pages=[page.url for page in site.pages if page.truncated],
                link_types=site.graph.link_types(),
                notes=crawl.notes + notes(site, self.grouping, self.method, topics),
            ),
            # Unchecked pages that an old release read need these until they are seen again.
            template_checksums=earlier.summary.template_checksums if earlier and pairs.unchecked else [],
        )
        self._whole_site = _WholeSite(summary, describer, groups)
        return self.about(query) if query else summary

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
        assert self._whole_site, "call summary() first"
        (summary, describer, groups), site = self._whole_site, self.site
        question = Question(*self._index, query)
        described = describer.topics(question.subjects(groups))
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

    @cached_property
    def _index(self) -> tuple[TextIndex, Wordings]:
        index = TextIndex(self.site, self.whole_text)
        return index, Wordings(index)
