import csv
import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest
from w3lib.http import basic_auth_header

from sitesummarizer import Summary
from sitesummarizer.commands.batch.listing import Entry
from tests.support.runs import COMMAND, ROOT, environment, have_ended
from tests.support.sites import flat_site, page, shop
from tests.support.stored import records, write_folder
from tests.support.web import Reply, free_port, is_listening, wait_until


def index(folder):
    return list(csv.DictReader((folder / "index.csv").read_text("utf-8-sig").splitlines()))


def test_failures_stop_no_other_site_and_the_inputs_columns_are_kept(serve, command, tmp_path):
    good = serve({"/a/": Reply(page("First"), delay=0.3), "/b/": Reply(page("Second"), delay=0.3)})
    hanging = serve(lambda _: Reply(delay=120))
    rows = [f"=1+1,{good.url}a/", f"two,{good.url}b/", f"again,{good.url}a/index.html", f"slow,{hanging.url}"]
    (tmp_path / "sites.csv").write_text(
        "\n".join(["title,site", *rows, f"dead,http://127.0.0.1:{free_port()}", "odd,ftp://x"])
    )
    done = command("batch", "sites.csv", "-o", "out", "--timeout", "6", "--jobs", "4", "--formats", "html,md")
    assert done.returncode == 1
    listed = index(tmp_path / "out")
    assert [(row["title"], row["status"], row["summary_title"]) for row in listed] == [
        ("'=1+1", "ok", "First"),
        ("two", "ok", "Second"),
        ("again", "ok", "First"),
        *((name, "failed", "") for name in ("slow", "dead", "odd")),
    ]
    assert "connection refused" in listed[4]["error"]
    assert good.paths == ["/a/", "/b/"]
    assert max(visit.in_flight for visit in good.visits) == 1
    directory = (tmp_path / "out/index.html").read_text()
    assert directory.count("<article") == 5
    assert listed[0]["lead"] in directory
    assert listed[0]["report"] in directory
    assert (tmp_path / "out" / listed[0]["report"]).with_suffix(".md").exists()


def test_the_lead_is_the_sites_own_sentence_or_else_its_gist(serve, command, tmp_path):
    silent = {"/": page("Prices", text="Tent 40, stove 25")}
    (tmp_path / "sites.txt").write_text(f"{serve(shop(2)[0]).url}\n{serve(silent).url}")
    assert command("batch", "sites.txt", "-o", "out", "--formats", "json,llms.txt").returncode == 0
    assert len(list(tmp_path.glob("out/*.txt"))) == 2
    rows = index(tmp_path / "out")
    says, does_not_say = (Summary.load(tmp_path / "out" / row["report"]) for row in rows)
    assert does_not_say.lead is None
    assert [row["lead"] for row in rows] == [says.lead.text, does_not_say.gist]
    assert all(row["lead"] for row in rows)


def test_a_second_run_after_a_kill_does_only_what_is_missing(serve, command, tmp_path):
    first, second = serve(flat_site(2)), serve({"/": Reply(delay=120)})
    (tmp_path / "sites.txt").write_text(f"{first.url}\n{second.url}")
    arguments = ["batch", "sites.txt", "-o", "out"]
    process = subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path, env=environment(), start_new_session=True)
    wait_until(lambda: list(tmp_path.glob("out/.done/*.json")))
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    second.routes = flat_site(1)
    assert command(*arguments).returncode == 0
    assert [row["pages"] for row in index(tmp_path / "out")] == ["3", "2"]
    assert len(first.paths) == 3
    assert command(*arguments, "--max-pages", "1").returncode == 0
    assert [row["pages"] for row in index(tmp_path / "out")] == ["1", "1"]


