"""Labelled examples from a CSV file: a column for each feature, or paragraphs whose features we compute."""

import math
from dataclasses import dataclass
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
from sitesummarizer.models.records.spreadsheet import read_rows

_YES = ("yes", "y", "true", "1", "1.0", "long", "narrative", "keyword", "keyterm", "keysentence", "keyphrase")
_NO = ("no", "n", "false", "0", "0.0", "short", *(f"non{name}" for name in _YES[6:]))
_LEAST_OF_EACH = 2


@dataclass
class Examples:
    features: dict[str, NDArray[Any]]
    labels: Mask
    groups: list[str] | None  # cross-validation keeps each whole, as it should for the pages of one site


def read_examples(path: Path, classifier: str) -> Examples:
    rows = read_rows(path)
    start = next((index for index, row in enumerate(rows) if "label" in map(str.lower, row)), None)
    if start is None:
        raise InputError(f"{path} needs a header row with a column named label")
    header, body = [name.lower() for name in rows[start]], [row for row in rows[start + 1 :] if row != rows[start]]
    columns = {name: [row[index] if index < len(row) else "" for row in body] for index, name in enumerate(header)}
    labels = np.array([_label(path, number, cell) for number, cell in enumerate(columns["label"], 1)], bool)
    if min(labels.sum(), (~labels).sum()) < _LEAST_OF_EACH:
        raise InputError(f"{path} needs at least {_LEAST_OF_EACH} examples of each of the two labels")
    reads_text = classifier in ("longshort", "narrative")
    features: dict[str, NDArray[Any]]
    if reads_text and "text" in columns:
        corpus = Corpus("en")
        computed = paragraph_features(corpus, corpus.add(map(clean_text, columns["text"])))
        features = {name: computed[name] for name in FEATURES[classifier]}
    else:
        features = {
            name: _column(path, name, columns[name.lower()]) for name in FEATURES[classifier] if name.lower() in columns
        }
    if not features:
        wanted = "text, or " * reads_text + "any of " + ", ".join(FEATURES[classifier])
        raise InputError(f"{path} has no column that {classifier} can use: {wanted}")
    return Examples(features, labels, columns.get("group"))


def _label(path: Path, number: int, cell: str) -> bool:
    label = cell.lower().replace("-", "").replace(" ", "").replace("_", "")
    if label not in _YES + _NO:
        raise InputError(f"{path}, example {number}: the label {cell!r} is neither yes nor no")
    return label in _YES


def _column(path: Path, name: str, cells: list[str]) -> NDArray[Any]:
    if name in TAG_FEATURES:
        return np.array([cell.upper() for cell in cells])
    values = []
    for number, cell in enumerate(cells, 1):
        try:
            values.append(float(cell))
        except ValueError:
            values.append(math.nan)
        if not math.isfinite(values[-1]):
            raise InputError(f"{path}, example {number}: {name} is {cell!r}; write a plain number such as 0.25")
    return np.array(values)
