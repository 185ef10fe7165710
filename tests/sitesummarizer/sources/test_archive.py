import gzip
import itertools
import json
import random
import sys
import zipfile
import zlib
from contextlib import closing

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy import Request

from sitesummarizer.models.errors import InputError
from sitesummarizer.sources.archive import Archive
from sitesummarizer.sources.store import Store
from sitesummarizer.web.outcome import RefusedError
from tests.support.runs import python
from tests.support.sites import flat_site, page
from tests.support.stored import CAPTURED, record, records, write_folder

SITE = "https://nowhere.example"
ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"


def chunked(body):
    pieces = [body[:50], body[50:], b""]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


def titles(result):
    pages = [page for topic in result.summary["topics"] for page in topic["pages"]] + result.summary["other_pages"]
    return {page["url"].partition("example")[2]: page["title"] for page in pages}


def test_what_archives_hold(read, tmp_path):
    packers = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress}
    packers["zstd"] = pytest.importorskip(ZSTD).compress
    links = ["/old", "/chunks", "/unpacked", "/same", "/cached", "/twice", "/slash", "/plain", "/missing", "/gone"]
    links += ["/download", "/bomb", "/garbled", "/latin", *(f"/{name}" for name in packers)]
    packed = {"Content-Encoding": "gzip"}
    content = [
        record("https://ads.example/", page("Advert")),
        record("http://nowhere.example/", status="301 Moved", headers={"Location": SITE + "/"}),
        record(SITE + "/", page("Start", *links, "https://ads.example/")),
        record(SITE + "/old", status="301 Moved", headers={"Location": "/new"}),
        record(SITE + "/new", page("New")),
        *(
            record(f"{SITE}/{name}", pack(page(name).encode()), headers={"Content-Encoding": name})
            for name, pack in packers.items()
        ),
        record(
            SITE + "/chunks",
            chunked(gzip.compress(page("Chunks").encode())),
            headers=packed | {"transfer-encoding": "Chunked"},
        ),
        record(SITE + "/unpacked", page("Unpacked"), headers=packed),
        record("https://ads.example/first", page("Same"), WARC_Payload_Digest="sha1:SAME"),
        record(SITE + "/same", kind="revisit", WARC_Payload_Digest="sha1:SAME"),
        record(SITE + "/cached", page("Cached")),
        record(SITE + "/cached", kind="revisit", status="304 Not Modified", date="2019-05-07T00:00:00Z"),
        record(SITE + "/twice", page("Later"), date="2019-05-08T10:00:00.5Z"),
        record(SITE + "/twice", page("Earlier")),
        record(SITE + "/twice", "busy", status="503 Busy", date="2019-05-09T00:00:00Z"),
        record("http://www.nowhere.example/slash/", page("Slash")),
        record(SITE + "/plain", page("Plain"), kind="resource"),
        record(SITE + "/gone", "gone", status="404 Not Found"),
        record(SITE + "/download", "%PDF-1.4", headers={"Content-Type": "application/pdf"}),
        record(SITE + "/bomb", gzip.compress(b" " * 11_000_000), headers=packed),
        record(SITE + "/garbled", b"\x1f\x8b\x08\x00 no gzip at all", headers=packed),
        record(SITE + "/latin", page("Café").encode("latin-1"), headers={"Content-Type": "text/html; charset=latin-1"}),
        record(f"<{SITE}/a lone page>", page("Lone"), kind="resource"),
        record("dns:nowhere.example", "127.0.0.1", kind="resource"),
    ]
    (tmp_path / "site.warc.gz").write_bytes(b"".join(content))
    result = read(tmp_path / "site.warc.gz")
    named = ["new", "chunks", "unpacked", "same", "cached", "plain"]
    assert titles(result) == {f"/{name}": name.title() for name in named} | {f"/{name}": name for name in packers} | {
        "/": "Start",
        "/twice": "Later",
        "/slash/": "Slash",
        "/latin": "Café",
        "/a%20lone%20page": "Lone",
    }
    # A page that was not read may link to it.
    assert (result.crawl["orphans"], result.crawl["maybe_orphans"]) == ([], [SITE + "/a%20lone%20page"])
    assert result.broken == {"/gone": "HTTP 404 Not Found", "/garbled": "response cannot be decompressed"}
    assert result.crawl["skipped"] == {"not in the archive": 1, "not HTML": 1, "too large": 1, "other site": 1}
    assert result.summary["created"] == "2019-05-08T10:00:00+00:00"
    assert set(titles(read(tmp_path / "site.warc.gz", url="ads.example")).values()) == {"Advert", "Same"}
    assert "it has pages of nowhere.example, ads.example" in read(tmp_path / "site.warc.gz", url="nowhere.test").error


