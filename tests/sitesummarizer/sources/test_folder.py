import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer import Summary, summarize
from sitesummarizer.models.errors import InputError
from sitesummarizer.sources.folder import Folder
from sitesummarizer.sources.page_files import Mount, page_files
from tests.support.runs import comparable, path_of, run
from tests.support.sites import flat_site, page, shop
from tests.support.stored import records, write_folder
from tests.support.web import redirect

URL = "https://nowhere.example/"


def as_files(routes):
    return {path if path.endswith("/") else f"{path}.html": html for path, html in routes.items()}


def test_a_folder_gives_the_summary_of_the_site_that_serves_it(serve, crawl, read, tmp_path):
    routes, _ = shop()
    server = serve(routes)
    live = crawl(server.url).summary
    asked = len(server.visits)
    stored = read(write_folder(tmp_path / "public", as_files(routes)), url=server.url).summary
    assert comparable(stored) | {"options": None} == comparable(live) | {"options": None}
    assert len(server.visits) == asked
    assert stored["options"]["path"] == "public"


def test_all_of_a_build_is_read_and_only_its_pages(read, tmp_path):
    chain = {f"/deep/{n}/": page(f"Step {n}", f"/deep/{n + 1}/") for n in range(6)} | {"/deep/6/": page("Bottom")}
    files = chain | {
        "/": page("Start", "/about", "guide", "/deep/0/", "/gone", "/leaflet.pdf", "/caf%C3%A9%20(1).html"),
        "/about.html": page("About"),
        "/guide/": page("Guide", "part"),
        "/guide/part.html": page("Part"),
        "/café (1).html": page("Café").encode("cp1252"),
        "/old/offer.html": page("Offer", "terms", "/deep/6/"),
        "/old/terms.html": page("Terms"),
        "/moved.html": '<meta http-equiv="refresh" content="0; url=/about">',
        "/private/notes.html": page("Notes"),
        "/robots.txt": "User-agent: *\nDisallow: /private/",
        "/feed/": '<?xml version="1.0"?>\n<rss><channel><title>News</title></channel></rss>',
        "/404.html": page("Lost in the woods"),
        "/google12ab.html": "google-site-verification: google12ab.html",
        "/about.html.orig": page("Backup"),
        "/.git/page.html": page("Hidden"),
        "/node_modules/x/index.html": page("Library"),
    }
    result = read(write_folder(tmp_path / "public", files), url=URL)
    linked = {"/", "/about", "/guide/", "/guide/part", "/caf%C3%A9%20(1).html", *chain}
    assert result.paths == linked | {"/old/offer", "/old/terms"}
    assert result.crawl["orphans"] == [URL + "old/offer", URL + "old/terms"]
    assert result.depths["/deep/6/"] == 7
    assert result.broken == {"/gone": "HTTP 404 Not Found"}
    assert "Café" in result.file.read_text()
    assert str(tmp_path) not in result.file.read_text()


def test_limits_hold_for_unlinked_pages(read, tmp_path):
    files = {"/": page("Start", "/a/"), "/a/": page("A", "/a/b/"), "/a/b/": page("B")}
    folder = write_folder(tmp_path / "public", files | {f"/x{n}.html": page(f"Lone {n}") for n in range(5)})
    few = read(folder, url=URL, max_pages=5, exclude="/x0.html")
    assert few.paths == {*files, "/x1.html", "/x2.html"}
    assert sum(few.crawl["unread"].values()) == 2
    assert read(folder, url=URL, max_depth=1).paths == {"/", "/a/"}


def test_a_trial_build_that_bans_crawlers_is_read(read, tmp_path):
    files = as_files(flat_site(3)) | {"/robots.txt": "User-agent: *\nDisallow: /\nCrawl-delay: 1000"}
    assert len(read(write_folder(tmp_path / "public", files)).paths) == 4


