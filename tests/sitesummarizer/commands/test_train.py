import json
import random

import numpy as np
import pytest

from sitesummarizer.models.classifiers.classifier import load_classifier
from tests.support.sites import flat_site, prose


def test_a_tree_trained_on_text_replaces_the_published_one(serve, command, crawl, tmp_path):
    rows = [f'"{prose(n, sentences=1 + 8 * (n % 2))}",{"long" if n % 2 else "short"}' for n in range(40)]
    (tmp_path / "examples.csv").write_text("\n".join(["text,label", *rows]))
    done = command("train", "longshort", "examples.csv", "-o", "model.json")
    assert "10-fold cross-validated error: 0.0%" in done.stdout
    url = serve(flat_site(0)).url
    for settings, labels in (({}, {"short", "narrative"}), ({"SUMMARY_LONGSHORT_MODEL": "model.json"}, {"short"})):
        assert crawl(url, "-O", "pages.jsonl:pages", settings=settings).status == 0
        assert {
            paragraph["label"] for paragraph in json.loads((tmp_path / "pages.jsonl").read_text())["paragraphs"]
        } == labels
    assert "not a narrative model" in crawl(url, settings={"SUMMARY_NARRATIVE_MODEL": "model.json"}).error


def test_tags_and_naive_bayes(command, tmp_path):
    chance = random.Random(0)
    rows = [(chance.choice(["NN", "VB"]), chance.random()) for _ in range(200)]
    (tmp_path / "words.csv").write_text(
        "tag,R,label\n" + "".join(f"{t},{r},{t == 'NN' and r > 0.5}\n" for t, r in rows)
    )
    (tmp_path / "kea.csv").write_text(
        "tfidf,first_occurrence,label\n" + "".join(f"{r},0.1,{int(r > 0.5)}\n" for _, r in rows)
    )
    assert command("train", "keyword", "words.csv", "-o", "tree.json").returncode == 0
    assert command("train", "kea", "kea.csv", "-o", "bayes.json").returncode == 0
    tree, bayes = load_classifier("keyword", tmp_path / "tree.json"), load_classifier("kea", tmp_path / "bayes.json")
    assert tree.predict({"tag": np.array(["NN", "NN", "VB"]), "R": np.array([0.9, 0.1, 0.9])}).tolist() == [
        True,
        False,
        False,
    ]
    assert bayes.predict({"tfidf": np.array([0.9, 0.1]), "first_occurrence": np.zeros(2)}).tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words\n1", "column named label"),
        ("words,label\n1,maybe", "example 1: the label 'maybe'"),
        ("words,label\n1,no\n2,no\nmany,yes\n30,yes", "example 3: words is 'many'"),
        ("colour,label\n1,no\n2,no\n3,yes\n4,yes", "no column that longshort can use"),
    ],
)
def test_bad_examples_are_named(command, tmp_path, text, cause):
    (tmp_path / "examples.csv").write_text(text)
    done = command("train", "longshort", "examples.csv", "-o", "model.json")
    assert done.returncode == 2
    assert cause in done.stderr
    assert not (tmp_path / "model.json").exists()
