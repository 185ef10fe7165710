"""Walls are never pages, and pages are never taken for walls."""

import pytest

from tests.support.sites import flat_site, page, prose
from tests.support.web import redirect

FORM = "<form><input name=answer><button>Go</button></form>"
LOGIN = page("Fernhill", "/forgot", text="Who goes there?<form><input type=password></form>")
BANNER = "<div><h2>We value your privacy</h2><p>We use cookies to count our visitors.</p></div>"
WALLS = {
    "a cookie wall": lambda _: page("We value your privacy", "/privacy", text="We and our partners use cookies."),
    "a bot check": lambda path: page("Just a moment...", text=f"Ray ID: {hash(path):x}"),
    "an age gate": lambda _: f"<title>Fernhill</title><h1>Are you over 18?</h1>{FORM}",
    "a paywall": lambda path: page(path, text=f"{prose(path, sentences=1)} Subscribe to continue reading."),
    "a login": lambda _: LOGIN,
    "one short text in place of many pages": lambda path: page(
        "Hetki", text=f"Sivu {path} ei ole sinulle. {hash(path)}"
    ),
}
REDIRECTS = {
    "/login?next={}": "a redirect to a login",
    "/users/sign_in": "a redirect to a login",  # which robots.txt forbids
    "http://sso.elsewhere.test/start": "a redirect to a login",
    "/portti?takaisin={}": "a redirect of many pages to one form",
}


def walled(crawl, serve, wall, others=None):
    routes = flat_site(20) | {f"/p{number}": wall(f"/p{number}") for number in range(14, 20)}
    routes["/robots.txt"] = "User-agent: *\nDisallow: /users"
    result = crawl(serve(lambda path: routes.get(path) or (others or {}).get(path.partition("?")[0])).url)
    assert result.paths == set(flat_site(14))
    assert (result.crawl["complete"], result.crawl["failed"]) == (False, False)
    assert "6 of 21 pages" in result.log
    return result.crawl["refused"]


@pytest.mark.parametrize("kind", WALLS)
def test_a_wall_with_status_200(serve, crawl, kind):
    assert walled(crawl, serve, WALLS[kind]) == {kind: 6}


@pytest.mark.parametrize(
    ("wall", "kind"),
    [
        (lambda path: page(f"Tent {path[2:]}", text="<input type=password>"), "a login"),
        (lambda path: page(f"Tent {path[2:]}", text="Only our members see the rest."), "a paywall"),
        (lambda _: "<title></title><script>check()</script>", "a page that is blank without JavaScript"),
        (lambda _: page("Wahl", text="Partner speichern Cookies. " * 50), "one short text in place of many pages"),
        (lambda _: redirect("/?login=required"), "a redirect to a login"),
    ],
)
def test_walls_that_only_their_repeats_give_away(serve, crawl, wall, kind):
    assert walled(crawl, serve, wall, {"/": flat_site(20)["/"]}) == {kind: 6}


@pytest.mark.parametrize("target", REDIRECTS)
def test_a_redirect_to_a_wall(serve, crawl, target):
    gates = {"/login": LOGIN, "/portti": page("Hetki", text=f"Vastaa ensin kysymykseen. {FORM}")}
    assert walled(crawl, serve, lambda path: redirect(target.format(path)), gates) == {REDIRECTS[target]: 6}


@pytest.mark.parametrize("kind", ["a cookie wall", "a bot check", "an age gate", "a login"])
def test_a_wall_as_the_start_page(serve, crawl, kind):
    assert f"it shows {kind}" in crawl(serve({"/": WALLS[kind]("/")}).url).error


def test_a_start_page_that_leads_to_a_login_or_comes_back_for_every_link(serve, crawl):
    menu = [f"/p{number}" for number in range(15)]
    login = page("Sign in", *menu, text="<input type=password>")
    url = serve({"/": redirect("/login?next=/"), "/login?next=/": login}).url
    assert "it shows a login" in crawl(url).error
    assert crawl(url, settings={"SITE_KEEP_WALLS": 1}).crawl["pages"] == 1
    assert "one short text" in crawl(serve(lambda _: page("Hetki", *menu, text="Tämä ei ole sinulle.")).url).error


def test_a_wall_met_far_apart_is_still_no_page(serve, crawl):
    wall = page("Hetki", text="Tämä sivu ei ole sinulle.")
    routes = flat_site(150) | {f"/p{number}": wall for number in (0, 30, 100, 149)}
    assert set(routes) - crawl(serve(routes).url).paths == {"/p0", "/p30", "/p100", "/p149"}


@pytest.mark.parametrize(
    ("typed", "routes"),
    [
        ("", {"/": f"<title>Fernhill</title>{BANNER}<p>{prose(1)}</p>"}),
        ("", {"/": page("Fernhill", text=f"{prose(1)}<form><input type=password></form>")}),
        ("", {"/": redirect("/oauth2/"), "/oauth2/": page("The OAuth library")}),
        ("auth", {"/auth": redirect("/auth/intro"), "/auth/intro": page("Intro", text=prose(1) + FORM)}),
    ],
)
def test_start_pages_that_only_look_like_walls(serve, crawl, typed, routes):
    assert crawl(serve(routes).url + typed).crawl["pages"] == 1


def test_pages_that_only_look_like_walls(serve, crawl):
    pages = {
        "/errors/access-denied": page("Access denied", text="The tent is zipped shut."),
        "/privacy": page("We value your privacy", text="We keep nothing."),
        "/essay": page("Are you a robot?", text=prose(1, sentences=40)),
        "/customers": LOGIN,
        "/subscribe": page("Plans", text="Subscribe to read the full archive."),
        "/banner": BANNER.replace("count", "know") + page("Opening hours", text="Nine to five."),
        "/contact": page("Contact", text=f"Write to us about any tent. {FORM}"),
        **{f"/photo/{number}": f"<title>Photo {number}</title>{BANNER}<img>" for number in range(6)},
        **{f"/day/{day}": f"<title>Notes</title><h1>Friday, May {day}</h1><p>No lecture today." for day in range(6)},
        **{f"/image/{number}": page(f"Image {number}", text="Log in to comment.") for number in range(6)},
        "/join": page("Join", text="Become a member of the club today."),
        **{f"/staff/{number}": page(f"Person {number}", text="A biography is on its way.") for number in range(6)},
    }
    moved = {f"/old/{number}": redirect("/contact", 301) for number in range(6)}
    moved |= {f"/flyer/{number}": redirect("/join", 301) for number in range(6)}
    moved |= {f"/gone/{number}": redirect("/") for number in range(6)}
    result = crawl(serve({"/": BANNER + page("Start", *pages, *moved)} | pages | moved).url)
    assert result.paths == {"/", *pages}
    assert (result.crawl["complete"], result.crawl["refused"]) == (True, {})
