"""Key phrases and key sentences."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitesummarizer.commands.sample_site import sample_pages
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.language.detection import detect
from sitesummarizer.models.method import PHRASE_METHODS, PRESETS, Method
from sitesummarizer.models.sentences.wellformed import SentenceRules
from tests.support.offline import ORIGIN, summarize
from tests.support.sites import SUBJECTS, page, shop


def phrases(summary):
    return [phrase.text for topic in summary.topics for phrase in topic.key_phrases]


def test_topics_get_their_own_phrases_and_sentences_word_for_word():
    routes = shop()[0]
    summary = summarize(routes)
    assert summary.overview.key_sentences[0].text.startswith("Fernhill Supplies is a family shop")
    assert (len(summary.overview.key_terms), len(summary.overview.key_sentences)) == (10, 5)
    for topic in summary.topics:
        assert len({phrase.text.lower() for phrase in topic.key_phrases} & set(SUBJECTS[topic.title].split(";"))) == 5
        assert len({sentence.url for sentence in topic.key_sentences}) == 5
        for sentence in topic.key_sentences:
            assert sentence.text in routes[sentence.url.removeprefix(ORIGIN)]
            assert "delivery" not in sentence.text


def test_the_counts_are_options():
    summary = summarize(shop()[0], Method(phrase_count=2, sentence_count=7))
    assert {(len(topic.key_phrases), len(topic.key_sentences)) for topic in summary.topics} == {(2, 7)}


def test_phrases_are_whole_and_in_their_natural_spelling():
    text = (
        "Changes go to the write-ahead log before PostgreSQL commits them. A full write-ahead log stops PostgreSQL. "
        "The Office of Data Safety reads the write-ahead log, and PostgreSQL warns the Office of Data Safety."
    )
    found = phrases(summarize({"/": page("Notes", text=text)}))
    assert set(found[:3]) == {"write-ahead log", "PostgreSQL", "Office of Data Safety"}
    assert not {"log", "Data Safety", "Office"} & set(found)


@pytest.mark.parametrize("name", PHRASE_METHODS)
def test_every_phrase_method_finds_words_of_the_topic(name):
    topics = {topic.title: topic for topic in summarize(sample_pages(), Method(phrases=name)).topics}
    for title, words in {
        "Observatory": ("sky", "telescope", "meteor"),
        # TF-IDF sums each page's five best words, and here those of single pages come first.
        "Community orchard": ("cider",) if name == "tfidf" else ("apple", "fruit", "pruning"),
    }.items():
        found = " ".join(phrase.text.lower() for phrase in topics[title].key_phrases)
        assert any(word in found for word in words), found
        assert "privacy" not in found


@pytest.mark.parametrize(
    "text",
    [
        "It holds the tent up in a strong wind at night.",
        "For example, a pole holds the tent up in a wind.",
        "A pole holds the tent up in the following ways:",
        "Tent poles The pole holds the tent up in a wind.",
        "Note: a pole holds the tent up in a strong wind.",
        "Call raise_tent(pole, fly) to hold the tent = up in a wind.",
        "We use cookies to give you the best of our tents.",
        "A pole holds the tent up (in a strong wind at night.",
        "The poles are listed in Table 4 with all their weights.",
        "Does a pole hold the tent up in a strong wind?",
        "Poles hold tents.",
        "HOW TO PITCH A TENTIn a strong wind a pole holds the tent up.",
        "Poles for Every Tent When the wind blows, a pole holds the tent up.",
        "HOW TO PITCH TENTS Strong winds need a pole to hold the tent up.",
        "A pole holds the tent up inÂ a strong wind at night.",
        "½ cup of wax, or more if the tent is to stand in rain.",
        "500g wax, melted and brushed on all the seams of the tent.",
        "Tent Poles - Fernhill Supplies Leeds - Poles are made to fit your tent.",
        "Fort William – The pole holds the tent up in a strong wind.",
        "The following is the way that a pole holds the tent up.",
        "The poles below hold the tent up in a strong wind.",
    ],
)
def test_sentences_that_cannot_be_quoted(text):
    rules = SentenceRules(Corpus("en").grammar)
    assert rules.is_quotable("A pole holds the tent up in a strong wind at night.")
    assert not (rules.is_quotable(text) and rules.stands_alone(text))


LANGUAGES = {
    "de": (
        "Kaffeemaschine",
        "Die Kaffeemaschine ist ein Gerät, mit dem wir auch im Winter das Wasser für den Kaffee erhitzen.",
    ),
    "fr": (
        "moulin de cuisine",
        "Le moulin de cuisine est un appareil avec lequel nous préparons tous les grains pour une tasse.",
    ),
    "es": (
        "molino de café",
        "El molino de café es una herramienta con la que todos muelen los granos para las tazas del día.",
    ),
    "ru": (
        "кофейная мельница",
        "Наша кофейная мельница — это прибор, который уже много лет для нас и для вас мелет зерно.",
    ),
    "ja": ("コーヒー焙煎機", "コーヒー焙煎機は生の豆に熱を加えて香りを引き出すための道具です。"),
    "zh": ("咖啡机", "咖啡机是一种可以在很短的时间里把热水变成咖啡的电器。"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_other_languages(language):
    phrase, sentence = LANGUAGES[language]
    assert detect(sentence) == language
    english = "This part of the manual is still in English, and it has not been translated by anyone."
    summary = summarize({"/": page(phrase, text=f"{english}</p><p>{sentence}")}, language=language)
    assert summary.topics[0].key_sentences[0].text == sentence
    assert phrase in [found.text for found in (*summary.overview.key_terms[:1], *summary.overview.key_words[:1])]
    assert not any(word in " ".join(phrases(summary)[:2]) for word in ("manual", "English"))


def test_a_row_of_language_codes_is_no_language():
    assert detect("Available languages: da | de | en | es | fr | ja | ko | ru") == ""


WORDS = "the tent pole is a of . Home 7 漢字 の é - <p> <h1> <li> <nav> <pre> <a\thref=/1> <a\thref=/2/x> </a>"
WORDS += " <title> </title>"
texts = st.lists(st.sampled_from(WORDS.split(" ")), max_size=30).map(" ".join)


@settings(max_examples=120)
@given(
    st.lists(texts, min_size=1, max_size=9),
    st.sampled_from([*PRESETS.values(), Method(topics=3), *(Method(phrases=name) for name in PHRASE_METHODS)]),
    st.sampled_from(["en", "ja", "xx"]),
)
def test_any_site_gets_a_summary_that_accounts_for_every_page(bodies, method, language):
    routes = {f"/{number or ''}": body for number, body in enumerate(bodies)}
    try:
        summary = summarize(routes, method, language)
    except InputError as error:
        assert "no text" in str(error)
        return
    pages = [page for topic in summary.topics for page in topic.pages] + summary.other_pages
    assert sorted(page.url.removeprefix(ORIGIN) for page in pages) == sorted(routes)
    assert len({topic.title for topic in summary.topics if topic.title}) == len(summary.topics) > 0
