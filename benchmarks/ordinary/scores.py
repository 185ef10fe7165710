"""Crawl a site's copy on loopback, and score the summary."""

import json
import math
import os
import random
import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.ordinary.sites import Site
from benchmarks.ordinary.text_alone import text_alone
from benchmarks.running import agreement, pages_of, summarize
from benchmarks.serving import file_name, serving

Summary = dict[str, Any]
Scores = dict[str, float]

ROOT = Path(__file__).parents[2]
COLUMNS = ("ami", "text_ami", "steady", "placed", "lead", "read", "topics", "pages")
FURTHER_CRAWLS = ("text_ami", "steady")
METHODS = {
    "ours": ["sitesummarizer"],
    "2008": ["sitesummarizer", "--preset=2008"],
    "stack": ["benchmarks.peers", "topics"],
}
_DELETED = 0.02


@dataclass(frozen=True)
class Summarizer:
    method: str = "ours"
    checkout: Path = ROOT
    options: Collection[str] = ()

    def __call__(self, site: Site, pages: Mapping[str, bytes], start: str = "") -> tuple[Summary, dict[str, int]]:
        """The summary, and the topic number of each file that was read, or -1."""
        served: dict[str, bytes] = {}
        with serving(served) as url:
            served |= site.moved(pages, url)
            # The server is also the proxy for every other host, and refuses, so no request leaves the machine.
            env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
            env |= {"http_proxy": url, "https_proxy": url, "no_proxy": "127.0.0.1"}
            env["PYTHONPATH"] = str(ROOT if self.method == "stack" else self.checkout)
            # Without -P, Python would prefer the code in the current folder.
            command = [sys.executable, "-P", "-m", *METHODS[self.method]]
            summary, _ = summarize(url + start, *self.options, command=command, env=env)
        return summary, {file_name(address, pages): topic for address, topic in pages_of(summary).items()}


def lead_of(summary: Summary) -> str:
    return summary["lead"]["text"] if summary.get("lead") else ""


def thinned(pages: Mapping[str, bytes], start: str) -> dict[str, bytes]:
    """The draw depends on the copy alone, so every version of the code loses the same pages."""
    others = sorted(pages.keys() - {file_name(start)})
    deleted = set(random.Random(0).sample(others, math.ceil(_DELETED * len(others))))
    return {name: html for name, html in pages.items() if name not in deleted}


def score(site: Site, copies: Path, summarizer: Summarizer, skip: Collection[str] = ()) -> tuple[Summary, Scores]:
    pages = site.read(copies)
    summary, topics = summarizer(site, pages, site.start)
    placed = {name: topic for name, topic in topics.items() if topic >= 0}
    scores: Scores = {"placed": len(placed) / len(topics), "topics": len(summary["topics"]), "pages": len(topics)}
    if "lead" in summary:
        scores["lead"] = float(bool(re.search(site.lead, lead_of(summary), re.IGNORECASE)))
    if "steady" not in skip:
        scores["steady"] = agreement(placed, summarizer(site, thinned(pages, site.start), site.start)[1])
    if site.pages or site.category:
        categories = site.categories(pages)
        if len(set(categories.values())) < 2:
            raise ValueError(f"{site.name}: its entry finds fewer than two categories in the copy")
        read = [category for name, category in categories.items() if name in topics]
        # One category in one topic would be a perfect match, so reading next to nothing must not pay.
        scores["ami"] = agreement(categories, topics) if len(set(read)) > 1 else 0.0
        scores["read"] = len(read) / len(categories)
        if "text_ami" not in skip:
            cut, categories = text_alone(pages, categories)
            scores["text_ami"] = agreement(categories, dict.fromkeys(cut, -1) | summarizer(site, cut)[1])
    return summary, scores


def save(folder: Path, name: str, summary: Summary, scores: Scores) -> None:
    (folder / "scores").mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps([summary]))
    (folder / "scores" / f"{name}.json").write_text(json.dumps(scores))


def saved_summary(folder: Path, name: str) -> Summary:
    return json.loads((folder / f"{name}.json").read_bytes())[0]


def saved_scores(folder: Path, name: str) -> Scores:
    return json.loads((folder / "scores" / f"{name}.json").read_bytes())


def common_sites(folders: Collection[Path]) -> list[str]:
    names = set.intersection(*({file.stem for file in folder.glob("*.json")} for folder in folders))
    if not names:
        raise ValueError(f"no site has a summary in each of {', '.join(map(str, folders))}")
    return sorted(names)
