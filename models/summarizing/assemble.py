"""Put a site's summary together."""

from dataclasses import astuple, replace

import numpy as np

from sitesummarizer.models.arrays import Ints, count_matrix
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.summary import OtherPage, Summary, TopicLink
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.summarizing.describe import Describer
from sitesummarizer.models.topics.grouping import Group, Grouping


def assemble(
    site: Site, grouping: Grouping, groups: list[Group], describer: Describer, crawl: Crawl, notes: list[str]
) -> Summary:
    topics = describer.topics(groups)
    numbers = {entry.url: number for number, topic in enumerate(topics) for entry in topic.pages}
    topic_of = np.array([numbers.get(page.url, -1) for page in site.pages])
    clustered = grouping.topic_of_every_page(np.zeros(len(grouping.pages), int)) >= 0
    reasons = [
        reason or ("smaller cluster" if was else "start page")
        for reason, was in zip(site.reasons, clustered, strict=True)
    ]
    crawl = replace(
        crawl,
        pages=len(site.pages),
        truncated=sum(page.truncated for page in site.pages),
        link_types=site.graph.link_types(),
        notes=crawl.notes + notes,
    )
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


def _topic_links(site: Site, topic_of: Ints) -> list[TopicLink]:
    sources, targets = (topic_of[ends] for ends in site.graph.in_content.nonzero())
    across = (sources >= 0) & (targets >= 0) & (sources != targets)
    counts = count_matrix(sources[across], targets[across], (topic_of.max() + 1,) * 2).tocoo()
    return [TopicLink(int(a), int(b), int(n)) for a, b, n in zip(counts.row, counts.col, counts.data, strict=True)]
