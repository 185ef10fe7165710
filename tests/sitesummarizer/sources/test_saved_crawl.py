import gzip
import sys
import time
from pathlib import Path

import pytest
from w3lib.http import basic_auth_header
from warcio.archiveiterator import ArchiveIterator

from sitesummarizer import InputError, summarize
from tests.support.runs import run
from tests.support.sites import flat_site, page, shop
from tests.support.stored import write_folder
from tests.support.web import Reply, redirect


def but_for_the_path(summary):
    return summary | {"options": summary["options"] | {"path": None}}


def test_reading_it_back_gives_the_same_summary(serve, crawl, read, tmp_path):
    routes, _ = shop()
    odd = {
        "/moved": redirect("/c1", 301),
        "/dead": Reply(reset=True),
        "/busy": Reply(status=500),
        "/download": Reply(b"%PDF" * 50_000, headers={"Content-Type": "application/pdf"}),
        "/packed": Reply(gzip.compress(page("Packed", "/deep").encode()), headers={"Content-Encoding": "gzip"}),
        "/latin": Reply(page("Café").encode("latin-1"), headers={"Content-Type": "text/html; charset=latin-1"}),
        "/unlisted": Reply(page("Unlisted"), headers={"X-Robots-Tag": "noindex"}),
        "/refreshed": Reply(page("Refreshed"), headers={"Refresh": "0; url=/c2"}),
        "/banned": page("Banned"),
        "/left-out": page("Left out"),
    }
    routes["/"] += "".join(f'<a href="{path}">link</a>' for path in [*odd, "/gone"])
    routes |= {"/deep": page("Deep", "/deeper"), "/robots.txt": Reply("User-agent: *\nDisallow: /banned")}
    server = serve(routes | odd)
    saved = tmp_path / "site.warc.gz"
    live = crawl(server.url, "-O", saved, max_depth=2, exclude="/left-out", settings={"RETRY_ENABLED": 0})
    assert live.crawl["unread_limits"] == ["max_depth"] and len(live.broken) == 3
    server.close()
    time.sleep(1)  # so that a summary dated by the clock would differ
    assert but_for_the_path(read(saved).summary) == live.summary
    assert len(read(saved, topics=2, max_pages=30).paths) == 30
    assert "it is an input" in read(saved, "-O", saved).error

    check = run([Path(sys.executable).with_name("warcio"), "check", "-v", saved], tmp_path)
    assert check.returncode == 0 and "digest pass" in check.stdout
    with saved.open("rb") as file:
        bodies = {each.rec_headers["WARC-Target-URI"]: each.content_stream().read() for each in ArchiveIterator(file)}
    assert bodies[server.url + "c1"].decode() == routes["/c1"]


def test_it_holds_no_password_and_no_cookie(serve, command, tmp_path):
    login = basic_auth_header("ann", "open-sesame").decode()

    def members_only(html, **headers):
        given = {"Set-Cookie": "session=chocolate-chip", "X-Auth-Token": "chocolate-chip"} | headers
        reply = Reply(html, 302 if headers else 200, given)
        return lambda visit: reply if visit.headers.get("Authorization") == login else Reply(status=401)

    routes = {path: members_only(html) for path, html in flat_site(3, "/away").items()}
    server = serve(routes)
    secret_url = server.url.replace("//", "//ann:open-sesame@")
    routes["/away"] = members_only("", Location=secret_url + "p1;jsessionid=chocolate-chip")
    assert command(secret_url, "-o", "site.warc", "-o", "site.warc.gz").returncode == 0
    assert any("chocolate-chip" in visit.headers.get("Cookie", "") for visit in server.visits)
    for content in ((tmp_path / "site.warc").read_bytes(), gzip.decompress((tmp_path / "site.warc.gz").read_bytes())):
        assert content.startswith(b"WARC/1.0") and b"Page /p2" in content
        for secret in ("open-sesame", "chocolate-chip", login.split()[1], "cookie:", "authorization:"):
            assert secret.lower().encode() not in content.lower()


def test_a_failed_crawl_goes_beside_the_last_one_and_reads_back_as_failed(refusing_site, crawl, read, tmp_path):
    saved = tmp_path / "site.warc.gz"
    saved.write_bytes(b"last week's")
    live = crawl(refusing_site.url, "-O", saved).partial
    assert saved.read_bytes() == b"last week's"
    assert but_for_the_path(read(tmp_path / "site.partial.warc.gz").partial) == live


def test_a_folder_saved_as_a_crawl_keeps_its_unlinked_pages(read, tmp_path):
    folder = write_folder(tmp_path / "public", {"/": page("Start", "/a/"), "/a/": page("A"), "/b (1)/": page("B")})
    first = read(folder, "-O", tmp_path / "site.warc.gz", url="nowhere.example").summary
    assert len(first["crawl"]["orphans"]) == 1
    assert but_for_the_path(read(tmp_path / "site.warc.gz").summary) == but_for_the_path(first)


def test_a_rendered_crawl_reads_back_without_a_browser(serve, crawl, read, chromium, tmp_path):
    drawn = f"<title>App</title><body><script>document.body.innerHTML = {page('Drawn', '/moved')!r}</script>"
    server = serve({"/": drawn, "/moved": "<script>location = '/plain'</script>", "/plain": page("Plain")})
    live = crawl(server.url, "-O", tmp_path / "site.warc.gz", render=True)
    again = read(tmp_path / "site.warc.gz", settings={"SITE_BROWSER": "none-such"})
    assert live.paths == {"/", "/plain"}
    assert again.summary | {"options": None} == live.summary | {"options": None}


def test_from_python(serve, tmp_path):
    saved = tmp_path / "site.warc.gz"
    live = summarize(serve(flat_site(4)).url, save_crawl=saved, sitemap=True)
    again = summarize(saved)
    assert (again.topics, again.crawl, again.created) == (live.topics, live.crawl, live.created)
    with pytest.raises(InputError, match="save_crawl="):
        live.save(tmp_path / "late.warc.gz")
