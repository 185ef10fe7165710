"""A user's own item pipeline, named in ITEM_PIPELINES without the project's."""

import json
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from pathlib import PurePosixPath

import numpy as np
import pytest

from sitesummarizer.feeds.page_lines import plain_value
from tests.support.runs import ROOT, environment
from tests.support.sites import flat_site

PIPELINES = """
import threading
import numpy
from scrapy.exceptions import DropItem

class Mine:
    def process_item(self, page):
        if page.url.endswith(tuple(DROPPED)):
            raise DropItem("not wanted")
        page.vector = numpy.array([0.5, 2])
        page.lock = threading.Lock()
        return page
"""


@pytest.fixture
def crawl_with_pipeline(serve, crawl, tmp_path):
    def start(dropped):
        (tmp_path / "mine.py").write_text(f"DROPPED = {dropped}\n{PIPELINES}")
        settings = {"ITEM_PIPELINES": '{"mine.Mine": 400}'}
        variables = environment(PYTHONPATH=f"{ROOT}:{tmp_path}")
        return crawl(serve(flat_site(5)).url, "-O", "pages.jsonl:pages", settings=settings, env=variables)

    return start


@pytest.mark.parametrize("dropped", [["/p1", "/p3"], ["/", "/p1"]])
def test_it_can_drop_pages_and_attach_anything(crawl_with_pipeline, tmp_path, dropped):
    result = crawl_with_pipeline(dropped)
    assert result.paths == flat_site(5).keys() - dropped
    assert (result.crawl["skipped"], result.crawl["complete"]) == ({"dropped by a pipeline": 2}, True)
    lines = [json.loads(line) for line in (tmp_path / "pages.jsonl").read_bytes().splitlines()]
    assert [line["added"]["vector"] for line in lines] == [[0.5, 2]] * 4
    assert "lock" in lines[0]["added"]["lock"]


def test_dropping_every_page_gets_one_line(crawl_with_pipeline):
    assert "dropped them all" in crawl_with_pipeline([""]).error


@dataclass
class Entity:
    name: str
    scores: object


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (np.array([[1, 2], [3, 4]]), [[1, 2], [3, 4]]),
        ([np.float32(0.5), np.int64(3), np.bool_(True)], [0.5, 3, True]),
        (np.array([np.nan, np.inf]), [None, None]),
        ({10, 9, 100}, [9, 10, 100]),
        (frozenset({"a", 1}), ["a", 1]),
        ({(1, 2): b"hi", 3: None}, {"[1, 2]": "aGk=", "3": None}),
        (Entity("Ann", (0.5,)), {"name": "Ann", "scores": [0.5]}),
        ([date(2024, 5, 1), Decimal("1.10"), PurePosixPath("a/b")], ["2024-05-01", "1.10", "a/b"]),
        (Enum("Mood", {"GLAD": "glad"}).GLAD, "glad"),
    ],
)
def test_values_that_json_cannot_hold(value, plain):
    assert json.loads(json.dumps(plain_value(value), allow_nan=False)) == plain


def test_a_value_that_holds_itself():
    loop = [1]
    loop.append(loop)
    assert plain_value(loop) == [1, "..."]
