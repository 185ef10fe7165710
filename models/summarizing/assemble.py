"""Put a site's summary together, with what its reader should know about how it came about."""

from dataclasses import astuple

import numpy as np

from sitesummarizer.models.arrays import Ints, count_matrix
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import Crawl, OtherPage, PageDetails, Summary, TopicLink
from sitesummarizer.models.site.graph import LinkGraph
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.summarizing.describe import Describer
from sitesummarizer.models.topics.grouping import Group, Grouping

_SHELL_WORDS = 8  # "Loading…", and little more
_SHELL_ASKING_FOR_SCRIPTS = 40


def assemble(site: Site, grouping: Grouping, groups: list[Group], describer: Describer, crawl: Crawl) -> Summary:
    topics = describer.topics(groups)
    numbers = {entry.url: number for number, topic in enumerate(topics) for entry in topic.pages}
    topic_of = np.array([numbers.get(page.url, -1) for page in site.pages])
    clustered = grouping.topic_of_every_page(np.zeros(len(grouping.pages), int)) >= 0
    reasons = [
        reason or ("smaller cluster" if was else "start page")
        for reason, was in zip(site.reasons, clustered, strict=True)
    ]
    crawl.truncated = sum(page.truncated for page in site.pages)
    crawl.link_types = site.graph.link_types()
    return Summary(
        url=site.pages[0].url,
        title=site.name,
        description=site.pages[0].document.description,
        language=site.corpus.language,
        overview=describer.overview(topics),
        topics=topics,
        topic_links=_topic_links(site, topic_of),
        other_pages=[
            OtherPage(*astuple(describer.entries[page]), reason=reasons[page])  # type: ignore[misc]
            for page in np.flatnonzero(topic_of < 0)
        ],
        crawl=crawl,
    )


def refuse_empty(site: Site, *, rendered: bool) -> None:
    numbers = np.unique(site.rows.number[~site.is_title])
    words = site.corpus.word_counts(numbers).sum()
    if not rendered and any(page.document.has_scripts for page in site.pages):
        own = site.corpus.word_counts(
            np.unique(site.rows.number[~site.is_title & ~site.rows.is_link & ~site.rows.in_menu])
        ).sum()
        asks = own < _SHELL_ASKING_FOR_SCRIPTS and any(
            "javascript" in site.corpus.text(number).lower() for number in numbers
        )
        if asks or own < _SHELL_WORDS:
            raise InputError(f"{site.pages[0].url} is an empty shell that JavaScript fills in: run it with render=true")
    if not words:
        raise InputError(f"{site.pages[0].url} has no text to summarize")


def notes(site: Site, grouping: Grouping, method: Method, topic_count: int, *, rendered: bool) -> list[str]:
    lines, count = [], len(site.pages)
    if isinstance(method.clustering, Configuration) and method.clustering.needs_classes:
        source = "the labels given" if grouping.grid.has_labels else "a first clustering, since no page has a label"
        lines.append(
            f"Feature selection by {(method.clustering.selection or '').upper()} took its classes from {source}."
        )
    if method.topics and topic_count < min(method.topics, method.largest_topics or method.topics):
        lines.append(f"The site has too few distinct pages for {method.topics} topics.")
    if (cut := sum(page.document.truncated for page in site.pages)) > count / 5:
        lines.append(
            f"{cut:,} of {count:,} pages were cut at the first 50K of raw HTML, as the 2008 paper does. "
            "Where that is mostly menu, this summary sees little of their text and links."
        )
    shells = sum(
        page.document.has_scripts and words < _SHELL_WORDS
        for page, words in zip(site.pages, site.word_counts, strict=True)
    )
    if not rendered and shells > count / 2:
        lines.append(f"{shells:,} of {count:,} pages have next to no text without JavaScript: try render=true.")
    return lines


def page_details(graph: LinkGraph, pages: list[Page]) -> list[PageDetails]:
    in_links = graph.between_pages.T.tocsr()
    return [
        PageDetails(
            page.url,
            page.title,
            int(graph.depth[index]),
            [
                {"text": block.text, "kind": block.kind, "label": label}
                for block, label in zip(page.paragraphs, page.labels, strict=True)
            ],
            page.anchor_text,
            page.special_text,
            page.truncated,
            [
                {"url": link.url, "anchor": link.anchor, "type": graph.link_type(index, node)}
                for link in page.out_links
                if (node := graph.node_of(link.url)) != index
            ],
            [graph.urls[source] for source in in_links.indices[in_links.indptr[index] : in_links.indptr[index + 1]]],
        )
        for index, page in enumerate(pages)
    ]


def _topic_links(site: Site, topic_of: Ints) -> list[TopicLink]:
    sources, targets = (topic_of[ends] for ends in site.graph.in_content.nonzero())
    across = (sources >= 0) & (targets >= 0) & (sources != targets)
    counts = count_matrix(sources[across], targets[across], (topic_of.max() + 1,) * 2).tocoo()
    return [TopicLink(int(a), int(b), int(n)) for a, b, n in zip(counts.row, counts.col, counts.data, strict=True)]
