import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from llms_txt import parse_llms_file
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from sitesummarizer import Summary, summarize
from sitesummarizer.feeds.llms import llms_txt
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.summary import Answer, OtherPage, Overview, PageEntry, Sentence, Topic
from tests.support.runs import path_of, run, scrapy_command
from tests.support.sites import prose
from tests.support.web import Server

markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FOOTER = "Trailhead is made by volunteers, and lives on your gifts."
LESSONS = [f"/learn/{name}" for name in ("pitch", "anchor", "weather", "dry", "pack")]


def dressed(title, body, head=""):
    menu = (
        '<nav><ul><li><a href="/learn/">Learn</a><li><a href="/api/">API</a><li><a href="/login">Log in</a></ul></nav>'
    )
    return f"<html lang=en><title>{title} | Trailhead</title>{head}{menu}<h1>{title}</h1>{body}<div>{FOOTER}</div>"


def listed(paths):
    return "<ul>" + "".join(f'<li><a href="{path}">Go to {path}</a>' for path in paths) + "</ul>"


def manual():
    """Its start page shows off the last lessons and the release notes first, so the crawl meets them first."""
    releases, calls = ["/releases/2.1", "/releases/2.0"], ["/api/stake", "/api/fold", "/api/copy"]
    lead = "<p>Trailhead is a library that plans camping trips for families and schools.</p>"
    routes = {path: dressed(f"Page {path}", f"<p>{prose(path)}</p>") for path in [*LESSONS, *releases, *calls]}
    code = "<h2>Usage</h2><pre>stake(\n    depth=3)</pre><table><tr><th>Name<th>Use<tr><td>depth<td>inches</table>"
    described = '<meta name="description" content="Drives __all__ the &lt;stakes&gt; in.">'
    opening = "This tutorial shows how to raise a shelter before the rain comes down on you."
    questions = ["Why is it wet?", "When is it dry?", "Who dries it?"]
    return routes | {
        "/": dressed("Home", lead + listed([*releases, *LESSONS[:1:-1], "/privacy"])),
        "/learn/": dressed("Learn", listed(LESSONS)),
        "/learn/pitch": dressed("Pitching", f"<p>Hello there!</p><p>{opening} {prose(1)}</p>"),
        "/learn/dry": dressed("Page /learn/dry", "".join(f"<h2>{ask}</h2><p>{prose(ask)}</p>" for ask in questions)),
        "/learn/pack": dressed("Page /learn/pack", "<p>pack — fold a tent into its bag</p><pre>pack()</pre>"),
        "/api/": dressed("API", listed(calls)),
        "/api/stake": dressed("[Solved] stake", f"<p>{prose(2)}</p>{code}", described),
        "/api/copy": routes["/api/fold"],
        "/login": dressed("Log in", "<form><input type=password></form>"),
        "/privacy": dressed("Privacy policy", "<p>We keep it.</p>", '<meta name="robots" content="nosnippet">'),
    }


@pytest.fixture(scope="module")
def server():
    server = Server(manual())
    yield server
    server.close()


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("llms")
    done = run(scrapy_command(server.url, "-O", "llms.txt", "-O", "llms-full.txt", "-O", "s.json"), folder)
    assert done.returncode == 0, done.stderr
    return folder


def sections(text):
    return {name: [path_of(link.url) for link in links] for name, links in parse_llms_file(text).sections.items()}


def test_every_page_that_matters_is_listed_in_the_authors_order(folder):
    text = (folder / "llms.txt").read_text()
    found = sections(text)
    assert sorted(found.pop("Optional")) == ["/privacy", "/releases/2.0", "/releases/2.1"]
    assert list(found.items()) == [
        ("Trailhead", ["/"]),
        ("Learn", ["/learn/", *LESSONS]),
        ("API", ["/api/", "/api/stake", "/api/fold"]),
    ]
    parsed = parse_llms_file(text)
    assert list(parsed.sections)[-1] == "Optional"
    assert parsed.summary == json.loads((folder / "s.json").read_text())[0]["lead"]["text"]
    assert parsed.info == "Note: Not listed: 1 duplicate, 1 login page."