def test_nothing_outside_the_folder_is_read(read, tmp_path):
    write_folder(tmp_path, {"/secret.html": page("Secret"), "/public-2/": page("Secret")})
    links = ["../secret.html", "/%2e%2e/secret.html", "/..%2fsecret.html", "/..%2fpublic-2/", "/a%00.html"]
    links += ["/file.html", "/up/secret.html", "/pipe.html", "/alias.html", f"/{tmp_path}/secret.html"]
    links += [f"file://{tmp_path}/secret.html", f"/%2f{tmp_path}/secret.html", "/loop.html", "/" + "n" * 300]
    folder = write_folder(tmp_path / "public", {"/": page("Start", *links), "/real.html": page("Real")})
    for name, target in {"file.html": "../secret.html", "up": "..", "alias.html": "real.html"}.items():
        (folder / name).symlink_to(target)
    (folder / "loop.html").symlink_to("loop.html")
    os.mkfifo(folder / "pipe.html")
    result = read(folder, url=URL)
    assert result.paths == {"/", "/alias.html"}
    assert "Secret" not in result.file.read_text()


@given(st.lists(st.sampled_from(["..", "%2e%2e", "%2f", "/", "a", "up", "secret.html", "?", "\\", "%00", "."])))
def test_no_address_names_a_file_outside(tmp_path_factory, parts):
    top = tmp_path_factory.getbasetemp().resolve() / "bounds"
    if not top.exists():
        write_folder(top, {"/secret.html": "", "/index.html": "", "/public/a/": ""})
        (top / "public/up").symlink_to("..")
    assert Mount(top / "public", URL).file(URL + "".join(parts)) in (None, top / "public/a/index.html")


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


HOME, OTHER = page("Start", "a.html"), page("A")


@pytest.mark.parametrize(
    ("files", "url", "addresses"),
    [
        ({"/": HOME, "/a.html": OTHER}, "", "http://localhost/ a.html"),
        ({"/": HOME, "/a.html": OTHER}, "https://e.org/docs", "https://e.org/docs a.html"),
        ({"/": HOME, "/a.html": OTHER, "/CNAME": "e.org\n"}, "", "https://e.org/ a.html"),
        ({"/": HOME, "/a.html": OTHER, "/sitemap.xml": "<loc>http://e.org/a</loc>"}, "", "http://e.org/ a.html"),
        ({"/": page("S", head=canonical("https://e.org/v2/")), "/a.html": OTHER}, "", "https://e.org/v2/ a.html"),
        ({"/": page("S", head=canonical("https://e.org/en/")), "/en/": OTHER}, "", "https://e.org/ en/"),
        ({"/": page("S", "/project/a.html"), "/a.html": OTHER}, "", "http://localhost/project/ a.html"),
        ({"/": page("S", "a.html", "/feed/"), "/a.html": OTHER}, "", "http://localhost/ a.html"),
        ({"/dist/": page("S", "/a.html"), "/dist/a.html": OTHER}, "", "http://localhost/ a.html"),
        ({"/dist/": HOME, "/dist/a.html": OTHER}, "https://e.org/", "https://e.org/ a.html"),
        ({"/dist/": page("S", "/dist/a.html"), "/dist/a.html": OTHER}, "https://e.org/", "https://e.org/dist/ a.html"),
        ({"/e.org/docs/": HOME, "/e.org/docs/a.html": OTHER}, "https://e.org/", "https://e.org/docs/ a.html"),
        ({"/e.org/": HOME, "/e.org/a.html": OTHER, "/cdn.net/x.html": OTHER}, "", "https://e.org/ a.html"),
        ({"/e.org/docs/": HOME, "/e.org/docs/a.html": OTHER}, "", "https://e.org/docs/ a.html"),
        ({"/e.org/docs/": HOME, "/e.org/docs/a.html": OTHER}, "https://e.org/docs/", "https://e.org/docs/ a.html"),
        ({"/": "", "/hts-log.txt": "", "/e.org_81/": HOME, "/e.org_81/a.html": OTHER}, "", "http://e.org:81/ a.html"),
        ({"/": HOME, "/index.html@p=7.html": OTHER}, "https://e.org/", "https://e.org/ ?p=7"),
    ],
)
def test_where_a_folder_is_published(tmp_path, files, url, addresses):
    start, other = addresses.split()
    root = write_folder(tmp_path.resolve() / "public", files)
    folder = Folder(root, list(page_files(root)), url)
    assert folder.start == start
    assert start.rstrip("/") + "/" + other in folder.pages()


