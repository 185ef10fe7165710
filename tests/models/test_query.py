import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitesummarizer.feeds.formats import encode
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from tests.support.offline import ORIGIN, analyse
from tests.support.sites import prose
from tests.support.subjects import html, posts, with_home

ESTATE = "Anyone who owns a house in the county must pay the Real Estate Tax by the end of March."
FAR_DOWN = "Kayaks can be hired at the boathouse for twelve pounds an hour."
FOOTER = "<p>Our switchboard answers on weekdays from nine until five.</p>"
PAGES = {
    "/estate": html(
        "Real Estate Tax", f"<p>{ESTATE}</p><p>The Real Estate Tax pays for the schools of the county.</p>"
    ),
    "/abatement": html("Abatements", "<p>An abatement lowers the property taxes on a new building for ten years.</p>"),
    "/apart": html("Lost property", "<p>Lost property is kept at the desk for a month and then given away.</p>"),
    "/long": html("Almanac", "".join(f"<p>{prose(n)}</p>" for n in range(100)) + f"<h2>Boats</h2><p>{FAR_DOWN}</p>"),
    "/towing": html("Impound", "<p>If your vehicle was towed, bring the title deed to the yard on Mill Road.</p>"),
    "/care": html("Nursery", "<p>Child care is free at the café on Mondays, and so is the Wi-Fi.</p>"),
    "/fees": html("Fees", "<table><tr><td>Dog licence<td>£14 a year</table>"),
    "/code": html("Settings", "<p>The server has one switch.</p><pre>max_wal_size = 4</pre>"),
    "/secret": html("Vault", "<p>The platinum is kept downstairs.</p>", '<meta name="robots" content="nosnippet">'),
    "/hostile": html("Otters", "<p>Otters [swim](javascript:x) *fast* &lt;img src=x&gt; in the river all day.</p>"),
}


@pytest.fixture(scope="module")
def town():
    routes = with_home(posts()[0] | PAGES)
    analysis = analyse({path: text + FOOTER for path, text in routes.items()})
    analysis.site.pages[
        [page.url for page in analysis.site.pages].index(ORIGIN + "/secret")
    ].document.may_be_quoted = False
    return analysis


def found(summary):
    return {page.url.removeprefix(ORIGIN) for topic in summary.topics for page in topic.pages}


def test_the_best_passages_come_first_and_near_wordings_count(town):
    summary = town.summary(query="property tax")
    answer = summary.answer
    assert found(summary) == {"/estate", "/abatement"}
    assert ESTATE in [passage.text for passage in answer.passages]
    scores = [passage.score for passage in answer.passages]
    assert scores == sorted(scores, reverse=True)
    assert next(each for each in answer.passages if each.text == ESTATE).matches == ["Estate", "Tax"]
    assert answer.gist == "2 of 51 pages speak of “property tax”."
    assert [each.text for each in summary.overview.key_sentences] == [each.text for each in answer.passages]
    assert len(summary.all_pages()) == summary.crawl.pages


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("kayak", "/long"),
        ("towing", "/towing"),
        ("How do I get my towed CAR?", "/towing"),
        ("childcare", "/care"),
        ("wifi", "/care"),
        ("cafe", "/care"),
        ("abatments", "/abatement"),
        ("max_wal_size", "/code"),
        ('"dog licence"', "/fees"),
    ],
)
def test_other_forms_and_spellings_anywhere_in_the_text(town, query, path):
    assert town.summary(query=query).answer.passages[0].url == ORIGIN + path


def test_the_sites_own_wording_is_named_whole():
    text = "<p>The district attorney sits on Mondays.</p><p>Write to the district attorney before you come.</p>"
    routes = with_home(posts(2)[0]) | {"/a": html("Courthouse", text)}
    assert analyse(routes).summary(query="lawyer").answer.wordings == ["district attorney"]


def test_a_word_in_another_script_is_found_on_an_english_site():
    routes = with_home(posts(2)[0]) | {"/a": html("Twin town", "<p>Our twin town is called Суздаль by its people.</p>")}
    assert found(analyse(routes).summary(query="Суздаль")) == {"/a"}


def test_a_passage_has_its_heading_and_a_cell_its_row(town):
    passage = town.summary(query="kayaks").answer.passages[0]
    assert (passage.text, passage.title, passage.heading) == (FAR_DOWN, "Almanac", "Boats")
    assert town.summary(query="dog licence").answer.passages[0].text == "Dog licence £14 a year"


@pytest.mark.parametrize(
    ("between", "is_joined"),
    [
        ("", True),
        ('<p><a href="/days">Collection days</a></p>', False),
        ('<h2><a href="/bulk">Bulky items</a></h2>', False),
        ('<nav><a href="/days">Days</a></nav>', False),
        (FOOTER, False),
    ],
    ids=["nothing", "link", "linked heading", "menu", "repeated text"],
)
def test_a_passage_is_one_unbroken_run_of_the_pages_words(between, is_joined):
    first, last = "For the times of garbage pickup, see:", "Sofas are never taken."
    routes = {path: text + FOOTER for path, text in with_home(posts(2)[0]).items()}
    routes["/z"] = html("Streets", f"<p>{first}</p>{between}<p>{last}</p>")
    [passage] = analyse(routes).summary(query="garbage pickup").answer.passages
    assert passage.text == (f"{first} {last}" if is_joined else first)


