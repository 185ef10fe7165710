"""Statuses, headers and bodies that browsers put up with."""

import io
import zipfile

import pytest
from PIL import Image
from scrapy.http import Headers

from sitesummarizer.models.extraction.parsing import robots_directives
from sitesummarizer.web.responses import robots_header
from tests.support.sites import flat_site, page
from tests.support.web import Reply


def picture(kind):
    Image.effect_noise((40, 40), 50).save(file := io.BytesIO(), kind)
    return file.getvalue()


def test_a_file_sent_as_html_is_no_page(serve, crawl):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writer:
        writer.writestr("index.html", page("Packed"))
    files = {f"/{kind}": picture(kind) for kind in ("jpeg", "png", "gif", "webp", "pdf")}
    files |= {"/zip": archive.getvalue(), "/plain-pdf": b"\n%PDF-1.4\n1 0 obj\n<< /Type /VisitedPages >>\nendobj"}
    files["/feed/"] = b'<?xml version="1.0"?>\n<!-- made by hand -->\n<rss version="2.0"><title>News</title></rss>'
    pages = {"/pasted": page("Pasted \x0b from a slide \x01"), "/warning": "Notice: no index<br>" + page("Warned")}
    result = crawl(serve(flat_site(3, *files, *pages) | files | pages).url)
    assert result.paths == {"/", "/p0", "/p1", "/p2", *pages}
    assert result.crawl["skipped"] == {"not HTML": len(files)}


def raw(title, *headers, status="200 OK"):
    lines = [f"HTTP/1.1 {status}", "Content-Type: text/html", "Connection: close", *headers, "", page(title)]
    return Reply("\r\n".join(lines), raw=True)


def test_odd_statuses_and_headers(serve, crawl):
    odd = {
        "/policy": raw("Policy", "Content-Security-Policy: " + "a.example " * 3500),
        "/spaced": raw("Spaced", "X Powered By: steam", "X-Cache : hit", ": nameless", "no colon", "Ünï: cödé"),
        "/identity": raw("Identity", "Transfer-Encoding: identity"),
        "/length": raw("Length", "Content-Length: unknown"),
        "/encoding": raw("Encoding", "Content-Encoding: UTF-8"),
        "/changed": raw("Changed", status="203 Non-Authoritative Information"),
        "/reloads": raw("Reloads", "Refresh: 300"),
    }
    moved = {"/old": Reply("Moved", headers={"Refresh": "0; url=/new"}), "/new": page("New")}
    result = crawl(serve(flat_site(0, *odd, "/old") | odd | moved).url)
    assert (result.paths, result.broken) == ({"/", "/new", *odd}, {})


@pytest.mark.parametrize(
    ("headers", "directives"),
    [
        (["noindex, max-snippet:-1"], {"noindex"}),
        (["max-image-preview: none"], set()),
        (["max-snippet: 0, nofollow"], {"nosnippet", "nofollow"}),
        (["unavailable_after: Friday, 25 Jun 2100 15:00:00 PST, NOINDEX"], {"noindex"}),
        (["otherbot: noindex, nofollow", "nosnippet"], {"nosnippet"}),
        (["nofollow, otherbot: noindex, SiteSummarizer: max-snippet:0"], {"nofollow", "nosnippet"}),
    ],
)
def test_the_robots_header(headers, directives):
    assert robots_directives(robots_header(Headers({"X-Robots-Tag": headers}))) == directives


def test_cloudflares_own_links_are_neither_followed_nor_broken(serve, crawl):
    server = serve(flat_site(4, "/cdn-cgi/l/email-protection#8af", "/cdn-cgi/content?id=1"))
    assert crawl(server.url).broken == {}
    assert not [path for path in server.paths if "cdn-cgi" in path]
