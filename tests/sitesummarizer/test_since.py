"""`since=` and `query=` through each way in, on sites that change between runs."""

import gzip
import json
import re
import secrets
from io import BytesIO

import jsonschema
import pytest
from warcio import StatusAndHeaders, WARCWriter

from sitesummarizer import Summary, summarize
from sitesummarizer.feeds.formats import encode
from tests.support.runs import ROOT, path_of
from tests.support.sites import flat_site, page, prose, shop, shop_with_markup
from tests.support.stored import write_folder
from tests.support.web import Reply, redirect

WAS, NOW = (f"The hotel tax is {rate} of the price of a room." for rate in ("8.5%", "12.5%"))
SCHEMA = json.loads((ROOT / "docs/summary.schema.json").read_bytes())


def kinds(changes):
    return {
        kind: {path_of(each["url"]) for each in changes[kind]} for kind in ("added", "removed", "edited", "unchecked")
    }


@pytest.mark.parametrize("way", ["/page/{}/", "/?page={}", "/page_{}", "/strona/{}", "/tag/t{}/"])
def test_pages_behind_a_list_that_the_earlier_crawl_left_unread_were_not_added(serve, tmp_path, way):
    routes = {"/b": page("B", "/c"), "/c": page("C", "/d"), "/d": page("D")}
    # The start page leads to its own later pages, and a post to its tags.
    routes |= {"/": page("Start", "/a", "/a2", way.format(2) if "tag" not in way else "/a3"), "/a3": page("A3")}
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


def weekly(command, site, baseline="site.warc.gz", *more):
    done = command(site.url, "--since", baseline, "-o", baseline, "-o", "-:json", *more)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)[0]["changes"]


NONE = {"added": set(), "removed": set(), "edited": set(), "unchecked": set()}


@pytest.mark.parametrize("baseline", ["site.warc.gz", "site.json"])
def test_pages_behind_a_failed_hub_are_carried_until_they_are_seen_again(serve, command, baseline):
    routes = shop()[0]
    site, hub = serve(routes), routes["/c2"]
    command(site.url, "-o", baseline)
    routes["/c2"] = Reply(status=503)
    behind = {"/c2", *(f"/item/{number}2" for number in range(12))}
    for _ in range(2):
        assert kinds(weekly(command, site, baseline, "-s", "RETRY_TIMES=0")) == NONE | {"unchecked": behind}
    routes |= {"/c2": hub, "/item/32": routes["/item/32"] + f"<p>{NOW}</p>"}
    changes = weekly(command, site, baseline)
    assert (kinds(changes), changes["new_topics"]) == (NONE | {"edited": {"/item/32"}}, [])


@pytest.mark.parametrize("notice", [page("Server busy", text="Try later."), "<p>Servidor ocupado</p>"], ids=range(2))
def test_a_page_that_was_busy_is_compared_with_the_week_before(serve, command, notice):
    routes = flat_site(12) | {"/p0": page("Tax", text=WAS)}
    site = serve(routes)
    command(site.url, "-o", "site.warc.gz")
    routes["/p0"] = notice
    assert kinds(weekly(command, site)) == NONE | {"unchecked": {"/p0"}}
    routes["/p0"] = page("Tax", text=NOW)
    assert [each["edits"] for each in weekly(command, site)["edited"]] == [[{"before": WAS, "after": NOW}]]


def test_pages_that_only_lost_their_links_are_not_removed(serve, command):
    routes = flat_site(140)
    site = serve(routes)
    command(site.url, "-o", "site.warc.gz")
    routes["/"] = page("Start", "/p0", "/p1")
    assert kinds(weekly(command, site, "site.warc.gz", "--max-pages", "100")) == NONE | {
        "unchecked": {f"/p{number}" for number in range(2, 140)}
    }


def test_a_page_that_gains_noindex_and_loses_it_again(serve, command):
    routes = flat_site(5)
    site = serve(routes)
    command(site.url, "-o", "site.warc.gz")
    for head, side in (('<meta name="robots" content="noindex">', "after"), ("", "before")):
        routes["/p1"] = page("Page /p1", head=head)
        changes = weekly(command, site)
        assert (kinds(changes), changes["notes"]) == (NONE | {"edited": {"/p1"}}, [])
        assert "noindex" in changes["edited"][0]["edits"][0][side]