@pytest.mark.parametrize(
    "lesser",
    [
        "<p>Kayak hire and canoe hire: a kayak or a canoe for hire all year</p>",
        "<pre>kayak hire --kayak sea --hire day --from 9 --until 5 --seats 2</pre>",
        "<p>Please contact the boathouse about kayak hire on any day of the week.</p>",
    ],
    ids=["the title", "a listing", "a pointer"],
)
def test_an_answer_comes_before_what_only_has_its_words(lesser):
    answer = "Those who are over sixteen and can swim pay twelve pounds an hour for kayak hire."
    page = html("Kayak hire and canoe hire: a kayak or a canoe for hire all year", f"{lesser}<p>{answer}</p>")
    assert analyse(with_home({"/a": page})).summary(query="kayak hire").answer.passages[0].text == answer


def test_a_dropped_menu_still_parts_a_label_from_what_follows_it():
    page = '<p>See:</p><nav><ul><li><a href="/a">A</a><li><a href="/b">B</a></ul></nav><p>Next.</p>'
    blocks = parse_html(page, ORIGIN + "/", Limits(), with_menu_entries=False).blocks
    assert [block.text for block in blocks] == ["See:", "A", "Next."]


def test_what_every_page_says_is_found_once(town):
    assert found(town.summary(query="switchboard")) == {"/"}


def test_the_matching_pages_are_grouped_as_the_site_is(town):
    whole = {page.url: topic.title for topic in town.summary().topics for page in topic.pages}
    summary = town.summary(query="winter")
    assert len(summary.topics) > 1
    for topic in summary.topics:
        assert {whole.get(page.url, "Other pages") for page in topic.pages} == {topic.title}
        assert all("winter" in sentence.text for sentence in topic.key_sentences)


@pytest.mark.parametrize(
    "query", ["zebra", "quantum computing", "submarine tax", "carrot insurance", "?!", "spaceship"]
)
def test_it_says_when_the_site_says_nothing(town, query):
    summary = town.summary(query=query)
    assert (summary.topics, summary.answer.passages) == ([], [])
    assert summary.answer.gist.startswith(f"The site says nothing on “{query}” in the 51 pages read.")
    for name in ("md", "html"):
        assert b"The site says nothing on" in encode(summary, name)
    for name in ("csv", "txt", "xlsx"):
        assert encode(summary, name)


@pytest.mark.parametrize(
    ("text", "is_found"),
    [
        ("A visit is one hour with the doctor. It opens with questions about your back.", False),
        ("You can be seen within days, and need not wait weeks for an opening.", False),
        ("Our opening hours are from nine until five on weekdays.", True),
        ("The hours that the clinic keeps have not changed since its opening.", True),
    ],
)
def test_two_everyday_words_that_meet_by_chance_are_no_answer(text, is_found):
    analysis = analyse(with_home(posts(2)[0] | {"/a": html("Visits", f"<p>{text}</p>")}))
    assert found(analysis.summary(query="opening hours")) == ({"/a"} if is_found else set())


def test_a_word_that_is_everywhere_is_not_searched_for_but_a_rarer_small_word_is(town):
    summary = town.summary(query="the")
    assert (found(summary), summary.answer.gist.startswith("“the” is too common")) == (set(), True)
    assert found(town.summary(query="who")) == {"/estate"}


def test_it_names_the_words_that_the_site_does_use(town):
    assert town.summary(query="kayak insurance").answer.gist.endswith("By itself, “kayak” is on 1 page.")


def test_a_page_that_forbids_quoting_is_listed_and_not_quoted(town):
    summary = town.summary(query="platinum")
    assert (found(summary), summary.answer.passages) == ({"/secret"}, [])


def test_the_sites_text_and_the_query_stay_text_in_markdown(town):
    markdown = encode(town.summary(query="<otters>"), "md").decode()
    assert r"\[swim\](javascript:x) \*fast\* \<img src=x\>" in markdown
    assert "<otters>" not in markdown


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [
        ("de", "Die Festplattenverschlüsselung schützt alle Daten auf dem Rechner.", "Verschlüsselung"),
        ("fr", "Les impôts fonciers sont payés chaque année par le propriétaire.", "impot foncier"),
        ("ru", "Налоги на имущество платят каждый год в декабре.", "налог"),
        ("ja", "固定資産税は毎年四月に納めます。", "固定資産税"),
        ("zh", "房产税每年四月缴纳。", "房产税"),
    ],
)
def test_other_languages(language, text, query):
    routes = with_home({"/a": html("A", f"<p>{text}</p>"), "/b": html("B", f"<p>{prose('b')}</p>")})
    assert [each.text for each in analyse(routes, language=language).summary(query=query).answer.passages] == [text]


def test_an_endless_sentence_is_cut_around_the_match():
    routes = with_home({"/a": html("A", f"<p>{'tent and ' * 500}kayak {'and pole ' * 500}</p>")})
    (passage,) = analyse(routes).summary(query="kayak").answer.passages
    assert "kayak" in passage.text
    assert len(passage.text) < 500


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["tax", "the", "choir", "8.5%", "c++", "İ", "税"]) | st.text(max_size=4), min_size=1, max_size=4
    )
)
def test_any_query_gets_only_the_sites_own_words(town, words):
    summary = town.summary(query=" ".join(words) or "?")
    texts = {
        page.url: " ".join(block.text for block in text.blocks())
        for page, text in zip(town.site.pages, town.whole_text.pages, strict=True)
    }
    assert all(passage.text.strip("…") in texts[passage.url] for passage in summary.answer.passages)
    assert len({page.url for page in summary.all_pages()}) == len(summary.all_pages()) == 51
