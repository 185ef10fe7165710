"""The 2008 paper's crawl, to the letter."""

import json

from tests.support.runs import path_of
from tests.support.sites import flat_site, page


def test_the_order_is_that_of_figure_6(serve, crawl):
    routes = {"/": page("Start", "/a", "/b"), "/a": page("A", "/a1", "/a2", "/a3"), "/b": page("B", "/b1", "/b2")}
    url = serve(lambda path: routes.get(path) or page(path)).url
    assert crawl(url, preset="2008", max_pages=6).paths == {*routes, "/a1", "/a2", "/a3"}
    assert crawl(url, max_pages=6).paths == {*routes, "/a1", "/b1", "/a2"}


def test_the_scope_is_the_host_unless_the_user_says_otherwise(serve, crawl):
    url = serve(flat_site(1) | {"/docs/": page("Docs", "/p0")}).url + "docs/"
    result = crawl(url, preset="2008")
    assert (result.paths, result.summary["options"]["scope"]) == ({"/docs/", "/p0"}, "host")
    assert crawl(url, preset="2008", scope="folder").paths == {"/docs/"}


def test_the_start_page_is_pruned_too_and_what_is_pruned_or_discarded_is_no_link(serve, crawl, tmp_path):
    news = [f"/news/{number}.html" for number in range(500)]
    leaves = ["/~ann/", "/paper.pdf"]
    start = page("Start", *news, "/news/archive/", *leaves, "/a(b)", "http://elsewhere.test/", "/?page=2")
    server = serve(lambda path: start if path == "/" else page(path))
    result = crawl(server.url, "-O", "pages.jsonl:pages", preset="2008")
    assert result.paths == set(server.paths) == {"/", "/news/archive/", *news[:10]}
    assert result.crawl["skipped"]["pruned list"] == 490
    first = json.loads((tmp_path / "pages.jsonl").read_text().splitlines()[0])
    links = {path_of(link["url"]).partition("?")[0] for link in first["out_links"]}
    assert links - {"/"} == {"/news/archive/", *news[:10], *leaves}
    assert "elsewhere" not in str(first["out_links"])