@pytest.mark.parametrize(("built_for", "given"), [("", "docs"), ("project/", ""), ("v1/", "v2/")])
def test_an_address_at_which_no_link_works_is_refused(tmp_path, built_for, given):
    files = {"/": page("S", f"/{built_for}a.html", f"/{built_for}b/"), "/a.html": OTHER, "/b/": OTHER}
    root = write_folder(tmp_path.resolve() / "public", files)
    with pytest.raises(InputError, match=f"written for {URL}{built_for}, and none works at {URL}{given};"):
        Folder(root, list(page_files(root)), URL + given)


def test_a_folder_of_relative_links_may_stand_anywhere(tmp_path):
    files = {"/": page("S", "a.html", "b/", "/a.html", "/b/"), "/a.html": OTHER, "/b/": OTHER}
    root = write_folder(tmp_path.resolve() / "public", files)
    assert Folder(root, list(page_files(root)), URL + "docs/").start == URL + "docs/"


@pytest.mark.parametrize("base", ["/", "/project/"])
def test_no_output_links_to_the_stand_in_for_a_public_address(command, tmp_path, base):
    tax = f'The hotel tax is a tenth of the price of a room, as <a href="{base}b/">the council</a> has decided.'
    files = {"/": page("S", f"{base}tax", f"{base}b/", f"{base}gone"), "/tax.html": page("Tax", text=tax), "/b/": OTHER}
    root = write_folder(tmp_path.resolve() / "public", files)
    names = ["s.json", "s.jsonl", "s.md", "s.csv", "llms.txt", "llms-full.txt"]
    done = command("./public", "-o", "-:pages", *(word for name in names for word in ("-o", name)))
    assert (done.returncode, "localhost" in done.stdout, f'"{base}tax"' in done.stdout) == (0, False, True)
    written = {name: (tmp_path / name).read_text() for name in names}
    assert [name for name in names if "localhost" in written[name]] == []
    assert f"[Tax]({base}tax)" in written["llms.txt"]
    assert f"[the council]({base}b/)" in written["llms-full.txt"]
    assert all(f"(public/{name}" in written["s.md"] for name in ("tax.html", "b/index.html"))
    assert [name for name in names if str(root) in written[name]] == []
    for name in names[:-1]:
        Summary.load(tmp_path / "s.json").save(tmp_path / name)
        assert (tmp_path / name).read_text() == written[name]
    done = command("./public", "--since", "s.json", "--query", "hotel tax")
    assert "no page was added, removed or edited" in done.stderr
    assert "localhost" not in done.stderr


def test_an_address_may_name_a_part_of_the_folder(read, tmp_path):
    menu = ("/", "/about.html", "/docs/a.html")
    files = {path: page(f"Page {path}", *menu) for path in (*menu, "/docs/")}
    assert read(write_folder(tmp_path / "public", files), url=URL + "docs/").paths == {"/docs/", "/docs/a.html"}


def test_links_to_the_address_of_a_trial_build_become_public(read, tmp_path):
    files = {"/": page("S", "http://localhost:1313/a/", head=canonical("http://localhost:1313/")), "/a/": OTHER}
    result = read(write_folder(tmp_path / "public", files), url=URL)
    assert (result.paths, result.crawl["orphans"]) == ({"/", "/a/"}, [])


def test_a_report_saved_in_the_folder_is_no_page_of_it(command, tmp_path):
    write_folder(tmp_path, as_files(flat_site(3)))
    assert command(".", "--url", URL).returncode == 0
    assert (tmp_path / "nowhere.example-summary.html").exists()
    assert summarize(tmp_path, url=URL).crawl.pages == 4


@pytest.mark.skipif(not shutil.which("wget"), reason="wget is not installed")
@pytest.mark.parametrize("flags", [[], ["--adjust-extension", "--convert-links", "--backup-converted"]])
def test_a_mirror_and_an_archive_that_wget_wrote(serve, read, tmp_path, flags):
    posts = {f"/post.php?id={n}": page(f"Post {n}", "/") for n in range(6)}
    routes = posts | {"/": page("Start", "/guide/", "/old", *posts), "/guide/": page("Guide", "part")}
    server = serve(routes | {"/old": redirect("/post.php?id=1", 301), "/guide/part": page("Part")})
    run(["wget", "--no-config", "-r", "-P", "mirror", "--warc-file=site", *flags, server.url], tmp_path)
    server.close()
    archive = read(tmp_path / "site.warc.gz")
    assert (archive.summary["url"], archive.paths) == (server.url, {*routes, "/guide/part"})
    mirror = read(tmp_path / "mirror")
    assert mirror.summary["url"] == server.url
    assert {path.removesuffix(".html") for path in mirror.paths} >= archive.paths - {"/post.php?id=1"}
    assert not mirror.crawl["orphans"]


