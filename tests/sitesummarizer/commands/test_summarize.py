import json
import os
import pty
import re
import subprocess

import pytest

from sitesummarizer import __version__
from tests.support.runs import COMMAND, environment
from tests.support.sites import flat_site, shop


def test_help_and_version(command):
    assert "--max-pages" in command("--help").stdout
    assert command("--version").stdout == f"sitesummarizer {__version__}\n"


def test_options_settings_and_standard_output(serve, command):
    server = serve(flat_site(9))
    done = command(
        server.url, "--max-pages", "4", "--exclude", "/p0", "--exclude", "/p1", "-s", "USER_AGENT=mine", "-o", "-:json"
    )
    assert json.loads(done.stdout)[0]["crawl"]["pages"] == 4
    assert sorted(server.paths) == ["/", "/p2", "/p3", "/p4"]
    assert server.visits[0].headers["User-Agent"] == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--colour", "red"], "--colour"),
        (["--max-pages", "20001"], "1 to 20000"),
        (["-o", "s.pdf"], "s.pdf"),
        (["-o", "file/s.html"], "cannot write"),
        (["-o", "folder.html"], "it is a folder"),
        (["-o", "gopher://host/s.html"], "gopher"),
        (["-o", "s.html:template"], "SUMMARY_TEMPLATE"),
        (["-o", "%(url)s.html"], "no placeholder 'url'"),
        (["-o", "%(name)d.html"], "cannot write"),
        (["-o", "ftp:///s.html"], "without a hostname"),
        (["-o", "s.json", "-o", "s.json:pages"], "named for two outputs"),
        (["-o", "s.md", "-o", "./s.md:txt"], "named for two outputs"),
        (["-o", "-:json", "-o", "-:md"], "standard output is named for two"),
        (["-o", "./file:template", "-s", "SUMMARY_TEMPLATE=file"], "is an input of this run"),
        (["--since", "nowhere.json"], "No such file"),
        (["--since", "file"], "it is empty"),
        (["-s", "ITEM_PIPELINES=mine.Pipeline"], "ITEM_PIPELINES must be a JSON object"),
        (["-s", "ROBOTSTXT_OBEY=perhaps"], "ROBOTSTXT_OBEY must be 1 or 0"),
        (["-s", "LOG_FILE=file/log"], "cannot write file/log"),
        (["-s", 'ITEM_PIPELINES={"nowhere.Pipeline": 400}'], "cannot load nowhere.Pipeline"),
    ],
)
def test_mistakes_are_refused_before_the_crawl(serve, command, tmp_path, arguments, cause):
    (tmp_path / "file").touch()
    (tmp_path / "folder.html").mkdir()
    server = serve(flat_site(1))
    done = command(server.url, *arguments)
    is_unwritable = arguments[1] in ("file/s.html", "folder.html", "ftp:///s.html")
    assert done.returncode == (1 if is_unwritable else 2)
    assert [cause in line for line in done.stderr.splitlines()] == [True]
    assert not server.visits


def test_a_server_without_https_is_told_from_a_failed_handshake(serve, command):
    done = command(serve(flat_site(1)).url.removeprefix("http://"))
    assert (done.returncode, done.stderr.strip().endswith("does not speak https; try http://")) == (1, True)


def test_a_terminal_gets_progress_bars_and_a_digest(serve, tmp_path):
    ours, theirs = pty.openpty()
    command = [*COMMAND, serve(shop(3)[0]).url, "-o", "s.html"]
    process = subprocess.Popen(command, cwd=tmp_path, env=environment(TQDM_NCOLS="80", TQDM_NROWS="24"), stderr=theirs)
    os.close(theirs)
    shown = b""
    try:
        while chunk := os.read(ours, 4096):
            shown += chunk
    except OSError:  # Linux's end of file
        pass
    assert process.wait() == 0
    for text in (b"Reading", b"Summarizing:  ", b"Fernhill Supplies is a family shop", b"Wrote s.html"):
        assert text in shown
    assert re.search(rb"\n +\d+  \w.*  \(.+\)", shown), "a topic's size, title and phrases"
    assert b"INFO" not in shown
