import json
import re

import pytest

from tests.support.resolver import PUBLIC, SETTINGS
from tests.support.runs import environment
from tests.support.sites import page, prose
from tests.support.web import Reply, redirect

SHELL = '<title>App</title><div id="root"></div><noscript>Enable JavaScript.</noscript><script src="/app.js"></script>'
APP = """fetch("/data" + location.pathname).then((reply) => reply.json()).then((html) => {
  document.getElementById("root").innerHTML = html;
});"""


def application():
    views = {
        "/": f'<p>{prose(1)}</p><a href="/next">Next</a><a href="/moved">Moved</a>',
        "/next": f"<p>{prose(2, 'Coffee')}</p>",
    }
    routes = {
        f"/data{path}": Reply(json.dumps(html), headers={"Content-Type": "application/json"})
        for path, html in views.items()
    }
    routes |= {"/moved": "<script>location = '/plain'</script>", "/plain": page("Plain")}
    return routes | dict.fromkeys(views, SHELL) | {"/app.js": Reply(APP, headers={"Content-Type": "text/javascript"})}


def test_an_empty_shell_names_the_option(serve, crawl):
    result = crawl(serve(application()).url)
    assert "render=true" in result.error
    assert not result.file.exists()


def test_a_missing_browser_is_named(serve, crawl):
    assert "SITE_BROWSER" in crawl(serve({}).url, render="true", settings={"SITE_BROWSER": "/no/such/browser"}).error


@pytest.mark.parametrize("as_on_windows", [0, 1])
def test_render_runs_the_scripts(serve, crawl, chromium, as_on_windows):
    server = serve(application())
    # In debug mode, asyncio refuses a call from another thread.
    settings, env = {"_PLAYWRIGHT_THREADED_LOOP": as_on_windows}, environment(PYTHONASYNCIODEBUG="1")
    result = crawl(server.url, render="true", settings=settings, env=env)
    assert "DeprecationWarning" not in result.log
    assert result.paths == {"/", "/next", "/plain"}, result.crawl
    best = {entry["url"]: entry["best_sentence"] for entry in result.summary["topics"][0]["pages"]}
    assert best[server.url + "next"] in re.split(r"(?<=\.) ", prose(2, "Coffee"))
    assert server.paths.count("/next") == server.paths.count("/app.js") == 1


def test_a_rendered_page_cannot_reach_inside(serve, crawl, chromium):
    inside = serve({})
    script = f"""<script src="{inside.url}a.js"></script><script src="/bounce.js"></script><img src="{inside.url}b.png">
    <iframe src="{inside.url}c"></iframe><link rel="prefetch" href="{inside.url}g"><script>
    fetch("{inside.url}d"); new WebSocket("{inside.url.replace("http", "ws")}e"); window.open("{inside.url}f");
    new Worker(URL.createObjectURL(new Blob(['fetch("{inside.url}h")'])));
    document.body.append("{prose(5)}");</script>"""
    public = serve({"/": f"<body>{script}", "/bounce.js": redirect(inside.url)}, host=PUBLIC)
    result = crawl(public.url, render="true", settings=SETTINGS)
    assert result.summary["overview"]["key_sentences"][0]["text"] in prose(5)
    assert not inside.visits
