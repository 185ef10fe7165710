import csv
import json
import re
from html import unescape

import jsonschema
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sitesummarizer.feeds import escaping
from sitesummarizer.feeds.tables import csv_bytes
from tests.support.runs import ROOT, run, scrapy_command
from tests.support.sites import flat_site, page, prose

markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def test_json_follows_the_published_schema_and_json_lines_says_the_same(written):
    feed = json.loads((written / "s.json").read_bytes())
    schema = json.loads((ROOT / "docs/summary.schema.json").read_bytes())
    jsonschema.validate(feed, schema)
    assert list(feed[0]) == list(schema["$defs"]["summary"]["properties"])
    assert list(feed[0]["crawl"]) == list(schema["$defs"]["crawl"]["properties"])
    assert [json.loads(line) for line in (written / "s.jsonl").read_bytes().splitlines()] == feed


def test_csv_has_a_row_a_page_and_no_formula(written):
    assert (
        (written / "s.csv").read_bytes().startswith(b"\xef\xbb\xbfurl,title,topic,subtopic,depth,in_links,words,best")
    )
    rows = list(csv.DictReader((written / "s.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == json.loads((written / "s.json").read_bytes())[0]["crawl"]["pages"]
    by_name = {row["url"].rpartition("/")[2]: row for row in rows}
    assert by_name["odd"]["title"].startswith("'=HYPERLINK")
    assert (by_name["31"]["topic"], by_name["31"]["depth"], by_name["31"]["in_links"]) == ("Bicycles", "2", "2")
    assert by_name["privacy"]["note"] == "legal"
    assert by_name["31"]["section"] == "Bicycles"


def test_the_pages_feed_has_text_labels_and_links(written):
    pages = {
        page["url"].rpartition("/")[2]: page
        for page in map(json.loads, (written / "pages.jsonl").read_bytes().splitlines())
    }
    tents = pages["c0"]
    assert "Tents" in tents["special_text"]
    assert "Privacy" in tents["anchor_text"]
    assert {paragraph["label"] for paragraph in tents["paragraphs"]} == {"short", "narrative"}
    types = {link["anchor"]: link["type"] for link in tents["out_links"]}
    assert (types["Home"], types["Privacy"], types["a"], types["c"]) == ("back", "cross", "forward", "leaf")
    assert pages["odd"]["in_links"] == [tents["url"]]


def test_a_hostile_name_stays_text_in_markdown_templates_and_the_log(serve, tmp_path):
    name = "<b>x</b> [a](javascript:b) \x1b[2J\x9b *c* {{ 7*7 }}"
    server = serve({"/": page(name.replace("<", "&lt;"))})
    (tmp_path / "mine.html").write_text("{{ summary.title }}")
    outputs = ["-O", "s.md", "-O", "s.txt", "-O", "out.html:template"]
    done = run(scrapy_command(server.url, *outputs, settings={"SUMMARY_TEMPLATE": "mine.html"}), tmp_path)
    assert not {"\x1b", "\x9b"} & set(done.stderr)
    shown = "&lt;b&gt;x&lt;/b&gt; [a](javascript:b) [2J *c* {{ 7*7 }}"
    assert (tmp_path / "out.html").read_text() == shown
    for file in ("s.md", "s.txt"):
        html = markdown.render((tmp_path / file).read_text())
        assert re.sub("</?code>", "", html).startswith(f"<h1>{shown}</h1>")
        assert not re.search(r'<b>|<em>|href="j', html)


def test_exporting_the_pages_does_not_change_the_summary(serve, crawl, tmp_path):
    long_text = "</p><p>".join(prose(number) for number in range(120))
    url = serve(flat_site(3) | {"/p0": page("Long", text=long_text)}).url
    plain, exporting = crawl(url).summary, crawl(url, "-O", "pages.jsonl:pages").summary
    assert plain | {"created": ""} == exporting | {"created": ""}
    assert prose(119) in (tmp_path / "pages.jsonl").read_text()
    words = {page["title"]: page["words"] for page in plain["topics"][0]["pages"]}
    assert words["Long"] == len(long_text.replace("</p><p>", " ").split()) + 1


def test_scrapy_appends_only_to_files_of_lines(serve, tmp_path):
    server = serve(flat_site(1))
    assert [run(scrapy_command(server.url, "-o", "a.jsonl"), tmp_path).returncode for _ in range(2)] == [0, 0]
    assert len((tmp_path / "a.jsonl").read_text().splitlines()) == 2
    assert [run(scrapy_command(server.url, "-o", "a.json"), tmp_path).returncode for _ in range(2)] == [0, 1]
    assert len(json.loads((tmp_path / "a.json").read_text())) == 1


@given(st.text("ab1 _*`[]()<>!#&;-+=.|~\\:/\n", min_size=1).filter(str.strip))
def test_any_text_survives_markdown_as_text(text):
    html = markdown.render(escaping.markdown(text))
    assert html.count("<") == 2
    assert unescape(html.removeprefix("<p>").removesuffix("</p>\n")) == escaping.printable(text).strip()


@given(st.text('=+-@ \t\r;,"a1'))
@example("Boats;=1+1;x")
@example('Boats;"=1+1";x')
def test_no_cell_is_a_formula_whichever_separator_the_reader_expects(text):
    line = csv_bytes([["first", text, "last"]]).decode("utf-8-sig")
    for delimiter in ",;\t":
        (cells,) = csv.reader([line], delimiter=delimiter)
        assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)
