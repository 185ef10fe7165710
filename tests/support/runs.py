"""Run the product as users do, in a process of its own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-P", "-m", "sitesummarizer"]


def environment(**extra):
    """The checkout's code, and no proxy between it and the test's servers."""
    kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return kept | {"PYTHONPATH": str(ROOT), "SCRAPY_SETTINGS_MODULE": "sitesummarizer.settings"} | extra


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
