import csv
import os
import signal
import subprocess
import sys

import pytest

from sitesummarizer.batch.listing import read_listing
from tests.support.runs import COMMAND, environment
from tests.support.sites import flat_site, page
from tests.support.web import Reply, free_port, is_listening, wait_until


def index(folder):
    return list(csv.DictReader((folder / "index.csv").read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("text", "columns", "cells"),
    [
        (
            "a.org\n\n  https://b.org/x,y \n# a comment\nc.org",
            ["url"],
            [("a.org",), ("https://b.org/x,y",), ("c.org",)],
        ),
        ("URL\r\nhttps://ann:pw@a.org/\r\n", ["URL"], [("https://a.org/",)]),
        (
            '\ufeffOur clients;\n;\nName;Website\n"Smith; Sons";a.org\n;\nNone yet;\n',
            ["Name", "Website"],
            [("Smith; Sons", "a.org"), ("None yet", "")],
        ),
        ("Node.js,nodejs.org\nAcme,acme.org", ["column 1", "url"], [("Node.js", "nodejs.org"), ("Acme", "acme.org")]),
    ],
)
def test_lists_as_people_save_them(tmp_path, text, columns, cells):
    (tmp_path / "list").write_text(text, "utf-8")
    names, entries = read_listing(tmp_path / "list")
    assert (names, [entry.cells for entry in entries]) == (columns, cells)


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


def test_a_dask_cluster_that_loses_a_worker_reports_every_site_once(serve, tmp_path):
    servers = [serve({"/": Reply(page(f"Site {number}"), delay=0.5)}) for number in range(8)]
    (tmp_path / "sites.txt").write_text("\n".join(server.url for server in servers))
    (elsewhere := tmp_path / "elsewhere").mkdir()
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", *local]
    options = {"env": environment(), "start_new_session": True, "stderr": subprocess.DEVNULL}
    cluster = [
        subprocess.Popen([sys.executable, "-m", "dask", *arguments], cwd=elsewhere, **options)
        for arguments in (["scheduler", "--port", str(port), *local], worker, worker)
    ]
    try:
        wait_until(lambda: is_listening(port))
        batch = subprocess.Popen(
            [*COMMAND, "batch", "sites.txt", "-o", "out", "--scheduler", address], cwd=tmp_path, env=environment()
        )
        wait_until(lambda: sum(bool(server.paths) for server in servers) >= 4)
        os.killpg(cluster[1].pid, signal.SIGKILL)
        assert batch.wait(180) == 0
    finally:
        for process in cluster:
            process.kill()
            process.wait()
    assert [(row["title"], row["status"]) for row in index(tmp_path / "out")] == [(f"Site {n}", "ok") for n in range(8)]
    assert len(list(tmp_path.glob("out/127*"))) == 16
    assert not list(elsewhere.rglob("*.html"))