def test_a_recording_that_begins_within_the_site_is_read_whole(read, tmp_path):
    routes = {"/blog/one": page("One"), "/shop/a/two": page("Two"), "/shop/b/three": page("Three")}
    (tmp_path / "site.warc.gz").write_bytes(records(SITE, routes))
    assert read(tmp_path / "site.warc.gz").paths == set(routes)
    assert read(tmp_path / "site.warc.gz", url=SITE + "/shop/").paths == set(routes) - {"/blog/one"}


def wacz(path, method, **members):
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr("datapackage.json", "{}")
        for name, content in members.items():
            archive.writestr(f"archive/{name}.warc.gz", content)
    return path.read_bytes()


def pages_in(path):
    with closing(Store(path.name, [path])) as store:
        found = {url: store.record(store.captures_of(url)[0]).raw_stream.read() for url in store.pages()}
        return {url.removeprefix(SITE): body.decode("latin-1") for url, body in found.items()}, store.is_cut_off


def test_every_wrapping_gives_the_same_pages(tmp_path):
    routes, more, file = flat_site(5), {"/more": page("More")}, tmp_path / "any-name"
    plain = records(SITE, routes | more, gzip=False)
    parts = {"first": records(SITE, routes), "second": records(SITE, more)}
    zipped = [wacz(file, method, **parts) for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)]
    for content in (plain, gzip.compress(plain), b"".join(parts.values()), *zipped):
        file.write_bytes(content)
        assert pages_in(file) == (routes | more, False)


def test_a_folder_of_warc_files_is_one_archive(read, tmp_path):
    (tmp_path / "crawl").mkdir()
    for number, (path, html) in enumerate(flat_site(2).items()):
        (tmp_path / f"crawl/part-{number}.warc.gz").write_bytes(record(SITE + path, html))
    assert read(tmp_path / "crawl").paths == set(flat_site(2))


@pytest.mark.parametrize("is_gzipped", [True, False])
def test_wherever_a_file_is_cut_the_whole_pages_are_read_and_the_cut_is_noticed(tmp_path, is_gzipped):
    routes, file = flat_site(2), tmp_path / "site.warc"
    each = [record(SITE + path, html, gzip=is_gzipped) for path, html in routes.items()]
    before, closing_bytes = b"".join(each[:-1]), 0 if is_gzipped else 4  # two empty lines
    for length in range(1, len(each[-1]) - closing_bytes, 3):
        file.write_bytes(before + each[-1][:length])
        assert pages_in(file) == (dict(list(routes.items())[:-1]), True), length


def test_a_cut_off_archive_gives_an_incomplete_summary(read, tmp_path):
    (tmp_path / "site.warc.gz").write_bytes(records(SITE, flat_site(5))[:-200])
    result = read(tmp_path / "site.warc.gz")
    assert (len(result.paths), result.crawl["complete"]) == (5, False)
    assert "cut-off end" in result.log


def test_any_damage_gives_true_pages_or_one_line(tmp_path, capfd):
    routes, file, pick = flat_site(3), tmp_path / "site", random.Random(1)
    plain, packed = records(SITE, routes, gzip=False), records(SITE, routes)
    zipped = [wacz(file, method, only=packed) for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)]
    in_one_piece = gzip.compress(plain)
    for whole in (plain, packed, in_one_piece, *zipped):
        for _ in range(150):
            at = pick.randrange(len(whole))
            file.write_bytes(
                whole[:at] + pick.randbytes(pick.choice([0, 1, 1, 30])) + whole[at + pick.choice([1, 30]) :]
            )
            try:
                pages, is_cut_off = pages_in(file)
            except InputError as error:
                assert str(error).startswith("cannot read site: ") and "\n" not in str(error)
            else:
                has_no_checksum = whole is plain or (whole is in_one_piece and is_cut_off)
                assert has_no_checksum or pages.items() <= routes.items()
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count memory in other units")
def test_memory_does_not_grow_with_what_is_not_html(tmp_path):
    pages, film = records(SITE, flat_site(3)), {"Content-Type": "video/mp4"}
    (tmp_path / "small.warc.gz").write_bytes(pages)
    large = record(SITE + "/film", bytes(150_000_000), headers=film) + records(SITE, {"/": page("Start", "/film")})
    (tmp_path / "large.warc.gz").write_bytes(pages + large)
    script = """
        import resource, sys
        from sitesummarizer import summarize
        for name in ("small.warc.gz", "large.warc.gz"):
            summarize(name)
            print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
    """
    small, large = map(int, python(script, tmp_path).stdout.split())
    assert large < small + 60


