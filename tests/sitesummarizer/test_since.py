"""`since=` and `query=` through each way in, on sites that change between runs."""

import gzip
import json
from io import BytesIO

import jsonschema
import pytest
from warcio import StatusAndHeaders, WARCWriter

from sitesummarizer import Summary, summarize
from sitesummarizer.feeds.formats import encode
from tests.support.runs import ROOT, path_of
from tests.support.sites import flat_site, page, shop
from tests.support.stored import write_folder
from tests.support.web import Reply, redirect

WAS, NOW = (f"The hotel tax is {rate} of the price of a room." for rate in ("8.5%", "12.5%"))
SCHEMA = json.loads((ROOT / "docs/summary.schema.json").read_bytes())


def kinds(changes):
    return {
        kind: {path_of(each["url"]) for each in changes[kind]} for kind in ("added", "removed", "edited", "unchecked")
    }


@pytest.mark.parametrize("way", ["/page/{}/", "/?page={}", "/tag/t{}/"])
def test_pages_behind_a_list_that_the_earlier_crawl_left_unread_were_not_added(serve, tmp_path, way):
    routes = {"/b": page("B", "/c"), "/c": page("C", "/d"), "/d": page("D")}
    # The start page leads to its own later pages, and a post to its tags.
    routes |= {"/": page("Start", "/a", "/a2", way.format(2) if "page" in way else "/a3"), "/a3": page("A3")}
    routes |= {"/a": page("A", "/b", way.format(2) if "tag" in way else "/b"), "/a2": page("A2")}
    for number in range(2, 8):
        entries = [f"/post{number}{letter}" for letter in "xyz"]
        routes[way.format(number)] = page("Start", *entries, way.format(number + 1) if number < 7 else "/")
        routes |= {path: page(path) for path in entries}
    site = serve(routes)
    summarize(site.url, max_pages=7).save(tmp_path / "first.json")
    routes["/"] += '<p><a href="/new">New</a></p>'
    routes["/new"] = page("New")
    changes = summarize(site.url, since=tmp_path / "first.json", max_depth=20).changes
    assert [path_of(each.url) for each in changes.added] == ["/new"]


def test_the_weekly_job(serve, command, tmp_path):
    routes = shop()[0]
    routes["/item/00"] += f"<p>{WAS}</p>"
    site = serve(routes)
    assert command(site.url, "-o", "site.warc.gz", "-o", "first.json").returncode == 0

    routes["/item/00"] = routes["/item/00"].replace(WAS, NOW)
    routes["/c1"] += '<p><a href="/item/new">New</a></p>'
    routes["/item/new"] = routes["/item/01"].replace("<p>The ", "<p>This ").replace(" the ", " any ")
    routes["/item/02"] = Reply(status=403)
    del routes["/item/03"]
    for path, text in routes.items():
        if isinstance(text, str):
            routes[path] = text.replace("Customer area", "Your account").replace("fifty pounds", "sixty pounds")
    done = command(site.url, "--since", "site.warc.gz", "-o", "site.warc.gz", "-o", "week.json", "-o", "week.md")
    assert done.returncode == 0, done.stderr
    feed = json.loads((tmp_path / "week.json").read_bytes())
    jsonschema.validate(feed, SCHEMA)
    assert kinds(feed[0]["changes"]) == {
        "added": {"/item/new"},
        "removed": {"/item/03"},
        "edited": {"/item/00"},
        "unchecked": {"/item/02"},
    }
    for shown in (done.stderr, (tmp_path / "week.md").read_text()):
        assert all(part in shown for part in (WAS, NOW, "1 page edited, 1 page added, 1 page removed"))
    week = Summary.load(tmp_path / "week.json")
    assert encode(week, "md") == (tmp_path / "week.md").read_bytes()
    assert {topic.title for topic in week.topics} == {
        topic.title for topic in Summary.load(tmp_path / "first.json").topics
    }

    third = summarize(site.url, since=tmp_path / "site.warc.gz", query="hotel taxes")
    assert third.changes.by_topic() == {}
    assert third.answer.passages[0].text == NOW


def test_an_edit_shows_after_weeks_in_which_the_page_failed(serve, command):
    routes = flat_site(12) | {"/p0": page("Tax", text=WAS)}
    site = serve(routes)
    command(site.url, "-o", "site.warc.gz")
    for answer in (Reply(status=403), Reply(status=403), page("Tax", text=NOW)):
        routes["/p0"] = answer
        done = command(site.url, "--since", "site.warc.gz", "-o", "site.warc.gz", "-o", "-:json")
    changes = json.loads(done.stdout)[0]["changes"]
    assert [each["edits"] for each in changes["edited"]] == [[{"before": WAS, "after": NOW}]]
    assert changes["added"] == changes["notes"] == []


