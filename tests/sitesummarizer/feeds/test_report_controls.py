"""Searching, sorting and moving about the HTML report, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support import summaries
from tests.support.sites import page


def hits(tab, query):
    tab.fill("search input", query)
    return tab.locator(".hits li b").all_inner_texts()


def column(tab, fold, number):
    return tab.locator(f"#{fold} tbody tr:visible td:nth-child({number})").all_inner_texts()


@pytest.mark.parametrize("width", [1366, 390])
def test_hits_are_ranked_and_marked_directly_under_the_box(view, width):
    tab = view(width=width, fragment="#topic-5")
    titles = hits(tab, "property tax")
    assert titles[:2] == ["Property taxes", "Property sales and the tax on them"]
    assert [title.split()[-1] for title in titles[2:]] == ["0-11", "0-12"]  # by a description, then by a sentence
    box, first = tab.locator("search input").bounding_box(), tab.locator(".hits li").first.bounding_box()
    assert 0 <= box["y"] < first["y"] < box["y"] + 100
    assert tab.locator(".hits li >> nth=2").locator("mark").all_inner_texts() == ["property", "tax"]


def test_what_people_type(view):
    tab = view()
    plain = hits(tab, "property tax")
    for query in ('"property tax"', "Property, TAX", "“property taxes”?", "  properties tax, "):
        assert hits(tab, query) == plain
    assert hits(tab, "cafe muller") == ["Café Müller"]
    assert tab.locator(".hits mark").all_inner_texts() == ["Café", "Müller"]
    assert hits(tab, "メンテナンス") == [summaries.LONG_TITLE]
    assert hits(tab, "emergency")[0] == "Safety & emergency preparedness"
    assert len(hits(tab, "sandbag")) == 1  # only a topic's quote has it
    assert hits(tab, "property tax zebra")[0] == "Property taxes"
    assert "Nothing has every word" in tab.inner_text(".hits")
    for query in ("zebra", "c++ (zebra[", "\\"):
        assert hits(tab, query) == []


def test_search_by_keyboard(view):
    tab = view()
    tab.keyboard.type("/due dates")
    for key in ("ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("#topic-1-2 table")).to_be_in_viewport()
    assert not tab.is_visible(".hits")
    tab.go_back()
    expect(tab.locator(".hits")).to_be_visible()
    tab.keyboard.press("/")
    tab.keyboard.press("Escape")
    assert (tab.is_visible(".hits"), tab.input_value("search input")) == (False, "due dates")


def test_back_and_reload_keep_the_search_the_open_subtopic_and_its_table(view, serve, tmp_path):
    server = serve(lambda _: page("On the site"))
    summaries.town(server.url).save(tmp_path / "town.html")
    tab = view(tmp_path / "town.html")
    tab.check("#by-section")
    tab.click("#topic-2-3 summary")
    tab.fill("#topic-2-3 input", "1-5")
    tab.click("#topic-2-3 th:has-text('Words')")
    rows, titles = column(tab, "topic-2-3", 1), hits(tab, "property tax")
    tab.click(".hits a")
    tab.wait_for_url(f"{server.url}t0/p200")
    for come_back in (tab.go_back, tab.reload):
        come_back()
        assert tab.input_value("search input") == "property tax"
        assert tab.locator(".hits li b:visible").all_inner_texts() == titles
        assert column(tab, "topic-2-3", 1) == rows
        assert tab.is_checked("#by-section")
        expect(tab.locator("#topic-2-3")).to_be_in_viewport()
    sent_on = view(tmp_path / "town.html", fragment="#" + tab.url.partition("#")[2])
    assert sent_on.locator(".hits li b").all_inner_texts() == titles


def test_a_tile_opens_its_subtopic_at_full_width(view):
    tab = view()
    tab.click(".part:has-text('Due dates') >> nth=0")
    expect(tab.locator("#topic-1-2 table")).to_be_in_viewport()
    assert (
        tab.locator("#topic-1-2").bounding_box()["width"] == tab.locator("#topic-1 .subtopics").bounding_box()["width"]
    )
    expect(tab.locator("search input")).to_be_in_viewport()
    tab.go_back()
    expect(tab.locator("h1")).to_be_in_viewport()


def test_tables_sort_and_filter(view):
    tab = view(fragment="#all-pages")
    pages = summaries.town().all_pages()
    for descending in (True, False):
        tab.click("#all-pages th:has-text('Words')")
        expected = sorted((page.words for page in pages), reverse=descending)[:50]
        assert column(tab, "all-pages", 5) == [f"{words:,}" for words in expected]
    tab.click("#all-pages th:has-text('Date')")
    assert column(tab, "all-pages", 4)[0] == max(page.date or "" for page in pages)
    tab.click("#all-pages .more")
    assert len(column(tab, "all-pages", 1)) == 550
    tab.fill("#all-pages input", "müller")
    assert column(tab, "all-pages", 2) == ["Taxes"]
    assert tab.inner_text("#all-pages [role=status]") == "1 of 607 rows"


@pytest.mark.parametrize(
    "cell", [".timeline tr:nth-child(3) td a", ".matrix tr:nth-child(2) td a", "#section-map .part a"]
)
def test_a_number_in_a_chart_opens_that_many_pages(view, cell):
    tab = view()
    tab.check("#by-section")
    number = tab.locator(cell).first.inner_text().split()[-1]
    tab.locator(cell).first.click()
    expect(tab.locator("#all-pages [role=status]")).to_have_text(f"{number} of 607 rows")
    expect(tab.locator("#all-pages summary")).to_be_in_viewport()
    tab.go_back()
    expect(tab.locator(cell).first).to_be_in_viewport()


def test_twenty_thousand_pages_are_searched_and_listed_a_few_at_a_time(view, tmp_path):
    summaries.made_up({f"Subject {n}": 1000 for n in range(20)}).save(tmp_path / "large.html")
    tab = view(tmp_path / "large.html")
    assert hits(tab, "19-999")[0].endswith(" 19-999")
    assert len(hits(tab, "the")) == 20
    assert "20,001 pages" in tab.inner_text(".hits [role=status]")
    tab.click("#all-pages summary")
    assert tab.evaluate("document.querySelector('#all-pages table').offsetHeight") < 10_000
