import numpy as np
import pytest

from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.site.outline import outlines
from sitesummarizer.models.topics import clusterers
from sitesummarizer.models.topics.clusterers import spread_centres, x_means
from sitesummarizer.models.topics.titles import Titles
from tests.support.offline import ORIGIN, analyse, summarize, topic_paths
from tests.support.sites import SUBJECTS, blog, flat_site, page, prose, shop


def classes(labels):
    return {label: {path for path in labels if labels[path] == label} for label in labels.values()}


def reasons(summary):
    return {page.url.removeprefix(ORIGIN): page.reason for page in summary.other_pages}


def test_a_shops_categories_are_its_topics_and_their_names_its_titles():
    routes, labels = shop()
    summary = summarize(routes)
    assert topic_paths(summary) == classes(labels)
    assert reasons(summary) == {"/": "start page", "/login": "login", "/privacy": "legal"}
    assert summary.title == "Fernhill Supplies"


def test_a_section_that_is_most_of_its_topic_still_names_its_subtopic():
    routes = {"/": page("Start", "/outdoors/", "/other/")}
    for folder, subject, count in (("outdoors/big", 0, 44), ("outdoors/small", 1, 16), ("other", 2, 40)):
        name = list(SUBJECTS)[subject]
        routes |= {f"/{folder}/p{n}": page(f"{name} {n}", text=prose((folder, n), name)) for n in range(count)}
    analysis = analyse(routes)
    site = analysis.site
    big = np.flatnonzero(["/big/" in read.url for read in site.pages])
    assert Titles(site, outlines(site)).title(big, ["tent poles"], {"outdoors"}) == "Big"


def test_a_source_link_among_the_breadcrumbs_is_no_section():
    routes, labels = shop()
    for path, html in routes.items():
        source = f'<a href="/sources{path}.txt">View source</a></p>'
        routes[path] = html.replace('<p><a href="/">', '<p class=breadcrumbs><a href="/">').replace("Item</p>", source)
    analysis = analyse(routes)
    assert "View source" not in outlines(analysis.site)[0].names.values()
    assert topic_paths(summarize(routes)) == classes(labels)


def test_a_blogs_topics_come_from_its_words_and_not_its_dates():
    routes, labels = blog()
    summary = summarize(routes)
    assert sorted(map(sorted, topic_paths(summary).values())) == sorted(map(sorted, classes(labels).values()))
    assert sorted(reasons(summary).values()) == [*["archive list"] * 3, "start page", "tag list"]
    for title, paths in topic_paths(summary).items():
        assert title.lower().split(",")[0].split()[-1] in SUBJECTS[labels[min(paths)]]


def test_links_decide_where_the_text_tells_no_pages_apart():
    circles = [[f"/{circle}{number}" for number in range(12)] for circle in "abc"]
    routes = {path: page(f"Page {path}", *circle) for circle in circles for path in circle}
    assert sorted(map(sorted, topic_paths(summarize(routes | {"/": page("Start")})).values())) == list(
        map(sorted, circles)
    )


def test_nested_menus_and_folders_reveal_sections_too():
    paths = {section: [f"/{section}-{number}" for number in range(5)] for section in ("north", "south", "west")}
    menu = "".join(
        f'<li><a href="/{name}">x</a><ul>' + "".join(f'<li><a href="{path}">y</a>' for path in own) + "</ul>"
        for name, own in paths.items()
    )
    routes = {
        path: page(path[1:]) + f"<ul>{menu}</ul>" for name, own in paths.items() for path in ["/", f"/{name}", *own]
    }
    assert topic_paths(summarize(routes)) == {name.title(): {f"/{name}", *own} for name, own in paths.items()}
    folders = {path.replace("-", "/"): page(f"Page {path}") for own in paths.values() for path in own}
    assert set(topic_paths(summarize(folders | {"/": page("Start")}))) == {"North", "South", "West"}


