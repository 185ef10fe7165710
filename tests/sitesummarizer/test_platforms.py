"""What differs on Arm, macOS and Windows, imitated in real runs."""

import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from sitesummarizer.crawl.browser import find_browser
from tests.support.runs import ROOT, comparable, environment, python
from tests.support.sites import blog, prose, shop

ELF_MACHINE, AARCH64 = slice(18, 20), bytes([183, 0])
ONLY_SPAWN = """
import pathlib, sys
from sitesummarizer.running import process

process.CAN_FORK = False
if "-c" in sys.orig_argv:
    with pathlib.Path(__file__).with_name("spawned").open("a") as file:
        file.write("x")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it edits a Linux library")
@pytest.mark.parametrize("options", [{}, {"clustering": "xm-tfidf-tv-100"}])
def test_a_processor_that_pyclusterings_core_is_not_built_for(serve, crawl, tmp_path, options):
    package = shutil.copytree(Path(find_spec("pyclustering").origin).parent, tmp_path / "arm/pyclustering")
    for library in package.rglob("*.so"):
        content = bytearray(library.read_bytes())
        content[ELF_MACHINE] = AARCH64
        library.write_bytes(content)
    path = f"{ROOT}:{package.parent}"
    script = "from pyclustering.core.wrapper import ccore_library; ccore_library.workable()"
    assert "OSError" in python(script, tmp_path, PYTHONPATH=path).stderr
    summary = crawl(serve(blog()[0]).url, env=environment(PYTHONPATH=path), **options).summary
    assert len(summary["topics"]) > 1


def test_a_worker_that_is_spawned_and_not_forked(serve, command, tmp_path):
    (hooks := tmp_path / "hooks").mkdir()
    (hooks / "sitecustomize.py").write_text(ONLY_SPAWN)
    url, path = serve(shop(4)[0]).url, f"{ROOT}:{hooks}"
    forked = json.loads(command(url, "-o", "-:jsonl").stdout)
    spawned = command(url, "-o", "-:jsonl", env=environment(PYTHONPATH=path))
    script = f"import sitesummarizer; sitesummarizer.summarize({url!r}).save('returned.jsonl')"
    assert python(script, tmp_path, PYTHONPATH=path).stderr == ""
    assert (hooks / "spawned").read_text() == "xxx"  # two workers, and the crawl of `summarize`
    assert all(line.startswith("INFO") for line in spawned.stderr.splitlines())
    for text in (spawned.stdout, (tmp_path / "returned.jsonl").read_text()):
        assert comparable(json.loads(text)) == comparable(forked)


def off_path(home):
    """The variables of a user whose browser is not on PATH."""
    folders = {"PROGRAMFILES": "Program Files", "PROGRAMFILES(X86)": "Program Files (x86)", "LOCALAPPDATA": "Local"}
    folders |= {"HOME": ".", "PATH": "bin", "XDG_CACHE_HOME": ".cache", "PLAYWRIGHT_BROWSERS_PATH": "browsers"}
    return {name: str(home / folder) for name, folder in folders.items()}


def install_program(path, script=""):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{script}")
    path.chmod(0o755)


@pytest.mark.parametrize(
    "place",
    [
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "Program Files/Google/Chrome/Application/chrome.exe",
        "Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
        "Local/Google/Chrome/Application/chrome.exe",
        "Local/ms-playwright/chromium-1200/chrome-win64/chrome.exe",
        "Library/Caches/ms-playwright/chromium-1200/chrome-mac/Chromium.app/Contents/MacOS/Chromium",
        ".cache/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell",
        "browsers/chromium-1200/chrome-linux64/chrome",
    ],
)
def test_a_browser_is_found_where_each_system_installs_it(tmp_path, monkeypatch, place):
    for name, value in off_path(tmp_path).items():
        monkeypatch.setenv(name, value)
    install_program(tmp_path / place)
    if "-1200" in place:
        install_program(tmp_path / place.replace("-1200", "-999"))  # an older download
    assert find_browser() == str(tmp_path / place)


def test_a_page_is_rendered_by_a_browser_that_is_not_on_path(serve, command, tmp_path, chromium):
    variables = environment()
    script = f'PATH="{variables["PATH"]}" exec "{chromium}" "$@"'
    install_program(tmp_path / "Applications/Google Chrome.app/Contents/MacOS/Google Chrome", script)
    server = serve({"/": f"<body><script>document.title = 'Drawn'; document.write('<p>{prose(1)}</p>')</script>"})
    done = command("--render", server.url, "-o", "-:jsonl", env=variables | off_path(tmp_path))
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["title"] == "Drawn"
