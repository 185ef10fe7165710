"""How well `query=` finds the right pages, beside BM25, on the queries of queries-model-labelled.tsv.

    python -m benchmarks.queries tuned|unseen SITE=FOLDER...

A query's `pages` is a pattern for the paths of the pages that answer it. It is empty where the site says nothing.
BM25 gets the same text as the product, with no template or duplicates, and is run plain and with stems.
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.offline import piped_pages
from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.arrays import Numbering, best_first, column_counts, count_matrix
from sitesummarizer.models.asking.index import TextIndex
from sitesummarizer.models.asking.ranking import Ranking
from sitesummarizer.models.asking.terms import Wordings
from sitesummarizer.models.method import Method

_ORIGIN = "http://site.test/"
_LANGUAGES = {"handbook-de": "de", "handbook-ja": "ja"}
_K1, _B = 1.2, 0.75
_TOP = 10


class BM25:
    def __init__(self, index: TextIndex, *, stems: bool) -> None:
        self._index, self._numbering = index, Numbering()
        self._keys = index.grammar.stems if stems else list
        columns = self._numbering.numbers(self._keys(index.words))[index.tokens]
        pages = np.repeat(index.row_page, index.row_lengths + 1)
        self._counts = count_matrix(pages, columns, (len(index.site.pages), len(self._numbering)))

    def pages(self, query: str) -> list[int]:
        words = [word for word in self._index.words_of(query) if not self._index.grammar.is_function_word(word)]
        columns = [self._numbering[key] for key in self._keys(words) if key in self._numbering]
        counts, lengths = self._counts[:, columns].toarray(), self._counts.sum(axis=1)
        pages_with = column_counts(self._counts)[columns]
        rarity = np.log(1 + (len(lengths) - pages_with + 0.5) / (pages_with + 0.5))
        scores = counts / (counts + _K1 * (1 - _B + _B * lengths / lengths.mean())[:, None]) @ rarity
        return list(best_first(scores, among=scores > 0))


def indexed(site: str, folder: Path) -> TextIndex:
    files = sorted(folder.rglob("*.html"), key=lambda file: (file != folder / "index.html", len(file.parts), file))
    pages = {
        _ORIGIN + file.relative_to(folder).as_posix(): file.read_text(errors="replace")
        for file in files
        if file.is_file()
    }
    analysis = Analysis(piped_pages(pages, Method(), _LANGUAGES.get(site, "en")))
    return TextIndex(analysis.site, analysis.whole_text)


def measures(found: list[int], right: set[int]) -> dict[str, float]:
    if not right:
        return {"says nothing": not found}
    hits = np.array([page in right for page in found[:_TOP]] + [False] * _TOP)[:_TOP]
    gains = 1 / np.log2(np.arange(_TOP) + 2)
    return {
        "nDCG@10": hits @ gains / gains[: len(right)].sum(),
        "first is right": hits[0],
        "one in the first five": hits[:5].any(),
    }


def main(which: str, folders: dict[str, Path]) -> None:
    with Path(__file__).with_name("queries-model-labelled.tsv").open(encoding="utf-8") as file:
        queries = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == which]
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for site in dict.fromkeys(row["site"] for row in queries):
        index = indexed(site, folders[site])
        wordings, plain, stemmed = Wordings(index), BM25(index, stems=False), BM25(index, stems=True)
        paths = {page: index.site.pages[page].url.removesuffix("index.html") for page in np.unique(index.row_page)}
        for row in (row for row in queries if row["site"] == site):
            right = {page for page, path in paths.items() if row["pages"] and re.search(row["pages"], path)}
            found = {
                "query=": list(Ranking(index, wordings, row["query"]).pages),
                "BM25": plain.pages(row["query"]),
                "BM25 with stems": stemmed.pages(row["query"]),
            }
            scores = {name: measures(pages, right) for name, pages in found.items()}
            firsts = "  ".join(f"{next(iter(each.values())):.2f}" for each in scores.values())
            print(f"{firsts}  {site}: {row['query']} ({len(found['query='])} found, {len(right)} right)")
            for name, each in scores.items():
                for measure, value in each.items():
                    figures[name][measure].append(value)
    for name, by_measure in figures.items():
        print(
            f"{name}:",
            ", ".join(f"{measure} {fmean(values):.2f} of {len(values)}" for measure, values in by_measure.items()),
        )


if __name__ == "__main__":
    main(sys.argv[1], {site: Path(folder) for site, _, folder in (each.partition("=") for each in sys.argv[2:])})
