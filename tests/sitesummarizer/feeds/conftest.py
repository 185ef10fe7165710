from html import escape

import pytest
from playwright.sync_api import sync_playwright

from tests.support import summaries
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


@pytest.fixture(scope="session")
def reports(tmp_path_factory):
    """A folder of reports on made-up summaries."""
    folder = tmp_path_factory.mktemp("reports")
    summaries.town().save(folder / "town.html")
    summaries.with_news(summaries.made_up({"Taxes": 30, "Tutorial": 8})).save(folder / "news.html")
    summaries.arabic().save(folder / "arabic.html")
    return folder


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )


@pytest.fixture
def view(browser, reports):
    """Opens one of `reports` by name, or any file. No page may ask the network for anything, or log an error."""
    tabs, events = [], []

    def open_report(file="town", width=1366, fragment="", **options):
        tab = browser.new_page(viewport={"width": width, "height": 768}, **options)
        tabs.append(tab)
        tab.on("request", lambda request: request.is_navigation_request() or events.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            tab.on(event, lambda what: tab.url.startswith("file:") and events.append(str(what)))
        tab.goto((reports / f"{file}.html" if isinstance(file, str) else file).as_uri() + fragment)
        return tab

    yield open_report
    for tab in tabs:
        tab.close()
    assert events == []
