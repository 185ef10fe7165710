"""Finding the site, and one page under many addresses."""

import gzip
import re

import pytest

from tests.support.sites import SUBJECTS, flat_site, page, prose
from tests.support.web import Reply, redirect


def refresh(target):
    return f'<meta http-equiv="Refresh" content="0; URL={target}">'


def test_the_start_page_may_move_to_another_host_and_folder(serve, crawl):
    new = serve({"/": refresh("/en/"), "/en/": page("Home", "a"), "/en/a": page("A")}, host="127.0.0.2")
    result = crawl(serve({"/": redirect(new.url, 301)}).url.upper())
    assert result.summary["url"] == new.url + "en/"
    assert result.paths == {"/en/", "/en/a"}


def test_every_kind_of_link_is_found(serve, crawl):
    routes = {
        "/": '<frameset><frame src="menu"><frame src="main"></frameset>',
        "/menu": page("Menu", "http://[broken", "x/../dots", "\n/spaced ", "/caf%C3%A9", "/café"),
        "/main": page("Main", "leaf", head='<base href="/deep/">', text='<map><area href="/mapped"></map>'),
    }
    result = crawl(serve(lambda path: routes.get(path) or page(path)).url)
    assert result.paths == {"/", "/menu", "/main", "/dots", "/spaced", "/caf%C3%A9", "/deep/leaf", "/mapped"}


def test_one_page_under_several_addresses_is_one_page(serve, crawl):
    def canonical(path):
        return f'<link rel="canonical" href="{path}">'

    routes = {
        "/": page("Start", "/index.html", "/a", "/a/", "/old", "/print", "/b", "/c", "/c/", "/careless", "/orphan"),
        "/a": redirect("/a/"),
        "/a/": page("A"),
        "/old": redirect("/b"),
        "/print": page("B, to print", head=canonical("/b")),
        "/b": page("B"),
        "/c/": page("C"),
        "/careless": page("Careless", head=canonical("/")),
        "/orphan": page("Orphan", head=canonical("/nowhere")),
    }
    assert crawl(serve(routes).url).paths == {"/", "/a/", "/b", "/c/", "/careless", "/orphan"}


def test_redirects_that_lead_nowhere_useful(serve, crawl):
    other = serve(flat_site(1))
    odd = {
        "/away": redirect(other.url),
        "/refresh-away": refresh(other.url),
        "/paper": redirect("/paper.pdf"),
        "/loop": redirect("/loop2"),
        "/loop2": redirect("/loop"),
        "/local": redirect("file:///nothing"),
    }
    routes = flat_site(3, *odd, "/chain0") | odd | {f"/chain{n}": redirect(f"/chain{n + 1}") for n in range(30)}
    result = crawl(serve(routes).url)
    assert len(result.paths) == 4
    assert not other.visits
    assert result.crawl["skipped"] == {"other site": 2, "not HTML": 1, "too many redirects": 1}
    assert set(result.broken) == {"/loop", "/loop2", "/local"}


def test_not_found_pages_sent_with_200_are_broken_links(serve, crawl):
    routes = flat_site(3, "/x", "/y", "/help", "/alias")
    routes |= {"/help": page("How to fix 404 Not Found errors"), "/alias": routes["/"]}
    result = crawl(serve(lambda path: routes.get(path) or page("Page not found | Shop", text=f"No {path} here.")).url)
    assert result.paths == {"/", "/p0", "/p1", "/p2", "/help"}
    assert set(result.broken) == {"/x", "/y"}


def test_an_endless_calendar_does_not_fill_the_summary(serve, crawl):
    routes = flat_site(5, "/events/2026/01")

    def calendar(path):
        if numbers := [int(number) for number in re.findall(r"\d+", path)]:
            later = [f"/events/{numbers[0] + 1 + step}/{month:02}" for step in range(3) for month in range(1, 13)]
            return page(f"Events in {path}", *later, text="There are no events in this month.")
        return None

    server = serve(lambda path: routes.get(path) or calendar(path))
    assert len(crawl(server.url, max_depth=50).paths) == 7
    assert len(server.paths) < 60


