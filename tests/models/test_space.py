"""The pages' vectors."""

import numpy as np

from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.site.page_table import PageTable
from tests.support.offline import ORIGIN, parse

# "Organ" and "organization" have one stem, and are equally common.
TEXTS = (
    "A small town has many things to see.",
    "The organ plays music in the church.",
    "The organization has members and music.",
    "The church has members.",
)


def vectors(arrival):
    table = PageTable(Method())
    for number in arrival:
        document = parse(f"<title>Page {number}</title><p>{TEXTS[number]}</p>")
        table.add([Page(f"{ORIGIN}/{number}", document, min(number, 1), number, paragraphs=document.blocks)])
    return Analysis(table).space.pages


def test_vectors_do_not_depend_on_the_order_in_which_pages_arrive():
    first, second = vectors([0, 1, 2, 3]), vectors([0, 3, 2, 1])
    np.testing.assert_allclose(first @ first.T, second @ second.T, atol=1e-4)
