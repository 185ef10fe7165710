"""One site's analysis, in the order that a crawl feeds it: paragraphs, pages, and then the close."""

from dataclasses import replace

from sitesummarizer.models.classifiers.classifier import load_classifiers
from sitesummarizer.models.extraction.text import keep_analysed_part
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.language.narrative import label_paragraphs
from sitesummarizer.models.method import Method
from sitesummarizer.models.numbering import Numbering
from sitesummarizer.models.phrases.methods import PhraseMethods
from sitesummarizer.models.records.page import Label, Page, Places
from sitesummarizer.models.records.summary import Crawl, PageDetails, Summary
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.graph import LinkGraph
from sitesummarizer.models.site.intake import Links, Paragraphs
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.summarizing.assemble import assemble, notes, page_details, refuse_empty
from sitesummarizer.models.summarizing.describe import Describer
from sitesummarizer.models.topics.grouping import Grouping


class Analysis:
    def __init__(self, method: Method) -> None:
        self._method = method
        self._classifiers = load_classifiers(method.classifier_files)
        self._corpus = Corpus("en")
        self._addresses, self._anchors = Numbering(), Numbering()
        self._pages: list[tuple[Page, Paragraphs, Links]] = []

    def label(self, texts: list[str], language: str) -> list[Label]:
        if language != self._corpus.language:  # the first pages may have had too little text to tell
            known, self._corpus = self._corpus.paragraphs.keys_in_order, Corpus(language)
            self._corpus.add(known)
        classifiers = self._classifiers["longshort"], self._classifiers["narrative"]
        return label_paragraphs(self._corpus, self._corpus.add(texts), *classifiers)

    def add(self, pages: list[Page]) -> None:
        with_code = self._method.raw_text
        if with_code:  # it has no label, so it is still untagged; a batch is cheaper than a page at a time
            self._corpus.add(block.text for page in pages for block in page.paragraphs if block.kind == "code")
        for page in map(replace, pages):
            if not self._method.reads_all_text:  # so that the summary is the same whichever feeds are written
                keep_analysed_part(page)
            paragraphs = Paragraphs.of(page, self._corpus, with_code=with_code)
            links = Links.of(page, self._addresses, self._anchors)
            # The columns hold all that the stages need of these lists, in a tenth of the memory.
            page.paragraphs, page.labels, page.out_links, page.anchor_text = [], [], [], []
            self._pages.append((page, paragraphs, links))

    def close(self, places: Places) -> None:
        self._pages.sort(key=lambda entry: entry[0].order)
        pages, paragraphs, links = (list(column) for column in zip(*self._pages, strict=True))
        for page in pages:
            page.depth = places[page_key(page.url)][1]
        graph = LinkGraph(pages, links, self._addresses.keys_in_order, self._anchors.keys_in_order, places)
        self.site = Site(pages, paragraphs, graph, self._corpus, self._classifiers, raw_text=self._method.raw_text)
        self.phrases = PhraseMethods(self.site)
        self.grouping = Grouping(self.site, self.phrases, self._method)

    def find_topics(self, places: Places, rendered: bool) -> None:
        self.close(places)
        refuse_empty(self.site, rendered=rendered)
        self._groups = self.grouping.groups()
        self._notes = notes(self.site, self.grouping, self._method, len(self._groups), rendered=rendered)

    def summarize(self, crawl: Crawl) -> Summary:
        crawl.notes += self._notes
        describer = Describer(self.site, self.phrases, self.grouping.outlines, self._method)
        return assemble(self.site, self.grouping, self._groups, describer, crawl)

    def page_details(self, pages: list[Page]) -> list[PageDetails]:
        return page_details(self.site.graph, sorted(pages, key=lambda page: page.order))