def test_text_past_the_limit_is_compared_or_the_cut_is_stated(serve, command):
    routes = flat_site(3) | {"/p0": page("Long", text="<p>".join(prose(number) for number in range(300)))}
    site = serve(routes)
    command(site.url, "-o", "site.warc.gz", "-o", "site.json")
    routes["/p0"] += f"<p>{NOW}</p>"
    assert [each["edits"] for each in weekly(command, site)["edited"]] == [[{"before": "", "after": NOW}]]
    assert "SITE_TEXT_LIMIT: 1 long page" in weekly(command, site, "site.json")["notes"][0]


@pytest.mark.parametrize("later", ["/blog/page_{}", "/blog/strona/{}", "/blog-{}.html"])
def test_posts_that_move_along_a_paged_list_have_not_changed(serve, command, later):
    def blog(newest):
        routes = {f"/post/{number}": page(f"Post {number}") for number in range(newest + 1)}
        for turn, top in enumerate(range(newest, -1, -4), 1):
            teasers = [f'<h2><a href="/post/{n}">Post {n}</a></h2><p>{prose(n)[:90]}' for n in range(top, -1, -1)[:4]]
            older = f'<p><a href="{later.format(turn + 1)}">Older</a>' * (top >= 4)
            routes[later.format(turn) if turn > 1 else first] = page("Blog", text="".join(teasers) + older)
        return routes | {"/": page("Start", first)}

    first = "/blog.html" if later.endswith("html") else "/blog/"
    routes = blog(30)
    site = serve(routes)
    command(site.url, "-o", "site.warc.gz")
    routes |= blog(32)
    assert kinds(weekly(command, site)) == NONE | {"added": {"/post/31", "/post/32"}}


def test_a_storys_second_part_is_a_page_of_its_own(serve, crawl):
    story = page("Story 2", "/a", "/b", "/c", text=prose(2, sentences=40))
    routes = flat_site(0, "/story.html") | {"/story.html": page("Story", "/story-2.html"), "/story-2.html": story}
    assert "/story-2.html" in crawl(serve(routes).url).paths


def test_a_forums_session_id_is_no_part_of_an_address(serve, command, tmp_path):
    def forum(path):
        topic = re.search(r"t=(\d+)", path)
        links = [f"/viewtopic.php?t={number}&amp;sid={secrets.token_hex(16)}" for number in range(8)]
        return page(f"Topic {topic[1]}") if topic else page("Forum", *links) if path == "/" else None

    site = serve(forum)
    command(site.url, "-o", "site.warc.gz")
    assert kinds(weekly(command, site, "site.warc.gz", "-o", "llms.txt")) == NONE
    assert re.findall(r"\?(.*?)\)", (tmp_path / "llms.txt").read_text()) == [f"t={number}" for number in range(8)]


def test_a_folders_orphans_are_not_added_beside_a_live_crawl_of_it(serve, command, tmp_path):
    routes = flat_site(4) | {"/lost": page("Lost", "/lost-too"), "/lost-too": page("Lost too")}
    site = serve(routes)
    write_folder(tmp_path / "public", routes)
    command(site.url, "-o", "live.warc.gz")
    done = command("public", "--url", site.url, "--since", "live.warc.gz", "-o", "folder.warc.gz", "-o", "-:json")
    assert kinds(json.loads(done.stdout)[0]["changes"]) == NONE
    assert kinds(weekly(command, site, "folder.warc.gz")) == NONE | {"unchecked": {"/lost", "/lost-too"}}


@pytest.mark.parametrize("name", ["shop-0.4.0.warc.gz", "shop-0.4.0.json"])
def test_a_baseline_of_release_0_4_gives_the_edits_and_no_others(serve, crawl, name):
    routes = shop_with_markup()
    site, stored = serve(routes), ROOT / "tests/sitesummarizer/data" / name
    assert kinds(crawl(site.url, since=stored).summary["changes"]) | {"unchecked": set()} == NONE
    routes["/item/00"] += f"<p>{NOW}</p>"
    assert kinds(crawl(site.url, since=stored).summary["changes"]) | {"unchecked": set()} == NONE | {
        "edited": {"/item/00"}
    }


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
    assert kinds(changes)["removed"] == {"/p0", "/p2"}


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
