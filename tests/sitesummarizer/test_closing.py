"""However a run ends, the user gets a summary or one clear line."""

import os
import signal
import subprocess

import psutil
import pytest

from tests.support.runs import Crawled, environment, have_ended, run, scrapy_command
from tests.support.sites import flat_site, page, shop
from tests.support.web import Reply, free_port, wait_until


def stalling_site():
    """The second link never answers, so the pages after it are still waiting their turn."""
    routes = flat_site(300)
    return lambda path: Reply(routes.get(path, ""), delay=60 if path == "/p1" else 0.2 * (path[:2] == "/p"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_gives_the_summary_so_far(serve, tmp_path, number):
    server = serve(stalling_site())
    command = scrapy_command(server.url, "-O", "out.json")
    process = subprocess.Popen(
        command, cwd=tmp_path, env=environment(), stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    wait_until(lambda: len(server.paths) > 30)
    os.killpg(process.pid, number)
    log = process.communicate(timeout=60)[1]
    result = Crawled(process.returncode, log, tmp_path / "out.json")
    assert 15 < len(result.paths) < 300
    assert not result.crawl["complete"]
    assert "ERROR" not in log


def test_a_time_limit_gives_the_summary_so_far(serve, crawl):
    result = crawl(serve(stalling_site()).url, settings={"CLOSESPIDER_TIMEOUT": 2})
    assert 1 < len(result.paths) < 300
    assert not result.crawl["complete"]


def test_a_killed_run_leaves_no_worker_behind(serve, tmp_path):
    server = serve(stalling_site())
    process = subprocess.Popen(scrapy_command(server.url, "-O", "out.json"), cwd=tmp_path, env=environment())
    wait_until(lambda: server.paths)
    workers = psutil.Process(process.pid).children()
    process.kill()
    process.wait()
    assert workers
    wait_until(lambda: have_ended(workers))


@pytest.mark.parametrize(
    ("routes", "arguments", "cause"),
    [
        ({}, {"url": None}, "url is missing"),
        ({}, {"max_pages": "many"}, "max_pages"),
        ({}, {"max_page": "5"}, "did you mean max_pages"),
        ({}, {"url": f"http://127.0.0.1:{free_port()}/"}, "connection refused"),
        ({}, {}, "404"),
        ({"/": Reply(status=403)}, {}, "403 Forbidden"),
        ({"/": page("Start"), "/robots.txt": "User-agent: *\nDisallow: /"}, {}, "robots.txt forbids"),
        ({"/": page("Start"), "/robots.txt": Reply(status=500)}, {}, "HTTP 500 for robots.txt"),
        ({"/": Reply("{}", headers={"Content-Type": "application/json"})}, {}, "not an HTML page"),
        ({"/": page("Start", head='<meta name="robots" content="noindex">')}, {}, "noindex"),
        ({"/": "<img src=a.png>"}, {}, "no text"),
        ({"/": page("Start")}, {"settings": {"SUMMARY_NARRATIVE_MODEL": "missing.json"}}, "cannot read missing.json"),
    ],
)
def test_bad_input_gets_one_line_and_spares_the_last_report(serve, crawl, tmp_path, routes, arguments, cause):
    (tmp_path / "old.html").write_text("last week's")
    arguments = {"url": serve(routes).url} | arguments
    assert cause in crawl(arguments.pop("url"), "-O", "old.html", **arguments).error
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old.html", "last week's")]


def test_a_failure_while_rendering_exits_non_zero(serve, crawl, tmp_path):
    (tmp_path / "mine.html").write_text("{{ summary.no_such_field }}")
    (tmp_path / "old.html").write_text("last week's")
    result = crawl(serve(flat_site(2)).url, "-O", "old.html:template", settings={"SUMMARY_TEMPLATE": "mine.html"})
    assert "no_such_field" in result.error
    assert (tmp_path / "old.html").read_text() == "last week's"


@pytest.mark.parametrize("size", [1, 2, 20])
def test_small_sites(serve, crawl, size):
    summary = crawl(serve(flat_site(size - 1)).url).summary
    assert summary["crawl"]["pages"] == size
    assert summary["overview"]["key_sentences"]
    assert all(topic["title"] and topic["key_phrases"] and topic["key_sentences"] for topic in summary["topics"])


def test_with_no_output_named_the_report_gets_a_new_name(serve, tmp_path):
    server = serve(shop(2)[0])
    logs = [run(scrapy_command(server.url), tmp_path).stderr for _ in range(2)]
    stem = f"127.0.0.1-{server.server_port}-summary"
    assert {file.name for file in tmp_path.iterdir()} == {f"{stem}.html", f"{stem}-2.html"}
    assert f"Wrote {stem}-2.html" in logs[1]
    assert len(logs[1].splitlines()) < 15
