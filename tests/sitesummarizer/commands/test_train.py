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


def test_headings_are_read_as_people_spell_them_and_unused_columns_are_named(command, tmp_path):
    rows = [f"0.5,{number / 100},red,{'yes' if number < 30 else 'no'}" for number in range(100)]
    (tmp_path / "kea.csv").write_text("\n".join(["TF-IDF,First Occurrence,Colour,Label", *rows]))
    done = command("train", "kea", "kea.csv", "-o", "model.json")
    model = json.loads((tmp_path / "model.json").read_text())
    assert list(model["naive_bayes"]["features"]) == ["tfidf", "first_occurrence"]
    assert model["measured"]["auc"] > 0.95
    assert "not used: 'Colour'." in done.stderr
    assert "it is an input" in command("train", "kea", "kea.csv", "-o", "kea.csv").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words\n1", "column named label"),
        ("words,label\n1,maybe", "line 2: the label 'maybe'"),
        ("words,label\n1,no\n2,no\nmany,yes\n30,yes", "line 4: words is 'many'"),
        ("words,label\n1,-1", "line 2: the label '-1'"),
        ("words,Words,label\n1,1,no\n2,2,no\n3,3,yes\n4,4,yes", "two columns named words"),
        ('text,label\n"One,no\nTwo,no\nThree,yes', "line 2: a quotation mark"),
        ("label,text\nyes,Hello, world", "line 2: more cells than headings"),
        ("text,label\nA,no\n,no\nC,yes\nD,yes", "line 3: the text is empty"),
        ("words;label\n1,5;no\n0,125;no\n1,234;yes\n30;yes", "line 4: words is '1,234'"),
        ("colour,label\n1,no\n2,no\n3,yes\n4,yes", "no column that longshort can use"),
    ],
)
def test_bad_examples_are_named(command, tmp_path, text, cause):
    (tmp_path / "examples.csv").write_text(text)
    done = command("train", "longshort", "examples.csv", "-o", "model.json")
    assert done.returncode == 2
    assert cause in done.stderr
    assert not (tmp_path / "model.json").exists()
