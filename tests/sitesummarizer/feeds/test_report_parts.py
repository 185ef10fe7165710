"""What the report works out before a browser sees it."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.feeds import wording
from sitesummarizer.feeds.highlight import edited_to, marked
from sitesummarizer.feeds.report import charts
from sitesummarizer.feeds.report.addresses import Addresses, breakable, decoded
from sitesummarizer.feeds.report.treemap import WIDTH, Group, treemap
from sitesummarizer.feeds.wording import shown_options
from sitesummarizer.models.records.summary import Phrase
from tests.support import summaries

NAMED_SIZES = st.lists(st.tuples(st.text("ab W語-", max_size=90), st.integers(1, 5000)), max_size=40)


@given(NAMED_SIZES, NAMED_SIZES)
def test_the_map_names_every_group_once_and_sizes_its_tiles_by_pages(named_sizes, parts):
    inner = tuple(Group(title, pages, "part") for title, pages in sorted(parts, key=lambda part: -part[1]))
    groups = [Group(title, pages, str(index)) for index, (title, pages) in enumerate(named_sizes)]
    groups.append(Group("Divided", 1 + sum(part.pages for part in inner), "divided", parts=inner))
    drawn = treemap(groups)
    shown = [tile.group for tile in drawn.tiles]
    assert sorted(group.anchor for group in shown + drawn.too_small) == sorted(group.anchor for group in groups)
    for tile in drawn.tiles:
        share = tile.group.pages / sum(group.pages for group in shown)
        assert tile.box.width * tile.box.height == pytest.approx(share * WIDTH * drawn.height)
        assert sum(part.pages for row in tile.rows for part in row) in (0, tile.group.pages)


def dated(days):
    summary = summaries.made_up({"Diary": len(days)})
    for page, day in zip(summary.topics[0].pages, days, strict=True):
        page.published = day
    return charts.timeline(summary)


@pytest.mark.parametrize(
    ("first", "last", "titles"),
    [
        ("2023-12-31", "2026-01-01", ["2023", "2024", "2025", "2026"]),
        ("2025-09-30", "2026-04-01", ["Q3 2025", "Q4 2025", "Q1 2026", "Q2 2026"]),
        ("2025-12-01", "2026-02-28", ["Dec 2025", "Jan 2026", "Feb 2026"]),
        ("1970-01-01", "2026-01-01", ["To 2011", *map(str, range(2012, 2027))]),
    ],
)
def test_the_timeline_picks_its_periods(first, last, titles):
    assert [column.title for column in dated([first, *[last] * 4]).columns] == titles


@given(st.lists(st.dates().map(str), min_size=5, max_size=30))
def test_each_period_counts_the_pages_that_its_filter_picks(days):
    if chart := dated(days):
        ends = [column.value.split("/") for column in chart.columns]
        assert chart.rows[0].counts == [sum(first <= day[:7] <= last for day in days) for first, last in ends]
        assert sum(chart.rows[0].counts) == len(days)


def test_sections_that_are_the_topics_over_again_get_no_chart():
    summary = summaries.made_up({"Tents": 20, "Coffee": 20})
    assert [sum(row.counts) for row in charts.subjects_by_section(summary).rows] == [20, 20]
    for topic in summary.topics:
        for page in topic.pages:
            page.section = topic.title
    assert charts.subjects_by_section(summary) is None


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://xn--bcher-kva.example/caf%C3%A9?q=%E8%AA%9E", "https://bücher.example/café?q=語"),
        ("https://a.example/caf%E9", "https://a.example/caf%E9"),
        ("https://xn--0.example/xn--bcher-kva", "https://xn--0.example/xn--bcher-kva"),
        ("https://a.example/%E2%80%AEfdp.exe%0A", "https://a.example/ fdp.exe "),
    ],
)
def test_addresses_are_decoded(url, shown):
    assert decoded(url) == shown


@given(st.text("<>&'\"/=.abcd#;", min_size=20))
def test_a_breakable_address_is_still_only_text(address):
    written = str(breakable(address)).replace("<wbr>", "")
    assert "<" not in written
    assert html.unescape(written) == address


@pytest.mark.parametrize(
    ("folder", "link"),
    [("my%20site/", "my%20site/a/index.html"), ("javascript:x//", "http://localhost/a/")],
)
def test_a_folder_with_no_address_links_to_its_files(folder, link):
    summary = summaries.made_up({}, "http://localhost/")
    summary.options["folder"] = folder
    assert Addresses(summary).link("http://localhost/a/") == link
    assert Addresses(summary).link("http://localhost.example/") == "http://localhost.example/"


@pytest.mark.parametrize(("depth", "shown"), [(4, {"max_depth": 4, "seed": 0}), (1000, {"seed": 0})])
def test_the_footer_has_no_option_that_nobody_could_have_meant(depth, shown):
    summary = summaries.made_up({}, "http://localhost/")
    summary.options = {"url": summary.url, "query": None, "max_depth": depth, "seed": 0, "folder": "file:///a/"}
    assert shown_options(summary) == shown


def test_marks_are_whole_words_in_escaped_text():
    assert (
        marked("Tents & <contents> of a tent", [Phrase("tent", 1)])
        == "<mark>Tents</mark> &amp; &lt;contents&gt; of a <mark>tent</mark>"
    )
    assert marked("The tax rated highest", ["tax rate", "tax"]) == "The <mark>tax</mark> rated highest"


SENTENCES = st.lists(st.sampled_from(["the", "rate", "<b>", "8.5%", "is"]), max_size=8).map(" ".join)


@given(SENTENCES, SENTENCES)
def test_an_edit_holds_both_sentences(before, after):
    written = str(edited_to(before, after))
    for dropped, sentence in (("ins", before), ("del", after)):
        kept = re.sub(rf"<{dropped}>.*?</{dropped}>|</?(?:ins|del)>", "", written)
        assert "<" not in kept
        assert html.unescape(kept).split() == sentence.split()


def test_a_caveat_decodes_its_folder():
    summary = summaries.made_up({})
    summary.crawl.unread = {"/caf%C3%A9/": 50}
    assert "all in /café/" in wording.caveats(summary)[0]


def test_large_numbers_are_rounded():
    assert [wording.rounded(n) for n in (9_412, 84_499, 999_700)] == ["9,412", "84,000", "1.0 million"]
