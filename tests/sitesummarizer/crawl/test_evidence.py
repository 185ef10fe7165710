"""The audit states a fault only on evidence."""

import openpyxl

from tests.support.sites import flat_site, page
from tests.support.stored import write_folder
from tests.support.web import Reply


def sitemap(site, *paths):
    return "<urlset>" + "".join(f"<url><loc>{site.origin}{path}</loc></url>" for path in paths) + "</urlset>"


def test_a_link_with_a_query_is_judged_as_it_was_written(serve, crawl):
    routes = flat_site(12, "/post?id=1", "/post?id=2", "/form?id=1") | {"/post?id=1": page("Post")}
    run = crawl(serve(routes | {"/form": Reply(status=403), "/form?id=1": page("Form")}).url)
    assert (run.broken, run.crawl["refused"]) == ({"/post?id=2": "HTTP 404 Not Found"}, {})
    assert run.crawl["broken_links"][0]["referrer_count"] == 1


def test_what_lies_behind_a_failed_hub_is_unknown(serve, crawl, tmp_path):
    site = serve(flat_site(12, "/hub") | {"/hub": Reply(status=503), "/a": page("A"), "/lost": page("Lost")})
    site.routes["/sitemap.xml"] = sitemap(site, "/a", "/lost")
    run = crawl(site.url, "-O", "a.xlsx", "-O", "r.html", sitemap=True, settings={"RETRY_TIMES": 0})
    assert (run.crawl["orphans"], run.crawl["maybe_orphans"]) == ([], [site.url + "a", site.url + "lost"])
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert (book["Broken links"].max_row, book["Unknown"].max_row) == (1, 4)
    assert "to fix" not in (tmp_path / "r.html").read_text()

    site.routes["/hub"] = page("Hub", "/a")
    assert crawl(site.url, sitemap=True).crawl["orphans"] == [site.url + "lost"]


def test_a_partial_copy_is_called_one(crawl, tmp_path):
    write_folder(tmp_path / "part", flat_site(30, *(f"/news/{number}" for number in range(60))) | {"/x": page("X")})
    for path, more in (("part", ("-O", "saved.warc.gz")), ("saved.warc.gz", ())):
        run = crawl(None, *more, path=path)
        assert (run.broken, run.crawl["orphans"]) == ({}, [])
        assert "This covers 32 of about 92 pages. The folder is a partial copy" in run.log

    write_folder(tmp_path / "whole", flat_site(3, "/typo", "/gone"))
    assert set(crawl(None, path="whole").broken) == {"/typo", "/gone"}
