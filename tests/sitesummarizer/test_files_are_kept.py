"""A run that read less than it should have replaces no file, and no output is an input."""

import signal
import subprocess

import pytest

from sitesummarizer import InputError, Summary, summarize
from tests.support.runs import COMMAND, environment
from tests.support.sites import flat_site, page
from tests.support.stored import record, write_folder
from tests.support.web import Reply, wait_until

WEEKLY = ("--since", "site.warc.gz", "-o", "site.warc.gz", "-o", "llms.txt")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and ".partial" not in file.name}


@pytest.fixture
def watched(serve, command):
    """A site of which a crawl and an llms.txt are saved."""
    site = serve(flat_site(30))
    assert command(site.url, *WEEKLY[2:]).returncode == 0
    return site


def stall(site):
    site.routes |= {f"/p{number}": Reply(delay=600) for number in range(8, 30)}
    site.visits.clear()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run(watched, tmp_path, number):
    before = contents(tmp_path)
    stall(watched)
    arguments = [*COMMAND, watched.url, *WEEKLY, "-o", "new.json", "-s", "DOWNLOAD_TIMEOUT=8"]
    with subprocess.Popen(arguments, cwd=tmp_path, env=environment(), stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: "/p9" in watched.paths)
        process.send_signal(number)
        log = process.communicate(timeout=120)[1]
    assert (process.returncode, "site.warc.gz was not replaced" in log) == (1, True)
    assert not Summary.load(tmp_path / "new.json").crawl.complete
    (tmp_path / "new.json").unlink()
    assert contents(tmp_path) == before
    assert {file.name for file in tmp_path.glob("*.partial.*")} == {"site.partial.warc.gz", "llms.partial.txt"}


def test_a_run_that_is_out_of_time_from_python(watched, tmp_path):
    before = contents(tmp_path)
    stall(watched)
    summary = summarize(watched.url, settings={"CLOSESPIDER_TIMEOUT": 3, "DOWNLOAD_TIMEOUT": 30})
    with pytest.raises(InputError, match=r"llms\.txt was not replaced"):
        summary.save(tmp_path / "llms.txt")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("since", [WEEKLY, WEEKLY[2:]], ids=["since", "afresh"])
@pytest.mark.parametrize(
    "notice",
    [page("We'll be back soon", text="Sorry."), page("Tilbake snart", "/p1", text="Vi oppdaterer nettsiden.")],
    ids=["English", "Norwegian"],
)
def test_a_maintenance_page_at_every_address(watched, command, tmp_path, notice, since):
    before = contents(tmp_path)
    watched.routes = lambda _: notice
    done = command(watched.url, *since)
    assert (done.returncode, "in place of the site" in done.stderr) == (1, True)
    assert contents(tmp_path) == before


def test_a_notice_on_the_start_page_alone(watched, command, tmp_path):
    before = contents(tmp_path)
    watched.routes["/"] = page("Tilbake snart", text="Vi oppdaterer nettsiden.")
    done = command(watched.url, *WEEKLY)
    assert (done.returncode, "shows only “Tilbake snart" in done.stderr) == (1, True)
    assert contents(tmp_path) == before


def test_pages_that_the_site_has_always_refused_do_not_stop_the_weekly_job(serve, command):
    site = serve(flat_site(12) | {f"/p{number}": Reply(status=403) for number in range(3)})
    assert [command(site.url, *arguments).returncode for arguments in (WEEKLY[2:], WEEKLY)] == [0, 0]
    site.routes |= {f"/p{number}": Reply(status=403) for number in range(6)}
    assert command(site.url, *WEEKLY).returncode == 1


@pytest.mark.parametrize(
    "arguments",
    [
        "public -o public/index.html",
        "public -o public/../public/p1:md",
        "public -o public/robots.txt",
        "w -o w/a.warc.gz",
        "public --since w -o w/a.warc.gz",
        "public --url http://site.test/ --since w/a.warc.gz -o w/a.warc.gz",
        "public --since w/a.warc.gz -o w/a.warc.gz:json",
    ],
)
def test_no_output_is_an_input(command, tmp_path, arguments):
    write_folder(tmp_path / "public", flat_site(3) | {"/robots.txt": "User-agent: *"})
    write_folder(tmp_path / "w", {"/a.warc.gz": record("http://site.test/", page("Start"))})
    before = contents(tmp_path)
    done = command(*arguments.split())
    assert done.returncode == 2, done.stderr
    assert "is an input" in done.stderr or "not saved by this program" in done.stderr
    assert contents(tmp_path) == before


def test_our_own_files_in_a_folder_are_replaced(command, tmp_path):
    write_folder(tmp_path / "public", flat_site(3))
    for _ in range(2):
        assert command("public", "-o", "public/report.html", "-o", "public/llms.txt").returncode == 0


def test_a_result_is_kept_when_its_file_can_no_longer_be_replaced(serve, command, tmp_path):
    def start(_):
        (tmp_path / "audit.xlsx").mkdir(exist_ok=True)  # as when Excel opens it during the crawl
        return page("Start")

    done = command(serve({"/": start}).url, "-o", "audit.xlsx")
    assert (done.returncode, "cannot write audit.xlsx" in done.stderr) == (1, True)
    assert "Wrote audit-2.xlsx" in done.stderr
    assert (tmp_path / "audit-2.xlsx").read_bytes().startswith(b"PK")


def test_a_storage_without_its_library_is_refused_before_the_crawl(serve, command):
    site = serve(flat_site(1))
    done = command(site.url, "-o", "gs://bucket/report.html")
    assert (done.returncode, "google-cloud-storage" in done.stderr, site.visits) == (1, True, [])
