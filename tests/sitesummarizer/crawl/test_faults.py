import gzip
import random
import resource
import sys

import pytest

from tests.support.runs import Crawled, run, scrapy_command
from tests.support.sites import flat_site, page
from tests.support.web import Reply

IMPATIENT = {"DOWNLOAD_TIMEOUT": 3}


def test_a_fifth_of_the_responses_fail_stall_or_reset(serve, crawl):
    routes, chance = flat_site(50), random.Random(3)
    faults = [Reply(status=500), Reply(delay=60), Reply(reset=True)]
    routes["/p7"] = Reply(delay=60)
    server = serve(
        lambda path: chance.choice(faults) if path[:2] == "/p" and chance.random() < 0.2 else routes.get(path)
    )
    result = crawl(server.url, settings=IMPATIENT)
    assert result.paths | set(result.broken) == set(routes)
    assert len(result.paths) > 40
    assert "/p7" in result.broken
    assert sum(result.crawl["refused"].values()) == len(result.broken)


@pytest.mark.parametrize("death", [Reply(reset=True), Reply(delay=60), Reply(status=502)])
def test_the_server_dies_half_way(serve, crawl, death):
    routes = flat_site(400)
    server = serve(lambda path: routes.get(path) if len(server.visits) < 30 else death)
    result = crawl(server.url, settings=IMPATIENT)
    account = result.partial["crawl"]
    assert 15 < account["pages"] < 30
    assert (account["complete"], account["stopped_by"]) == (False, "a failing server")
    assert account["pages"] + len(account["broken_links"]) + sum(account["unread"].values()) == 401
    assert len(server.visits) < 200


def test_a_folder_of_failing_pages_does_not_end_the_crawl(serve, crawl):
    failing = [f"/bad/{number}" for number in range(12)]
    routes = {"/": page("Start", *failing, "/good"), "/good": page("Good", "/more"), "/more": page("More")}
    account = crawl(serve(routes | dict.fromkeys(failing, Reply(status=500))).url).partial["crawl"]
    assert (account["pages"], account["stopped_by"]) == (3, "refusals or failures on 12 of 15 pages")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_pages_past_a_limit_are_skipped_under_a_cap_on_memory(serve, tmp_path):
    huge = {
        "/large": "<p>" + "word " * 2_500_000,
        "/bomb": Reply(gzip.compress(bytes(20 << 20)) * 100, headers={"Content-Encoding": "gzip"}),
        "/nested": "<div>" * 500_000,
        "/deep": "<span>" * 2500,
        "/links": '<a href="/p0">x</a>' * 50_001,
    }
    server = serve(flat_site(2, *huge, "/fine") | huge | {"/fine": "<div>" * 1900 + "A deep but real page."})
    command = scrapy_command(server.url, "-O", "out.json")
    done = run(command, tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30)))
    result = Crawled(done.returncode, done.stderr, tmp_path / "out.json")
    assert result.paths == {"/", "/p0", "/p1", "/fine"}
    assert result.crawl["skipped"] == {"too large": 2, "nested too deeply": 2, "too many links": 1}


def test_with_the_cache_on_nothing_is_fetched_twice(serve, crawl, tmp_path):
    server = serve(flat_site(20, "/gone"))
    cache = {"HTTPCACHE_ENABLED": 1, "HTTPCACHE_DIR": tmp_path / "cache"}
    assert len(crawl(server.url, max_pages=8, settings=cache).paths) == 8
    assert len(crawl(server.url, settings=cache).paths) == len(crawl(server.url, settings=cache).paths) == 21
    assert len(server.paths) == len(set(server.paths))


def test_jobdir_is_refused(serve, crawl):
    server = serve(flat_site(1))
    assert "HTTPCACHE_ENABLED" in crawl(server.url, settings={"JOBDIR": "job"}).error
    assert not server.visits