def test_a_mirror_gives_its_pages_their_own_addresses_back(read, tmp_path):
    files = {
        "/": page("Start", "guide/index.html", "about.html", "form.php.html", "real.html"),
        "/guide/": page("Guide"),
        "/about.html": page("About", head=f'<meta property="og:url" content="{URL}about">'),
        "/form.php.html": page("Form"),
        "/real.html": page("Real"),
    }
    result = read(write_folder(tmp_path / "nowhere.example", files))
    assert (result.paths, result.crawl["orphans"]) == ({"/", "/guide/", "/about", "/form.php", "/real.html"}, [])


def test_scripts_run_with_no_network(read, chromium, tmp_path):
    script = f"document.body.innerHTML = {page('Drawn', '/a.html')!r}"
    files = {"/": '<title>App</title><body><script src="/app.js"></script>', "/app.js": script, "/a.html": OTHER}
    result = read(write_folder(tmp_path / "public", files), url=URL, render=True)
    assert (result.paths, result.crawl["orphans"]) == ({"/", "/a.html"}, [])


def test_python_takes_a_path(tmp_path, monkeypatch):
    write_folder(tmp_path / "public", as_files(flat_site(3)))
    monkeypatch.chdir(tmp_path)
    summary = summarize("public", url=URL)
    assert {path_of(row["url"]) for row in summary.page_rows()} == set(flat_site(3))
    assert summarize(Path("public")).options["folder"] == (tmp_path / "public").resolve().as_uri() + "/"


@pytest.mark.parametrize("url", [URL, ""])
@pytest.mark.parametrize("link", ["a.html", "/{}/a.html"])
@pytest.mark.parametrize("names", [("docs", "blog"), ("en", "de")])
def test_a_build_with_no_top_index_stays_in_place(tmp_path, names, link, url):
    files = {f"/{name}/": page(name, link.format(name)) for name in names}
    files |= {f"/{name}/a.html": OTHER for name in names} | {f"/{names[0]}/b.html": OTHER}
    extra = {"/404.html": page("Lost", "/"), "/google12ab.html": "google-site-verification: google12ab.html"}
    for root in (write_folder(tmp_path.resolve() / "a", files), write_folder(tmp_path.resolve() / "b", files | extra)):
        folder = Folder(root, list(page_files(root)), url)
        assert path_of(folder.start) == f"/{names[0]}/"
        assert set(map(path_of, folder.pages())) - set(extra) == set(files)


@pytest.mark.parametrize("name", ["admin", "_drafts"])
def test_a_private_section_is_not_taken_for_the_start(tmp_path, name):
    files = {f"/{name}/": HOME, f"/{name}/a.html": OTHER, "/docs/": HOME, "/robots.txt": "Disallow: /admin/"}
    root = write_folder(tmp_path.resolve(), files)
    assert Folder(root, list(page_files(root)), URL).start == URL + "docs/"


def test_pages_outside_the_part_that_the_links_fit_are_mentioned(tmp_path, caplog):
    files = {"/dist/": page("S", "/a.html"), "/dist/a.html": OTHER, "/src/a.html": OTHER}
    root = write_folder(tmp_path.resolve(), files)
    assert sorted(Folder(root, list(page_files(root)), URL).pages()) == [URL, URL + "a.html"]
    assert caplog.messages == ["The links show dist/ to be the site, so 1 page outside it went unread."]


def test_every_section_of_a_build_with_no_top_index_is_read(read, tmp_path):
    files = {"/docs/": page("Docs", "/docs/a.html"), "/docs/a.html": OTHER, "/blog/": page("Blog", "/docs/")}
    result = read(write_folder(tmp_path / "public", files), url=URL)
    assert (result.paths, result.broken) == (set(files), {})


