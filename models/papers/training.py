"""Train a classifier: read labelled examples from a CSV file, fit with scikit-learn, and give the model as JSON."""

import math
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, StratifiedKFold
from sklearn.naive_bayes import CategoricalNB
from sklearn.tree import DecisionTreeClassifier

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.classifiers.classifier import (
    FEATURES,
    MODEL_FORMAT_VERSION,
    TAG_FEATURES,
    Classifier,
    Features,
)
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

_FOLDS = 10
_MOST_LEAVES = 20  # the largest published tree
_INTERVALS = 5  # for each of KEA's features, as in its paper's example
# Set by judgement, to keep a tree of a few hundred examples about as small as the published ones.
_SMALLEST_LEAF = 0.02  # of the examples
_BITS_PER_SPLIT = 8  # a split is pruned unless it explains this much of all the labels
_MOST_PRUNING = 0.05  # bits an example; without this cap, a small file would give no tree at all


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


def train(name: str, examples: Examples, seed: int) -> dict[str, Any]:
    """The error is measured on the JSON model itself, as a crawl would run it."""
    fit = _fit_bayes if name == "kea" else _fit_tree
    labels = examples.labels
    if examples.groups and len(set(examples.groups)) > 1:
        folds = list(GroupKFold(min(_FOLDS, len(set(examples.groups)))).split(labels, labels, examples.groups))
    else:
        count = min(_FOLDS, labels.sum(), (~labels).sum())
        folds = list(StratifiedKFold(count, shuffle=True, random_state=seed).split(labels, labels))
    held_out = np.zeros(len(labels))
    for fitted, tested in folds:
        classifier = Classifier(fit(_rows(examples.features, fitted), labels[fitted], seed))
        held_out[tested] = classifier.probability(_rows(examples.features, tested))
    measured = {
        "examples": len(labels),
        "positive": int(labels.sum()),
        "folds": len(folds),
        "error": round(float(((held_out > 0.5) != labels).mean()), 4),
        "baseline_error": round(float(min(labels.mean(), 1 - labels.mean())), 4),
        "auc": round(float(roc_auc_score(labels, held_out)), 4),
    }
    return {
        "format_version": MODEL_FORMAT_VERSION,
        "classifier": name,
        "measured": measured,
        **fit(examples.features, labels, seed),
    }


def _rows(features: Features, rows: Ints) -> Features:
    return {name: values[rows] for name, values in features.items()}


def _fit_tree(features: Features, labels: Mask, seed: int) -> dict[str, Any]:
    """Entropy splits and pruning, as near to C5.0 as scikit-learn comes. A tag becomes a column for each value."""
    tests: list[
        tuple[str, str | None]
    ] = []  # for each column of the matrix, its feature and any tag that it stands for
    for name, values in features.items():
        tags = np.unique(values).tolist() if name in TAG_FEATURES else [None]
        tests += [(name, tag) for tag in tags]
    matrix = np.column_stack([features[name] if tag is None else features[name] == tag for name, tag in tests])
    smallest_leaf = max(1, int(len(labels) * _SMALLEST_LEAF))
    model = DecisionTreeClassifier(
        criterion="entropy",
        max_leaf_nodes=_MOST_LEAVES,
        min_samples_leaf=smallest_leaf,
        ccp_alpha=min(_MOST_PRUNING, _BITS_PER_SPLIT / len(labels)),
        random_state=seed,
    )
    tree = model.fit(matrix, labels).tree_

    def node(index: int) -> Any:
        if tree.children_left[index] < 0:
            return bool(model.classes_[tree.value[index].argmax()])
        name, tag = tests[tree.feature[index]]
        low, high = node(tree.children_left[index]), node(tree.children_right[index])
        if low == high:
            return low
        if tag is None:
            return {"feature": name, "at_most": float(f"{tree.threshold[index]:.7g}"), "then": low, "else": high}
        return {"feature": name, "in": [tag], "then": high, "else": low}

    return {"tree": node(0)}


def _fit_bayes(features: Features, labels: Mask, seed: int) -> dict[str, Any]:
    """Each feature is cut into intervals by entropy, as KEA does."""
    tables = {}
    for name, values in features.items():
        cutter = DecisionTreeClassifier(
            criterion="entropy", max_leaf_nodes=_INTERVALS, min_samples_leaf=_SMALLEST_LEAF, random_state=seed
        )
        tree = cutter.fit(values[:, None], labels).tree_
        cuts = sorted(float(f"{cut:.7g}") for cut in tree.threshold[tree.children_left >= 0])
        counter = CategoricalNB(min_categories=len(cuts) + 1)
        counter.partial_fit(np.searchsorted(cuts, values)[:, None], labels, classes=[False, True])
        no, yes = np.exp(counter.feature_log_prob_[0]).round(8).tolist()
        tables[name] = {"cuts": cuts, "yes": yes, "no": no}
    return {"naive_bayes": {"prior": round(float(labels.mean()), 6), "features": tables}}
