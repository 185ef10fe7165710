"""The lead, and the site's name."""

import json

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


def lead_among(*descriptions):
    """All stand in the same place, so only their wording can decide."""
    data = json.dumps({"@type": "NGO", "description": descriptions})
    return lead_of(head=f"<script type=application/ld+json>{data}</script>").text


PLAIN = "Wexford Post is a newspaper for the whole valley"
RIVALS = {
    "speaks of the owner": ("We draw maps of the whole valley", "Monks draw maps of the whole valley"),
    "has a verb that is a noun too": ("We print maps of the whole valley", "Monks print maps of the whole valley"),
    "says what it is": ("Wexford Post is a printer of valley maps", "Wexford Post is proud of its valley maps"),
    "says what it does": ("Wexford Post sells maps of the valley", "Wexford Post loves maps of the valley"),
    "names a kind": (PLAIN, "Wexford Post is a friend for the whole valley"),
    "holds the name": ("A shop for maps from Wexford Post", "A shop for maps from Carlow Mill"),
    "has the site's words": ("All on the orchestra, the league and the audit", "All on the moon, the sea and the sky"),
    "is long enough": ("Wexford Post is a newspaper for us all", "Wexford Post is a newspaper"),
    "is short enough": (PLAIN, PLAIN + " and for all who are in it or by it" * 4),
    "is no list of keywords": (
        "Shop for maps and prints of lakes and moors",
        "Shop, maps, prints, lakes, moors, bogs, paths",
    ),
    "stays true": (PLAIN, f"{PLAIN} since Monday"),
    "points nowhere else": (PLAIN, f"{PLAIN} too"),
    "needs no context": ("A shop for maps of the whole valley", "But a shop for maps of the whole valley"),
    "denies nothing": (PLAIN, "Wexford Post is not a newspaper for the whole valley"),
}


@pytest.mark.parametrize(("better", "worse"), RIVALS.values(), ids=RIVALS)
def test_of_two_statements_that_differ_in_one_way_the_better_leads(better, worse):
    assert lead_among(better, worse) == lead_among(worse, better) == better


def test_an_early_statement_beats_a_late_one_that_is_a_little_more_typical():
    early, late = f"{PLAIN}.", "Wexford Post is a newspaper for the whole county."
    between = "The office is by the river. " * 10
    assert lead_of(f"<p>{early} {between}{late}</p>").text == early


def test_the_sites_description_beats_a_like_statement_on_its_about_page():
    about = html("Who we are", "<p>Wexford Post is a newspaper for the whole county.</p>")
    assert lead_of(head=f'<meta name="description" content="{PLAIN}">', more={"/about": about}).text == PLAIN


def test_a_posts_teaser_does_not_speak_for_the_site():
    teaser = "We are a club of players from all over the valley."
    assert lead_of(f"{NEWS}<p>{teaser}</p>").text == teaser
    assert lead_of(f'{NEWS}<h2><a href="/posts/n1">Meet the players</a></h2><p>{teaser}</p>') is None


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


LONG_NAME = "Fernhill Society for the Care and Study of Old Tents"


@pytest.mark.parametrize(
    ("home", "other", "head", "name"),
    [
        ("Best tents and poles online | Fernhill", "{} | Fernhill", "", "Fernhill"),
        ("Home", f"{{}} | {LONG_NAME}", "", LONG_NAME),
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


@pytest.mark.parametrize(("kind", "leads"), [("city", False), ("club", True)])
def test_a_statement_about_the_place_that_the_owner_is_named_after_is_no_lead(kind, leads):
    statement = f"Wexford is a {kind} with a long history and a wide river."
    routes = with_home(posts(4)[0] | {"/about": html("About us", f"<p>{statement}</p>")})
    summary = summarize({path: page.replace("Wexford Post", "Wexford Choral Society") for path, page in routes.items()})
    assert (summary.lead is not None) == leads