def test_a_site_is_redone_when_anything_that_affects_it_changes(serve, command, tmp_path):
    server = serve(flat_site(1))
    (tmp_path / "sites.txt").write_text(server.url)
    model = json.loads((ROOT / "models/classifiers/data/longshort.json").read_bytes())
    (tmp_path / "model.json").write_text(json.dumps(model))

    def is_crawled(*arguments):
        server.visits.clear()
        assert command("batch", "sites.txt", "-o", "out", *arguments).returncode == 0
        return bool(server.visits)

    assert is_crawled()
    assert not is_crawled("-s", "DOWNLOAD_DELAY=0.1", "-L", "INFO", "--max-pages", "1000")
    assert is_crawled("-s", "SUMMARY_LONGSHORT_MODEL=model.json")
    (tmp_path / "model.json").write_text(json.dumps(model | {"tree": False}))
    assert is_crawled("-s", "SUMMARY_LONGSHORT_MODEL=model.json")
    assert not is_crawled("-s", "SUMMARY_LONGSHORT_MODEL=model.json")


def test_a_failed_crawl_spares_the_last_report_and_is_tried_again(refusing_site, command, tmp_path):
    (tmp_path / "sites.txt").write_text(refusing_site.url)
    refusing, arguments = refusing_site.routes, ["batch", "sites.txt", "-o", "out", "--formats", "md"]
    refusing_site.routes = flat_site(40)
    assert command(*arguments, "--seed", "1").returncode == 0
    (report,) = tmp_path.glob("out/*.md")
    whole = report.read_text()

    refusing_site.routes = refusing
    assert command(*arguments).returncode == 1
    (row,) = index(tmp_path / "out")
    assert (row["status"], row["pages"], row["report"]) == ("failed", "4", f"{report.stem}.partial.md")
    assert "Incomplete" in row["note"]
    assert report.read_text() == whole

    refusing_site.routes = flat_site(40) | {f"/p{number}": Reply(status=403) for number in range(0, 40, 4)}
    assert command(*arguments).returncode == 1
    (row,) = index(tmp_path / "out")
    assert (row["status"], row["report"]) == ("incomplete", f"{report.stem}.partial.md")
    assert row["note"].endswith(f"The earlier summary stays in {report.name}.")
    assert report.read_text() == whole

    refusing_site.routes = flat_site(40)
    assert command(*arguments).returncode == 0
    assert index(tmp_path / "out")[0]["pages"] == "41"
    assert list(tmp_path.glob("out/*.md")) == [report]


def test_a_site_that_runs_out_of_time_replaces_no_file(serve, command, tmp_path):
    routes = flat_site(30)
    slow = {path: html if path == "/" else Reply(html, delay=120) for path, html in routes.items()}
    old, new = serve(routes), serve(slow)
    (tmp_path / "sites.txt").write_text(old.url)
    assert command("batch", "sites.txt", "-o", "out").returncode == 0
    whole = {file: file.read_bytes() for file in tmp_path.glob("out/127*")}
    old.routes = slow
    (tmp_path / "sites.txt").write_text(f"{old.url}\n{new.url}")
    assert command("batch", "sites.txt", "-o", "out", "--timeout", "6", "--seed", "1", "-j", "2").returncode == 1
    rows = index(tmp_path / "out")
    assert [(row["status"], ".partial." in row["report"]) for row in rows] == [
        ("incomplete", True),
        ("incomplete", False),
    ]
    assert len(whole) == 2 and {file: file.read_bytes() for file in whole} == whole


def test_folders_and_archives_are_read_and_named_as_the_list_spells_them(command, tmp_path):
    files = {"/builds/one/": page("One"), "/lists/two/": page("Two"), "/nowhere.example/": page("Mirror")}
    write_folder(tmp_path, files | {"/a.warc.gz": records("https://nowhere.test", flat_site(1)), "/bad.warc": "text"})
    names = ["builds/one", "two", "a.warc.gz", "./nowhere.example", "nowhere.example", "bad.warc", "./lost", "/", ""]
    (tmp_path / "lists/sites.csv").write_text("Owner,Folder\n" + "".join(f"Ann,{name}\n" for name in names))
    done = command("batch", "lists/sites.csv", "-o", "out", "--formats", "html,json,md")
    rows = index(tmp_path / "out")
    assert [row["title"] or row["status"] for row in rows] == [
        *("One", "Two", "nowhere.test", "Mirror"),
        *["failed"] * 4,
        "no address",
    ]
    assert "write ./nowhere.example or https://nowhere.example" in rows[4]["error"]
    assert rows[6]["error"] == "cannot read ./lost: no such file or folder"
    assert "4 ok, 4 failed, 1 with no address." in done.stderr
    assert "line 10 has no address" in (tmp_path / "out/index.html").read_text()
    written = [*tmp_path.glob("out/[!.]*"), *tmp_path.glob("out/.done/*")]
    assert [file.name for file in written if str(tmp_path) in file.read_text()] == []

    write_folder(tmp_path, {"/builds/one/": page("Rebuilt")})
    done = command("batch", "lists/sites.csv", "-o", "out", "--formats", "html")
    assert index(tmp_path / "out")[0]["title"] == "Rebuilt"
    assert [line.split()[1] for line in done.stderr.splitlines() if line.startswith("ok ")] == ["builds/one"]


