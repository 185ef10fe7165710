import json
import os
import pty
import shutil
import subprocess
import sys
import sysconfig

import pytest

from sitesummarizer import __version__
from tests.support.runs import COMMAND, ROOT, environment, run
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
    ],
)
def test_mistakes_are_refused_before_the_crawl(serve, command, tmp_path, arguments, cause):
    (tmp_path / "file").touch()
    (tmp_path / "folder.html").mkdir()
    server = serve(flat_site(1))
    done = command(server.url, *arguments)
    assert done.returncode
    assert [cause in line for line in done.stderr.splitlines()] == [True]
    assert not server.visits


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
    assert all(text in shown for text in (b"Reading", b"Summarizing:  ", b"  Tents  (", b"Wrote s.html"))
    assert b"INFO" not in shown


def test_the_sample_site(command):
    (summary,) = json.loads(command("sample", "-o", "-:json").stdout)
    assert {topic["title"] for topic in summary["topics"]} == {
        "Walking trails",
        "River school",
        "Community orchard",
        "Observatory",
    }
    assert summary["overview"]["key_sentences"][0]["text"].startswith("Alder Valley Centre is a charity")


def test_the_installed_command_ignores_the_current_folders_modules(serve, tmp_path, checkout):
    """The environment has the dependencies, but not the editable install of this checkout."""
    home, folder = tmp_path / "env", tmp_path / "work"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--quiet", "--no-deps"]
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, checkout], check=True)
    subprocess.run([*pip, *tmp_path.glob("*.whl")], check=True)
    shutil.rmtree(checkout)
    (next(home.glob("lib/*/site-packages")) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    folder.mkdir()
    for name in ("models.py", "pipelines.py", "theirs.py"):
        (folder / name).write_text("raise SystemExit('the wrong module')")
    (folder / "scrapy.cfg").write_text("[settings]\ndefault = theirs")
    (folder / "sites.txt").write_text(url := serve(flat_site(3)).url)
    plain = {name: value for name, value in environment().items() if str(ROOT) not in value and "SCRAPY" not in name}
    for arguments in ([url, "-o", "s.html"], ["batch", "sites.txt", "-o", "out"], ["sample", "-o", "sample.md"]):
        done = run([home / "bin/sitesummarizer", *arguments], folder, plain)
        assert done.returncode == 0, done.stderr
    assert "<h1" in (folder / "s.html").read_text()
