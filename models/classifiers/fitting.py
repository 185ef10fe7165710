"""Fit with scikit-learn, and write the result as the JSON that `classifiers` reads."""

from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, StratifiedKFold
from sklearn.naive_bayes import CategoricalNB
from sklearn.tree import DecisionTreeClassifier

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.classifiers.classifier import MODEL_FORMAT_VERSION, TAG_FEATURES, Classifier, Features
from sitesummarizer.models.classifiers.examples import Examples

_FOLDS = 10
_MOST_LEAVES = 20  # the largest published tree
_INTERVALS = 5  # for each of KEA's features, as in its paper's example
# Set by judgement, to keep a tree of a few hundred examples about as small as the published ones.
_SMALLEST_LEAF = 0.02  # of the examples
_BITS_PER_SPLIT = 8  # a split is pruned unless it explains this much of all the labels
_MOST_PRUNING = 0.05  # bits an example; without this cap, a small file would give no tree at all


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