@pytest.mark.parametrize("name", ["index.html", "index.csv", "{site}.json"])
def test_a_users_file_is_never_replaced(serve, command, tmp_path, name):
    server = serve(flat_site(0))
    (tmp_path / "sites.txt").write_text(server.url)
    theirs = tmp_path / name.format(site=Entry(server.url, ()).name)
    theirs.write_text("mine")
    done = command("batch", "sites.txt", "-o", ".")
    assert (done.returncode, theirs.read_text(), server.visits) == (2, "mine", [])
    assert [theirs.name in line for line in done.stderr.splitlines()] == [True]


def test_an_index_that_the_user_has_edited_is_theirs(command, tmp_path):
    (tmp_path / "sites.txt").write_text(f"http://127.0.0.1:{free_port()}/")
    assert command("batch", "sites.txt", "-o", "out").returncode == 1
    with (tmp_path / "out/index.csv").open("a") as file:
        file.write("call them on Monday")
    assert "index.csv is not as batch wrote it" in command("batch", "sites.txt", "-o", "out").stderr


def test_a_folder_of_the_first_release_is_taken_over(serve, command, tmp_path):
    url = serve(flat_site(0)).url
    (tmp_path / "sites.txt").write_text(url)
    name = Entry(url, ()).name
    (tmp_path / ".done").mkdir()
    earlier = {
        "index.html": "<title>Site directory</title>",
        "index.csv": "url,status,title,lead,topics,pages,report,error\r\n",
        f"{name}.html": "the report",
        f".done/{name}.json": '{"options": "", "formats": ["html"], "result": {"url": "", "status": "ok"}}',
    }
    for file, text in earlier.items():
        (tmp_path / file).write_bytes(text.encode())
    assert command("batch", "sites.txt", "-o", ".").returncode == 0
    assert "<h1" in (tmp_path / f"{name}.html").read_text()


