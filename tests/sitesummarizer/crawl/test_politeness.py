from itertools import pairwise

import pytest

from tests.support.sites import flat_site, page
from tests.support.web import Reply


def test_robots_txt_noindex_and_nofollow(serve, crawl):
    routes = {
        "/robots.txt": "User-agent: sitesummarizer\nDisallow: /secret",
        "/": page("Start", "/secret", "/hub", "/end", "/header", text='<a rel="nofollow" href="/paid">Buy a tent</a>'),
        "/hub": page("Hub", "/behind", head='<meta name="robots" content="noindex, follow">'),
        "/end": page("End", "/never", head='<meta name="ROBOTS" content="NOFOLLOW">'),
        "/header": Reply(page("Header"), headers={"X-Robots-Tag": "noindex"}),
        "/behind": page("Behind"),
    }
    server = serve(routes)
    result = crawl(server.url)
    assert result.paths == {"/", "/end", "/behind"}
    assert not {"/secret", "/paid", "/never"} & set(server.paths)
    assert result.crawl["skipped"] == {"robots.txt": 1, "nofollow": 2, "noindex": 2}
    assert all(visit.headers["User-Agent"].startswith("SiteSummarizer/") for visit in server.visits)


def test_crawl_delay_spaces_the_requests_and_is_announced(serve, crawl):
    server = serve(flat_site(4) | {"/robots.txt": "User-agent: *\nCrawl-delay: 0.4"})
    result = crawl(server.url)
    assert len(result.paths) == 5
    assert server.visits[-1].time - server.visits[1].time > 4 * 0.4 - 0.2
    assert "1000 pages can take 7 minutes" in result.log


def test_eight_requests_in_flight_and_fewer_when_the_server_errs(serve, crawl):
    routes = flat_site(40)
    healthy = serve(lambda path: Reply(routes.get(path, ""), delay=0.2))
    crawl(healthy.url)
    assert max(visit.in_flight for visit in healthy.visits) == 8
    ailing = serve(
        lambda path: (
            routes.get(path)
            if path[:2] != "/p"
            else Reply(routes[path], 500 if path[-1] in "13579" else 200, delay=0.05)
        )
    )
    assert len(crawl(ailing.url).paths) == 21
    assert max(visit.in_flight for visit in ailing.visits[-25:]) <= 5


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_pauses_the_whole_crawl(serve, crawl, status):
    replies = iter([Reply(status=status, headers={"Retry-After": "2"})])
    server = serve(flat_site(30) | {"/p0": lambda _: next(replies, None) or page("Back again")})
    assert len(crawl(server.url).paths) == 31
    first, second = (visit.time for visit in server.visits if visit.path == "/p0")
    assert second - first >= 2
    assert max(after.time - before.time for before, after in pairwise(server.visits)) > 1


def test_a_server_that_asks_for_an_hour_is_left_alone(serve, crawl):
    server = serve(flat_site(60) | {"/p3": Reply(status=429, headers={"Retry-After": "3600"})})
    result = crawl(server.url)
    assert result.partial["crawl"]["stopped_by"] == "a server that asked for a long wait"
    assert server.paths.count("/p3") == 1
    assert len(server.paths) < 40
