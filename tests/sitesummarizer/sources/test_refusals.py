import gzip
import io
import zipfile
from pathlib import Path

import pytest

from sitesummarizer import InputError, summarize
from sitesummarizer.naming import site_arguments
from sitesummarizer.options import LOCAL_FILES, Options
from sitesummarizer.sources.opening import open_source
from tests.support.sites import flat_site, page
from tests.support.stored import record, records, write_folder

WHOLE = records("https://nowhere.example", flat_site(3))


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, WHOLE)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"%PDF-1.7", "it is not a WARC or WACZ file"),
        (gzip.compress(b"url,label\n" * 9), "it is not a WARC or WACZ file"),
        (page("Start").encode(), "name their folder"),
        (zipped("index.html"), "a zip file with no WARC in it"),
        (zipped("archive/a.warc.gz")[:-30], "it is damaged"),
        (WHOLE[:900] + bytes(40) + WHOLE[940:], "it is damaged"),
        (WHOLE[:300], "cut off before its first page ends"),
        (record("https://nowhere.example/a", headers={"Content-Type": "image/png"}), "it holds no HTML page"),
        (record("https://nowhere.example/", kind="revisit"), "only revisit records"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_or_damaged_file(tmp_path, content, cause):
    (tmp_path / "site.warc.gz").write_bytes(content)
    arguments = {"path": str(tmp_path / "site.warc.gz")}
    with pytest.raises(InputError, match=cause):
        open_source(Options.parse(arguments))


@pytest.mark.parametrize(("typed", "cause"), [("pubilc", "no such file"), ("empty", "no HTML"), ("bad.warc", "not a")])
def test_the_command_gives_one_line_and_keeps_the_last_output(command, tmp_path, typed, cause):
    write_folder(tmp_path, {"/empty/logo.png": "", "/bad.warc": "text", "/out.json": "kept"})
    done = command(typed, "-o", "out.json")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith(f"ERROR: cannot read {typed}: ") and cause in done.stderr
    assert (tmp_path / "out.json").read_text() == "kept"


def test_paths_and_addresses_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(
        write_folder(tmp_path, {"/mirror.org/": "", "/build.old/": "", "/site.v2/": "", "/crawl.zip": ""})
    )
    paths = "public build/html ./a.org ../a /a ~/a site.warc.gz site.WACZ site.wrac.gz C:\\site ./mirror.org"
    paths += " build.old site.v2/x crawl.zip"
    addresses = "example.org example.org/a.html localhost intranet:8080 https://mirror.org //a.org [::1]:80 a:b@c.org"
    for name, texts in {"path": paths, "url": addresses}.items():
        assert [site_arguments(text) for text in texts.split()] == [{name: text} for text in texts.split()]


@pytest.mark.parametrize("typed", ["nowhere.example", "nowhere.example/", "nowhere.example/docs"])
def test_a_host_that_is_also_a_folder_is_refused(command, tmp_path, monkeypatch, typed):
    monkeypatch.chdir(write_folder(tmp_path, {"/nowhere.example/docs/": page("Start")}))
    question = f"nowhere.example is both a folder here and a host: write ./{typed} or https://{typed}"
    done = command(typed)
    assert (done.returncode, done.stderr) == (2, f"ERROR: {question}\n")
    with pytest.raises(InputError, match=question):
        summarize(typed)
    assert site_arguments(typed, url="a.org") == {"path": typed, "url": "a.org"}
    assert site_arguments(Path(typed)) == {"path": typed.rstrip("/")}


def test_the_first_argument_is_whichever_of_path_and_url_is_not_named():
    both = {"path": "a.org", "url": "b.org"}
    assert site_arguments("a.org", url="b.org") == site_arguments("b.org", path="a.org") == both
    with pytest.raises(InputError, match="named twice"):
        site_arguments("c.org", **both)


@pytest.mark.parametrize("url", ["/etc", "./public", "site.warc.gz", "file:///etc/"])
def test_url_is_never_a_path(url):
    with pytest.raises(InputError, match="path="):
        summarize(url=url)


@pytest.mark.parametrize("name", LOCAL_FILES)
def test_forbidding_private_addresses_forbids_local_files(serve, crawl, tmp_path, name):
    arguments = {name: write_folder(tmp_path / "public", {"/": page("Start")})}
    result = crawl(serve({}).url, settings={"SITE_FORBID_PRIVATE": 1}, **arguments)
    assert result.error == f"ERROR: {name}: it names a local file, which SITE_FORBID_PRIVATE forbids"
