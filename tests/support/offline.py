"""The analysis on a dict of pages, with no crawl: for tests of the science."""

from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.extraction import text
from sitesummarizer.models.extraction.blocks import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import Crawl
from sitesummarizer.models.records.urls import page_key

ORIGIN = "http://site.test"


def parse(html, path="/", **limits):
    return parse_html(html, ORIGIN + path, Limits(**limits))


def analyse(routes, method=None, language="en"):
    analysis, pages = Analysis(method or Method()), []
    for order, path in enumerate(sorted(routes, key=lambda path: path != "/")):
        document = parse(routes[path], path)
        labels = analysis.label([block.text for block in document.blocks], language)
        title = text.page_title(document)
        special = text.special_text(title, document.blocks)
        filled = {"paragraphs": document.blocks, "labels": labels, "out_links": document.links, "special_text": special}
        pages.append(Page(ORIGIN + path, document, min(order, 1), order, language, title, **filled))
    analysis.add(pages)
    analysis.find_topics({page_key(page.url): (page.url, page.depth) for page in pages}, False)
    return analysis


def summarize(routes, method=None, language="en"):
    return analyse(routes, method, language).summarize(Crawl(pages=len(routes)))


def topic_paths(summary):
    return {topic.title: {page.url.removeprefix(ORIGIN) for page in topic.pages} for topic in summary.topics}
