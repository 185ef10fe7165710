"""The pages' vectors."""

import random

import numpy as np

from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.site.page_table import PageTable
from tests.support.offline import ORIGIN, analyse, parse, summarize
from tests.support.subjects import html, posts, with_home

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


def test_on_a_small_site_pages_on_one_subject_are_alike_though_each_pair_shares_few_words():
    pick = random.Random(0)
    words = [[f"{letter}{one}{two}x" for one in "bcdfghjklm" for two in "aeiou"] for letter in "prst"]
    routes = {f"/{n}": f"<title>{n}</title><p>{' '.join(pick.sample(words[n % 4], 10))}.</p>" for n in range(40)}
    space = analyse({"/": "<title>Start</title>"} | routes, language="fr").space
    # With a dimension for each page, it would be 0.13.
    assert min(space.cohesion(np.arange(1 + subject, 41, 4)) for subject in range(4)) > 0.3


def test_two_pages_that_are_alike_are_no_topic_among_many():
    routes, _ = posts(each=12)
    pair = "<p>The telescope shows a comet, a galaxy and a nebula. Astronomy needs a {} telescope.</p>"
    routes |= {
        f"/{size}": html(f"A {size} telescope", pair.format(size) + f"<p>{size} {size} mirror and {size} lens.</p>")
        for size in ("small", "bigger")
    }
    assert min(len(topic.pages) for topic in summarize(with_home(routes)).topics) > 2
