from html import escape

import pytest

from tests.support.runs import run, scrapy_command
from tests.support.sites import page, shop
from tests.support.web import Server

HOSTILE = '=HYPERLINK("x") <script>alert(1)</script> [a](javascript:b) *c* \x1b[31m {{ 7*7 }} <img src=x> www.evil.test'
FEEDS = ("s.html", "s.json", "s.jsonl", "s.md", "llms.txt", "s.csv", "pages.jsonl:pages")


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    """One crawl into every feed, of a shop with a hostile title, a duplicate, a broken link and unread pages."""
    folder, routes = tmp_path_factory.mktemp("feeds"), shop(32)[0]
    routes["/c0"] = routes["/c0"].replace(
        "<ul>", '<a href="/odd">a</a> <a href="/copy">b</a> <a href="/gone">c</a> <a href="/item/31">d</a><ul>'
    )
    routes["/odd"] = page(escape(HOSTILE), *(f"/more/unread{n}" for n in range(50)), "javascript:alert(1)")
    routes["/copy"] = routes["/item/50"]
    server = Server(routes)
    outputs = [word for feed in FEEDS for word in ("-O", feed)]
    done = run(scrapy_command(server.url, *outputs, max_depth=2), folder)
    server.close()
    assert done.returncode == 0, done.stderr
    (folder / "log").write_text(done.stderr)
    return folder