def raw(url, block, kind="response", **fields):
    """A record that warcio would not write."""
    given = {"Type": kind, "Target_URI": url, "Date": CAPTURED} | fields
    lines = [f"WARC-{name.replace('_', '-')}: {value}" for name, value in given.items()]
    lines += ["Content-Type: application/http; msgtype=response"] * (kind != "continuation")
    return "\r\n".join(["WARC/1.1", *lines, f"Content-Length: {len(block)}", "", ""]).encode() + block + b"\r\n\r\n"


def http(body, *headers):
    return "\r\n".join(["HTTP/1.1 200 OK", "Content-Type: text/html", *headers, "", ""]).encode() + body


def answers(folder, content, *paths):
    (folder / "site.warc").write_bytes(record(SITE + "/", page("Start"), gzip=False) + content)
    with closing(Archive(Store("site.warc", [folder / "site.warc"]), "")) as archive:
        return [archive.respond(Request(SITE + path), 0) for path in paths]


BODY = page("Found").encode()
BROTLI = chunked(brotli.compress(BODY))[:-2] + b"Server-Timing: db;dur=3\r\n\r\n"
FIRST = raw(SITE + "/a", http(BODY[:90]), Record_ID="<urn:1>", Segment_Number=1)
SECOND = raw(SITE + "/a", BODY[90:200], "continuation", Segment_Origin_ID="<urn:1>", Segment_Number=2)
THIRD = raw(
    SITE + "/a", BODY[200:], "continuation", Segment_Origin_ID="<urn:1>", Segment_Number=3, Segment_Total_Length=9
)
ODD_RECORDS = {
    "no scheme": raw("nowhere.example/a", http(BODY)),
    "two slashes": raw("//nowhere.example/a", http(BODY)),
    "capitals": raw("HTTPS://NOWHERE.example/a", http(BODY)),
    "interim": raw(SITE + "/a", b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\nLink: <a>\r\n\r\n" + http(BODY)),
    "trailer": raw(SITE + "/a", http(BROTLI, "Content-Encoding: br", "Transfer-Encoding: chunked")),
    "chunks already joined": raw(SITE + "/a", http(BODY, "Transfer-Encoding: chunked")),
    "segments": FIRST + SECOND + THIRD,
    "segments out of order": THIRD + FIRST + SECOND,
    "a later empty body": raw(SITE + "/a", http(BODY)) + raw(SITE + "/a", http(b""), Date="2020-01-01T00:00:00Z"),
}


@pytest.mark.parametrize("name", ODD_RECORDS)
def test_records_that_the_standard_or_other_tools_allow(tmp_path, name):
    (response,) = answers(tmp_path, ODD_RECORDS[name], "/a")
    assert (response.status, response.body) == (200, BODY)


@pytest.mark.parametrize("content", [FIRST, FIRST + SECOND, FIRST + THIRD], ids=["1", "1 2", "1 3"])
def test_a_page_that_lacks_a_segment_is_not_in_the_archive(tmp_path, content):
    with pytest.raises(RefusedError, match="not in the archive"):
        answers(tmp_path, content, "/a")


def test_pages_with_no_host_get_a_true_message(tmp_path):
    (tmp_path / "a.warc").write_bytes(raw("/about", http(BODY)))
    with pytest.raises(InputError, match="no http or https address, as '/about' shows"):
        Archive(Store("a.warc", [tmp_path / "a.warc"]), "")


@given(st.lists(st.binary(min_size=1, max_size=30), max_size=5), st.sampled_from([b"", b"Expires: 0\r\n"]))
def test_any_chunks_are_joined(tmp_path_factory, chunks, trailer):
    body = b"".join(b"%03X;x=1\r\n%s\r\n" % (len(chunk), chunk) for chunk in chunks) + b"0\r\n" + trailer + b"\r\n"
    content = raw(SITE + "/a", http(body, "Transfer-Encoding: chunked"))
    assert answers(tmp_path_factory.getbasetemp(), content, "/a")[0].body == b"".join(chunks)


def test_a_revisit_has_its_own_headers_and_the_originals_body(tmp_path):
    same = {"WARC_Payload_Digest": "sha1:SAME", "gzip": False}
    first = {"Content-Encoding": "gzip", "X-Robots-Tag": "nosnippet"}
    content = record(SITE + "/first", gzip.compress(BODY), headers=first, **same)
    content += record(SITE + "/hidden", kind="revisit", headers={"X-Robots-Tag": "noindex"}, **same)
    content += record(SITE + "/open", kind="revisit", headers={"Content-Encoding": "br"}, **same)
    content += record(SITE + "/cached", kind="revisit", status="304 Not Modified", **same)
    found = answers(tmp_path, content, "/hidden", "/open", "/cached")
    assert [response.headers.get("X-Robots-Tag") for response in found] == [b"noindex", None, b"nosnippet"]
    assert {response.body for response in found} == {BODY}


def test_of_two_crawls_the_later_says_what_is_gone_or_moved(read, tmp_path):
    earlier = flat_site(4) | {"/back": page("Back")}
    later = {"date": "2020-01-01T00:00:00Z"}
    files = {
        "/2.warc.gz": records(SITE, earlier) + record(SITE + "/new", status="404 Not Found"),
        "/1.warc.gz": record(SITE + "/", page("Start", "/p1", "/p2", "/p3", "/new"), **later)
        + record(SITE + "/p0", status="404 Not Found", **later)
        + record(SITE + "/p1", status="301 Moved", headers={"Location": "/new"}, **later)
        + record(SITE + "/p2", status="503 Busy", **later)
        + record(SITE + "/p3?utm_source=x", status="301 Moved", headers={"Location": "/p3"}, **later)
        + record(SITE + "/new", page("New"), **later),
    }
    result = read(write_folder(tmp_path / "crawls", files))
    assert (result.paths, result.broken) == ({"/", "/p2", "/p3", "/new", "/back"}, {})


def test_a_wacz_of_waczs_is_read(tmp_path):
    routes, file = flat_site(3), tmp_path / "all.wacz"
    for outer, inner in itertools.product((zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), repeat=2):
        parts = [wacz(file, inner, data=record(SITE + path, html), empty=b"") for path, html in routes.items()]
        with zipfile.ZipFile(file, "w", outer) as archive:
            for number, part in enumerate(parts):
                archive.writestr(f"crawl-{number}.wacz", part)
        assert pages_in(file) == (routes, False)


def test_the_site_that_an_archive_names_counts_before_a_larger_one(tmp_path):
    content = records("https://video.example", flat_site(5)) + records(SITE, flat_site(1))
    wacz(tmp_path / "a.wacz", zipfile.ZIP_STORED, data=content)
    with zipfile.ZipFile(tmp_path / "a.wacz", "a") as archive:
        archive.writestr("pages/pages.jsonl", f'{{"format": "json-pages-1.0"}}\n[\n{{"url": "{SITE}/p0"}}\n')
    wacz(tmp_path / "b.wacz", zipfile.ZIP_STORED, data=content)
    with zipfile.ZipFile(tmp_path / "b.wacz", "a") as archive:
        lines = [{"url": "https://video.example/"}] * 2 + [{"url": SITE, "seed": True}]
        archive.writestr("pages/pages.jsonl", "\n".join(map(json.dumps, lines)))
    (tmp_path / "a.warc.gz").write_bytes(content + record(f"urn:pageinfo:{SITE}/", "{}", kind="resource"))
    for name in ("a.wacz", "b.wacz", "a.warc.gz"):
        with closing(Archive(Store(name, [tmp_path / name]), "")) as archive:
            assert archive.start == SITE + "/"


def test_a_folder_may_have_more_files_than_can_be_open_and_empty_ones_and_a_note(command, tmp_path):
    resource = pytest.importorskip("resource")
    routes = flat_site(299)
    files = {f"/{n}.warc.gz": record(SITE + path, html) for n, (path, html) in enumerate(routes.items())}
    files |= {name: gzip.compress(gzip.decompress(files[name]) * 2) for name in list(files)[::2]}
    files |= {"/empty.warc": b"", "/empty.warc.gz": gzip.compress(b""), "/": page("Our crawl", "0.warc.gz")}
    write_folder(tmp_path / "crawl", files)
    done = command("crawl", "-o", "-:json", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)[0]["crawl"]["pages"] == 300


def test_an_address_that_is_not_utf_8_is_saved_and_read_back(serve, crawl, read, tmp_path):
    server = serve(
        lambda path: page("Start", "/caf%E9.html") if path == "/" else page("Café") if "caf" in path else None
    )
    assert crawl(server.url, "-O", "site.warc.gz").paths == {"/", "/caf%E9.html"}
    assert read(tmp_path / "site.warc.gz").paths == {"/", "/caf%E9.html"}
    assert crawl(server.url, since="site.warc.gz").summary["changes"]["added"] == []
