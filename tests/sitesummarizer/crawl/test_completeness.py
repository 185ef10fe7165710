"""A partial result never passes for a whole one."""

import socket
import socketserver
import ssl
import threading
from contextlib import suppress

import pytest
import trustme

from tests.support.runs import environment
from tests.support.sites import flat_site, page
from tests.support.web import Reply, redirect

NO_RETRIES = {"RETRY_ENABLED": 0}


def site_with(refusal, refused, pages=61):
    """The start page, and `refused` of the others answering with `refusal`."""
    return flat_site(pages - 1) | {f"/p{number}": refusal for number in range(pages - 1 - refused, pages - 1)}


@pytest.mark.parametrize("status", [401, 403, 500])
def test_a_site_that_refuses_most_pages_has_failed(serve, crawl, status):
    result = crawl(serve(site_with(Reply(status=status), 40)).url, settings=NO_RETRIES)
    account = result.partial["crawl"]
    assert (account["pages"], account["complete"], account["failed"]) == (21, False, True)
    assert "40 of 61 pages" in result.log
    assert f"HTTP {status}" in result.log


@pytest.mark.parametrize(
    ("refusal", "refused", "complete"),
    [(Reply(status=403), 6, True), (Reply(status=403), 7, False), (Reply(delay=60), 7, False), (None, 40, True)],
)
def test_over_a_tenth_refused_is_incomplete_and_missing_pages_do_not_count(serve, crawl, refusal, refused, complete):
    result = crawl(serve(site_with(refusal, refused)).url, settings=NO_RETRIES | {"DOWNLOAD_TIMEOUT": 10})
    assert (result.crawl["complete"], result.crawl["failed"]) == (complete, False)
    assert ("Incomplete" in result.log) != complete


def test_a_small_sites_account_pages_do_not_make_it_incomplete(serve, crawl):
    routes = flat_site(4, "/admin/", "/my-account", "/login") | {"/admin/": Reply(status=403)}
    routes |= dict.fromkeys(["/login", "/login?next=/my-account"], page("Log in", text="<input type=password>"))
    assert crawl(serve(routes | {"/my-account": redirect("/login?next=/my-account")}).url).crawl["complete"]


def test_the_server_dies_after_the_home_page(serve, crawl):
    routes = flat_site(3)
    server = serve(lambda path: Reply(reset=True) if len(server.visits) > 2 else routes.get(path))
    assert crawl(server.url, settings=NO_RETRIES).partial["crawl"]["stopped_by"] == "a failing server"


def test_a_proxy_that_starts_to_refuse(serve, crawl):
    """The server plays a proxy for plain http, which is asked for whole addresses."""
    routes, origin = flat_site(40), serve({}).origin
    proxy = serve(lambda url: Reply(status=407) if len(proxy.visits) > 10 else routes.get(url.removeprefix(origin)))
    result = crawl(origin, env=environment(http_proxy=proxy.url))
    assert result.partial["crawl"]["stopped_by"] == "a failing proxy"


