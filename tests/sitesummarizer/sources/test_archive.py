import gzip
import random
import sys
import zipfile
import zlib
from contextlib import closing

import brotli
import pytest

from sitesummarizer.models.errors import InputError
from sitesummarizer.sources.store import Store
from tests.support.runs import python
from tests.support.sites import flat_site, page
from tests.support.stored import record, records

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
    assert result.crawl["orphans"] == [SITE + "/a%20lone%20page"]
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
        found = {url: store.record(store.captures.of(url)[0]).raw_stream.read() for url in store.captures.all_pages()}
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
