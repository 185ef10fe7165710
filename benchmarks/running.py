"""Run a command, measure its time and memory, and read its topics."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from sklearn.metrics import adjusted_mutual_info_score

COMMAND = [sys.executable, "-m", "sitesummarizer"]


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: int


def measure(command: list[str], env: Mapping[str, str] | None = None) -> Cost:
    with tempfile.TemporaryFile() as log:
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=log, stderr=log, env=env)
        family = [process]
        for tick in range(sys.maxsize):
            if process.poll() is not None:
                break
            with suppress(psutil.Error):
                family = family if tick % 10 else [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.02)
        if process.returncode:
            log.seek(0)
            raise subprocess.SubprocessError(log.read().decode())
        return Cost(time.perf_counter() - began, peak >> 20)


def summarize(
    url: str, *options: str, command: list[str] = COMMAND, env: Mapping[str, str] | None = None
) -> tuple[dict[str, Any], Cost]:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "summary.json")
        cost = measure([*command, url, "-o", str(output), *options], env)
        return json.loads(output.read_bytes())[0], cost


def pages_of(summary: dict[str, Any]) -> dict[str, int]:
    """Address -> topic number, or -1."""
    groups = [summary.get("other_pages", []), *(topic["pages"] for topic in summary["topics"])]
    return {page["url"]: number for number, pages in enumerate(groups, -1) for page in pages}


def agreement(one: Mapping[str, object], other: Mapping[str, object]) -> float:
    """The AMI of two groupings, over the pages that are in both."""
    both = sorted(one.keys() & other.keys())
    return adjusted_mutual_info_score([one[name] for name in both], [other[name] for name in both]) if both else 0.0
