"""Addresses that are read but are no pages of the summary: a list's later pages, and copies."""

import itertools
import json
import re

import pytest

from sitesummarizer.crawl.paging import turn_of
from tests.support.runs import path_of
from tests.support.sites import flat_site, page, prose

POSTS = [f"/news/post-{number}" for number in range(48)]


def news(later, each=12, head=""):
    """Each page of the list leads only to the next."""
    routes = flat_site(12, "/news") | {path: page(path) for path in POSTS}
    for number, first in enumerate(range(0, len(POSTS), each), 1):
        title = "News" if number == 1 else f"News, page {number}"
        more = [later.format(number + 1)] if first + each < len(POSTS) else []
        address = "/news" if number == 1 else later.format(number)
        routes[address] = page(title, *POSTS[first : first + each], *more, head=head)
    return routes


@pytest.mark.parametrize(
    ("later", "head", "options"),
    [
        ("/news?page={}", "", {}),
        ("/news?sort=date&paged={}", '<link rel="canonical" href="/news">', {}),
        ("/news?page={}", "", {"keep_query": "true"}),
        ("/news/page/{}/", '<link rel="canonical" href="/news">', {}),
    ],
)
def test_a_paged_list_is_read_for_its_links(serve, crawl, tmp_path, later, head, options):
    server = serve(news(later, each=6, head=head))
    result = crawl(server.url, "-O", "pages.jsonl:pages", **options)
    assert {path: depth for path, depth in result.depths.items() if "news" in path} == {"/news": 1} | dict.fromkeys(
        POSTS, 2
    )
    assert result.crawl["skipped"] == {"later page of a list": 7}
    pages = map(json.loads, (tmp_path / "pages.jsonl").read_text().splitlines())
    (first,) = (each for each in pages if each["url"] == server.url + "news")
    assert {path_of(link["url"]) for link in first["out_links"]} >= set(POSTS)


def test_an_endless_pager_ends_where_its_entries_do(serve, crawl):
    routes = news("/news?page={}")
    routes["/news?page=4"] += '<a href="?page=5">Older</a>'

    def nothing_more(path):
        number = int(path.rpartition("=")[2]) if "page=" in path else None
        return number and page(f"News {number}", f"?page={number + 1}", f"/news?from={number}")

    server = serve(lambda path: routes.get(path) or nothing_more(path))
    assert len(crawl(server.url).paths) == 62
    assert [path for path in server.paths if "?" in path] == [f"/news?page={number}" for number in range(2, 6)]


def test_a_numbered_page_that_is_no_list_stays_a_page(serve, crawl):
    team = [f"/team/{name}" for name in ("ann", "bo", "cy")]
    routes = flat_site(3, "/page/2", "/page/3") | {path: page(path) for path in team}
    routes |= {"/page/2": page("About us", *team), "/page/3": page("Chapter 3")}
    assert crawl(serve(routes).url).paths == set(routes)


@pytest.mark.parametrize(
    "later",
    ["/a?page=2", "/a/?query-3-page=2", "/a?tx%5BcurrentPage%5D=2", "/a?start=2", "/a/page2/", "/a/page-2.html"],
)
def test_spellings_of_a_later_page(later):
    assert turn_of("http://site.test" + later) == ("site.test/a", 2, True)


@pytest.mark.parametrize("other", ["/a?per_pages=2", "/a?page=about", "/a/homepage/2", "/a/page/2/comments", "/p/2"])
def test_what_is_no_later_page(other):
    assert turn_of("http://site.test" + other) is None


def test_stories_whose_canonical_address_is_a_query_stay_apart(serve, crawl):
    routes = flat_site(12)
    for number in range(12):
        routes[f"/p{number}"] = page(f"Story {number}", head=f'<link rel="canonical" href="/article.php?id={number}">')
    assert crawl(serve(lambda path: routes.get(path) or page("Article")).url).paths == set(routes)


def test_session_ids_in_the_path_use_no_budget(serve, crawl):
    sessions, names = itertools.count(0xA0F3C1), [f"item-{letter}" for letter in "abcdefghijklmnopqrst"]

    def site(path):
        name = re.sub(r"^/s/\w+", "", path).strip("/")
        if name not in ("", "last", *names):
            return None
        session = f"/s/{next(sessions):x}"
        more = ["last"] if name == names[-1] else []
        return page(name or "Start", *(f"{session}/{other}" for other in ("", *names, *more)))

    server = serve(site)
    result = crawl(server.url, max_pages=25)
    assert sorted(path.rpartition("/")[2] for path in result.paths) == sorted(["", "last", *names])
    assert (result.crawl["complete"], result.crawl["unread"]) == (True, {})
    assert len(server.paths) < 200  # of 440 links, each with an address of its own


def test_products_with_ids_are_no_sessions(serve, crawl):
    parts = ("details", "delivery", "returns", "warranty")
    paths = [f"/item/a0f3c{number}/{part}" for number in range(6) for part in parts]
    routes = {path: page(path if "details" in path else path.rpartition("/")[2]) for path in paths}
    result = crawl(serve(routes | {"/": page("Start", *paths)}).url)
    assert {path for path in paths if "details" in path} < result.paths


def test_picture_pages_with_one_text_are_no_copies(serve, crawl):
    pictures = {f"/picture{n}": page("Museum", f"/label{n}", text="All rights reserved.") for n in range(25)}
    routes = {"/": page("Museum", *pictures, text="All rights reserved.") + "<p>Welcome"} | pictures
    assert len(crawl(serve(lambda path: routes.get(path) or page(path)).url).paths) == 51


def test_filters_that_repeat_a_page_are_not_pages_but_one_stray_copy_is_listed(serve, crawl):
    routes = flat_site(5, "/tents/", "/old-p0") | {"/old-p0": page("Page /p0")}
    tents = page("All our stock", "red/", "blue/", "small/", text=prose(1))
    result = crawl(serve(lambda path: tents if path.startswith("/tents/") else routes.get(path)).url)
    assert result.paths == {*routes, "/tents/"}
    assert (result.crawl["complete"], result.crawl["skipped"]) == (True, {"copy": 3})
