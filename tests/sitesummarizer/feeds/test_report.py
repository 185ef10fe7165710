"""The HTML report, in a real browser."""

import json

import pytest
from playwright.sync_api import sync_playwright

from sitesummarizer.feeds.highlight import marked, source_link
from sitesummarizer.models.records.summary import Phrase, Sentence
from tests.support.sites import page, prose

# Of each element with text of its own, against the nearest background behind it.
WORST_CONTRAST = """() => {
  const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((v) => v / 255)
    .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0);
  const behind = (e) => { const c = getComputedStyle(e).backgroundColor;
    return c.startsWith("rgba") ? behind(e.parentElement) : c; };
  return Math.min(...[...document.querySelectorAll("body *:not(script, svg *)")]
    .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
    .map((e) => [luminance(getComputedStyle(e).color) + 0.05, luminance(behind(e)) + 0.05])
    .map(([a, b]) => Math.max(a / b, b / a)));
}"""


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )


@pytest.fixture
def view(browser, written):
    def open_report(file=written / "s.html", width=1366, **options):
        tab = browser.new_page(viewport={"width": width, "height": 768}, **options)
        tab.events = []
        tab.on("request", lambda request: request.url.startswith("file:") or tab.events.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            tab.on(event, lambda what: tab.events.append(str(what)))
        tab.goto(file.as_uri())
        return tab

    return open_report


def test_the_first_screen_says_what_the_site_is_with_scripts_off(view):
    tab = view(java_script_enabled=False)
    expected = {
        "h1": "Fernhill Supplies",
        ".lead": "is a family shop",
        ".notice": "all in /more/",
        "header .gist": "chiefly on",
        ".treemap": "Tents",
        ".overview": "key terms",
    }
    for selector, text in expected.items():
        assert text.lower() in tab.locator(selector).inner_text().lower()
        assert tab.locator(selector).bounding_box()["y"] < 500
    assert "max_depth" in tab.locator(".notice").inner_text()
    assert not tab.locator("search input").is_visible()
    account = tab.locator("#crawl").text_content()
    assert all(text in account for text in ("1 broken link", "/gone", "1 duplicate page", "max_pages=1000"))


def test_it_asks_nothing_of_the_network_and_runs_nothing_of_the_sites(view):
    tab = view()
    assert tab.events == []
    assert tab.locator("script").count() == 1
    assert tab.locator("img, a:not([href^='http://127.0.0.1'], [href^='#'])").count() == 0
    assert tab.locator("a", has_text="<script>alert(1)</script>").count() >= 1


def test_tiles_are_sized_by_pages_and_lead_to_their_topics_by_keyboard(view, written):
    tab, topics = view(), json.loads((written / "s.json").read_bytes())[0]["topics"]
    boxes = [tile.bounding_box() for tile in tab.locator(".tile").all()]
    areas = [box["width"] * box["height"] / len(topic["pages"]) for box, topic in zip(boxes, topics, strict=True)]
    assert max(areas) / min(areas) < 1.02
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    assert tab.locator(":target h3").inner_text() == topics[1]["title"]
    assert tab.locator(":target mark").count() > 0
    assert tab.locator(".links path").count() > 0


def test_search_narrows_to_topics_and_pages(view):
    tab = view()
    tab.fill("search input", "GRINDER 25")
    assert tab.locator(".topic:visible h3").all_inner_texts() == ["Coffee"]
    assert tab.locator("[data-pages] li:visible").all_inner_texts() == ["Burr Grinder 25"]
    assert tab.locator("search output").inner_text() == "1 topic, 1 page"
    tab.fill("search input", "")
    assert tab.locator(".topic:visible").count() == 4


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_contrast_and_a_phone(view, scheme):
    tab = view(width=360, color_scheme=scheme)
    tab.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.evaluate(WORST_CONTRAST) >= 4.5
    ink = tab.evaluate("getComputedStyle(document.body).color")
    tab.emulate_media(media="print")
    assert (tab.evaluate("getComputedStyle(document.body).color") == ink) == (scheme == "light")


def test_right_to_left_text(view, serve, crawl, tmp_path):
    text = "هذه المكتبة هي مكان يجمع الكتب القديمة من كل أنحاء العالم في مبنى واحد."
    assert (
        crawl(serve({"/": page("المكتبة", text=text, attributes='lang="ar"')}).url, "-O", "ar.html").summary["language"]
        == "ar"
    )
    lead = view(tmp_path / "ar.html").locator(".lead")
    assert text in lead.inner_text()
    assert lead.evaluate("(element) => getComputedStyle(element).direction") == "rtl"


def test_a_source_link_scrolls_to_its_sentence(browser, serve):
    text = "A well-made tent, pegs & all, costs 5% more than a poor one does."
    server = serve({"/": page("Long", text=f"{prose(1, sentences=900)}</p><p>{text}")})
    tab = browser.new_page()
    tab.goto(source_link(Sentence(text, server.url, 1)))
    tab.wait_for_function("scrollY > 1000")


def test_marks_are_whole_words_in_escaped_text():
    assert (
        marked("Tents & <contents> of a tent", [Phrase("tent", 1)])
        == "<mark>Tents</mark> &amp; &lt;contents&gt; of a <mark>tent</mark>"
    )
