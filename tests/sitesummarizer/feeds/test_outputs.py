"""Exit 0 means that every output was written, and a partial summary never replaces a whole one."""

import csv
import json
import os
import resource
import subprocess
import threading
from importlib.util import find_spec

import pytest
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.servers import FTPServer

from tests.support.runs import COMMAND, environment, run, scrapy_command
from tests.support.sites import flat_site, page
from tests.support.web import Reply


def errors(log):
    return [line for line in log.splitlines() if not line.startswith("INFO")]


def names(folder):
    return {file.name for file in folder.iterdir()}


@pytest.fixture
def ftp(tmp_path):
    """The address of a real FTP server, which stores in tmp_path/remote."""
    (tmp_path / "remote").mkdir()

    class Handler(FTPHandler):
        authorizer = DummyAuthorizer()
        auth_failed_timeout = 0.001

    Handler.authorizer.add_user("ann", "sesame", str(tmp_path / "remote"), perm="elawm")
    server, stopping = FTPServer(("127.0.0.1", 0), Handler), threading.Event()

    def serve_until_stopped():
        while not stopping.is_set():
            server.serve_forever(timeout=0.02, blocking=False, handle_exit=False)
        server.close_all()

    (thread := threading.Thread(target=serve_until_stopped)).start()
    yield f"ftp://ann:sesame@127.0.0.1:{server.address[1]}"
    stopping.set()
    thread.join()


def test_odd_names_are_written(serve, command, tmp_path):
    outputs = ["report-12:30.html", "100%.md", "new/folder/LOUD.JSON", "%(name)s.csv", (tmp_path / "a b.txt").as_uri()]
    assert command(serve(flat_site(1)).url, *(f"--output={output}" for output in outputs)).returncode == 0
    assert names(tmp_path) == {"report-12:30.html", "100%.md", "new", "site.csv", "a b.txt"}


@pytest.mark.skipif(bool(find_spec("boto3")), reason="boto3 is installed")
def test_a_storage_whose_library_is_missing_is_refused_before_the_crawl(serve, command):
    server = serve(flat_site(1))
    done = command(server.url, "-o", "s3://bucket/s.html")
    assert (done.returncode, server.visits) == (1, [])
    assert errors(done.stderr) == ["ERROR: cannot write s3://bucket/s.html: missing boto3 library"]


def test_a_feed_that_scrapy_itself_gives_up_on_fails_the_run(serve, command):
    assert command(serve(flat_site(1)).url, "-o", "s.html", "-s", "FEED_EXPORT_BATCH_ITEM_COUNT=1").returncode == 1


def test_scrapys_older_way_to_name_a_feed(serve, command, tmp_path):
    assert command(serve(flat_site(1)).url, "-s", "FEED_URI=s.out", "-s", "FEED_FORMAT=json").returncode == 0
    assert json.loads((tmp_path / "s.out").read_bytes())[0]["crawl"]["pages"] == 2


def test_two_runs_at_once_get_two_names(serve, tmp_path):
    both_started = threading.Barrier(2)

    def start_page(_):
        both_started.wait(60)
        return page("Start")

    server = serve({"/": start_page})
    runs = [subprocess.Popen([*COMMAND, server.url], cwd=tmp_path, env=environment()) for _ in range(2)]
    assert [process.wait() for process in runs] == [0, 0]
    stem = f"127.0.0.1-{server.server_port}-summary"
    assert names(tmp_path) == {f"{stem}.html", f"{stem}-2.html"}


def test_a_full_disk_gets_one_line_and_spoils_no_file(serve, tmp_path):
    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    (tmp_path / "old.html").write_text("last week's")
    (tmp_path / "log.jsonl").write_text("{}\n" * 900)
    url, variables = serve(flat_site(1)).url, environment(PYTHONDONTWRITEBYTECODE="1")
    for flag, name in (("-O", "old.html"), ("-o", "log.jsonl")):
        before = (tmp_path / name).read_text()
        done = run(scrapy_command(url, flag, name), tmp_path, variables, preexec_fn=leave_little_room)
        assert (done.returncode, errors(done.stderr)) == (1, [f"ERROR: cannot write {name}: File too large"])
        assert "Wrote" not in done.stderr
        assert (tmp_path / name).read_text() == before
    assert names(tmp_path) == {"old.html", "log.jsonl"}


