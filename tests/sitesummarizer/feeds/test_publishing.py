"""llms.txt and llms-full.txt hold only what an anonymous visitor is led to, and a report can be sent on."""

import gzip
import re
from urllib.parse import unquote

import pytest

from sitesummarizer import Summary
from tests.support.runs import environment
from tests.support.sites import flat_site, page, prose
from tests.support.stored import write_folder
from tests.support.web import Reply

BOTH = ("-o", "llms.txt", "-o", "llms-full.txt")
SECRET = "Fernhill is a company that will lay off forty people in March."


def published(folder):
    return (folder / "llms.txt").read_text() + (folder / "llms-full.txt").read_text()


def test_a_page_that_nothing_leads_to_is_held_back_and_named(command, tmp_path):
    drafts = {path: page("About us: layoffs", text=SECRET + prose(path)) for path in ("/about.html", "/_drafts/a.html")}
    sitemap = "<urlset><url><loc>http://localhost:1313/listed.html</loc></url></urlset>"
    listed = {"/sitemap.xml": sitemap, "/listed.html": page("Listed", "/beyond.html"), "/beyond.html": page("Beyond")}
    write_folder(tmp_path / "public", flat_site(4) | drafts | listed)
    done = command("public", "--url", "https://site.test/", *BOTH, "-o", "s.json", "-o", "s.warc.gz")
    text = published(tmp_path)
    assert [word in text for word in ("/listed.html", "/beyond.html", "lay", "drafts")] == [True, True, False, False]
    assert all(part in done.stderr for part in (*drafts, "--publish"))

    assert Summary.load(tmp_path / "s.json").save(tmp_path / "llms.txt") or published(tmp_path) == text
    assert command("s.warc.gz", *BOTH).returncode == 0 and published(tmp_path) == text
    command("public", "--url", "https://site.test/", "--publish", "/_drafts", *BOTH)
    assert [word in published(tmp_path) for word in ("/_drafts/a.html", "/about.html")] == [True, False]


def for_members(html):
    """The login also opens a session, whose cookie would do as well."""

    def answer(visit):
        if "Authorization" in visit.headers or "member" in visit.headers.get("Cookie", ""):
            return Reply(html, headers={"Set-Cookie": "member=1; Path=/"})
        return Reply(status=401)

    return answer


@pytest.mark.parametrize("way", ["netrc", "address"])
def test_what_a_login_opened_is_held_back(serve, command, tmp_path, way):
    routes = flat_site(3, "/members") | {
        "/members": for_members(page("Members", "/minutes", "/unguarded", text=SECRET)),
        "/minutes": for_members(page("Minutes", text=SECRET + prose(1))),
        "/unguarded": page("Unguarded", text=SECRET + prose(2)),
        "/p0": page("Public", "/deeper"),
        "/deeper": page("Deeper", "/board"),
        "/board": for_members(page("Board", text=SECRET + prose(3))),
    }
    site = serve(routes)
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ann password pw" * (way == "netrc"))
    url = site.url.replace("//", "//ann:pw@") if way == "address" else site.url
    done = command(url, *BOTH, "-o", "r.html", "-o", "s.warc.gz", env=environment(NETRC=str(tmp_path / "netrc")))
    assert ("lay off" in published(tmp_path), "/deeper" in published(tmp_path)) == (False, True)
    assert all(path in done.stderr for path in ("/members", "/minutes", "/unguarded", "/board"))
    assert "A login was used: this covers 4 pages" in (tmp_path / "r.html").read_text()
    assert command("s.warc.gz", *BOTH).returncode == 0 and "lay off" not in published(tmp_path)


def test_a_site_that_is_all_behind_a_login_gives_no_llms_txt_unasked(serve, command, tmp_path):
    url = serve({path: for_members(html) for path, html in flat_site(3).items()}).url.replace("//", "//ann:pw@")
    done = command(url, "-o", "llms.txt", "-o", "r.html")
    assert (done.returncode, '--publish "*"' in done.stderr) == (1, True)
    assert [file.name for file in tmp_path.iterdir()] == ["r.html"]
    assert command(url, "--publish", "*", *BOTH).returncode == 0 and "/p2" in published(tmp_path)


@pytest.mark.parametrize(
    "routes",
    [
        {"/robots.txt": "User-agent: *\nContent-Signal: search=yes, ai-input=no\nAllow: /"},
        {"/p1": page("Closed", text=SECRET, head='<meta name="robots" content="noai, noimageai">')},
        {"/p1": Reply(page("Closed", text=SECRET), headers={"X-Robots-Tag": "noai"})},
    ],
    ids=["Content-Signal", "meta", "header"],
)
def test_text_that_is_closed_to_ai_is_not_given(serve, command, tmp_path, routes):
    site = serve(flat_site(3) | {"/p1": page("Closed", text=SECRET)} | routes)
    command(site.url, *BOTH, "-o", "r.md")
    assert ("lay off" in published(tmp_path), "/p1" in published(tmp_path)) == (False, True)
    assert "be given to no AI" in (tmp_path / "r.md").read_text()
    command(site.url, "--publish", "*", *BOTH)
    assert SECRET in (tmp_path / "llms-full.txt").read_text()


@pytest.mark.parametrize("report", ["r.html", "work/out/r.html", "work/public/r.html"])
def test_no_output_of_a_folder_names_the_senders_disk(command, tmp_path, report):
    write_folder(tmp_path / "work/public", {"/": page("Start", "a.html"), "/a.html": page("Tents")})
    others = ("s.md", "s.json", "s.csv", "llms.txt", "s.warc.gz")
    command(tmp_path / "work/public", *(word for name in (report, *others) for word in ("-o", name)))
    for name in (report, *others):
        content = (tmp_path / name).read_bytes()
        content = gzip.decompress(content) if name.endswith("gz") else content
        assert (tmp_path.name.encode() in content, b"file:/" in content) == (False, False), name
    (link,) = set(re.findall(r'href="([^"#]*a\.html)"', (tmp_path / report).read_text()))
    assert ((tmp_path / report).parent / unquote(link)).is_file()
