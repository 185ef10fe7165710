"""What llms-full.txt takes for the site's template, and what it keeps."""

import pytest

from sitesummarizer.feeds.llms_full import llms_full_txt
from sitesummarizer.feeds.page_texts import PageTexts
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.summary import Overview, PageEntry, Summary, Topic
from tests.support.sites import prose

SITE = "https://example.org/"


def full_text(before=lambda number: "", after=lambda number: "", count=40):
    """Of a site whose pages each have a paragraph of their own, inside the same banner and foot."""
    pages, texts = [PageEntry(url=f"{SITE}p{n}", title=f"Dish {n}", depth=1) for n in range(count)], PageTexts()
    for n, page in enumerate(pages):
        html = f"<h2>Fernhill</h2><p>Sale!<main><h1>Dish {n}</h1>{before(n)}<p>{prose(n)}</p>{after(n)}</main>Goodbye"
        texts.add(page.url, parse_html(html, page.url, Limits(), with_markdown=True).pieces)
    shape = {"overview": Overview([], [], []), "topics": [Topic("Dishes", [], [], pages)], "other_pages": []}
    summary = Summary(url=SITE, title="Site", language="en", created="2030-06-01", crawl=Crawl(count), **shape)
    return llms_full_txt(summary, texts).decode()


@pytest.mark.parametrize("count", [3, 40])
def test_what_every_page_has_is_removed_wherever_it_stands(count):
    text = full_text(after=lambda n: f"<h2>Offers</h2><p>Advert<p>Day {n}", count=count)
    assert f"# Dish 0\nSource: {SITE}p0\n\n{prose(0)}\n\n## Offers\n\nDay 0\n\n# Dish 1\n" in text
    assert not any(word in text for word in ("Fernhill", "Sale!", "Advert", "Goodbye"))


@pytest.mark.parametrize("edge", ["before", "after"])
@pytest.mark.parametrize("pages", [5, 25])
def test_what_only_some_pages_say_is_kept(edge, pages):
    text = full_text(**{edge: lambda n: "<p>Warning: contains peanuts</p>" * (n < pages)})
    assert text.count("Warning: contains peanuts") == pages


def test_a_repeated_heading_or_label_stays_with_what_it_heads():
    text = full_text(
        after=lambda n: f'<dl><dt>Serves<dd>{n} people</dl><h2>Files</h2><a href="/{n}.pdf">Card {n}</a><h2>Share</h2>'
    )
    assert f"**Serves**\n\n0 people\n\n## Files\n\n[Card 0]({SITE}0.pdf)\n\n# Dish 1" in text


def test_a_last_heading_of_the_pages_own_is_kept():
    assert "## Call 555 0100" in full_text(after=lambda n: "<h2>Call 555 0100</h2>" * (n == 3))


def test_a_sections_menu_at_the_edge_of_its_pages_is_removed():
    assert "Soups" not in full_text(after=lambda n: '<a href="/soups">Soups</a>' * (n < 10))


@pytest.mark.parametrize(("links", "is_kept"), [(2, True), (5, False)])
def test_a_sections_long_menu_is_removed_with_what_stands_in_it(links, is_kept):
    menu = "<p>Read often</p>".join(f'<a href="/soup{n}">Soup {n}</a>' for n in range(links))
    text = full_text(after=lambda n: f"<p>Contains peanuts</p>{menu}<p>Day {n}" * (n < 10))
    assert (text.count("Contains peanuts"), "Read often" in text) == (10, is_kept)


def test_a_box_within_the_content_is_kept_only_if_no_other_page_has_it():
    def boxes(n):
        teaser = f'<div class="related"><h3><a href="/x">Other dish</a></h3><p>A teaser for dish {n + 1}.</div>'
        return f'<div class="modal"><p>Cooked by chef {n}.</div><div class="modal"><p>Ask group {n // 2}.</div>{teaser}'

    text = full_text(after=boxes)
    assert (text.count("Cooked by chef"), "Ask group" in text, "teaser" in text) == (40, False, False)