def test_a_proxy_that_stops_opening_tunnels(serve, crawl, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    routes = flat_site(30)
    server = serve(lambda path: Reply(routes.get(path, ""), headers={"Connection": "close"}), tls=context)

    def relay(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)

    class Tunnel(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(65536)
            if len(server.visits) > 5:
                return self.request.sendall(b"HTTP/1.1 502 Bad Gateway\r\n\r\n")
            with socket.create_connection(server.server_address) as site:
                self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                threading.Thread(target=relay, args=(self.request, site), daemon=True).start()
                return relay(site, self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        env = environment(https_proxy=f"http://127.0.0.1:{proxy.server_address[1]}", SSL_CERT_FILE=f"{tmp_path}/ca.pem")
        result = crawl(server.url, env=env, settings=NO_RETRIES)
        proxy.shutdown()
    assert result.partial["crawl"]["stopped_by"] == "a failing proxy"


HELD_BACK = {
    "robots.txt": ("/secret/{}", "ROBOTSTXT_OBEY=0"),
    "punctuation": ("/Topic_({})", "SITE_FOLLOW_PUNCTUATION=1"),
    "~user folder": ("/~ann/{}", "SITE_FOLLOW_USER_FOLDERS=1"),
    "query string": ("/p0?id={}", "keep_query=true"),
}


@pytest.mark.parametrize("rule", HELD_BACK)
def test_much_held_back_is_said_with_the_way_to_read_it(serve, crawl, rule):
    pattern, remedy = HELD_BACK[rule]
    routes = flat_site(11, *map(pattern.format, range(20))) | {"/robots.txt": "User-agent: *\nDisallow: /secret"}
    url = serve(lambda path: routes.get(path) or page(path)).url
    result = crawl(url)
    assert (result.crawl["complete"], result.crawl["held_back"]) == (True, {rule: 20})
    assert "12 of about 32 pages" in result.log
    assert remedy in result.log
    assert len(crawl(url, "-s" if remedy[0].isupper() else "-a", remedy).paths) == 32


def test_pruning_and_limits_are_said_only_when_they_hold_back_much(serve, crawl):
    leaves = [f"/news/{number}" for number in range(30)]
    routes = {"/": page("Start", "/news/"), "/news/": page("News", *leaves, *(f"/?share={n}" for n in range(30)))}
    url = serve(lambda path: routes.get(path) or page(path)).url
    assert "dropped 20 pages; -s SITE_PRUNE_AT=0" in crawl(url, settings={"SITE_PRUNE_AT": 30}).log
    assert "10 of about 32 pages" in (log := crawl(url, max_pages=10).log)
    assert "max_pages (now 10)" in log
    nearly_all = crawl(url, max_pages=30, settings={"SITE_PRUNE_AT": 0})
    assert nearly_all.crawl["unread"] == {"/news/": 2}
    assert "of about" not in nearly_all.log


@pytest.mark.parametrize(
    "staging",
    [{"/robots.txt": "User-agent: *\nDisallow: /"}, {"/": page("Start", head='<meta name="robots" content="none">')}],
)
def test_a_staging_site_is_told_the_way_on(serve, crawl, staging):
    url = serve(flat_site(0) | staging).url
    assert "-s ROBOTSTXT_OBEY=0" in crawl(url).error
    assert crawl(url, settings={"ROBOTSTXT_OBEY": 0}).paths == {"/"}


def test_a_summary_with_no_sentences_says_why(serve, crawl):
    routes = flat_site(4)
    assert "is quoted" not in crawl(serve(routes).url).log
    forbidding = serve(lambda path: Reply(routes.get(path, ""), headers={"X-Robots-Tag": "nosnippet"}))
    assert crawl(forbidding.url).crawl["unquotable"] == 5
    terse = {path: page(path, *routes, text=f"Tent {path}") for path in routes}
    assert "next to no whole sentences" in crawl(serve(terse).url).log


def test_the_cache_replays_pages_but_no_refusals_and_says_so(serve, crawl, tmp_path):
    routes, cache = flat_site(40), {"HTTPCACHE_ENABLED": 1, "HTTPCACHE_DIR": tmp_path / "cache"}
    refusals = {
        "/robots.txt": "User-agent: *\nDisallow: /p0",
        "/p1": Reply(status=401),
        "/p2": Reply(status=403),
        "/p3": redirect("/login"),
        "/p4": redirect("/login?next=/p4", 301),
        "/p5": page("Just a moment...", text="Checking."),
    }
    refusals |= dict.fromkeys(["/login", "/login?next=/p4"], page("Sign in", text="<input type=password>"))
    refusals |= {f"/p{number}": page("Hold on", text="Ceci n'est pas une page du site.") for number in range(6, 10)}
    server = serve(routes | refusals)
    first = crawl(server.url, settings=cache)
    assert (first.crawl["pages"], first.crawl["cached"], "HTTP cache" in first.log) == (31, 0, False)
    server.routes, server.visits = routes, []
    second = crawl(server.url, settings=cache)
    assert second.paths == set(routes)
    assert sorted(server.paths) == [f"/p{number}" for number in range(10)]
    assert second.crawl["cached_since"] <= first.summary["created"]
    assert "31 pages came from the HTTP cache" in second.log


def test_the_cache_serves_when_the_server_is_gone(serve, crawl, tmp_path):
    cache = {"HTTPCACHE_ENABLED": 1, "HTTPCACHE_DIR": tmp_path / "cache"}
    server = serve(flat_site(5, "/old") | {"/old": redirect("/p0")})
    crawl(server.url, settings=cache)
    server.routes = lambda _: Reply(reset=True)
    result = crawl(server.url, settings=cache)
    assert (result.crawl["pages"], result.crawl["cached"], result.crawl["complete"]) == (6, 6, True)