def test_the_server_is_asked_about_pages_that_no_link_led_to(serve, crawl):
    routes = flat_site(8)
    site = serve(lambda path: routes.get(path))
    first = crawl(site.url)
    routes |= {
        "/": page("Start", "/renamed", "/p4", "/p5", "/p6", "/p7"),
        "/p1": redirect("/renamed", 301),
        "/renamed": routes["/p1"],
        "/p2": page("Nothing here", text="Sorry."),
    }
    del routes["/p0"]
    changes = crawl(site.url, since=first.file).summary["changes"]
    assert kinds(changes) == {"added": set(), "removed": {"/p0", "/p2"}, "edited": set(), "unchecked": {"/p3"}}
    changes = crawl(site.url, since=first.file, max_pages=3).summary["changes"]
    assert kinds(changes)["removed"] == {"/p0"}


def test_a_folder_is_compared_with_an_older_folder(command, tmp_path):
    for name, sentence in (("old", WAS), ("new", NOW)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "index.html").write_text(page("Start", "tax.html"))
        (tmp_path / name / "tax.html").write_text(page("Tax", text=sentence))
    done = command("./new", "--url", "https://site.test/", "--since", "old", "-o", "-:json")
    (edited,) = json.loads(done.stdout)[0]["changes"]["edited"]
    assert (edited["url"], edited["edits"]) == ("https://site.test/tax.html", [{"before": WAS, "after": NOW}])


def test_another_programs_archive(serve, crawl, tmp_path):
    routes = flat_site(3) | {"/p0": page("Tax", text=WAS)}
    site = serve(routes)
    with (tmp_path / "other.warc.gz").open("wb") as file:
        writer = WARCWriter(file)
        for path, text in routes.items():
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            writer.write_record(
                writer.create_warc_record(site.origin + path, "response", BytesIO(text.encode()), http_headers=headers)
            )
    routes["/p0"] = page("Tax", text=NOW)
    changes = crawl(site.url, since="other.warc.gz").summary["changes"]
    assert [each["edits"] for each in changes["edited"]] == [[{"before": WAS, "after": NOW}]]
    assert changes["added"] == changes["removed"] == []


def test_a_summary_stored_by_the_last_release(serve, crawl):
    stored = ROOT / "tests/sitesummarizer/data/shop-0.2.0.json"
    routes = shop(4)[0]
    routes["/item/00"] += f"<p>{NOW}</p>"
    del routes["/item/11"]
    summary = crawl(serve(routes).url, since=stored).summary
    assert kinds(summary["changes"]) == {
        "added": set(),
        "removed": {"/item/11"},
        "edited": {"/item/00"},
        "unchecked": set(),
    }
    assert {topic["title"] for topic in summary["topics"]} == {topic.title for topic in Summary.load(stored).topics}
    assert "no digests" in summary["changes"]["notes"][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"<html>A report</html>", "is not JSON"),
        (b'{"format_version": 1, "url": "http://a.test/", "error": "timed out"}', "its job failed: timed out"),
        (gzip.compress(b"some other file"), "not a WARC"),
    ],
    ids=["missing", "report", "failed job", "gzip"],
)
def test_a_wrong_file_gets_one_line(stalled_site, crawl, tmp_path, content, cause):
    if content:
        (tmp_path / "earlier").write_bytes(content)
    run = crawl(stalled_site.url, since="earlier")
    assert "since: " in run.error
    assert cause in run.error
    assert not run.file.exists()


def test_another_output_of_ours_is_refused_with_what_to_give(serve, command):
    site = serve(flat_site(2))
    command(site.url, "-o", "s.html", "-o", "s.xlsx", "-o", "s.json")
    for name in ("s.html", "s.xlsx"):
        done = command(site.url, "--since", name)
        assert (done.returncode, "it takes a summary's .json" in done.stderr) == (2, True)
    assert "Summary.load" in command("s.json").stderr


def test_another_sites_summary_is_refused_without_a_crawl(serve, command):
    # The crawl goes on while the worker starts, so on a busy machine a quick server would be read whole.
    site = serve({path: Reply(text, delay=0.5 * (path != "/")) for path, text in flat_site(300).items()})
    done = command(site.url, "--since", ROOT / "tests/sitesummarizer/data/shop-0.2.0.json")
    assert (done.returncode, ["is of another site" in line for line in done.stderr.splitlines()]) == (2, [True])
    assert len(site.visits) < 100


def test_two_folders_with_no_public_address_may_be_two_sites(command, tmp_path):
    for name in ("Tents", "Boats"):
        files = {f"/{name}{number}.html": page(f"Part {number} | {name}") for number in range(4)}
        write_folder(tmp_path / name, files | {"/": page(name, *files)})
    assert "Tents is of another site" in command("./Boats", "--since", "Tents").stderr


def test_a_query_on_the_command_line(serve, command, tmp_path):
    routes = shop()[0]
    routes["/item/00"] += f"<p>{NOW}</p>"
    site = serve(routes)
    done = command(site.url, "--query", "hotel taxes", "-o", "asked.json", "-o", "asked.md")
    jsonschema.validate(json.loads((tmp_path / "asked.json").read_bytes()), SCHEMA)
    for shown in (done.stderr, (tmp_path / "asked.md").read_text()):
        assert all(part in shown for part in ("1 of 55 pages speaks of", NOW, site.url + "item/00"))
    assert encode(Summary.load(tmp_path / "asked.json"), "md") == (tmp_path / "asked.md").read_bytes()
