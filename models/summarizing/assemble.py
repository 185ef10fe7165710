"""The parts of a summary that follow from its topics: the pages outside them, and the links between them."""

from dataclasses import asdict

import numpy as np

from sitesummarizer.models.arrays import Ints, count_matrix
from sitesummarizer.models.records.summary import OtherPage, PageEntry, Topic, TopicLink
from sitesummarizer.models.site.site import Site


def other_pages(site: Site, entries: list[PageEntry], topics: list[Topic]) -> list[OtherPage]:
    outside = np.flatnonzero(_topic_of_each_page(site, topics) < 0).tolist()
    return [OtherPage(**asdict(entries[page]), reason=_reason(site, site.original[page])) for page in outside]


def topic_links(site: Site, topics: list[Topic]) -> list[TopicLink]:
    topic_of = _topic_of_each_page(site, topics)
    sources, targets = (topic_of[ends] for ends in site.graph.in_content.nonzero())
    across = (sources >= 0) & (targets >= 0) & (sources != targets)
    counts = count_matrix(sources[across], targets[across], (len(topics), len(topics))).tocoo()
    return [TopicLink(int(a), int(b), int(n)) for a, b, n in zip(counts.row, counts.col, counts.data, strict=True)]


def _topic_of_each_page(site: Site, topics: list[Topic]) -> Ints:
    numbers = {entry.url: number for number, topic in enumerate(topics) for entry in topic.pages}
    return np.array([numbers.get(page.url, -1) for page in site.pages])


def _reason(site: Site, page: int) -> str:
    if site.raw_text:
        return "smaller cluster"
    if not site.pages[page].depth:
        return "start page"
    if reason := site.reasons[page] or site.list_kinds[page]:
        return reason
    return "another language" if site.opening.is_foreign_page[page] else "fits no topic"