def test_a_note_is_the_description_or_else_how_the_page_introduces_itself(folder):
    text = (folder / "llms.txt").read_text()
    notes = {link.title: link.desc for links in parse_llms_file(text).sections.values() for link in links}
    assert notes["(Solved) stake"] == "Drives `__all__` the `<stakes>` in."
    assert notes["Pitching"] == "This tutorial shows how to raise a shelter before the rain comes down on you."
    assert notes["Learn"] == "Pitching; Page /learn/anchor; Page /learn/weather; Page /learn/dry"
    assert notes["Page /learn/dry"] == "Why is it wet? When is it dry? Who dries it?"
    assert notes["Page /learn/pack"] == "pack — fold a tent into its bag"
    assert "\\" not in text


def test_the_full_text_has_those_pages_as_markdown_without_the_template(folder, server):
    text = (folder / "llms-full.txt").read_text()
    in_index = [path for paths in sections((folder / "llms.txt").read_text()).values() for path in paths]
    assert list(map(path_of, re.findall("^Source: (.+)", text, re.MULTILINE))) == in_index
    assert (
        f"# [Solved] stake\nSource: {server.url}api/stake\n\n{prose(2)}\n\n"
        "## Usage\n\n```\nstake(\n    depth=3)\n```\n\n"
        "| Name | Use |\n| --- | --- |\n| depth | inches |\n\n# "
    ) in text
    assert not [words for words in (FOOTER, "Log in", "We keep it.") if words in text]


def test_python_writes_the_same_files_and_says_what_the_full_text_needs(folder, server, tmp_path):
    loaded = Summary.load(folder / "s.json")
    loaded.save(tmp_path / "llms.txt")
    with pytest.raises(InputError, match="keep_text=True"):
        loaded.save(tmp_path / "llms-full.txt")
    summarize(server.url, keep_text=True).save(tmp_path / "llms-full.txt")
    for name in ("llms.txt", "llms-full.txt"):
        assert (tmp_path / name).read_text() == (folder / name).read_text()


def test_the_command_prints_the_full_text_and_a_limit_is_stated(server, command):
    text = command(server.url, "--max-pages", "6", "-o", "-:llms-full").stdout
    assert re.search(r"^Note: This covers 6 of about \d+ pages, read with max_pages=6\.", text, re.MULTILINE)
    assert "\nSource: " in text


def entry(path, **fields):
    return PageEntry(**{"url": f"https://example.org{path}", "title": path, "depth": int(path != "/")} | fields)


def summary_of(pages, title="Site", **fields):
    topics = [Topic("Tents", [], [], pages)]
    shape = {"overview": Overview([], [], []), "topics": topics, "other_pages": [], "crawl": Crawl(len(pages))}
    return Summary(url="https://example.org/", title=title, language="en", created="2030-06-01", **shape, **fields)


def optional_of(pages):
    return sections(llms_txt(summary_of([entry("/"), *pages])).decode()).get("Optional", [])


def test_news_is_optional_after_a_year_but_a_blogs_posts_are_not():
    standing = [entry(f"/p{number}", published="2001-01-01") for number in range(5)]
    news = [entry(f"/news/{day}", kind="news item", published=day) for day in ("2029-05-31", "2029-06-01")]
    posts = [entry(f"/blog/{number}", kind="article", published="2020-01-01") for number in range(9)]
    assert optional_of(standing + news + posts[:1]) == ["/blog/0", "/news/2029-05-31"]
    assert optional_of(standing + posts) == []


def test_a_post_that_is_kept_up_to_date_is_not_old_news():
    dates = {"published": "2020-01-01", "modified": "2030-01-01"}
    pages = [entry("/blog/guide", kind="article", **dates), entry("/news/a", kind="news item", **dates)]
    assert optional_of([*pages, entry("/about")]) == ["/news/a"]


@pytest.mark.parametrize(
    ("missed", "note"),
    [
        ({"held_back": {"query string": 1, "noindex": 1}}, "This file covers 20 pages."),
        ({"held_back": {"noindex": 1}, "refused": {"timed out": 2}}, "Note: Not listed: 2 unread pages."),
        ({"held_back": {"robots.txt": 9}}, "Note: This covers 20 of about 29 pages. Not read: robots.txt (9)."),
        ({"unread": {"/": 1}}, "Note: This covers 20 of about 21 pages."),
    ],
)
def test_what_is_missing_is_named_where_a_reader_would_miss_it(missed, note):
    summary = summary_of([entry(f"/p{number}") for number in range(20)])
    summary.crawl = Crawl(20, **missed)
    assert parse_llms_file(llms_txt(summary).decode()).info == note


