"""Classifiers as data: decision trees and KEA's naive Bayes, read from JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitesummarizer.models.arrays import Floats, Ints, Mask
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.language.tags import PAPER_TAGS

MODEL_FORMAT_VERSION = 1
Features = Mapping[str, NDArray[Any]]

_FREQUENCIES = ("W", "R", "WN", "RN", "WA", "RA", "WS", "RS")
FEATURES = {
    "longshort": ("length", "words", "characters"),
    "narrative": ("length", "words", *PAPER_TAGS),
    "keyword": (*_FREQUENCIES, "tag"),
    "keyterm": (*_FREQUENCIES, "tag1", "tag2"),
    "keysentence": (
        *PAPER_TAGS,
        *("length", "depth", "distance_d", "distance_p", "phrase", "frequency", "cluster", "weight"),
    ),
    "kea": ("tfidf", "first_occurrence"),
}
TAG_FEATURES = ("tag", "tag1", "tag2")


@dataclass(frozen=True)
class Classifier:
    model: dict[str, Any]

    def predict(self, features: Features) -> Mask:
        return self.probability(features) > 0.5

    def probability(self, features: Features) -> Floats:
        count = len(next(iter(features.values())))
        if "tree" in self.model:
            result = np.zeros(count)
            _descend(self.model["tree"], features, np.arange(count), result)
            return result
        bayes = self.model["naive_bayes"]
        yes, no = np.full(count, float(bayes["prior"])), np.full(count, 1.0 - bayes["prior"])
        for name, table in bayes["features"].items():
            interval = np.searchsorted(table["cuts"], features[name])
            yes, no = yes * np.array(table["yes"])[interval], no * np.array(table["no"])[interval]
        return yes / (yes + no)


def load_classifiers(replacements: Mapping[str, str]) -> dict[str, Classifier]:
    return {name: load_classifier(name, replacements.get(name)) for name in FEATURES}


def load_classifier(name: str, path: str | None = None) -> Classifier:
    source = Path(path) if path else files(__package__) / "data" / f"{name}.json"
    try:
        model = json.loads(source.read_bytes())
        if model["format_version"] != MODEL_FORMAT_VERSION:
            raise InputError(f"{source} has format version {model['format_version']}, which this release cannot read")
        if model["classifier"] != name:
            raise InputError(f"{source} is a {model['classifier']} model, not a {name} model")
        classifier = Classifier(model)
        # Every branch is visited whatever the data, so one row shows that the whole model is sound.
        classifier.probability({key: np.array(["NN" if key in TAG_FEATURES else 0]) for key in FEATURES[name]})
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{source} is not a {name} model: {error!r}") from None
    return classifier


def _descend(node: Any, features: Features, rows: Ints, result: Floats) -> None:
    if isinstance(node, bool):
        result[rows] = node
        return
    values = features[node["feature"]][rows]
    passes = np.isin(values, node["in"]) if "in" in node else values <= node["at_most"]
    _descend(node["then"], features, rows[passes], result)
    _descend(node["else"], features, rows[~passes], result)
