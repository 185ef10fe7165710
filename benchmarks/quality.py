"""How well the topics match the authors' sections (AMI)."""

import argparse
import csv
import re
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.manuals import MANUALS, Manual
from benchmarks.running import COMMAND, agreement, measure, pages_of, summarize
from benchmarks.serving import file_name, published, serving

PAPERS_BEST = ("xm-cnc-tv-300", "xm-cnc-chi-300", "xm-out-300", "xm-in-100", "xm-cnc-tv-300+out-300@0.4")
# Up links are also the labels of some manuals, so one column goes without them and without marked breadcrumbs.
_TRAILS = re.compile(rb'rel="up"|accesskey="u"|bread-?crumb|</a> &gt;', re.IGNORECASE)


def score(manual: Manual, *, hide_addresses: bool, hide_trails: bool = False, command: list[str] = COMMAND) -> float:
    """Over every page that was read and has a section. Those in no topic count as one more topic."""
    pages, sections = published(manual, hide_addresses=hide_addresses)
    if hide_trails:
        pages = {
            name: _TRAILS.sub(lambda match: b"</a>" * (match[0][:1] == b"<"), html) for name, html in pages.items()
        }
    with serving(pages) as url:
        topics = {file_name(address): topic for address, topic in pages_of(summarize(url, command=command)[0]).items()}
    return agreement(sections, topics)


def papers(manual: Manual) -> list[float]:
    """The default and the 2008 paper's best configurations, each a mean of 20 seeds on one crawl."""
    pages, sections = published(manual, hide_addresses=True)
    with serving(pages) as url, tempfile.TemporaryDirectory() as folder:
        labels, results = Path(folder, "labels.csv"), Path(folder, "results.csv")
        labels.write_text("".join(f"{url}{name},{section}\n" for name, section in sections.items()))
        measure([*COMMAND, "evaluate", url, f"--labels={labels}", f"--output={results}", "-c", *PAPERS_BEST])
        rows = csv.DictReader(results.read_text("utf-8-sig").splitlines())
        scores = {row["configuration"]: float(row["ami"]) for row in rows}
    return [scores[name] for name in ("default", *PAPERS_BEST)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*", default=list(MANUALS), metavar="SITE")
    parser.add_argument("--papers", action="store_true", help="compare with the 2008 paper's configurations")
    parser.add_argument("--stack", action="store_true", help="add a column for the usual stack")
    parsed = parser.parse_args()
    columns = ["real addresses", "hidden addresses", "hidden addresses and trails", *["usual stack"] * parsed.stack]
    print("site", *(("default", *PAPERS_BEST) if parsed.papers else columns), sep=" | ")
    rows = []
    for name in parsed.sites:
        manual = MANUALS[name]
        if parsed.papers:
            row = papers(manual)
        else:
            row = [score(manual, hide_addresses=hidden > 0, hide_trails=hidden > 1) for hidden in range(3)]
            if parsed.stack:
                row.append(
                    score(manual, hide_addresses=True, command=[sys.executable, "-m", "benchmarks.peers", "stack"])
                )
        rows.append(row)
        print(name, *(f"{ami:.2f}" for ami in row), sep=" | ", flush=True)
    print("mean", *(f"{fmean(column):.2f}" for column in zip(*rows, strict=True)), sep=" | ")


if __name__ == "__main__":
    main()