def test_a_closed_pipe_gets_one_line_and_the_other_outputs_are_written(serve, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, serve(flat_site(1)).url, "-o", "-:md", "-o", "s.json"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, errors(done.stderr)) == (1, ["ERROR: cannot write standard output: Broken pipe"])
    assert names(tmp_path) == {"s.json"}


def test_remote_storage_is_written_or_reported_without_its_password(serve, command, tmp_path, ftp):
    refused = ftp.replace("sesame", "sesame2")
    done = command(serve(flat_site(1)).url, "-o", f"{ftp}/s.html", "-o", f"{refused}/t.html")
    assert (done.returncode, names(tmp_path / "remote")) == (1, {"s.html"})
    assert ["t.html: 530" in line for line in errors(done.stderr)] == [True]
    assert "sesame" not in done.stderr


def test_a_failed_crawl_goes_beside_the_last_good_one_and_says_why(refusing_site, command, tmp_path, ftp):
    files = ["s.html", "s.json", "s.md", "s.csv", "pages.jsonl"]
    for name in files:
        (tmp_path / name).write_text("last week's")
    outputs = [*files[:-1], "pages.jsonl:pages", f"{ftp}/s.json", "-:jsonl"]
    done = command(refusing_site.url, *(word for output in outputs for word in ("-o", output)))
    assert done.returncode == 1
    assert ["4 pages is partial" in line for line in errors(done.stderr)] == [True]
    assert "Wrote s.partial.html" in done.stderr
    assert {(tmp_path / name).read_text() for name in files} == {"last week's"}
    assert names(tmp_path / "remote") == {"s.partial.json"}
    assert json.loads(done.stdout)["crawl"]["failed"]
    assert json.loads((tmp_path / "s.partial.json").read_bytes()) == [json.loads(done.stdout)]
    for name in ("s.partial.html", "s.partial.md", "s.partial.csv", "pages.partial.jsonl"):
        assert "Incomplete" in (tmp_path / name).read_text()


def test_a_partial_summary_is_not_appended_to_whole_ones(refusing_site, tmp_path):
    (tmp_path / "log.jsonl").write_text("{}\n")
    for _ in range(2):
        assert run(scrapy_command(refusing_site.url, "-o", "log.jsonl", "-o", "s.md"), tmp_path).returncode == 1
    assert (tmp_path / "log.jsonl").read_text() == "{}\n"
    assert len((tmp_path / "log.partial.jsonl").read_text().splitlines()) == 2
    assert names(tmp_path) == {"log.jsonl", "log.partial.jsonl", "s.partial.md"}


def test_an_incomplete_summary_says_so_in_the_csv_and_with_the_digest_off(serve, command, tmp_path):
    routes = flat_site(40) | {f"/p{number}": Reply(status=403) for number in range(0, 40, 4)}
    done = command(serve(routes).url, "-o", "s.csv", "-s", "SUMMARY_DIGEST=0")
    assert done.returncode == 0
    assert "Incomplete" in done.stderr
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 31
    assert all(row["url"].startswith("http") and None not in row for row in rows)
    assert "Incomplete" in rows[0]["note"]


def test_a_scrapyd_job_leaves_the_further_feeds_that_it_asks_for(serve, tmp_path):
    url = serve(flat_site(2)).url

    def job(name, feeds):
        settings = {"FEEDS": json.dumps({f"{name}.jl": {"format": "jsonlines"}}), "SUMMARY_JOB_FEEDS": feeds}
        run(scrapy_command(url, settings=settings, _job=name), tmp_path)

    job("a", "xlsx, llms.txt,llms-full.txt")
    job("b", "x/y.csv")
    assert names(tmp_path) == {"a.jl", "a.html", "a.xlsx", "a.llms.txt", "a.llms-full.txt", "b.jl", "b.html"}
    assert f"Source: {url}p1" in (tmp_path / "a.llms-full.txt").read_text()
    assert "SUMMARY_JOB_FEEDS: 'x/y.csv' is not one of" in json.loads((tmp_path / "b.jl").read_text())["error"]


def test_a_folder_with_no_address_gives_its_name_to_the_report(command, tmp_path):
    (tmp_path / "my site").mkdir()
    (tmp_path / "my site/index.html").write_text(flat_site(0)["/"])
    assert command("my site").returncode == 0
    assert names(tmp_path) == {"my site", "my-site-summary.html"}
