"""Watch real sites for four simulated weeks, with planted edits, noise and outages, and score what `since` reports.

python -m benchmarks.changes FOLDER... [--baseline site.json] [--first-run-by CHECKOUT]
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.running import COMMAND
from benchmarks.serving import file_name, serving

_WEEKS = 4
_PARAGRAPH = re.compile(r"<p(?: [^<>]*)?>([^<>]{120,})</p>")
_POLICY, _SHARING = "<p>Anything bought here may be returned within {} days.</p>", 12
# Each page that may be edited has these from the start, after its longest paragraph.
_FIXTURES = '<p>In stock</p><p>$10</p><p><a href="tel:5550100">Call us</a></p><p><button>Book now</button></p>'
_EDITS: dict[str, Callable[[str, str], str]] = {  # from a page and its paragraph
    "a word": lambda page, text: page.replace(text, f"{text[:60]} never {text[60:]}"),
    "a paragraph gone": lambda page, text: page.replace(text, ""),
    "a new sentence": lambda page, text: page.replace(text, text + " The office has moved."),
    "stock": lambda page, _: page.replace("<p>In stock<", "<p>Out of stock<"),
    "price": lambda page, _: page.replace("<p>$10<", "<p>$15<"),
    "telephone": lambda page, _: page.replace("tel:5550100", "tel:5550199"),
    "button": lambda page, _: page.replace(">Book now<", ">Sold out<"),
    "document": lambda page, _: page.replace("<p>$10</p>", '<p>$10</p><p><a href="/minutes.pdf">Minutes</a></p>'),
    "title": lambda page, _: re.sub("<title[^>]*>[^<]*", "<title>BUY CHEAP PILLS", page, count=1),
    "noindex": lambda page, _: page.replace("</title>", '</title><meta name="robots" content="noindex">', 1),
}


class WatchedSite:
    def __init__(self, folder: Path) -> None:
        files = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*.htm*")) if file.is_file()}
        self.pages = {name: file.read_bytes().decode("latin-1") for name, file in files.items()}
        self.served: dict[str, bytes] = {}
        self.failing: set[str] = set()
        self.planted: dict[tuple[str, str], str] = {}  # not yet reported: (kind of change, page) -> what was done
        self._chance = random.Random(0)
        copies = Counter(text for page in self.pages.values() for text in set(_PARAGRAPH.findall(page)))
        own = {
            name: [text for text in _PARAGRAPH.findall(page) if copies[text] == 1] for name, page in self.pages.items()
        }
        self._paragraphs = {name: max(texts, key=len) for name, texts in own.items() if texts and name != "index.html"}
        self._untouched: list[str] = []
        for name in self._paragraphs:
            self._add_after_paragraph(name, _FIXTURES + "<!--noise-->")

    def choose_among(self, read: set[str]) -> None:
        self._hub = max(sorted(read - {"index.html"}), key=self._links)
        self._untouched = [name for name in self._paragraphs if name in read and name != self._hub]
        self._chance.shuffle(self._untouched)
        self.sharing = set(self._untouched[-_SHARING:])

    def publish(self, week: int) -> None:
        """Counters, ages and tokens are new each week."""
        for name, page in self.pages.items():
            noise = (
                f"<p>Read {self._chance.randrange(1000) + 1000 * week} times</p><p>Posted {week + 2} weeks ago · "
                f"{week + 1}.{self._chance.randrange(10)}K views</p><p>Last updated: {week + 1} May 2026</p>"
                f'<input type="hidden" value="{self._chance.getrandbits(64):x}">'
            )
            self.served[name] = page.replace("<!--noise-->", noise).encode("latin-1")

    def pass_a_week(self, week: int) -> None:
        take = self._untouched.pop
        for what, edit in list(_EDITS.items())[week % 2 :: 2]:
            name = take(0)
            self.pages[name] = edit(self.pages[name], self._paragraphs[name])
            self.planted["edited", name] = what
        for name in self.sharing:
            self.pages[name] = self.pages[name].replace(_POLICY.format(week - 1), "")
            self.pages[name] = self.pages[name].replace("<!--noise-->", "<!--noise-->" + _POLICY.format(week))
        self.planted["shared", f"week {week}"] = "a policy"

        del self.pages[gone := take(0)]
        new, parent = f"notice-{week}.html", take(0)
        self.pages[new] = f"<title>Notice {week}</title><h1>Notice {week}</h1><p>{self._paragraphs[gone][::-1]}</p>"
        self._add_after_paragraph(parent, f'<p><a href="/{new}">Notice {week}</a></p>')
        self.planted |= {("removed", gone): "gone", ("added", new): "new"}
        self.served.pop(gone)
        self.publish(week)

        self.failing.clear()
        if week in (1, 2):
            self.failing.add(self._hub)
        if week == 2:  # a page that was edited this week is busy, so its edit must show in the next
            self.served[name := take(0)] = b"<h1>Server busy</h1>"
            self.pages[name] = _EDITS["a word"](self.pages[name], self._paragraphs[name])
            self.planted["edited", name] = "a word, while busy"

    def _links(self, name: str) -> int:
        return self.pages[name].count("href=")

    def _add_after_paragraph(self, name: str, html: str) -> None:
        end = f"{self._paragraphs[name]}</p>"
        self.pages[name] = self.pages[name].replace(end, end + html, 1)


def watch(folder: Path, baseline: str, first_run_by: str | None) -> Counter[str]:
    site, score = WatchedSite(folder), Counter[str]()
    with tempfile.TemporaryDirectory() as home, serving(site.served, failing=site.failing) as url:
        file = Path(home, baseline)

        def run(*arguments: str, checkout: str | None = None) -> Any:
            command = [*COMMAND, url, "-o", str(file), "-o", "-:json", "-s", "SITE_PRUNE_AT=0", "--max-depth", "9"]
            variables = os.environ | {"PYTHONPATH": checkout or str(Path.cwd())}
            done = subprocess.run([*command, *arguments], capture_output=True, cwd=home, env=variables)
            return None if done.returncode else json.loads(done.stdout)[0]

        site.publish(0)
        first = run(checkout=first_run_by)
        read = [page for topic in first["topics"] for page in topic["pages"] if not page["duplicate_of"]]
        site.choose_among({file_name(page["url"], site.pages) for page in read if page["depth"] < 9})
        for week in range(1, _WEEKS + 1):
            if week == 3:
                before = file.read_bytes()
                site.served.update(dict.fromkeys(site.served, b"<h1>We'll be back soon</h1>"))
                score["baselines lost"] += run("--since", str(file)) is not None or file.read_bytes() != before
            site.pass_a_week(week)
            changes = run("--since", str(file))["changes"]
            names = site.pages.keys() | {name for _, name in site.planted}
            reported = {
                (kind, file_name(page["url"], names)): page["edits"]
                for kind in ("edited", "added", "removed")
                for page in changes[kind]
            }
            for number, group in enumerate(changes["shared"]):
                is_planted = {file_name(page, names) for page in group["urls"]} <= site.sharing and (
                    "shared",
                    f"week {week}",
                ) not in reported
                reported["shared", f"week {week}" if is_planted else f"other {number}"] = group["edits"]
            for change, edits in reported.items():
                score["found" if (was_planted := site.planted.pop(change, None)) else "false"] += 1
                if not was_planted:
                    print(f"  false in week {week}: {change} {edits[:2]}")
            folded = {
                ("edited", file_name(page, names))
                for group in changes["minor"]
                if group["kind"] == "frame"
                for page in group["urls"]
            }
            for change in folded & site.planted.keys():
                print(f"  only among the minor changes: {change} ({site.planted.pop(change)})")
                score["found as minor"] += 1
            score["minor"] += len({url for group in changes["minor"] for url in group["urls"]})
            score["unchecked"] += len(changes["unchecked"])
    for change, what in site.planted.items():
        print(f"  missed: {change} ({what})")
    return score + Counter(missed=len(site.planted), pages=first["crawl"]["pages"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each holds a site's built pages")
    parser.add_argument("--baseline", default="site.warc.gz", choices=("site.warc.gz", "site.json"))
    parser.add_argument("--first-run-by", metavar="CHECKOUT", help="such as an earlier release")
    parsed = parser.parse_args()
    columns = ("pages", "found", "found as minor", "missed", "false", "baselines lost", "minor", "unchecked")
    for folder in parsed.folders:
        score = watch(folder, parsed.baseline, parsed.first_run_by)
        print(f"{folder.name}: {', '.join(f'{score[name]} {name}' for name in columns)}", flush=True)


if __name__ == "__main__":
    main()
