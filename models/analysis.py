"""The one entry: from a site's pages to its Summary.

    Analysis(PageTable(method, pages)).summary()

Each stage is a value made from the stages before it, and changes none of them.
"""

from sitesummarizer.models.phrases.methods import PhraseMethods
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.summary import PageDetails, Summary
from sitesummarizer.models.site.page_table import PageTable
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.summarizing.assemble import assemble
from sitesummarizer.models.summarizing.describe import Describer
from sitesummarizer.models.summarizing.details import page_details
from sitesummarizer.models.summarizing.notes import notes, refuse_empty
from sitesummarizer.models.topics.grouping import Grouping


class Analysis:
    def __init__(self, pages: PageTable, places: Places | None = None) -> None:
        """`places` comes from a crawl: every address that leads to a page, and the page's final depth."""
        self.method = pages.method
        self.site = Site(pages.gather(places or {}), pages.classifiers, raw_text=self.method.raw_text)
        self.phrases = PhraseMethods(self.site)
        self.grouping = Grouping(self.site, self.phrases, self.method)

    def summary(self, crawl: Crawl | None = None) -> Summary:
        """`crawl` is the account of what was not read. Raises InputError for a site with no text."""
        refuse_empty(self.site)
        groups = self.grouping.groups()
        describer = Describer(self.site, self.phrases, self.grouping.outlines, self.method)
        remarks = notes(self.site, self.grouping, self.method, len(groups))
        return assemble(self.site, self.grouping, groups, describer, crawl or Crawl(), remarks)

    def page_details(self, pages: list[Page]) -> list[PageDetails]:
        """The `pages` feed. `pages` are those analysed, with their text still on them."""
        return page_details(self.site.graph, sorted(pages, key=lambda page: page.order))
