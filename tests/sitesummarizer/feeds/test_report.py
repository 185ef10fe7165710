"""What the HTML report shows, in a real browser."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from sitesummarizer import Summary
from sitesummarizer.feeds.highlight import source_link
from sitesummarizer.models.records.summary import Answer, Sentence
from tests.support import summaries
from tests.support.browsers import WIDE_FONT, layout
from tests.support.runs import ROOT
from tests.support.sites import page, prose


def top(tab, selector):
    return tab.locator(selector).first.bounding_box()["y"]


def test_the_first_screen_says_what_the_site_is_with_scripts_off(view):
    tab = view(java_script_enabled=False)
    assert tab.inner_text("h1") == "Town of Fernhill"
    assert tab.get_attribute(".lead a", "href").startswith(f"{summaries.SITE}#:~:text=Fernhill")
    figures = [" ".join(text.split()) for text in tab.locator(".figures li").all_inner_texts()]
    assert figures[:2] == ["607 of 667 pages read", "11 topics"]
    assert figures[2].startswith("2020–2026")
    assert figures[-1] == "3 problems to fix"
    tiles = tab.locator("#subject-map .tiles").bounding_box()
    assert tiles["y"] + tiles["height"] < 768
    assert not tab.is_visible("search input")
    tab.check("#by-section")
    assert not tab.is_visible("#subject-map")
    assert "Press releases" in tab.inner_text("#section-map")
    tab.check("#by-subject")
    tab.click("a[href='#topic-1-1']")
    assert tab.locator("#topic-1-1 tbody tr:visible").count() == 40


def test_a_real_crawl_shows_its_caveat_and_runs_nothing_of_the_sites(view, written):
    tab = view(written / "s.html")
    assert all(text in tab.inner_text(".notice") for text in ("all in /more/", "max_depth"))
    assert all(text in tab.text_content("#crawl") for text in ("/gone", "/copy", "/more/unread7", "max_pages=1000"))
    tab.fill("search input", "script alert")
    assert "<script>alert(1)</script>" in tab.inner_text(".hits")
    assert tab.locator("script").count() == 1
    assert tab.locator("img, a:not([href^='http://127.0.0.1'], [href^='#'])").count() == 0


@pytest.mark.parametrize("report", ["town", "news", "arabic"])
def test_every_link_within_the_page_has_a_target(view, report):
    assert view(report).evaluate(
        "[...document.querySelectorAll('a[href^=\"#\"]')].map((link) => link.hash)"
        ".filter((hash) => document.querySelectorAll(hash).length !== 1)"
    ) == ["#top"]


@pytest.mark.parametrize("width", [1000, 1366])
def test_every_tile_has_its_whole_name_and_its_count(view, width):
    tab = view(width=width)
    for font in ("", WIDE_FONT):
        tab.evaluate(font)
        for switch in ("#by-section", "#by-subject"):
            tab.check(switch)
            assert tab.evaluate(layout("unreadableTiles")) == []
    names = tab.locator("#subject-map li > a").all_inner_texts()
    assert {"Taxes 240", "Tutorial 8", "Preface 2", "In no topic 1"} <= set(names)
    assert len(names) == len(summaries.TOPICS) + 1
    tab.add_style_tag(content=".tiles { font-size-adjust: ch-width 1 }")
    assert tab.evaluate(layout("unreadableTiles")), "the check must notice letters that are too large"


def test_a_phone_gets_bars(view):
    tab = view(width=390)
    widths = tab.eval_on_selector_all(
        "#subject-map li > a", "(links) => links.map((link) => parseFloat(getComputedStyle(link, '::after').width))"
    )
    assert widths[:3] == pytest.approx([358, 179, 89.5], abs=1)
    assert not tab.is_visible(".part >> nth=0")


def test_the_audit_lists_each_count_by_decoded_address(view):
    tab = view()
    broken = tab.text_content("#broken-links")
    assert "/café/" in broken
    assert tab.locator("#broken-links td:last-child a").count() == 6
    assert tab.locator("#duplicates td a").all_text_contents() == ["/t0/p20", "/t0/p19"]
    assert "/t0/p21" in tab.text_content("#orphans")
    assert tab.locator("#thin td").first.text_content().strip() == "/t0/p22"
    assert tab.locator("#unread td a").all_text_contents() == [f"/more/ünread-{n}" for n in range(60)]
    assert "https://bücher.example/a" in tab.text_content("#skipped-1")


def test_an_answer_and_the_changes_come_first(view):
    tab = view("news")
    assert top(tab, "#answer") < top(tab, "#changes") < top(tab, "#map") < top(tab, "#topics") < top(tab, ".overview")
    assert top(tab, "#answer mark") < 768
    assert (tab.inner_text("#changes del"), tab.inner_text("#changes ins")) == ("8.5%", "12.5%")
    assert all(
        text in tab.inner_text("#changes") for text in ("1 page was edited", "Parking Tax", "Snow routes", "Tutorial")
    )


def test_a_query_that_the_site_says_nothing_on(view, tmp_path):
    summary = summaries.made_up({})
    summary.answer = Answer("zebras", "The site says nothing about it.")
    summary.save(tmp_path / "none.html")
    tab = view(tmp_path / "none.html")
    assert "says nothing" in tab.inner_text("#answer")
    assert tab.locator("#map").count() == 0


def test_a_summary_of_the_first_release(view, tmp_path):
    summary = Summary.load(ROOT / "tests/sitesummarizer/data/summary-0.1.0.json")
    summary.save(tmp_path / "old.html")
    assert view(tmp_path / "old.html").locator(".searched tbody tr").count() == summary.crawl.pages


@pytest.mark.parametrize(("report", "width"), [("town", 390), ("town", 800), ("news", 320), ("arabic", 390)])
def test_nothing_overflows_or_breaks_in_a_word(view, report, width):
    tab = view(report, width)
    tab.evaluate(WIDE_FONT)
    tab.evaluate(layout("openEveryFold"))
    tab.fill("search input", "0")
    assert tab.evaluate(layout("overflowing")) == []


@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (1366, "dark"), (390, "dark")])
def test_axe_finds_nothing(view, tmp_path, width, scheme):
    summary = summaries.with_news(summaries.town())
    for topic in summary.topics:  # few rows, since axe is slow; every colour is still there
        topic.pages = topic.pages[:2] + topic.pages[20:23]
        topic.subtopics = topic.subtopics[:1]
        for part in topic.subtopics:
            part.pages = topic.pages[:2]
    summary.crawl.unread_pages = summary.crawl.unread_pages[:10]
    summary.save(tmp_path / "few.html")
    tab = view(tmp_path / "few.html", width, color_scheme=scheme, bypass_csp=True)
    tab.evaluate(layout("openEveryFold"))
    tab.fill("search input", "tax")
    results = Axe().run(tab)
    assert results.violations_count == 0, results.generate_report()


def test_a_right_to_left_site_is_mirrored(view):
    tab = view("arabic")

    def left(selector):
        return tab.locator(selector).first.bounding_box()["x"]

    assert left("search") < left(".brand")
    assert left(".tile >> nth=1") < left(".tile")
    assert left(".side") < left(".says") < left(".rail")
    assert left(".timeline td:last-child") < left(".timeline tbody th")
    assert tab.inner_text(".opening .address") == "https://town.example/مكتبة/"
    assert view("town").get_attribute("html", "dir") == "ltr"


@pytest.mark.parametrize("scripts", [True, False])
def test_print_holds_what_is_folded_on_full_pages(view, scripts):
    tab = view(color_scheme="dark", java_script_enabled=scripts)
    if scripts:
        tab.click("#unread summary")
        tab.fill("#unread input", "7")
    sheets = PdfReader(io.BytesIO(tab.pdf(format="A4"))).pages
    text = "".join("".join(sheet.extract_text() for sheet in sheets).split())
    assert all(page.title.split()[-1] in text for topic in summaries.made_up().topics[1:] for page in topic.pages)
    assert "ünread-59" in text
    for sheet in sheets[:-1]:
        heights = []

        def note(text, transform, place, *_, heights=heights):
            if text.strip():
                heights.append(place[5] * transform[3] + transform[5])

        sheet.extract_text(visitor_text=note)
        assert min(heights) < sheet.mediabox.height / 4
    tab.emulate_media(media="print")
    expect(tab.locator("h1")).to_have_css("color", "rgb(23, 28, 36)")


def test_an_older_browser_has_its_folds_opened_for_print_and_closed_again(view):
    tab = view()
    tab.add_init_script("CSS.supports = () => false")
    tab.reload()
    tab.click("#topic-1-2 summary")
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert tab.locator("details:not([open])").count() == 0
    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    assert tab.locator("details[open]").count() == 1


def test_a_source_link_scrolls_to_its_sentence(browser, serve):
    text = "A well-made tent, pegs & all, costs 5% more than a poor one does."
    server = serve({"/": page("Long", text=f"{prose(1, sentences=900)}</p><p>{text}")})
    tab = browser.new_page()
    tab.goto(source_link(Sentence(text, server.url, 1)))
    tab.wait_for_function("scrollY > 1000")
