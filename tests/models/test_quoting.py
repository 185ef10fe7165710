"""A quotation is the site's own words, in one run, and says so where a visitor will not see them."""

import pytest

from sitesummarizer.models.method import Method
from tests.support.offline import ORIGIN, summarize
from tests.support.subjects import html, posts, with_home

GOOD = "The tent pole is a light frame that holds the fly off the ground in a strong wind."
WHAT_IT_IS = "Wexford Post is an independent newspaper that covers music, football and taxes in the county."


def described(text):
    return f'<meta name="description" content="{text}">'


def quoted(page):
    summary = summarize({"/": "<title>Kit</title><p>Hello", "/pole": f"<title>Pole</title>{page}"}, Method(topics=1))
    return {sentence.text: sentence.is_description for sentence in summary.topics[0].key_sentences}


def lead_of(body="", head="", more=None):
    return summarize(with_home(posts(4)[0] | (more or {}), body, head)).lead


@pytest.mark.parametrize(
    "paragraph",
    [
        "Lorem ipsum dolor sit amet. Duis aute irure dolor in reprehenderit in voluptate velit esse cillum dolore.",
        "Vestibulum ante ipsum primis in faucibus orci luctus et ultrices posuere cubilia curae.",
        "This is an example page. Most people start with an About page that introduces them to potential visitors.",
        "It all begins with an idea. The way you tell your story online is a thing that makes all the difference.",
    ],
)
def test_a_themes_placeholder_text_is_not_quoted(paragraph):
    assert quoted(f"<p>{paragraph}</p>") == {}
    assert quoted(f"<p>{paragraph}</p><p>{GOOD}</p>") == {GOOD: False}
    assert lead_of(head=described(paragraph)) is None


def test_a_sentence_with_a_latin_name_in_it_is_quoted():
    sentence = "The curriculum vitae is a short record that lists a degree taken magna cum laude at a school."
    assert quoted(f"<p>{sentence}</p>") == {sentence: False}


def test_a_key_sentence_that_only_the_description_has_is_marked():
    assert quoted(f"{described(GOOD)}<p>Pole</p>") == {GOOD: True}


def test_the_visible_wording_is_preferred_to_the_descriptions():
    assert quoted(f"{described(GOOD)}<p>{GOOD}</p>") == {GOOD: False}
    assert quoted(f"{described(GOOD.replace('light', 'slim'))}<p>{GOOD}</p>") == {GOOD: False}


def test_a_lead_is_marked_only_if_no_page_shows_it():
    head = described(WHAT_IT_IS)
    assert lead_of(head=head).is_description
    assert not lead_of(f"<p>{WHAT_IT_IS}</p>", head).is_description
    lead = lead_of(head=head, more={"/about": html("About us", f"<p>{WHAT_IT_IS}</p>")})
    assert (lead.url, lead.is_description) == (ORIGIN + "/about", False)


@pytest.mark.parametrize("between", ["", '<p><a href="/x">Our shop in the town</a></p>', "<h2>More</h2>"])
def test_a_description_that_joins_lines_of_the_page_is_not_quoted(between):
    start, end = "Wexford Post is a newspaper for", "music and football in the whole county."
    body, head = f"<h2>{start}</h2>{between}<p>{end}</p>", described(f"{start} {end}")
    assert quoted(head + body) == {}
    lead = lead_of(body, head)
    assert lead is None or lead.text in (start, end)


def test_a_pages_opening_joins_no_two_paragraphs():
    first, second = "A pole holds the tent up.", "Most poles are made of an alloy."
    for body, opening in ((f"<p>{first} {second}</p>", f"{first} {second}"), (f"<p>{first}</p><p>{second}</p>", first)):
        assert summarize({"/": f"<title>Pole</title>{body}"}).all_pages()[0].opening == opening
