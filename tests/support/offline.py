"""The analysis on a dict of pages, with no crawl: for tests of the science."""

from benchmarks.offline import piped_pages
from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.method import Method

ORIGIN = "http://site.test"


def parse(html, path="/", **limits):
    return parse_html(html, ORIGIN + path, Limits(**limits))


def analyse(routes, method=None, language="en"):
    """The start page is "/", and every other page is one click from it."""
    paths = sorted(routes, key=lambda path: path != "/")
    return Analysis(piped_pages({ORIGIN + path: routes[path] for path in paths}, method or Method(), language))


def summarize(routes, method=None, language="en"):
    return analyse(routes, method, language).summary()


def topic_paths(summary):
    return {topic.title: {page.url.removeprefix(ORIGIN) for page in topic.pages} for topic in summary.topics}


def reasons(summary):
    return {page.url.removeprefix(ORIGIN): page.reason for page in summary.other_pages}
