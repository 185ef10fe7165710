"""Files that release 0.1.0 stored still work.

The code of commit 5761cbb wrote them. The summary is of `shop(4)` with a broken link and a copy, and each model is the
output of `sitesummarizer train`. Never write them again with later code.
"""

import json
from pathlib import Path

import jsonschema
import numpy as np
import openpyxl
import pytest

from sitesummarizer import Summary
from sitesummarizer.models.classifiers.classifier import load_classifier
from tests.support.runs import ROOT, path_of
from tests.support.sites import page, prose, shop

DATA = Path(__file__).with_name("data")
SUMMARY = DATA / "shop-0.1.0.json"


def test_its_summary_gives_a_workbook_and_json_that_fits_the_schema(tmp_path):
    summary = Summary.load(SUMMARY)
    summary.save(tmp_path / "audit.xlsx")
    sheets = openpyxl.load_workbook(tmp_path / "audit.xlsx")
    assert [row[0] for row in sheets["Topics"].values] == ["topic", "Tents", "Bicycles", "Coffee", "Gardening"]
    assert sheets["Pages"].max_row == 1 + 24
    _, (url, reason, holder, *_) = sheets["Broken links"].values
    assert (path_of(url), reason, path_of(holder)) == ("/gone", "HTTP 404 Not Found", "/")

    summary.save(tmp_path / "summary.json")
    schema = json.loads((ROOT / "docs/summary.schema.json").read_bytes())
    jsonschema.validate(json.loads((tmp_path / "summary.json").read_bytes()), schema)
    assert Summary.load(tmp_path / "summary.json") == summary


def test_a_site_can_be_compared_with_its_summary(serve, crawl):
    routes = shop(4)[0]
    routes["/copy"] = routes["/item/00"]
    routes["/"] += '<a href="/gone">Old offers</a> <a href="/copy">Offer</a>'
    routes["/item/02"] += "<p>Every order of this item now comes with a spare part and a year of free repairs.</p>"
    del routes["/item/11"]
    summary = crawl(serve(routes).url, since=SUMMARY).summary
    changed = {
        kind: [path_of(each["url"]) for each in summary["changes"][kind]] for kind in ("added", "removed", "edited")
    }
    assert changed == {"added": [], "removed": ["/item/11"], "edited": ["/item/02"]}
    assert {topic["title"] for topic in summary["topics"]} == {"Tents", "Bicycles", "Coffee", "Gardening"}


def test_its_tree_replaces_the_bundled_one_in_a_crawl(serve, crawl, tmp_path):
    """The stored tree calls a paragraph long from 59 words, and the bundled one much sooner."""
    texts = [prose(0, sentences=4), prose(1, sentences=9)]
    url = serve({"/": page("Start", text="</p><p>".join(texts))}).url

    def labels(**settings):
        assert crawl(url, "-O", "pages.jsonl:pages", settings=settings).status == 0
        paragraphs = json.loads((tmp_path / "pages.jsonl").read_bytes())["paragraphs"]
        return [paragraph["label"] for paragraph in paragraphs if paragraph["text"] in texts]

    assert labels() == ["narrative", "narrative"]
    assert labels(SUMMARY_LONGSHORT_MODEL=DATA / "longshort-0.1.0.json") == ["short", "narrative"]


def test_its_naive_bayes_model_gives_the_chances_that_it_gave_then():
    model = load_classifier("kea", str(DATA / "kea-0.1.0.json"))
    chances = model.probability({"tfidf": np.array([0.9, 0.1]), "first_occurrence": np.zeros(2)})
    assert chances == pytest.approx([0.99699396, 0.03163623])
