"""No page makes the HTML reader fail, hang, or use much memory."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.models.extraction.limits import PageTooComplexError
from tests.support.offline import parse

READ_UNDER_CAPS = """
import resource, sys
from sitesummarizer.models.extraction.limits import Limits, PageTooComplexError
from sitesummarizer.models.extraction.parsing import parse_html
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
try:
    print(len(parse_html(sys.stdin.read(), "http://site.test/", Limits()).blocks), "blocks")
except PageTooComplexError as error:
    print(error)
"""


def numbered(pattern, count):
    return "".join(pattern.format(number) for number in range(count))


COSTLY = {
    "fonts left open": (numbered("<p><font color=#{:06}>word</p>", 6000), "6000 blocks"),
    "bold left open": (numbered('<p><B id="{}" title="></b>">word</p>', 6000), "6000 blocks"),
    "a long link left open": (f"<p><a name={'x' * 100_000}>" + "<p>word" * 9000, "9000 blocks"),
    "many attributes left open": (f"<p><i{numbered('/a{}', 400)}>" + "<p>word" * 9000, "9000 blocks"),
    "cells in no table": ("word <td class=cell>" * 29_000, "1 blocks"),
    "text between rows": ("<table>" + "some words <tr class=row>" * 29_000, "1 blocks"),
    "end tags with attributes": ("word </x class=end>" * 29_000, "1 blocks"),
    "nested center": ("<center>" * 200_000, "nested too deeply"),
    "false end tags": ("<section></x><!--</section>-->" * 100_000, "nested too deeply"),
    "items that nest": ("<li><dd>" * 100_000, "nested too deeply"),
    "nested in noscript": ("<noscript>href" + "<center>" * 200_000, "nested too deeply"),
    "nested replies": (
        "<html itemtype=QAPage><h1>A</h1>" + "<div id=comments><h2>Comments</h2><hr>" * 1500 + "<hr>" * 99_000,
        "1501 blocks",
    ),
    "nested tabs": ("<div><button>a</button><button>b</button>" * 1500 + "<hr>" * 99_000, "0 blocks"),
    "icons in cells": ("<table><tr><td>a<tr>" + "<td><img alt=a>" * 30_000, "30001 blocks"),
    "attributes": (f"<p{numbered(' a{}', 200_000)}>", "too large"),
    "options": ("<select>" + "<option selected>x" * 50_000, "0 blocks"),
    "digits in a refresh": (f'<meta http-equiv="refresh" content="{"1" * 200_000}">', "0 blocks"),
    "spaces in a refresh": (f'<meta http-equiv="refresh" content="1{" " * 200_000}\'">', "0 blocks"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")
@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_page_is_read_cheaply_or_skipped(name):
    html, outcome = COSTLY[name]
    done = subprocess.run(
        [sys.executable, "-c", READ_UNDER_CAPS], input=html, capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == outcome


def test_a_page_with_tags_left_open_keeps_its_links_and_emphasis():
    document = parse('<p>A <b>bold</b> <a href="/x">link</a>.' + numbered("<p><font size={}>word", 1000))
    assert document.blocks[0].emphasized == ("bold",)
    assert [link.anchor for link in document.links] == ["link"]


def test_a_long_sloppy_table_is_not_taken_for_deep_nesting():
    script = '<script>"' + "<div><\\/div>" * 3000 + '"</script>'
    document = parse(script + "<table>" + "<tr><td><font><span>x<td><p>y" * 7000)
    assert len(document.blocks) == 14_000


TAGS = "a b font code p div ul li table td svg math mi noscript button sup h1 aside article main nav header pre br img"
ATTRIBUTES = ["", " hidden", ' href="/p"', ' href="#n"', " class=sidebar", " id=comments", " class=breadcrumb"]
ATTRIBUTES += [" class=tags", " aria-hidden=true", " aria-expanded", " data-nosnippet", " class", " id", ' title="']
pieces = st.one_of(
    st.builds("<{}{}>".format, st.sampled_from(TAGS.split()), st.sampled_from(ATTRIBUTES)),
    st.sampled_from(TAGS.split()).map("</{}>".format),
    st.sampled_from(["word ", "[1]", " > ", "2", "<!--", "&", "\0", "\u202e", "\n"]),
)


@given(st.lists(pieces, min_size=20, max_size=60).map("".join), st.sampled_from([1, 40]))
def test_any_markup_gives_tidy_blocks(html, repeats):
    try:
        document = parse(html * repeats, nesting=200)
    except PageTooComplexError:
        return
    for block in document.blocks:
        assert block.text == " ".join(block.text.split()) != ""
        assert block.text.isprintable()
        assert 0 <= block.linked <= len(block.text)
        assert bool(block.rank) == (block.kind == "heading")
