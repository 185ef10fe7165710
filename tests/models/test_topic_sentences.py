"""Which sentences and phrases speak for a topic, and which are left unsaid."""

import numpy as np
import pytest

from sitesummarizer.models.method import Method
from sitesummarizer.models.sentences.readable import Readable
from tests.support.offline import ORIGIN, analyse, summarize
from tests.support.subjects import THINGS, html, posts, with_home


def music_posts_with(*paragraphs, quotable=True):
    """Routes and the music posts' paths. The first of those each end in one of the paragraphs."""
    routes, paths = posts()
    if not quotable:
        routes = {path: page.replace(".", ";") for path, page in routes.items()}
    for path, paragraph in zip(sorted(paths["Music"]), paragraphs, strict=False):
        routes[path] = routes[path].replace("</main>", f"<p>{paragraph}</p></main>")
    return with_home(routes), paths["Music"]


def music_topic(*paragraphs, **options):
    summary = summarize(music_posts_with(*paragraphs)[0], Method(**options))
    return next(topic for topic in summary.topics if topic.title == "Music")


def quoted(*paragraphs, title="Music"):
    """For the music posts, when they are all equally typical and have nothing else to quote."""
    routes, paths = music_posts_with(*paragraphs, quotable=False)
    analysis = analyse(routes)
    pages = np.flatnonzero([page.url.removeprefix(ORIGIN) in paths for page in analysis.site.pages])
    readable = Readable(analysis.site, analysis.space, np.array([0]))
    return [sentence.text for sentence in readable.of_topic(title, pages, 1, [])]


RIVALS = {
    "is on the subject": (
        "The violin and the choir are the orchestra of the opera for all of us.",
        "The winter and the spring are the season of the county for all of us.",
    ),
    "is no detail of one page": (
        "The violin and the choir are the orchestra of the opera for all of us.",
        "The violin and the choir are the orchestra of the opera for dusty old attic rooms.",
    ),
}


@pytest.mark.parametrize(("better", "worse"), RIVALS.values(), ids=RIVALS)
def test_of_two_sentences_of_like_merit_the_one_that_speaks_for_the_topic_is_quoted(better, worse):
    assert quoted(better, worse) == quoted(worse, better) == [better]


def test_the_sentence_that_names_the_topic_is_quoted():
    sentences = {name: f"The {name} is the best of the concert for all of us." for name in ("violin", "choir")}
    for name, sentence in sentences.items():
        assert quoted(*sentences.values(), title=name.title()) == [sentence]


def test_a_sentence_that_stands_in_many_posts_is_not_quoted():
    blurb = "Music is the concert that an orchestra and a choir give for all of us."
    assert quoted(blurb) == [blurb]
    assert quoted(*(f"{blurb} Row {number}" for number in range(10))) == []


def test_an_about_page_may_introduce_each_topic_that_it_names():
    introductions = {
        "Music": "Music is the art that brings the orchestra, the choir and the pianist to a concert.",
        "Football": "Football is a league in which the striker, the goalkeeper and the referee share a stadium.",
    }
    about = html("About us", "".join(f"<p>{text}</p>" for text in introductions.values()))
    summary = summarize(with_home(posts()[0] | {"/about": about}))
    firsts = {topic.title: topic.key_sentences[0] for topic in summary.topics}
    assert {title: first.text for title, first in firsts.items() if first.url == ORIGIN + "/about"} == introductions


def test_a_stray_sentence_is_not_quoted_to_make_up_the_number():
    stray = "My neighbour parked a rusty van behind the bakery on Monday."
    good = [
        "Music for the choir brings concerts, operas and symphonies to most towns.",
        "An orchestra offers music with violins, pianists and melodies for all ages.",
        "Music at the opera joins singers, symphonies and the pianists of the county.",
    ]
    sentences = [sentence.text for sentence in music_topic(stray, *good, sentence_count=50).key_sentences]
    assert set(good) <= set(sentences)
    assert stray not in sentences


def test_stray_phrases_are_not_shown_to_make_up_the_number():
    topic = music_topic("My neighbour parked a rusty van behind the bakery.", phrase_count=30)
    assert len(topic.key_phrases) > 3
    assert {phrase.text for phrase in topic.key_phrases} <= set(THINGS["Music"].split(";"))


def test_a_phrase_that_all_topics_use_is_key_to_none():
    routes, _ = posts()
    for number, path in enumerate(routes):
        routes[path] = routes[path].replace("</main>", f"<p>The town festival has {number} of them.</p></main>")
    summary = summarize(with_home(routes), Method(phrase_count=30))
    assert summary.overview.key_terms[0].text == "town festival"
    assert "town festival" not in {phrase.text for topic in summary.topics for phrase in topic.key_phrases}


def test_a_phrase_is_not_shown_beside_a_piece_of_itself():
    topic = music_topic(*(f"The chamber orchestra has {number} of them." for number in range(10)), phrase_count=30)
    assert sum("orchestra" in phrase.text for phrase in topic.key_phrases) == 1


def test_an_acronym_is_not_shown_beside_its_plural():
    topic = music_topic(
        *(f"The MIDI piano has {number} MIDI PCs in its MIDI PC." for number in range(10)), phrase_count=30
    )
    assert sum("PC" in phrase.text for phrase in topic.key_phrases) == 1


def test_initials_do_not_cut_a_phrase_short():
    topic = music_topic(*(f"The U.S. Navy Band has {number} of them." for number in range(10)), phrase_count=30)
    assert [phrase.text for phrase in topic.key_phrases if "U.S" in phrase.text] == ["U.S. Navy Band"]
