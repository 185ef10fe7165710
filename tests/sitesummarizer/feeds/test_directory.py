"""The batch directory's page, in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from sitesummarizer.commands.batch.directory import index_page
from sitesummarizer.commands.batch.listing import read_listing
from sitesummarizer.commands.batch.work import Result
from tests.support.browsers import layout

LIST = """Company,Site,Owner,Notes
Acme,acme.example,Zoë Park,<b>renewal</b> in May
Birch,birch.example,Sam Roe,
Acme Ltd,https://acme.example/,Zoë Park,
Cedar,cedar.example,,lost
Dune,dune.example,Al Fox,
"""


@pytest.fixture
def directory(tmp_path):
    (tmp_path / "sites.csv").write_text(LIST)
    listing = read_listing(tmp_path / "sites.csv")
    results = [
        Result("https://acme.example/", "ok", title="Acme Tents", topics=["Tents"], pages=40, found=41, report="a"),
        Result("https://birch.example/", "ok", title="Birch Bikes", pages=200, found=950, report="b"),
        Result("https://cedar.example/", error="connection refused"),
        Result("https://dune.example/", "incomplete", "cut short by a time limit", "Dune", pages=7, report="d"),
    ]
    keys = dict.fromkeys(entry.key for entry in listing.entries)
    (tmp_path / "index.html").write_bytes(index_page(listing, dict(zip(keys, results, strict=True))))
    return tmp_path / "index.html"


def names(tab):
    return tab.locator("article:visible h2").all_text_contents()


def test_it_shows_the_lists_columns_and_what_was_cut_short_with_scripts_off(view, directory):
    tab = view(directory, java_script_enabled=False)
    assert tab.locator("article >> nth=0").locator("dt").all_text_contents()[0] == "Company"
    cells = tab.locator("article >> nth=0").locator("dd").all_text_contents()
    assert cells == ["Acme; Acme Ltd", "Zoë Park", "<b>renewal</b> in May"]
    assert tab.locator(".tag").all_text_contents() == ["ok", "cut short", "failed", "cut short"]
    assert "200 of 950 pages read" in tab.text_content("article >> nth=1")


def test_it_searches_filters_and_orders_by_them_and_reload_keeps_that(view, directory):
    tab = view(directory)
    tab.fill("search input", '"zoe park", renewals')
    assert names(tab) == ["Acme Tents"]
    assert tab.locator("mark").all_text_contents() == ["Zoë", "Park", "renewal"]
    tab.fill("search input", "example")
    tab.select_option("[name=state]", "cut short")
    tab.select_option("[name=order]", label="By Owner")
    tab.reload()
    assert (tab.input_value("search input"), names(tab)) == ("example", ["Dune", "Birch Bikes"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_and_a_phone(view, directory, scheme):
    tab = view(directory, 390, color_scheme=scheme, bypass_csp=True)
    assert tab.evaluate(layout("overflowing")) == []
    results = Axe().run(tab)
    assert results.violations_count == 0, results.generate_report()
