from tests.support.sites import SUBJECTS, flat_site, page, shop


def test_2004_gives_one_summary(serve, crawl):
    summary = crawl(serve(shop()[0]).url, preset="2004").summary
    overview = summary["overview"]
    assert [len(topic["pages"]) for topic in summary["topics"]] == [55]
    assert 0 < len(overview["key_words"]) <= 25
    terms = {term["text"].lower() for term in overview["key_terms"]}
    assert 0 < len(terms) <= 10
    assert terms & {thing for things in SUBJECTS.values() for thing in things.split(";")}
    assert all(" " not in word["text"] for word in overview["key_words"])
    assert len(overview["key_sentences"]) == 5


def test_2008_gives_the_five_largest_clusters_and_the_long_summary(serve, crawl):
    summary = crawl(serve(shop(20)[0]).url, preset="2008", topics=8).summary
    assert len(summary["topics"]) == 5
    assert {page["reason"] for page in summary["other_pages"]} == {"smaller cluster"}
    assert (len(summary["overview"]["key_terms"]), len(summary["overview"]["key_sentences"])) == (25, 25)
    assert len(summary["topics"][0]["key_phrases"]) == len(summary["topics"][0]["key_sentences"]) == 5


def test_2008_keeps_appendix_a_to_the_letter_and_says_what_that_costs(serve, crawl):
    start = page("Start", "/p0", "/?q=1", "/?q=2", "/?q=3", "/?q=4") + f"<!--{'x' * 50_000}--><a href='/p1'>late</a>"
    result = crawl(serve(flat_site(2) | {"/": start}).url, preset="2008")
    assert result.paths == {"/", "/p0"}
    assert "first 50K of raw HTML" in result.crawl["notes"][0]


def test_supervised_selection_says_where_its_classes_came_from(serve, crawl, tmp_path):
    routes, labels = shop(6)
    url = serve(routes).url
    (tmp_path / "labels.csv").write_text("".join(f"{path},{label}\n" for path, label in labels.items()))
    assert "a first clustering" in crawl(url, clustering="xm-tfidf-ig-50").crawl["notes"][0]
    labelled = crawl(url, clustering="km-tfidf-ig-50", labels="labels.csv")
    assert "the labels given" in labelled.crawl["notes"][0]
    assert len(labelled.summary["topics"]) == 4
