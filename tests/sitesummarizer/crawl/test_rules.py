"""Breadth-first order, Appendix A, and the options that steer the crawl."""

import random

from tests.support.sites import flat_site, page, shop
from tests.support.web import Reply, redirect


def test_depth_is_the_shortest_click_path_even_when_that_path_is_slow(serve, crawl):
    routes = {"/": page("Start", "/slow", "/a"), "/slow": Reply(page("Slow", "/x"), delay=0.5), "/x": page("X")}
    routes |= {f"/{name}": page(name, f"/{after}") for name, after in zip("abcde", "bcdef", strict=True)}
    routes["/b"] = page("b", "/c", "/x")
    result = crawl(serve(routes).url)
    assert result.depths == {"/": 0, "/slow": 1, "/a": 1, "/x": 2, "/b": 2, "/c": 3, "/d": 4}
    assert (result.crawl["unread"], result.crawl["unread_limits"]) == ({"/": 1}, ["max_depth"])


def test_a_cut_level_is_shared_among_its_linking_pages_and_failures_cost_nothing(serve, crawl):
    routes = {"/": page("Start", "/a/", "/b/", "/c/")}
    for section in "abc":
        paths = [f"/{section}/{number}" for number in range(20)]
        routes |= {f"/{section}/": page(section, f"/{section}/gone", *paths)} | {path: page(path) for path in paths}
    server = serve(routes)
    result = crawl(server.url, max_pages=13)
    assert result.paths == {"/", *(f"/{section}/{end}" for section in "abc" for end in ("", 0, 1, 2))}
    assert len(server.paths) == 16
    assert result.crawl["unread"] == {"/a/": 17, "/b/": 17, "/c/": 17}
    assert result.crawl["unread_limits"] == ["max_pages"]
    broken = result.crawl["broken_links"][0]
    assert (broken["reason"], broken["referrers"]) == ("HTTP 404 Not Found", [server.url + "a/"])


def test_lists_by_tag_are_read_last_and_still_give_the_shortest_click_path(serve, crawl):
    tags = [f"/tag/t{number}/" for number in range(8)]
    routes = {"/": page("Start", "/tag/main/", "/a"), "/tag/main/": page("Main"), "/a": page("A", *tags, "/b")}
    routes |= {"/b": page("B", "/c"), "/c": page("C", "/d"), "/d": page("D", "/e"), "/e": page("E")}
    routes |= {tag: page(tag, "/d") for tag in tags}
    server = serve(routes)
    cut_short = crawl(server.url, max_pages=7)
    assert cut_short.paths == {"/", "/tag/main/", "/a", "/b", "/c", "/d", tags[0]}
    assert sum(cut_short.crawl["unread"].values()) == 8
    whole = crawl(server.url)
    assert (whole.paths, whole.depths["/d"], whole.depths["/e"]) == (set(routes), 3, 4)


def test_a_dropdown_on_the_start_page_is_a_section_after_a_redirect_too(serve, crawl):
    menu = '<nav><ul><li><a href="#">Camping</a><ul><li><a href="/a">A</a><li><a href="/b">B</a></ul></ul></nav>'
    routes = {"/": redirect("/home"), "/home": page("Start", "/c", "/d") + menu}
    result = crawl(serve(routes | {f"/{name}": page(name) for name in "abcd"}).url)
    assert result.summary["sections"] == [{"title": "Camping", "pages": 2}]


def test_the_summary_does_not_depend_on_the_order_of_responses(serve, crawl):
    routes, delays = shop()[0], random.Random(1)
    server = serve(lambda path: routes.get(path) and Reply(routes[path], delay=delays.random() / 20))
    first, second = (crawl(server.url, max_pages=40).summary for _ in range(2))
    assert first | {"created": ""} == second | {"created": ""}


def test_appendix_a(serve, crawl):
    other = serve(flat_site(1))
    links = ["/p0?sort=1#top", "/a(b)", "/c d", "/~ann/", "/file.pdf", "/download", other.url, "mailto:a@b.c"]
    server = serve(flat_site(12, *links) | {"/download": Reply("%PDF", headers={"Content-Type": "application/pdf"})})
    result = crawl(server.url)
    assert len(result.paths) == 13
    assert sorted(server.paths) == sorted([*result.paths, "/download"])
    assert not other.visits
    assert result.crawl["skipped"] == {
        "query string": 1,
        "punctuation": 2,
        "~user folder": 1,
        "not HTML": 2,
        "other site": 1,
    }


def test_a_long_list_of_leaves_is_pruned_except_on_the_start_page(serve, crawl):
    leaves = [f"/news/{number}.html" for number in range(500)]
    routes = {"/": page("Start", "/news/"), "/news/": page("News", *leaves, "/news/archive/")}
    result = crawl(serve(lambda path: routes.get(path) or page(path)).url)
    assert result.paths == {"/", "/news/", "/news/archive/", *leaves[:10]}
    assert result.crawl["skipped"] == {"pruned list": 490}
    assert len(crawl(serve(lambda path: page(path, *leaves)).url, max_pages=30).paths) == 30


def test_long_text_is_cut_but_the_links_after_it_are_followed(serve, crawl):
    routes = {"/": page("Start", "/last", text="A tent pole holds the rain fly. " * 3000), "/last": page("Last")}
    result = crawl(serve(routes).url)
    assert result.paths == {"/", "/last"}
    assert result.crawl["truncated"] == 1


def test_scope_is_the_typed_folder_or_the_host(serve, crawl):
    routes = {
        "/docs": redirect("/docs/"),
        "/docs/": page("Docs", "a", "/blog/b"),
        "/docs/a": page("A"),
        "/blog/b": page("B"),
    }
    server = serve(routes)
    assert crawl(server.url + "docs").paths == {"/docs/", "/docs/a"}
    assert crawl(server.url + "docs/", scope="host").paths == {"/docs/", "/docs/a", "/blog/b"}


def test_include_and_exclude(serve, crawl):
    routes = {
        "/": page("Start", "/careers", "/careers/cook", "/docs/"),
        "/docs/": page("Docs", "/docs/api/a", "/docs/b"),
    }
    server = serve(lambda path: routes.get(path) or page(path))
    assert crawl(server.url, exclude="/careers/*").paths == {"/", "/docs/", "/docs/api/a", "/docs/b"}
    assert "/careers" not in server.paths
    assert crawl(server.url, include="/docs/api/*").paths == {"/", "/docs/api/a"}
