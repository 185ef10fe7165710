"""Train the two classifiers that the papers do not publish: KEY-TERM and KEA."""

import csv
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from benchmarks.manuals import MANUALS, Manual, target_of
from benchmarks.offline import piped_pages
from benchmarks.running import COMMAND
from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.method import PRESETS
from sitesummarizer.models.papers.kea import KeaCandidates
from sitesummarizer.models.phrases.table import Stems
from sitesummarizer.models.site.site import Site

INDEXED = {
    "FFTW": (Manual("libfftw3-doc", "doc/libfftw3-dev/html"), "Concept-Index.html"),
    "GIMP": (MANUALS["gimp"], "gimp-help-index.html"),
    "GNU Octave": (MANUALS["octave"], "Concept-Index.html"),
    "Z shell": (Manual("zsh-doc", "doc/zsh-common/html"), "Concept-Index.html"),
}
HERE = Path(__file__).parent


def index_terms(manual: Manual, index: str) -> dict[str, set[str]]:
    """Page -> the entries that point to it. "jobs, background" gives both parts, and "background jobs"."""
    terms: dict[str, set[str]] = defaultdict(set)
    for entry in LexborHTMLParser(manual.pages[index]).css("tr, li, dt"):
        link = entry.css_first("a[href]")
        if link and not entry.css_first("tr tr, td li"):
            text = entry.text().rpartition(link.text())[0] if entry.tag == "dt" else link.text()
            parts = [part.strip() for part in re.sub(r"\(.*", "", text).split(",") if part.strip()]
            terms[target_of(index, link.attributes["href"] or "")] |= {*parts, " ".join(reversed(parts))}
    return terms


def analysed(manual: Manual, names: list[str]) -> Analysis:
    pages = {f"http://manual.test/{name}": manual.pages[name].decode(errors="replace") for name in names}
    return Analysis(piped_pages(pages, PRESETS["2004"]))


def stems_of(site: Site, term: str) -> Stems:
    return site.corpus.vocabulary.known_stems(site.corpus.grammar.tokens(term))


def kea_examples(group: str, manual: Manual, index: str) -> Iterator[dict[str, Any]]:
    terms = index_terms(manual, index)
    names = [name for name in manual.pages if terms.get(name) and name != index]
    site = analysed(manual, names).site
    wanted = [{stems_of(site, term) for term in terms[name]} for name in names]
    candidates = KeaCandidates(site.narrative, len(names))
    for row, stems in enumerate(candidates.table.stems(candidates.phrase)):
        features = {name: values[row] for name, values in candidates.features.items()}
        yield features | {"label": stems in wanted[candidates.page[row]], "group": group}


def train(classifier: str, examples: Path | str, source: str) -> None:
    model = HERE.parent / "models" / "classifiers" / "data" / f"{classifier}.json"
    subprocess.run([*COMMAND, "train", classifier, str(examples), "-o", str(model), "--source", source], check=True)


def main() -> None:
    train("keyterm", HERE / "keyterm-model-labelled.csv", "Model-labelled: the 30 candidate terms of 18 manuals")
    rows = [row for group, (manual, index) in INDEXED.items() for row in kea_examples(group, manual, index)]
    with tempfile.NamedTemporaryFile("w", suffix=".csv", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
        file.flush()
        train("kea", file.name, f"Labelled by the authors' own indexes in the manuals of {', '.join(INDEXED)}")


if __name__ == "__main__":
    main()
