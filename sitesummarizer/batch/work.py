"""Summarize one site in a process of its own. This is what a local or Dask worker runs."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from sitesummarizer.batch.listing import Entry

_GRACE = 20  # seconds for a site that is out of time to summarize what it has


@dataclass(frozen=True)
class Job:
    arguments: tuple[str, ...]
    formats: tuple[str, ...]
    timeout: float


@dataclass
class Result:
    """A line of the directory."""

    url: str
    status: str = "failed"  # or ok, incomplete, not run
    error: str = ""
    title: str = ""
    lead: str = ""
    topics: list[str] = field(default_factory=list)
    pages: int = 0
    report: str = ""


def summarize_site(entry: Entry, job: Job) -> tuple[Result, dict[str, bytes]]:
    """The files come back as bytes, by name, so that workers need no shared disk."""
    with tempfile.TemporaryDirectory() as folder:
        files = {suffix: Path(folder, f"{entry.name}.{suffix}") for suffix in (*job.formats, "json")}
        outputs = [f"--output={file}" for file in files.values()]
        # The address goes by standard input, since it may hold a password and arguments are public.
        command = [sys.executable, "-P", "-m", "sitesummarizer", "-", *outputs, *job.arguments]
        command += ["-s", f"CLOSESPIDER_TIMEOUT={job.timeout}"]
        try:
            done = subprocess.run(
                command,
                input=entry.typed,
                capture_output=True,
                errors="replace",
                timeout=job.timeout + _GRACE,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Result(entry.url, error=f"no summary after {job.timeout + _GRACE:g} s"), {}
        if done.returncode:
            errors = [line.removeprefix("ERROR: ") for line in done.stderr.splitlines() if line.startswith("ERROR: ")]
            return Result(entry.url, error=errors[-1] if errors else f"ended with status {done.returncode}"), {}
        summary = json.loads(files["json"].read_bytes())[0]
        crawl = summary["crawl"]
        result = Result(
            entry.url,
            status="ok" if crawl["complete"] else "incomplete",
            error="" if crawl["complete"] else f"cut short by {crawl['stopped_by']}",
            title=summary["title"],
            lead=next((sentence["text"] for sentence in summary["overview"]["key_sentences"]), summary["description"]),
            topics=[topic["title"] for topic in summary["topics"]],
            pages=crawl["pages"],
            report=files[job.formats[0]].name,
        )
        return result, {files[suffix].name: files[suffix].read_bytes() for suffix in job.formats}
