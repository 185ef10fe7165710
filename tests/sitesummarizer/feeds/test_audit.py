import csv
import json
from collections import Counter
from dataclasses import replace
from datetime import datetime
from io import BytesIO

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from sitesummarizer import Summary
from sitesummarizer.crawl import referrers
from sitesummarizer.feeds import workbook
from sitesummarizer.models.records.audit import page_flags
from sitesummarizer.models.records.crawl import BrokenLink, SkippedAddress
from sitesummarizer.models.records.page import Link
from sitesummarizer.models.records.summary import ChangedPage, Changes, Edit
from tests.support.runs import ROOT, path_of, run, scrapy_command
from tests.support.sites import flat_site, page, prose
from tests.support.web import Reply, Server, redirect


def site(origin):
    """Each sort of page that gets no entry of its own holds a dead link that no other page does."""

    def dated(day):
        return f'<meta property="article:published_time" content="{day}">'

    long_text = prose("long", sentences=14)
    many = {f"/p{number}": page(f"Page {number}", "/gone") for number in range(12)}
    start = [*many, "/old", "/long", "/variant", "/twin", "/copy1", "/copy2", "/hidden", "/secret", "/shy", "/moved"]
    listed = "".join(f"<url><loc>{origin}{path}</loc></url>" for path in ("/island", "/deep3", "/gone-in-sitemap"))
    return many | {
        "/": page("Start", *start, "/deep1", "/report.pdf", "https://elsewhere.invalid/a"),
        "/robots.txt": Reply("User-agent: *\nDisallow: /secret", headers={"Content-Type": "text/plain"}),
        "/sitemap.xml": Reply(f"<urlset>{listed}</urlset>", headers={"Content-Type": "application/xml"}),
        "/old": page("Old", text=prose("old", sentences=14), head=dated("2011-03-04")),
        "/long": page("=1+1", text=long_text, head=dated(datetime.now().date())),
        "/variant": page("Variant", "/gone-in-variant", head='<link rel="canonical" href="/long">'),
        "/twin": page("Twin", "/p0"),
        "/copy1": page("Twin", "/p0"),
        "/copy2": page("Twin", "/gone-in-copy"),
        "/hidden": page("Hidden", "/gone-in-noindex", head='<meta name="robots" content="noindex">'),
        "/shy": page(
            "Shy", text='<a rel="nofollow" href="/gone">x</a>', head='<meta name="robots" content="nosnippet">'
        ),
        "/moved": redirect("/nowhere"),
        "/deep1": page("Deep 1", "/deep2"),
        "/deep2": page("Deep 2", "/deep3", "/too-deep"),
        "/deep3": page("Deep 3"),
        "/island": page("Island"),
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, server = tmp_path_factory.mktemp("audit"), Server({})
    server.routes = site(server.origin)
    outputs = ["-O", "s.json", "-O", "s.csv", "-O", "s.xlsx"]
    done = run(scrapy_command(server.url, *outputs, max_depth=2, sitemap="true"), folder)
    server.close()
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def summary(folder):
    return Summary.load(folder / "s.json")


def sheets_of(content):
    return {sheet.title: list(sheet.values) for sheet in load_workbook(BytesIO(content))}


def test_every_count_is_listed_by_address(summary, folder):
    crawl = summary.crawl
    assert [(path_of(page.url), page.reason) for page in crawl.unread_pages] == [("/too-deep", "max_depth")]
    assert {(path_of(skip.url), skip.rule, skip.held_back) for skip in crawl.skipped_addresses} == {
        ("/secret", "robots.txt", True),
        ("/hidden", "noindex", True),
        ("/copy2", "copy", False),
        ("/report.pdf", "not HTML", False),
        ("/a", "other site", False),
    }
    assert Counter(skip.rule for skip in crawl.skipped_addresses) == crawl.skipped
    assert list(map(path_of, crawl.unquotable_pages)) == ["/shy"]
    schema = json.loads((ROOT / "docs/summary.schema.json").read_bytes())
    jsonschema.validate(json.loads((folder / "s.json").read_bytes()), schema)


def test_every_broken_link_names_all_the_pages_that_hold_it(summary):
    found = {
        path_of(link.url): (list(map(path_of, link.referrers)), link.in_sitemap) for link in summary.crawl.broken_links
    }
    assert found == {
        "/gone": ([*(f"/p{number}" for number in range(12)), "/shy"], False),
        "/gone-in-variant": (["/variant"], False),
        "/gone-in-copy": (["/copy2"], False),
        "/gone-in-noindex": (["/hidden"], False),
        "/moved": (["/"], False),
        "/gone-in-sitemap": ([], True),
    }


def test_a_lists_later_page_holds_its_own_broken_link(serve, crawl):
    routes = flat_site(6) | {
        "/": page("Start", "/news"),
        "/news": page("News", "/p0", "/p1", "/p2", "/news?page=2"),
        "/news?page=2": page("News", "/p3", "/p4", "/p5", "/gone", "/news?page=3"),
    }
    links = crawl(serve(routes).url).crawl["broken_links"]
    found = {path_of(link["url"]): list(map(path_of, link["referrers"])) for link in links}
    assert found == {"/gone": ["/news?page=2"], "/news?page=3": ["/news?page=2"]}


def test_pages_past_the_budget_are_listed(serve, crawl):
    crawled = crawl(serve(flat_site(5)).url, max_pages=3)
    unread = {path_of(page["url"]): page["reason"] for page in crawled.crawl["unread_pages"]}
    assert unread == dict.fromkeys(["/p2", "/p3", "/p4"], "max_pages")


def test_a_dead_menu_cannot_crowd_out_the_other_referrers(monkeypatch):
    monkeypatch.setattr(referrers, "_MOST_REFERRERS", 100)
    pages = referrers.Referrers()
    for number in range(200):
        pages.record(f"page{number}", [Link("a"), Link("b"), *[Link("c")] * (number < 20)], [])
    named = pages.named_in([BrokenLink(url, "", [], 0) for url in "abc"], str)
    assert [(len(link.referrers), link.referrer_count) for link in named] == [(40, 200), (40, 200), (20, 20)]


def test_the_csv_keeps_its_columns_and_flags_pages(folder):
    rows = list(csv.DictReader((folder / "s.csv").read_text("utf-8-sig").splitlines()))
    assert ",".join(rows[0]) == (
        "url,title,topic,subtopic,depth,in_links,words,best_sentence,note,section,description,"
        "published,modified,thin,stale,orphan,duplicate,duplicate_of,copies"
    )
    by_path = {path_of(row["url"]): row for row in rows}

    def flagged(name, value="True"):
        return {path for path, row in by_path.items() if row[name] == value}

    assert flagged("thin", "False") == {"/", "/old", "/long"}
    assert (flagged("stale"), flagged("duplicate")) == ({"/old"}, {"/copy1"})
    assert not flagged("orphan")  # a page past the depth limit may link to /island
    assert by_path["/old"]["published"] == "2011-03-04"
    assert path_of(by_path["/copy1"]["duplicate_of"]) == "/twin"
    assert list(map(path_of, by_path["/twin"]["copies"].split())) == ["/copy1", "/copy2"]


@pytest.mark.parametrize(
    ("fields", "flags"),
    [
        ({"words": 99}, {"thin"}),
        ({"words": 100}, set()),
        ({"words": 0, "kind": "category list"}, set()),
        ({"words": 0, "kind": "contact"}, set()),
        ({"published": "2028-02-28"}, {"stale"}),
        ({"published": "2028-03-01"}, set()),
        ({"published": "2001-01-01", "modified": "2029-01-01"}, set()),
    ],
)
def test_where_thin_and_stale_begin(summary, fields, flags):
    summary.created = "2030-03-01T00:00:00+00:00"
    plain = {"words": 500, "depth": 1, "kind": "", "published": None, "orphan": False, "duplicate_of": None}
    summary.topics[0].pages[0] = changed = replace(summary.topics[0].pages[0], **plain | fields)
    assert {name for name, is_set in page_flags(summary)[changed.url]._asdict().items() if is_set} == flags


def test_the_workbook_has_typed_cells_and_the_addresses_behind_its_counts(folder, summary, tmp_path):
    sheets = sheets_of((folder / "s.xlsx").read_bytes())
    assert ", ".join(sheets) == "Overview, Topics, Pages, Broken links, Unknown, Duplicates, Not read, Changes"
    pages = {path_of(row[0]): dict(zip(sheets["Pages"][0], row, strict=True)) for row in sheets["Pages"][1:]}
    assert (pages["/old"]["published"], pages["/old"]["stale"], pages["/old"]["depth"]) == (
        datetime(2011, 3, 4),
        True,
        1,
    )
    assert [(path_of(url), path_of(original), kind) for url, original, kind in sheets["Duplicates"][1:]] == [
        ("/variant", "/long", "canonical"),
        ("/copy1", "/twin", "exact"),
        ("/copy2", "/twin", "exact"),
    ]
    counts = {row[0]: row[1] for row in sheets["Overview"]}
    assert counts["pages read"] == len(pages)
    assert counts["thin pages"] == sum(page["thin"] for page in pages.values())
    assert (counts["duplicate pages"], counts["canonical copies"]) == (2, 1)
    assert counts["skipped addresses"] == sum(row[1] == "skipped" for row in sheets["Not read"])
    assert len(sheets["Broken links"]) == 1 + 13 + 5
    assert [row[0] for row in sheets["Topics"][1:] if not row[1]] == [topic.title for topic in summary.topics]
    summary.save(tmp_path / "s.xlsx")
    assert (tmp_path / "s.xlsx").read_bytes() == (folder / "s.xlsx").read_bytes()


def test_the_workbook_has_a_row_for_each_changed_sentence(summary):
    edited = ChangedPage("https://example.org/tax", "Tax", 1, topic="Money", edits=[Edit("8.5%", "12.5%")])
    summary.changes = Changes(edited=[edited], removed=[ChangedPage("https://example.org/old", "Old", 1)])
    assert sheets_of(workbook.workbook_bytes(summary))["Changes"][1:] == [
        ("edited", "https://example.org/tax", "Tax", "Money", "8.5%", "12.5%"),
        ("removed", "https://example.org/old", "Old", None, None, None),
    ]


def test_rows_past_a_sheets_limit_go_on_another(summary, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 50)
    summary.crawl.skipped_addresses = [SkippedAddress(f"https://example.org/{'a' * n * 40}", "x") for n in range(70)]
    sheets = sheets_of(workbook.workbook_bytes(summary))
    listed = [row[0] for row in sheets["Not read"] + sheets["Not read 2"] if row[1] == "skipped"]
    assert listed == [skip.url for skip in summary.crawl.skipped_addresses]


@given(st.sampled_from(["=1+1", "{=A1}", "<r><x</r>", "a\x00b\ud800\uffff", "file:///a", "007", "x" * 40_000]))
def test_any_title_is_text_in_the_workbook(folder, title):
    summary = Summary.load(folder / "s.json")
    summary.topics[0].pages[0].title = title
    cell = load_workbook(BytesIO(workbook.workbook_bytes(summary)))["Pages"]["B2"]
    assert (cell.data_type, cell.hyperlink, cell.value[0]) == ("s", None, title[0])