def test_a_folder_that_is_named_like_a_script_is_a_page(read, tmp_path):
    files = {"/": page("Start", "/docs/next.js", "/docs/vue.js/", "/app.js"), "/app.js": "<html>"}
    files |= {f"/docs/{name}.js/": page(name) for name in ("next", "vue", "node")}
    result = read(write_folder(tmp_path / "public", files), url=URL)
    assert result.paths == set(files) - {"/app.js"}
    assert result.crawl["orphans"] == [URL + "docs/node.js/"]


def test_hidden_files_are_not_read_even_if_linked(read, tmp_path):
    hidden = dict.fromkeys(["/.hid/page.html", "/.note.html", "/docs/.old/"], page("Secret"))
    files = {"/.well-known/policy.html": page("Policy"), "/_drafts/plan.html": page("Plan")}
    files |= {"/": page("Start", *hidden, "/%2Ehid/page", "/via", "/.well-known/policy.html")}
    rules = {"/_redirects": "/via /.hid/page.html 200"}
    result = read(write_folder(tmp_path / ".build", hidden | files | rules), url=URL)
    assert (result.paths, result.broken, result.crawl["orphans"]) == (set(files), {}, [URL + "_drafts/plan.html"])
    assert result.crawl["skipped"] == {"hidden file, which hosts do not serve": 5}


def test_one_file_is_one_page_under_all_its_spellings(read, tmp_path):
    links = ["/a", "/a.html", "/b.html", "/b", "/c.html", "/d/", "/d/index"]
    files = {"/": page("Start", *links), "/a.html": OTHER, "/b.html": page("B"), "/d/": page("D")}
    result = read(write_folder(tmp_path / "public", files | {"/c.html": page("C", head=canonical(URL + "c"))}), url=URL)
    assert result.paths == {"/", "/a", "/b.html", "/c", "/d/"}
    assert (result.crawl["copies"], result.crawl["orphans"]) == ([], [])


def test_narrower_rules_hold_where_the_whole_site_is_banned(read, tmp_path):
    files = {"/": page("Start", "/private/a.html", "/b"), "/b.html": OTHER}
    private = {"/private/a.html": page("Pay"), "/private/lone.html": page("Plans"), "/sale.html": page("Sale")}
    robots = {"/robots.txt": "User-agent: *\nDisallow: /private/\nDisallow: /\nDisallow: /sale.html\n"}
    assert read(write_folder(tmp_path / "public", files | private | robots), url=URL).paths == {"/", "/b"}


def test_a_hosts_redirects_and_headers_are_obeyed(read, tmp_path):
    links = [
        "/old",
        "/kept.html",
        "/stale.html",
        "/team",
        "/api/x",
        "/gone",
        "/admin/",
        "/pay",
        "/staff/",
        "/jobs/open",
    ]
    names = (
        "/new/ /kept.html /stale.html /parts/team.html /admin/ /pay.html /staff/ /jobs/a.html /jobs/open.html".split()
    )
    files = {name: page(f"Page {name}") for name in names} | {"/en/": page("Start", *links)}
    files["/_redirects"] = """/ /en/ 302
        /old /new/ 301
        /kept.html /new/
        /stale.html /new/ 301!
        /team /parts/team.html 200
        /api/* https://nowhere.test/:splat 200
        /gone /new/ 410
        /admin/* 200! Role=admin"""
    files["/_headers"] = """/pay.html\n  X-Robots-Tag: noindex\n/staff/*\n  Basic-Auth: ann:pw
        /jobs/*\n  x-robots-tag: noindex\n/jobs/open\n  ! X-Robots-Tag
        https://:project.pages.dev/*\n  X-Robots-Tag: noindex""".encode("utf-16")
    result = read(write_folder(tmp_path / "public", files), url=URL)
    assert result.paths == {"/en/", "/new/", "/kept.html", "/team", "/jobs/open"}
    assert (result.broken, result.crawl["orphans"]) == ({"/gone": "HTTP 410 Gone"}, [])


def test_a_site_is_read_and_not_an_archive_that_lies_in_it(read, tmp_path):
    files = as_files(flat_site(1)) | {"/sample.warc.gz": records("https://nowhere.test", flat_site(9))}
    assert read(write_folder(tmp_path / "public", files), url=URL).paths == set(flat_site(1))
