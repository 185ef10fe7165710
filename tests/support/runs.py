"""Run the product as users do, in a process of its own."""

import json
import os
import subprocess
import sys
import sysconfig
import textwrap
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-P", "-m", "sitesummarizer"]


def environment(**extra):
    """The checkout's code, and no proxy between it and the test's servers."""
    kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return kept | {"PYTHONPATH": str(ROOT), "SCRAPY_SETTINGS_MODULE": "sitesummarizer.settings"} | extra


def plain_environment():
    """A user's, with nothing that points to the checkout."""
    ours = ("PYTHONPATH", "SCRAPY_SETTINGS_MODULE")
    return {name: value for name, value in environment().items() if name not in ours}


def python_without_project(home):
    """A new environment that has the dependencies, but cannot import the checkout."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    (next(home.glob("lib/*/site-packages")) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return home / "bin/python"


def scrapy_command(url, *extra, settings=None, **arguments):
    pairs = [("-a", f"{name}={value}") for name, value in ({"url": url} | arguments).items() if value is not None]
    pairs += [("-s", f"{name}={value}") for name, value in (settings or {}).items()]
    return [
        sys.executable,
        "-m",
        "scrapy",
        "crawl",
        "site",
        *(word for pair in pairs for word in pair),
        *map(str, extra),
    ]


def run(command, folder, env=None, **options):
    command = list(map(str, command))
    return subprocess.run(
        command, cwd=folder, env=env or environment(), capture_output=True, text=True, timeout=240, **options
    )


def python(script, folder, **variables):
    """A plain script with no main guard, as a user's own would be."""
    (folder / "script.py").write_text(textwrap.dedent(script))
    return run([sys.executable, "script.py"], folder, environment(**variables))


def have_ended(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(is_alive, processes))


def comparable(summary):
    """A summary's JSON without the time at which it was made."""
    return summary | {"created": ""}


def path_of(url):
    return urlsplit(url)._replace(scheme="", netloc="").geturl()


@dataclass
class Crawled:
    status: int
    log: str
    file: Path

    @property
    def summary(self):
        assert self.status == 0, self.log
        assert "Traceback" not in self.log, self.log
        (summary,) = json.loads(self.file.read_bytes())
        return summary

    @property
    def partial(self):
        """The summary of a failed crawl, which goes beside the file that was named."""
        assert self.status == 1, self.log
        assert "Traceback" not in self.log, self.log
        assert not self.file.exists()
        (summary,) = json.loads(self.file.with_suffix(".partial.json").read_bytes())
        return summary

    @property
    def crawl(self):
        return self.summary["crawl"]

    @property
    def depths(self):
        """Path -> depth, of every page kept."""
        summary = self.summary
        pages = [page for topic in summary["topics"] for page in topic["pages"]] + summary["other_pages"]
        assert len(pages) == len({page["url"] for page in pages}) == summary["crawl"]["pages"]
        return {path_of(page["url"]): page["depth"] for page in pages}

    @property
    def paths(self):
        return set(self.depths)

    @property
    def broken(self):
        return {path_of(link["url"]): link["reason"] for link in self.crawl["broken_links"]}

    @property
    def error(self):
        """The one line of a refusal."""
        assert self.status != 0
        lines = [line for line in self.log.splitlines() if not line.startswith("INFO")]
        assert len(lines) == 1, self.log
        return lines[0]
