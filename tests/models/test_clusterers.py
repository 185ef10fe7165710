"""X-means, and the 2008 paper's grid."""

import numpy as np
import pytest

from sitesummarizer.models import xmeans
from sitesummarizer.models.arrays import unit_rows
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.papers.grid import centroids, k_means, spread_centres
from sitesummarizer.models.topics.clusters import find_clusters
from sitesummarizer.models.xmeans import x_means
from tests.support.offline import ORIGIN, analyse, summarize
from tests.support.sites import shop
from tests.support.subjects import posts, with_home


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
            labels = grouping.topic_of_every_page(configuration, 3)
            assert 1 < len(set(labels)) <= 20, configuration
            assert labels.tolist() == grouping.topic_of_every_page(configuration, 3).tolist()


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
        monkeypatch.setattr(xmeans, "has_compiled_core", lambda: False)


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


def test_k_means_ends_where_each_point_is_nearest_to_its_own_centre():
    points = np.random.default_rng(0).normal(size=(90, 3))
    labels = k_means(points, 4, 1)
    assert set(labels) == {0, 1, 2, 3}
    assert xmeans.nearest(points, centroids(points, labels)).tolist() == labels.tolist()


def clusters_of(subject_count, page_count=300, noise=0.1, seed=0):
    """For each cluster, the subjects of its pages. A page is its subject's axis plus noise of its own."""
    subjects = np.arange(page_count) % subject_count
    vectors = np.eye(subject_count, 200)[subjects] + np.random.default_rng(seed).normal(0, noise, (page_count, 200))
    return [subjects[cluster] for cluster in find_clusters(unit_rows(vectors), seed)]


def misplaced(clusters):
    return sum(len(cluster) - np.bincount(cluster).max() for cluster in clusters)


@pytest.mark.parametrize("seed", range(3))
def test_x_means_finds_as_many_clusters_as_the_subjects_need(seed, both_paths):
    """The sites are of one size, so no fixed count can pass: it would mix the many subjects, or shatter the few."""
    few, many = clusters_of(17, noise=0.05, seed=seed), clusters_of(25, noise=0.05, seed=seed)
    assert misplaced(few) == 0
    assert misplaced(many) <= 24  # of 300; with 20 clusters it would be 60
    assert len(few) <= 20 < len(many)


def test_pages_that_are_mostly_their_own_detail_still_fall_into_their_subjects():
    assert misplaced(clusters_of(24, noise=0.15)) < 45


def test_subtopics_are_the_clusters_that_x_means_finds():
    routes, paths = posts(15)
    (topic,) = summarize(with_home(routes), Method(topics=1)).topics
    assert {part.title: {page.url.removeprefix(ORIGIN) for page in part.pages} for part in topic.subtopics} == paths
