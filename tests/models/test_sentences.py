"""Which of two sentences is quoted, when they differ in one way."""

import json

import pytest

from sitesummarizer.models.method import Method
from sitesummarizer.models.sentences.candidates import Candidates
from tests.support.offline import analyse, summarize
from tests.support.sites import shop

GOOD = "The tent pole is a light frame that holds the fly above the ground in a strong wind."
FILLER = "It is kept in a dry bag with all the rest, and it is taken out of the bag on the day of the trip."


def quoted(*bodies):
    routes = {f"/{number or ''}": f"<title>Kit</title>{body}" for number, body in enumerate(bodies)}
    return [sentence.text for sentence in summarize(routes, Method(topics=1)).topics[0].key_sentences]


@pytest.mark.parametrize(
    "worse",
    [
        "The tent pole shakes the light frame and lifts the fly above the ground in a strong wind.",
        "The tent pole is a light frame that holds the fly off the ground in a wind on Monday.",
        "The tent pole is a light frame that holds my fly above the ground in a strong wind.",
        "The tent pole is a light frame that holds 2 of 3 flies above the ground in a strong wind.",
        "The tent pole is a light frame that also holds the fly above the ground in a strong wind.",
        "The tent pole is a light frame that holds the fly above the ground in a strong wind!",
    ],
)
def test_wording_decides_between_sentences_that_stand_alike(worse):
    good, worse = (text.replace("above", "off") for text in (GOOD, worse))
    merits = [Candidates(analyse({"/": f"<p>{text} {FILLER}</p>"}).site).merit[0] for text in (good, worse)]
    assert merits[0] > merits[1] + 0.3


def test_placing_decides_between_sentences_that_are_worded_alike():
    early = GOOD.replace("above", "off")
    late = early.replace("light frame", "frame").replace("strong wind", "strong, light wind")
    for first, second in ((early, late), (late, early)):
        assert quoted(f"<p>{FILLER} {second}</p>", f"<p>{first} {FILLER}</p>")[0] == first


def test_a_pages_own_description_may_be_quoted():
    good = GOOD.replace("above", "off")
    assert quoted(f"<p>{FILLER}</p>", f'<meta name="description" content="{good}"><p>Pole</p>') == [good]


@pytest.mark.parametrize("marked", ['<meta name="robots" content="nosnippet"><p>{}</p>', "<p data-nosnippet>{}</p>"])
def test_text_that_asks_not_to_be_quoted_is_not(marked):
    good = GOOD.replace("above", "off")
    summary = summarize({"/": f"<title>Kit</title>{marked.format(good)}"})
    assert good not in repr([summary.lead, summary.overview, summary.topics])


def test_the_narrative_classifier_decides_which_paragraphs_are_quoted(tmp_path):
    routes = shop()[0]
    for number, path in enumerate(routes):
        routes[path] = routes[path].replace("</h1>", f"</h1><p>Stock of item {number} runs low at times, sadly.</p>")
    never = tmp_path / "never.json"
    never.write_text(json.dumps({"format_version": 1, "classifier": "narrative", "tree": False}))
    for method, from_prose in ((Method(), True), (Method(classifier_files={"narrative": str(never)}), False)):
        firsts = [topic.key_sentences[0].text for topic in summarize(routes, method).topics[:1]]
        assert [not text.startswith("Stock") for text in firsts] == [from_prose]


def test_a_catalogue_with_no_narrative_still_gets_sentences():
    text = "Acme Trail Pro Dome Tent offers Storm Guard Fabric, Easy Pitch Poles, Bug Mesh Doors, {} Pegs."
    assert len(quoted(*(f"<p>{text.format(metal)}</p>" for metal in ("Steel", "Alloy")))) == 1