@pytest.mark.parametrize(("section", "heading"), [("Post", "Tents"), ("Lp", "Tents"), ("AI", "AI"), ("Maps", "Maps")])
def test_a_container_is_no_heading(section, heading):
    pages = [entry(f"/{section.lower()}/a{number}", section=section) for number in range(20)]
    assert list(sections(llms_txt(summary_of([entry("/"), *pages])).decode())) == ["Site", heading]


def test_a_site_of_old_news_alone_keeps_its_last_year():
    news = [entry(f"/news/{year}", kind="news item", published=f"{year}-03-01") for year in range(2000, 2020)]
    assert optional_of(news) == [f"/news/{year}" for year in range(2000, 2018)]


@pytest.mark.parametrize(
    ("path", "fields", "is_optional"),
    [
        ("/whatsnew/3.11.html", {}, True),
        ("/release-15-2.html", {}, True),
        ("/a", {"title": "Changelog"}, True),
        ("/tag/a", {"kind": "tag list"}, True),
        ("/a", {"duplicate_of": "https://example.org/", "duplicate": "near"}, True),
        ("/release-process.html", {}, False),
        ("/releases/first-album", {}, False),
        ("/press-releases/2030-05-01-budget", {}, False),
    ],
)
def test_what_is_optional(path, fields, is_optional):
    assert optional_of([entry(path, **fields)]) == [path] * is_optional


def test_a_table_of_contents_keeps_its_place_but_a_listing_does_not():
    pages = [
        entry("/a/", kind="list", section="A"),
        entry("/a/1", section="A"),
        entry("/b/", kind="list", section="B"),
        entry("/b/1", kind="article", published="2030-01-01", section="B"),
        entry("/c", kind="list", words=300),
        *(entry(f"/d{number}", kind="list", title="Archive", words=300) for number in (1, 2)),
    ]
    assert optional_of(pages) == ["/b/", "/d1", "/d2"]


def test_with_a_query_only_the_matching_pages_are_listed():
    summary = summary_of([entry("/a")], answer=Answer("tents", "One page speaks of tents."))
    summary.other_pages = [OtherPage("https://example.org/b", "B", 1)]
    text = llms_txt(summary).decode()
    assert (sections(text), parse_llms_file(text).info) == ({"Site": ["/a"]}, "One page speaks of tents.")
    summary.topics = []
    assert sections(llms_txt(summary).decode()) == {}


def test_a_summary_without_the_authors_order_goes_by_address_and_has_no_cap():
    pages = [entry(f"/part{number}", best_sentence="Its best.") for number in range(300)]
    text = llms_txt(summary_of([*pages[::-1], entry("/")])).decode()
    assert sections(text) == {"Site": ["/"], "Tents": [f"/part{number}" for number in range(300)]}
    assert text.count(": Its best.") == 300


texts = st.text("ab1 _*`[]()<>!#&;-+=.|~\\:/@\n", max_size=8) | st.sampled_from(["Optional", "<b>", "[a]: b", "&lt;"])


@settings(max_examples=400)
@given(texts.filter(str.strip), texts.filter(str.strip), texts.filter(str.strip), texts, texts)
def test_any_text_is_read_by_the_reference_parser_and_stays_text(name, lead, section, title, note):
    pages = [entry(f"/({number})", title=title, description=note, section=section) for number in range(2)]
    text = llms_txt(summary_of([entry("/"), *pages], name, lead=Sentence(lead, "", 0))).decode()
    found = sections(text)
    assert "Optional" not in found
    assert [path for paths in found.values() for path in paths] == ["/", "/%280%29", "/%281%29"]
    tree = LexborHTMLParser(markdown.render(text))
    assert {node.tag for node in tree.css("body *")} <= {"h1", "h2", "blockquote", "p", "ul", "li", "a", "code"}
    assert len(tree.css("a")) == len(tree.css("li")) == 3
    assert tree.css_first("blockquote > p").text().split() == lead.replace("`", "'").split()