@pytest.mark.parametrize("count", [1, 2, 7, 30])
def test_topics_gives_that_many(count):
    summary = summarize(shop()[0], Method(topics=count))
    assert len({topic.title for topic in summary.topics}) == len(summary.topics) == count
    sizes = [len(topic.pages) for topic in summary.topics]
    assert sizes == sorted(sizes, reverse=True)


def test_pages_that_fall_into_no_groups_are_one_topic():
    mixed = {f"/p{n}": " ".join(prose((n, subject), subject, 2) for subject in SUBJECTS) for n in range(40)}
    assert len(summarize(flat_site(40) | {path: page(path, text=text) for path, text in mixed.items()}).topics) == 1


def test_a_large_topic_is_divided_into_subtopics():
    routes, labels = shop(12)
    (topic,) = summarize(routes, Method(topics=1)).topics
    assert {part.title: {page.url.removeprefix(ORIGIN) for page in part.pages} for part in topic.subtopics} == classes(
        labels
    )


def test_duplicates_stay_in_their_topic_but_weigh_once():
    routes, _ = shop()
    plain = summarize(routes)
    copies = {f"/copy{n}": routes["/item/00"].replace("</h1>", "</h1>" + "<p>Printed" * (n % 2)) for n in range(30)}
    summary = summarize(routes | copies)
    assert topic_paths(summary)["Tents"] == topic_paths(plain)["Tents"] | set(copies)
    assert {page.duplicate_of for page in summary.topics[0].pages[13:]} == {ORIGIN + "/item/00"}
    before = next(topic for topic in plain.topics if topic.title == "Tents")
    assert {phrase.text for phrase in summary.topics[0].key_phrases} == {phrase.text for phrase in before.key_phrases}


def test_every_cell_of_the_grid_runs_and_repeats():
    grouping = analyse(shop(6)[0], Method(raw_text=True, clustering="single")).grouping
    text = [
        f"{features}-{selection}-20"
        for features in ("tfidf", "kea", "cnc")
        for selection in ("df", "tv", "ig", "mi", "chi")
    ]
    for name in [*text, "in-10", "out-all", "tfidf-tv-all+in-20@0.3"]:
        for algorithm in ("km", "xm"):
            configuration = Configuration.parse(f"{algorithm}-{name}")
            labels = grouping.labels(configuration, 3)
            assert 1 < len(set(labels)) <= 20, configuration
            assert labels.tolist() == grouping.labels(configuration, 3).tolist()


def test_lambda_scales_the_text_vector_and_the_link_vector():
    grid = analyse(shop(6)[0], Method(raw_text=True, clustering="single")).grouping.grid
    text, links, both = (
        grid.points(Configuration.parse(f"xm-{name}")) for name in ("cnc-tv-9", "out-7", "cnc-tv-9+out-7@0.4")
    )
    assert both == pytest.approx(np.hstack([0.4 * text, 0.6 * links]))
    assert set(links.ravel()) == {0, 1}


@pytest.fixture(params=["compiled", "python"])
def both_paths(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(clusterers, "has_compiled_core", lambda: False)


def test_x_means_finds_the_blobs(both_paths):
    truth = np.repeat(np.arange(4), 40)
    points = np.array([[0, 0], [0, 9], [40, 0], [40, 9]])[truth] + np.random.default_rng(0).normal(0, 0.3, (160, 2))
    labels = x_means(points, spread_centres(points, 2, 0), 20, 0)
    assert len(set(labels)) == len(set(zip(labels, truth, strict=True))) == 4
    equal = np.repeat(np.eye(3), 5, axis=0)
    assert len(set(x_means(equal, spread_centres(equal, 2, 0), 20, 0))) in (2, 3)


@pytest.mark.parametrize("seed", [0, 1, 2**31 - 1])
def test_every_seed_fixes_the_splits(seed, both_paths):
    generator = np.random.default_rng(0)
    points = generator.normal(size=(30, 10)).repeat(8, axis=0) + generator.normal(scale=0.1, size=(240, 10))
    runs = [x_means(points, points[::40], 20, seed) for _ in range(4)]
    assert runs[0].max() > 5
    assert all(np.array_equal(run, runs[0]) for run in runs)
