import numpy as np
import pytest

from sitesummarizer.models.site.duplicates import exact_copies
from tests.support.offline import ORIGIN, summarize

ACTS = "patch restart isolate inspect audit monitor replace document".split()
THINGS = "server laptop router printer gateway".split()
FORM = "".join(f"<p>Staff should {act} each {thing} promptly.</p>" for act in ACTS for thing in THINGS)
OTHERS = {f"/other{n}": f"<title>Other {n}</title><p>Page number {n} has little to say." for n in range(12)}


def advisory(title, description):
    return f"<title>{title}</title><h1>{title}</h1><p>{description}</p>{FORM}"


DEBIAN = advisory("Debian advisory", "A flaw in the kernel lets local users gain privileges.")
FIREFOX = advisory("Firefox advisory", "A crafted image crashes the browser and leaks cookies.")


def originals(*pages):
    summary = summarize(
        {"/": "<title>Home</title><p>Welcome."} | OTHERS | {f"/{n}": html for n, html in enumerate(pages)}
    )
    entries = [*summary.other_pages, *(page for topic in summary.topics for page in topic.pages)]
    return {
        page.url.removeprefix(ORIGIN): page.duplicate_of.removeprefix(ORIGIN) for page in entries if page.duplicate_of
    }


@pytest.mark.parametrize(
    "pages",
    [
        (DEBIAN, FIREFOX),
        (DEBIAN, DEBIAN.replace("Debian", "Ubuntu")),
        (DEBIAN.replace("Debian advisory", "Advisory 17"), FIREFOX.replace("Firefox advisory", "Advisory 18")),
    ],
)
def test_pages_that_fill_in_one_form_are_distinct(pages):
    assert originals(*pages) == {}


@pytest.mark.parametrize(
    "copy",
    [
        DEBIAN,
        DEBIAN + "<p>Printed on Monday.",
        DEBIAN.replace("Debian advisory", "Debian advisory (print version)"),
        DEBIAN.replace("gain", "obtain"),
    ],
)
def test_a_copy_with_small_changes_is_a_duplicate(copy):
    assert originals(DEBIAN, copy) == {"/1": "/0"}


def test_a_near_copy_finds_its_own_original_among_pages_on_one_form():
    assert originals(DEBIAN, FIREFOX, FIREFOX + "<p>Printed on Monday.") == {"/2": "/1"}


def test_exact_copies_are_told_from_near_ones():
    assert exact_copies([b"a", b"a", b"a2", b"b"], np.array([0, 0, 0, 3])).tolist() == [False, True, False, False]


def teaser(number):
    text = " ".join(f"Crews {act} each {THINGS[number]} by the river." for act in ACTS)
    return f'<h2>Related</h2><h3><a href="/other{number}">Other {number}</a></h3><p>{text}</p>'


@pytest.mark.parametrize("count", [2, 7])
def test_short_pages_that_share_a_teaser_are_distinct(count):
    pages = [f"<title>Notice</title><p>Closed on day {day}.</p>{teaser(0)}" for day in range(count)]
    assert originals(*pages) == {}


def test_short_pages_that_share_a_box_with_no_link_are_distinct():
    assert originals(*(f"<title>Notice {day}</title><p>Closed on day {day}.</p>{FORM}" for day in range(7))) == {}


def test_twins_are_found_whatever_teasers_stand_beside_them():
    text = " ".join(f"Please {act} the old boiler before winter comes." for act in ACTS[:5])
    assert originals(*(f"<title>Boilers</title><p>{text}</p>{teaser(n)}" for n in range(2))) == {"/1": "/0"}


def test_many_near_copies_of_one_page_are_all_found():
    assert originals(*(f"{DEBIAN}<p>Printed on day {n}." for n in range(7))) == {f"/{n}": "/0" for n in range(1, 7)}
