"""Pages of HTML through the real parser and pipelines, with no crawl and no second process."""

import asyncio
import random

from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.page import Label, Page
from sitesummarizer.models.site.page_table import PageTable
from sitesummarizer.pipelines.links import LinksPipeline
from sitesummarizer.pipelines.narrative import NarrativePipeline
from sitesummarizer.pipelines.text import TextPipeline


class _LocalLabeller:
    def __init__(self, table: PageTable) -> None:
        self._table = table

    async def label(self, texts: list[str], language: str) -> list[Label]:
        return self._table.label(texts, language)


def piped_pages(html_by_url: dict[str, str], method: Method, language: str = "en", arrival: int = 0) -> PageTable:
    """The first page is the start page, and the others are one click from it.

    With `arrival`, a seed, they reach the pipelines in a random order, as the responses of a crawl do.
    """
    table = PageTable(method)
    table.keeps_text = True
    text = TextPipeline(Limits.text, keep_all=method.reads_all_text)
    narrative, links = NarrativePipeline().use(_LocalLabeller(table), label_all=method.reads_all_text), LinksPipeline()

    async def piped(order: int, url: str) -> Page:
        document = parse_html(html_by_url[url], url, Limits(), is_start_page=not order)
        page = Page(url, document, min(order, 1), order, language)
        return links.process_item(await narrative.process_item(text.process_item(page)))

    async def all_piped() -> list[Page]:
        numbered = list(enumerate(html_by_url))
        if arrival:
            random.Random(arrival).shuffle(numbered)
        return await asyncio.gather(*(piped(order, url) for order, url in numbered))

    table.add(asyncio.run(all_piped()))
    return table
