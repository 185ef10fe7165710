"""Sheets for rating versions of the same summaries blind, and the tally of the marks."""

import csv
import json
import random
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from urllib.parse import urlsplit

from benchmarks.ordinary.scores import Summary, common_sites, lead_of, saved_summary
from benchmarks.ordinary.tables import print_heading, print_means

MARKS = ("lead", "topics", "titles", "phrases", "sentences")
_TOPICS_SHOWN, _SENTENCES_SHOWN, _PAGES_SHOWN = 6, 3, 8


def entry(number: int, summary: Summary) -> Iterator[str]:
    topics = summary["topics"]
    yield f"\n## Site {number}\n"
    yield f"Lead: {lead_of(summary) or '(none)'}"
    yield f"Gist: {summary.get('gist') or '(none)'}"
    yield "Topics: " + "; ".join(f"{topic['title']} ({len(topic['pages'])})" for topic in topics)
    for topic in topics[:_TOPICS_SHOWN]:
        pages = sorted((urlsplit(page["url"]).path, page["title"]) for page in topic["pages"])
        drawn = random.Random(0).sample(pages, min(_PAGES_SHOWN, len(pages)))
        yield f"\n### {topic['title']} ({len(pages)} pages)\n"
        yield f"Gist: {topic.get('gist') or '(none)'}"
        yield "Phrases: " + "; ".join(phrase["text"] for phrase in topic["key_phrases"])
        yield from (f"Sentence: {sentence['text']}" for sentence in topic["key_sentences"][:_SENTENCES_SHOWN])
        yield "Evidence: " + " | ".join((title or path)[:80] for path, title in drawn)


def write_sheets(out: Path, versions: Sequence[Path], seed: int = 0) -> None:
    """A Latin square: a sheet has each site once and the versions equally often, so a harsh rater favours none."""
    chance = random.Random(seed)
    names = common_sites(versions)
    chance.shuffle(names)
    out.mkdir(parents=True)  # never over the key to marks that were given
    key = {}
    for sheet in range(1, len(versions) + 1):
        shown = [(name, versions[(place + sheet) % len(versions)]) for place, name in enumerate(names)]
        chance.shuffle(shown)
        lines = [f"# Sheet {sheet}"]
        for number, (name, version) in enumerate(shown, 1):
            lines += entry(number, saved_summary(version, name))
        folder = out / f"sheet-{sheet}"
        folder.mkdir()
        (folder / "sheet.txt").write_text("\n".join(lines) + "\n", "utf-8")
        blanks = (f"{number}{',' * len(MARKS)}\n" for number in range(1, len(shown) + 1))
        (folder / "marks.csv").write_text(f"site,{','.join(MARKS)}\n{''.join(blanks)}")
        shutil.copy(Path(__file__).with_name("rubric.md"), folder)
        key[folder.name] = [(name, str(version)) for name, version in shown]
    (out / "key.json").write_text(json.dumps({"versions": list(map(str, versions)), "sheets": key}, indent=1))


def read_marks(file: Path, count: int) -> Iterator[dict[str, float]]:
    rows = {row.get("site"): row for row in csv.DictReader(file.read_text("utf-8-sig").splitlines())}
    for number in range(1, count + 1):
        given = {mark: (rows.get(str(number), {}).get(mark) or "").strip() for mark in MARKS}
        if not set(given.values()) <= set("12345"):
            raise ValueError(f"{file}: site {number} needs five marks, each a whole number from 1 to 5")
        marks = {mark: float(value) for mark, value in given.items()}
        yield marks | {"mean": fmean(marks.values())}


def tally(out: Path) -> None:
    key = json.loads((out / "key.json").read_bytes())
    marks: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for sheet, shown in key["sheets"].items():
        for (name, version), row in zip(shown, read_marks(out / sheet / "marks.csv", len(shown)), strict=True):
            marks[version][name] = row
    columns, first = (*MARKS, "mean"), key["versions"][0]
    for version in key["versions"]:
        print(version)
        print_heading("", columns)
        print_means(list(marks[version].values()), columns, ".2f")
        if version != first:
            print(f"less {first}, site by site")
            gains = [{c: row[c] - marks[first][name][c] for c in columns} for name, row in marks[version].items()]
            print_means(gains, columns, "+.2f")
        print()
