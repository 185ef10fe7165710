"""A site with little text is told the true cause."""

import pytest

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.crawl import NOINDEX, Crawl
from sitesummarizer.models.summarizing.notes import refuse_empty
from tests.support.offline import analyse, summarize
from tests.support.subjects import posts, with_home

SCRIPT = '<script src="/counter.js"></script>'


def notes_beside(pages):
    return summarize(with_home(posts(2)[0]) | pages).crawl.notes


@pytest.mark.parametrize("folder", ["tag", "subject"])
def test_short_lists_are_not_blamed_on_javascript(folder):
    lists = {
        f"/{folder}/{n}/": f'<title>T{n}</title>{SCRIPT}<h1>T{n}</h1><p><a href="/x{n}">Post {n}</a>' for n in range(40)
    }
    assert notes_beside(lists) == []


def test_blank_pages_with_scripts_are():
    (note,) = notes_beside({f"/app/{n}": f"<title>View {n}</title>{SCRIPT}<div id=root></div>" for n in range(40)})
    assert note.startswith("40 of")
    assert "--render" in note


def test_a_site_that_is_nearly_all_noindex_is_told_so():
    site = analyse({"/": f"<title>Shop</title>{SCRIPT}<h1>Shop</h1>"}).site
    with pytest.raises(InputError, match=r"30 of its 31 pages ask not to be indexed \(noindex\)"):
        refuse_empty(site, Crawl(skipped={NOINDEX: 30}))


@pytest.mark.parametrize("body", ["Loading…", "You need to enable JavaScript in your browser to run this app."])
def test_a_shell_is_refused(body):
    with pytest.raises(InputError, match="empty shell"):
        summarize({"/": f"<title>App</title>{SCRIPT}<p>{body}</p>"})


@pytest.mark.parametrize(
    "body",
    ['<p><a href="/a">Annual report</a></p>', "<p>Ann Lee writes JavaScript and Python for small shops in Leeds.</p>"],
)
def test_a_short_page_with_a_script_is_no_shell(body):
    assert summarize({"/": f"<title>Ann</title>{SCRIPT}{body}"}).crawl.notes == []
