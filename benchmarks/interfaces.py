"""What each source, option and output costs, beside a plain run on the live site."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.manuals import MANUALS, read_pages
from benchmarks.running import COMMAND, measure
from benchmarks.serving import serving

_ROUNDS = 5
_FROM_PYTHON = "import sys, sitesummarizer; [sitesummarizer.summarize(sys.argv[1]) for _ in range(int(sys.argv[2]))]"


def commands(url: str, work: Path) -> dict[str, list[str]]:
    """Later ones read what earlier ones wrote."""
    folder, crawl, first, out = (str(work / name) for name in ("site", "site.warc.gz", "first.json", "out.json"))
    arguments = {
        "the live site, to JSON": [url, "-o", first],
        "saving the crawl too": [url, "-o", out, "-o", crawl],
        "from the saved crawl": [crawl, "-o", out],
        "from a folder": [folder, "--url", url, "-o", out],
        "--query": [url, "-o", out, "--query", "install and configure"],
        "--since a summary": [url, "-o", out, "--since", first],
        "--since a saved crawl": [url, "-o", out, "--since", crawl],
        "to the report": [url, "-o", str(work / "report.html")],
        "to a workbook": [url, "-o", str(work / "audit.xlsx")],
        "to llms-full.txt": [url, "-o", str(work / "llms-full.txt")],
    }
    from_python = {f"summarize() × {times}": [sys.executable, "-c", _FROM_PYTHON, url, str(times)] for times in (1, 3)}
    return {name: COMMAND + each for name, each in arguments.items()} | from_python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*", default=["pytest", "octave"], help="names of manuals, or folders")
    for site in parser.parse_args().sites:
        pages = MANUALS[site].pages if site in MANUALS else read_pages(Path(site))
        with serving(pages) as url, tempfile.TemporaryDirectory() as work:
            for path, content in pages.items():
                file = Path(work, "site", path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            print(f"{site}, {len(pages)} files")
            named = commands(url, Path(work))
            # In rounds, so that a slow minute of the machine's falls on all alike.
            rounds = [list(map(measure, named.values())) for _ in range(_ROUNDS)]
            for name, costs in zip(named, zip(*rounds, strict=True), strict=True):
                cost = sorted(costs)[_ROUNDS // 2]
                print(f"  {name:26}{cost.seconds:6.2f} s{cost.megabytes:6} MB", flush=True)


if __name__ == "__main__":
    main()
