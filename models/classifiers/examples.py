"""Labelled examples from a CSV file: a column for each feature, or paragraphs whose features we compute."""

import math
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitesummarizer.models.arrays import Mask
from sitesummarizer.models.classifiers.classifier import FEATURES, TAG_FEATURES
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.extraction.markup import clean_text
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.language.narrative import paragraph_features
from sitesummarizer.models.records.spreadsheet import Row, plain_name, read_rows

_CLASSES = ("narrative", "keyword", "keyterm", "keysentence", "keyphrase")
_YES = ("yes", "y", "true", "1", "1.0", "long", *_CLASSES)
_NO = ("no", "n", "false", "0", "0.0", "short", *(f"non{name}" for name in _CLASSES))
_LEAST_OF_EACH = 2  # cross-validation needs one to fit and one to test
_READ_TEXT = ("longshort", "narrative")  # the classifiers whose features can be computed from a paragraph
_DECIMAL_COMMA = re.compile(r"-?(?:0,\d+|\d+,(?!\d{3}$)\d+)")  # 1,234 may be a thousand, so it is refused


@dataclass
class Examples:
    features: dict[str, NDArray[Any]]
    labels: Mask
    groups: list[str] | None  # cross-validation keeps each whole, as it should for the pages of one site
    unused_columns: list[str] = field(default_factory=list)


def read_examples(path: Path, classifier: str) -> Examples:
    table = _Table(path)
    labels = table.labels()
    if min(labels.sum(), (~labels).sum()) < _LEAST_OF_EACH:
        raise InputError(f"{path} needs at least {_LEAST_OF_EACH} examples of each of the two labels")
    names = FEATURES[classifier]
    features: dict[str, NDArray[Any]]
    if classifier in _READ_TEXT and table.has("text"):
        corpus = Corpus("en")
        computed = paragraph_features(corpus, corpus.add(table.texts()))
        features = {name: computed[name] for name in names}
    else:
        features = {name: table.feature(name) for name in names if table.has(name)}
    if not features:
        wanted = ("text, or any of " if classifier in _READ_TEXT else "any of ") + ", ".join(names)
        raise InputError(f"{path} has no column that {classifier} can use: {wanted}")
    groups = table.column("group") if table.has("group") else None
    return Examples(features, labels, groups, table.unused_columns())


class _Table:
    """The file's columns by name. It remembers which were asked for."""

    def __init__(self, path: Path) -> None:
        rows = read_rows(path)
        header = next((row for row in rows if "label" in map(plain_name, row.cells)), None)
        if header is None:
            raise InputError(f"{path} needs a header row with a column named label")
        self._path = path
        self._headings = header.cells
        self._names = [plain_name(heading) for heading in header.cells]
        self._rows: list[Row] = [row for row in rows if row.line > header.line and row.cells != header.cells]
        self._used: set[str] = set()
        for row in self._rows:
            if len(row.cells) > len(header.cells):
                raise InputError(f"{path}, line {row.line}: more cells than headings; quote a cell that holds a comma")

    def has(self, name: str) -> bool:
        return plain_name(name) in self._names

    def column(self, name: str) -> list[str]:
        name = plain_name(name)
        if self._names.count(name) > 1:
            raise InputError(f"{self._path} has two columns named {name}")
        self._used.add(name)
        index = self._names.index(name)
        return [row.cell(index) for row in self._rows]

    def unused_columns(self) -> list[str]:
        return [heading for heading in self._headings if heading and plain_name(heading) not in self._used]

    def labels(self) -> Mask:
        labels = []
        for row, cell in zip(self._rows, self.column("label"), strict=True):
            label = plain_name(cell) if cell[:1].isalpha() else cell
            if label not in _YES + _NO:
                raise InputError(f"{self._path}, line {row.line}: the label {cell!r} is neither yes nor no")
            labels.append(label in _YES)
        return np.array(labels, bool)

    def texts(self) -> list[str]:
        texts = [clean_text(unicodedata.normalize("NFC", cell)) for cell in self.column("text")]
        if "" in texts:
            raise InputError(f"{self._path}, line {self._rows[texts.index('')].line}: the text is empty")
        return texts

    def feature(self, name: str) -> NDArray[Any]:
        cells = self.column(name)
        if name in TAG_FEATURES:
            return np.array([cell.upper() for cell in cells])
        return np.array([self._number(name, row, cell) for row, cell in zip(self._rows, cells, strict=True)])

    def _number(self, name: str, row: Row, cell: str) -> float:
        try:
            number = float(cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(f"{self._path}, line {row.line}: {name} is {cell!r}; write a plain number such as 0.25")
        return number
