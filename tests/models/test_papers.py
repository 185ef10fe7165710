"""The papers' stages as the presets wire them, on cases worked out on paper."""

import json
from dataclasses import replace

import numpy as np
import pytest

from sitesummarizer.models.method import PRESETS, Method
from sitesummarizer.models.papers.kea import KeaCandidates
from sitesummarizer.models.papers.significance import Significance
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.summarizing.describe import Describer
from tests.support.offline import analyse, summarize
from tests.support.sites import shop

PADDING = "It is kept in a dry bag with all the rest, and it is taken out of the bag on the day of the trip."


def model(tmp_path, name, **content):
    file = tmp_path / f"{name}.json"
    file.write_text(json.dumps({"format_version": 1, "classifier": name, **content}))
    return {name: str(file)}


@pytest.mark.parametrize(("preset", "weights"), [("2004", [2, 3, 3]), ("2008", [2, 2, 3])])
def test_a_word_cluster_ends_at_each_papers_own_gap(preset, weights):
    """Tent weighs 3 and pole 1. In one cluster they give 2; apart, the sentence takes the better."""
    for between, weight in zip(("and", "and the", "and all the"), weights, strict=True):
        analysis = analyse({"/": f"<p>We like the tent {between} pole. {PADDING}</p>"}, PRESETS[preset])
        stems = analysis.site.corpus.vocabulary.known_stems
        phrases = [KeyPhrase("tent", 3, stems(["tent"])), KeyPhrase("pole", 1, stems(["pole"]))]
        describer = Describer(analysis.site, analysis.space, analysis.terms, [], analysis.method)
        (sentence,) = describer._significance(np.array([0]), phrases, 5, classify=False)
        assert sentence.score == weight


def test_the_key_sentence_tree_turns_sentences_away():
    """Over 4.5% of the first is conjunctions. The second has none, one determiner in 13, and one key phrase."""
    accepted = "Campers carry the tent and sleep well under it in cold windy weather."
    refused = "Campers carry the tent uphill to sleep well under it in cold weather."
    site = analyse({"/": f"<p>{accepted} {refused}</p>"}, PRESETS["2008"]).site
    phrases = [KeyPhrase("tent", 1, site.corpus.vocabulary.known_stems(["tent"]))]
    for classify, expected in ((False, [accepted, refused]), (True, [accepted])):
        assert [each.text for each in Significance(site, 2)(np.array([0]), phrases, 5, classify=classify)] == expected


def test_the_2008_preset_asks_that_tree(tmp_path):
    method = replace(PRESETS["2008"], classifier_files=model(tmp_path, "keysentence", tree=False))
    assert not any(topic.key_sentences for topic in summarize(shop(6)[0], method).topics)


def test_kwd_gives_the_terms_that_its_tree_accepts_and_takes_them_from_the_words(tmp_path):
    text = "<p>" + "The tent pole is in the bag of the tent for the whole of the trip. " * 4
    scores = {}
    for accepts in (False, True):
        files = model(tmp_path, "keyterm", tree=accepts) | model(tmp_path, "keyword", tree=True)
        overview = summarize({"/": text}, replace(PRESETS["2004"], classifier_files=files)).overview
        assert [term.text for term in overview.key_terms] == ["tent pole"] * accepts
        scores[accepts] = {word.text: word.score for word in overview.key_words}["tent"]
    assert scores == pytest.approx({False: 8 / 24, True: 4 / 24}, abs=1e-4)  # of tent, pole, bag, whole and trip


def test_kwd_counts_every_anchor(tmp_path):
    files = model(tmp_path, "keyword", tree=True) | model(tmp_path, "keyterm", tree=False)
    page = '<p><a href="/a">tents</a> <a href="/a">tents</a> <a href="/a">tents</a> <a href="/b">stoves</a>'
    overview = summarize({"/": page}, replace(PRESETS["2004"], classifier_files=files)).overview
    assert [(word.text, word.score) for word in overview.key_words] == [("tents", 0.75), ("stoves", 0.25)]


def test_keas_two_features():
    site = analyse({"/": "<p>the tent the tent stove stove</p>", "/b": "<p>stove stove</p>"}, PRESETS["2008"]).site
    candidates = KeaCandidates(site.text, 2)
    (tent,) = np.flatnonzero(candidates.features["first_occurrence"] == 1 / 7)  # six words and the sentence's end
    assert candidates.features["tfidf"][tent] == pytest.approx(2 / 7 * np.log2(3 / 1))


@pytest.mark.parametrize(("likelihoods", "first"), [([0.9, 0.1], "tent"), ([0.1, 0.9], "stove")])
def test_kea_ranks_by_its_model(tmp_path, likelihoods, first):
    table = {"cuts": [0.4], "yes": likelihoods, "no": [0.5, 0.5]}
    files = model(tmp_path, "kea", naive_bayes={"prior": 0.5, "features": {"first_occurrence": table}})
    page = "<p>A tent, so a tent, is all that we have with us, but for a stove, or one stove, at all of them.</p>"
    overview = summarize({"/": page}, Method(phrases="kea", classifier_files=files)).overview
    assert overview.key_words[0].text == first
