"""A summary's JSON, after another program has read and written it."""

import json

import pytest

from sitesummarizer import Summary
from sitesummarizer.feeds.loading import decode
from sitesummarizer.models.errors import InputError
from tests.support.runs import ROOT

STORED = (ROOT / "tests/sitesummarizer/data/shop-0.2.0.json").read_bytes()


def test_whole_numbers_may_have_a_point():
    rewritten = json.dumps(json.loads(STORED, parse_int=float)).encode()
    loaded = decode(rewritten, Summary, "s.json")
    assert loaded == decode(STORED, Summary, "s.json")
    assert type(loaded.crawl.pages) is int


@pytest.mark.parametrize("date", ["02/01/2027 17:53:17", "2027/01/02", "2 January 2027"])
def test_a_respelt_date_is_refused(date):
    (stored,) = json.loads(STORED)
    with pytest.raises(InputError, match=f"summary.created is '{date}', and a date must be written as"):
        decode(json.dumps(stored | {"created": date}).encode(), Summary, "s.json")
