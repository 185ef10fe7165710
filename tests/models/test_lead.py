"""The lead, and the site's name."""

import pytest

from tests.support.offline import ORIGIN, summarize
from tests.support.subjects import html, posts, with_home

WHAT_IT_IS = "Wexford Post is an independent newspaper that covers music, football and taxes in the county."
NEWS = "<p>The school board met on Tuesday and approved a new stadium for the league.</p>"


def lead_of(body="", head="", more=None):
    return summarize(with_home(posts(4)[0] | (more or {}), body, head)).lead


@pytest.mark.parametrize(
    "place",
    [
        {"head": f'<meta name="description" content="{WHAT_IT_IS} Subscribe today!">'},
        {"head": f'<meta property="og:description" content="{WHAT_IT_IS}">'},
        {"head": f'<script type=application/ld+json>{{"@type": "NGO", "description": "{WHAT_IT_IS}"}}</script>'},
        {"body": f"{NEWS}<footer><p>{WHAT_IT_IS}</p></footer>"},
        {"more": {"/about-us": html("Who we are", f"<p>The office is by the river. {WHAT_IT_IS}</p>")}},
    ],
)
def test_the_statement_that_says_what_the_site_is_wins_wherever_it_stands(place):
    lead = lead_of(**{"body": NEWS} | place)
    assert (lead.text, lead.url) == (WHAT_IT_IS, ORIGIN + next(iter(place.get("more", ["/"]))))


def test_a_tagline_may_lead():
    tagline = "Independent magazine on music, football and vegetables"
    assert lead_of(f"<div>{tagline}</div>{NEWS}").text == tagline


def test_a_tagline_that_links_to_the_start_page_may_lead_but_a_menu_may_not():
    tagline = "The county's independent news of music and football"
    for line, expected in (
        (f'<a href="/x">{tagline}</a>', tagline),
        ('<a href="/x">Music news</a> <a href="/y">Football and taxes</a>', None),
    ):
        lead = summarize(
            with_home(posts(4)[0]) | {"/": f"<title>Wexford Post</title><h1>Wexford Post</h1><p>{line}</p>{NEWS}"}
        ).lead
        assert (lead and lead.text) == expected


def test_a_definition_beats_a_slogan():
    assert (
        lead_of(
            f"<p>{WHAT_IT_IS}</p>", '<meta name="description" content="Always there for you, come rain or shine.">'
        ).text
        == WHAT_IT_IS
    )


@pytest.mark.parametrize(
    "place",
    [
        {"body": NEWS},
        {"head": '<meta name="description" content="Just another WordPress site">'},
        {"head": f'<meta name="robots" content="nosnippet"><meta name="description" content="{WHAT_IT_IS}">'},
        {"body": '<h2><a href="/posts/n1">No. 1</a></h2><p>We are a happy team after the tournament.</p>'},
    ],
)
def test_a_site_that_never_says_has_no_lead(place):
    assert lead_of(**place) is None


@pytest.mark.parametrize(
    ("home", "other", "head", "name"),
    [
        ("Best tents and poles online | Fernhill", "{} | Fernhill", "", "Fernhill"),
        ("Welcome to Fernhill!", "{}", "", "Fernhill"),
        ("Fernhill High School in Leek, Staffordshire", "{} at Fernhill High School", "", "Fernhill High School"),
        ("Home", "{}", '<meta property="og:site_name" content="Fernhill: the best tents for all">', "Fernhill"),
        ("Buy the best and cheapest tents and poles that there are", "{}", "", "site.test"),
    ],
)
def test_the_sites_name_is_a_name(home, other, head, name):
    words = "Homework Uniform Lunch Sport Trips Exams".split()
    routes = {f"/{word}": f"<title>{other.format(word)}</title><p>About {word}." for word in words}
    summary = summarize({"/": f"<title>{home}</title>{head}<p>Hello."} | routes)
    assert summary.title == name
    assert {page.title for topic in summary.topics for page in topic.pages if page.depth} == set(words)