def test_numbered_and_dated_articles_are_no_calendar(serve, crawl):
    paths = [f"/{18010 + number}" for number in range(15)] + [f"/2026/01/{day:02}" for day in range(1, 16)]
    subjects = list(SUBJECTS) * 8
    routes = {path: page("News", paths[0], paths[-1], text=prose(path, subjects.pop())) for path in paths}
    assert len(crawl(serve(routes | {"/": page("Start", *paths)}).url).paths) == 31


@pytest.mark.parametrize(
    ("start", "pattern", "said"),
    [("/", "/?page={}", "query string"), ("/~ann/", "/~ann/{}", "~user"), ("/", "/Topic_({})", "punctuation")],
)
def test_a_starving_crawl_takes_the_links_after_all(serve, crawl, start, pattern, said):
    paths = [pattern.format(number) for number in range(6)]
    routes = {start: page("Start", *paths[:5])} | {path: page(path, paths[5]) for path in paths}
    result = crawl(serve(routes).origin + start)
    assert result.depths == {start: 0} | dict.fromkeys(paths[:5], 1) | {paths[5]: 2}
    assert said in result.crawl["notes"][0]


def test_keep_query_decides_outright(serve, crawl):
    routes = flat_site(12, "/list?page=1", "/list?page=2&utm_source=x", "/p0?ref=top")
    server = serve(lambda path: routes.get(path.replace("?ref=top", "")) or page(path))
    assert crawl(server.url, keep_query="true").paths == {*routes, "/list?page=1", "/list?page=2"}
    assert crawl(serve(lambda path: page(path, "/?a=1", "/?a=2")).url, keep_query="false").paths == {"/"}


def test_the_sitemap_is_read_when_links_lead_nowhere_or_when_asked(serve, crawl):
    server = serve(routes := {"/": page("Start"), "/a": page("A"), "/b": page("B")})
    listed = "".join(f"<url><loc> {server.url}{name} </loc></url>" for name in "ab")
    routes["/robots.txt"] = f"Sitemap: {server.url}maps.xml"
    routes["/maps.xml"] = f"<sitemapindex><sitemap><loc>{server.url}map.xml.gz</loc></sitemap></sitemapindex>"
    routes["/map.xml.gz"] = Reply(
        gzip.compress(f"<urlset>{listed}</urlset>".encode()), headers={"Content-Type": "application/gzip"}
    )
    result = crawl(server.url)
    assert result.paths == {"/", "/a", "/b"}
    assert "sitemap" in result.crawl["notes"][0]
    assert crawl(server.url, sitemap="false").paths == {"/"}
    routes |= flat_site(8)
    assert "/a" not in crawl(server.url).paths
    assert "/a" in crawl(server.url, sitemap="true").paths


def test_translations_use_no_budget(serve, crawl):
    german = "Das ist eine Seite, die wir nicht für alle, aber doch für viele von uns auf Deutsch geschrieben haben."
    english = 'lang="en"'
    links = ["/startseite", "/zh_CN/a", "/bonjour", *(f"/de/{n}" for n in range(40)), "/it/helpdesk"]
    routes = {
        "/": page("Start", *links, head='<link rel="alternate" hreflang="de" href="/startseite">', attributes=english),
        "/bonjour": page("Bonjour", attributes='lang="fr"'),
        "/it/helpdesk": page("IT helpdesk", attributes=english),
    }
    server = serve(lambda path: routes.get(path) or page(path, text=german))
    result = crawl(server.url, sitemap="false")
    assert result.paths == {"/", "/it/helpdesk"}
    assert result.crawl["skipped"] == {"translation": 43}
    assert not {"/startseite", "/zh_CN/a", "/de/39"} & set(server.paths)


@pytest.mark.parametrize(
    ("encoding", "header", "head"),
    [("cp1251", "; charset=windows-1251", ""), ("koi8-r", "", '<meta charset="koi8-r">'), ("utf-16", "", "")],
)
def test_encodings(serve, crawl, encoding, header, head):
    body = page("Палатки", head=head, text=prose(1)).encode(encoding)
    result = crawl(serve({"/": Reply(body, headers={"Content-Type": "text/html" + header})}).url)
    assert result.summary["title"] == "Палатки"
