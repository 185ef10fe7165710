"""Check the dates that are read from pages against model-made labels.

python -m benchmarks.dates 'FOLDER/{site}'      where each labelled site's files are
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html

LABELS = Path(__file__).with_name("dates-model-labelled.csv")


def main(pattern: str) -> None:
    tally: Counter[str] = Counter()
    for row in csv.DictReader(LABELS.read_text(encoding="utf-8").splitlines()):
        html = Path(pattern.format(site=row["site"]), row["file"]).read_text(encoding="utf-8", errors="replace")
        document = parse_html(html, f"http://site.test/{row['file']}", Limits())
        found, wanted = (document.published or "", document.modified or ""), (row["published"], row["modified"])
        tally[f"{'dated' if any(wanted) else 'undated'} pages, {'right' if found == wanted else 'wrong'}"] += 1
        if found != wanted:
            print(row["site"], row["file"], "gave", found, "for", wanted)
    for name, pages in sorted(tally.items()):
        print(f"{pages:4} {name}")


if __name__ == "__main__":
    main(sys.argv[1])
