import asyncio
import json

import pytest

from sitesummarizer.models.records.page import Page
from sitesummarizer.pipelines.links import LinksPipeline
from sitesummarizer.pipelines.narrative import NarrativePipeline
from sitesummarizer.pipelines.text import TextPipeline
from tests.support.offline import ORIGIN, parse


def with_text(html, limit=50_000):
    return TextPipeline(limit).process_item(Page(ORIGIN + "/", parse(html)))


def test_text():
    page = with_text('<title>T</title><h1>Head</h1><p>Some <b>bold</b> and <a href="/a">a link</a>.</p>')
    assert [paragraph.text for paragraph in page.paragraphs] == ["Head", "Some bold and a link."]
    assert (page.title, page.special_text, page.anchor_text) == ("T", ["T", "Head", "bold"], ["a link"])


def test_a_long_menu_does_not_crowd_out_the_article():
    page = with_text("<nav>" + "<p>Menu entry" * 50 + "</nav><p>The article, which is cut.", limit=20)
    assert [paragraph.text for paragraph in page.paragraphs] == ["Menu entry", "Menu entry", "The article, which i"]
    assert page.truncated


def test_each_distinct_paragraph_is_labelled_once():
    asked = []

    class Recorder:
        async def label(self, texts, language):
            asked.extend(texts)
            return ["narrative" if len(text) > 4 else "short" for text in texts]

    async def label():
        pipeline = NarrativePipeline().use(Recorder())
        pages = [with_text(f"<p>Menu<p>{text}<pre>code</pre>") for text in ("First", "Second", "First")]
        return [*await asyncio.gather(*map(pipeline.process_item, pages[:2])), await pipeline.process_item(pages[2])]

    assert [[block.label for block in page.paragraphs] for page in asyncio.run(label())] == [
        ["short", "narrative", "non-narrative"]
    ] * 3
    assert asked == ["Menu", "First", "Second"]


def test_a_waiting_batch_leaves_when_the_crawl_ends(monkeypatch):
    monkeypatch.setattr("sitesummarizer.pipelines.narrative._BATCH_SECONDS", 3600)

    class AllNarrative:
        async def label(self, texts, language):
            return ["narrative"] * len(texts)

    async def label():
        crawl_is_over = asyncio.Event()
        pipeline = NarrativePipeline().use(AllNarrative(), crawl_is_over=crawl_is_over)
        asyncio.get_running_loop().call_later(0.01, crawl_is_over.set)
        return await asyncio.wait_for(pipeline.process_item(with_text("<p>Text")), 60)

    assert asyncio.run(label()).paragraphs[0].label == "narrative"


def test_each_link_is_listed_once():
    page = LinksPipeline().process_item(with_text('<a href="/a">A</a> <a href="/a#x">A</a> <a href="b">B</a>'))
    assert [(link.url, link.anchor) for link in page.out_links] == [(ORIGIN + "/a", "A"), (ORIGIN + "/b", "B")]


def test_a_link_to_the_page_itself_is_no_out_link():
    page = LinksPipeline().process_item(with_text('<a href="/">Here</a> <a href="/a">There</a>'))
    assert [link.anchor for link in page.out_links] == ["There"]


@pytest.mark.parametrize(
    ("shown", "trail"),
    [("", ["Camping"]), ('<div class="breadcrumbs"><a href="/tents/">Tents</a></div>', ["Tents"])],
)
def test_the_trail_stated_for_machines_serves_where_readers_see_none(shown, trail):
    crumb = {"@type": "ListItem", "position": 1, "name": "Camping", "item": ORIGIN + "/camping/"}
    stated = json.dumps({"@type": "BreadcrumbList", "itemListElement": [crumb]})
    page = LinksPipeline().process_item(with_text(f"<script type=application/ld+json>{stated}</script>{shown}<p>Text"))
    assert [link.anchor for link in page.out_links if link.role == "trail"] == trail
