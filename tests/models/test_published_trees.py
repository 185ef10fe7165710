"""Every leaf of each published tree, reached at its thresholds."""

import numpy as np
import pytest

from sitesummarizer.models.classifiers.classifier import FEATURES, load_classifier
from sitesummarizer.models.language.tags import PAPER_TAGS
from sitesummarizer.models.method import Method
from sitesummarizer.models.site.page_table import PageTable


def predict(name, **values):
    return bool(load_classifier(name).predict({key: np.array([values.get(key, 0)]) for key in FEATURES[name]})[0])


def test_longshort():
    assert [predict("longshort", words=words) for words in (19, 20)] == [False, True]


@pytest.mark.parametrize(
    ("values", "narrative"),
    [
        ({"SYM": 0.069, "IN": 0.2}, False),
        ({"SYM": 0.068, "IN": 0.052}, False),
        ({"SYM": 0.068, "IN": 0.053, "NNP": 0.233}, True),
        ({"IN": 0.053, "NNP": 0.234, "DT": 0.075}, False),
        ({"IN": 0.053, "NNP": 0.234, "DT": 0.076}, True),
    ],
)
def test_narrative(values, narrative):
    assert predict("narrative", **values) == narrative


@pytest.mark.parametrize(
    ("tag", "values", "key_word"),
    [
        ("NN", {"R": 0.1}, False),
        ("NNS", {}, True),
        ("NN", {"RA": 0.798, "WA": 0.5}, True),
        ("NN", {"RA": 0.9, "WA": 0.193}, False),
        ("NN", {"RA": 0.833, "WA": 0.192}, False),
        ("NN", {"RA": 0.834, "WA": 0.192}, True),
        ("VBG", {"WS": 0.004}, False),
        ("VBG", {"WS": 0.106}, False),
        ("VBG", {"WS": 0.105, "R": 0.121}, False),
        ("VBG", {"WS": 0.105, "R": 0.122}, True),
        *((tag, {"WS": 0.05}, False) for tag in PAPER_TAGS if tag not in ("NN", "NNS", "VBG")),
    ],
)
def test_key_word(tag, values, key_word):
    assert predict("keyword", tag=tag, **{"R": 0.5} | values) == key_word


@pytest.mark.parametrize(
    ("values", "key_sentence"),
    [
        ({"DT": 0.03125, "NNP": 0.121212}, True),
        ({"DT": 0.03125, "NNP": 0.121213}, False),
        ({"NNP": 0.54, "distance_d": 0.127796}, True),
        ({"NNP": 0.54, "distance_d": 0.128, "length": 11}, False),
        ({"NNP": 0.538462, "length": 11, "distance_d": 0.308824}, True),
        ({"length": 11, "distance_d": 0.309, "CC": 0.1}, False),
        ({"CC": 0.046}, True),
        ({"CC": 0.045455, "DT": 0.126}, True),
        ({"DT": 0.125, "depth": 4}, True),
        ({"CC": 0.045455, "DT": 0.125, "depth": 3, "frequency": 3}, False),
        ({"depth": 3, "frequency": 4}, True),
    ],
)
def test_key_sentence(values, key_sentence):
    assert len(FEATURES["keysentence"]) == 40
    assert predict("keysentence", **{"DT": 0.1, "length": 12} | values) == key_sentence


def test_paragraphs_get_their_labels_from_real_tags():
    prose = "The keeper of the lighthouse climbs to the lamp at dusk, and he stays in the tower until the boats are in."
    listing = " ".join(f"* Model X{number} Pro (steel frame);" for number in range(6))
    labels = PageTable(Method()).label([prose, prose.upper(), listing, "Contact us"], "en")
    assert labels == ["narrative", "narrative", "non-narrative", "short"]