def test_every_row_is_done_or_reported_and_no_password_is_shown(serve, command, tmp_path):
    passwords = ["sec,ret", "sec;ret", "123/secret"]
    servers = [serve(flat_site(0)) for _ in passwords]
    logins = [s.url.replace("//", f"//ann:{password}@") for s, password in zip(servers, passwords, strict=True)]
    (tmp_path / "sites.txt").write_text("\n".join(["htp:/typo", f"{logins[0]}  # ours, since May", *logins[1:]]))
    done = command("batch", "sites.txt", "-o", "out")
    assert done.returncode == 1
    assert [(row["url"], row["status"]) for row in index(tmp_path / "out")] == [
        ("htp:/typo", "failed"),
        *((server.url, "ok") for server in servers),
    ]
    assert "line 1 is not an http or https address" in done.stderr
    for server, password in zip(servers, passwords, strict=True):
        assert server.visits[-1].headers["Authorization"] == basic_auth_header("ann", password).decode()
    written = "".join(file.read_text() for file in tmp_path.glob("out/**/*") if file.is_file())
    assert not re.search(r"ann:|sec[,;%]|secret", done.stderr + written)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_its_crawls_end_with_it(stalled_site, tmp_path, number):
    (tmp_path / "sites.txt").write_text(stalled_site.url)
    command = [*COMMAND, "batch", "sites.txt", "-o", "out", "-s", "DOWNLOAD_TIMEOUT=600"]
    batch = subprocess.Popen(command, cwd=tmp_path, env=environment())
    wait_until(lambda: stalled_site.visits)
    crawls = psutil.Process(batch.pid).children(recursive=True)
    batch.send_signal(number)
    assert batch.wait(60) != 0
    assert len(crawls) >= 2
    wait_until(lambda: have_ended(crawls))
    if number != signal.SIGKILL:
        assert index(tmp_path / "out")[0]["status"] == "not run"


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and two workers."""
    (elsewhere := tmp_path / "elsewhere").mkdir()
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", *local]
    options = {"env": environment(), "start_new_session": True, "stderr": subprocess.DEVNULL}
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *arguments], cwd=elsewhere, **options)
        for arguments in (["scheduler", "--port", str(port), *local], worker, worker)
    ]
    try:
        wait_until(lambda: is_listening(port))
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_dask_cluster_that_loses_a_worker_reports_every_site_once(serve, tmp_path, cluster):
    address, workers = cluster
    servers = [serve({"/": Reply(page(f"Site {number}"), delay=0.5)}) for number in range(8)]
    (tmp_path / "sites.txt").write_text("\n".join(server.url for server in servers))
    command = [*COMMAND, "batch", "sites.txt", "-o", "out", "--scheduler", address]
    batch = subprocess.Popen(command, cwd=tmp_path, env=environment())
    wait_until(lambda: sum(bool(server.paths) for server in servers) >= 4)
    os.killpg(workers[0].pid, signal.SIGKILL)
    assert batch.wait(180) == 0
    assert [(row["title"], row["status"]) for row in index(tmp_path / "out")] == [(f"Site {n}", "ok") for n in range(8)]
    assert len(list(tmp_path.glob("out/127*"))) == 16
    assert not list(tmp_path.glob("elsewhere/**/*.html"))


def test_a_clusters_crawls_end_with_the_batch(stalled_site, tmp_path, cluster):
    address, workers = cluster
    (tmp_path / "sites.txt").write_text(stalled_site.url)
    command = [*COMMAND, "batch", "sites.txt", "-o", "out", "--scheduler", address, "-s", "DOWNLOAD_TIMEOUT=600"]
    batch = subprocess.Popen(command, cwd=tmp_path, env=environment())
    wait_until(lambda: stalled_site.visits)
    crawls = [child for worker in workers for child in psutil.Process(worker.pid).children(recursive=True)]
    batch.kill()
    batch.wait()
    assert len(crawls) >= 2
    wait_until(lambda: have_ended(crawls))


TROUBLE = """
import os, signal

seen = []

class Trouble:
    def process_item(self, page):
        seen.append(page.url)
        if page.url.endswith("/crash/"):
            os.kill(os.getpid(), signal.SIGKILL)
        if page.url.endswith("/crash-parent/"):
            os.kill(os.getppid(), signal.SIGKILL)
            signal.pause()
        assert len(seen) == 1, "an earlier site is remembered"
        return page
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a crawl's parent is the batch itself")
def test_sites_that_run_in_turn_share_neither_state_nor_a_crash(serve, command, tmp_path):
    names = ["first", "second", "crash", "third", "crash-parent", "fourth"]
    site = serve({f"/{name}/": page(name) for name in names})
    (tmp_path / "sites.txt").write_text("\n".join(f"{site.url}{name}/" for name in names))
    (tmp_path / "trouble.py").write_text(TROUBLE)
    pipelines = 'ITEM_PIPELINES={"trouble.Trouble": 400}'
    command(
        "batch", "sites.txt", "-o", "out", "-j", "1", "-s", pipelines, env=environment(PYTHONPATH=f"{ROOT}:{tmp_path}")
    )
    killed = ("failed", "", "the crawl's process was ended by signal 9")
    assert [(row["status"], row["title"], row["error"]) for row in index(tmp_path / "out")] == [
        killed if name.startswith("crash") else ("ok", name, "") for name in names
    ]
