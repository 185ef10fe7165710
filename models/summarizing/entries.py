"""The records of the pages: their entries, their dates, their sections, and the links between their topics."""

from collections import Counter
from dataclasses import asdict, replace
from urllib.parse import unquote

import numpy as np

from sitesummarizer.models.arrays import Ints, count_matrix
from sitesummarizer.models.records.audit import SERVICE_KINDS, is_list
from sitesummarizer.models.records.names import is_container, title_parts
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import (
    OtherPage,
    PageDetails,
    PageEntry,
    SectionSize,
    Topic,
    TopicLink,
    Years,
)
from sitesummarizer.models.records.urls import path_of
from sitesummarizer.models.site.graph import LinkGraph
from sitesummarizer.models.site.names import NAME_WORDS
from sitesummarizer.models.site.outline import Section, positions
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.summarizing.openings import openings
from sitesummarizer.models.topics.naming import as_title

_NEWEST = 5


def page_entries(site: Site, sections: list[Section], best_sentences: list[str]) -> list[PageEntry]:
    section_names: list[str | None] = [None] * len(site.pages)
    for section in sections:
        name = _section_name(site, section)
        for page in section.pages.tolist():
            section_names[page] = name or None
    descriptions = np.flatnonzero(site.rows.is_description & ~site.is_template & site.may_be_quoted)
    has_own_description = set(site.row_page[descriptions].tolist())
    places, introductions = positions(site, sections), openings(site)
    return [
        PageEntry(
            url=page.url,
            title=site.titles[index] or page.url,
            depth=page.depth,
            in_links=int(site.graph.in_link_counts[index]),
            words=int(site.word_counts[index]),
            best_sentence=best_sentences[site.original[index]],
            duplicate_of=None if site.is_original[index] else site.pages[site.original[index]].url,
            section=section_names[index],
            description=page.document.description if index in has_own_description else "",
            duplicate=None if site.is_original[index] else "exact" if site.is_exact_copy[index] else "near",
            published=page.document.published,
            modified=page.document.modified,
            digest=page.digest,
            fingerprint=page.document.fingerprint,
            kind=site.reasons[index] or site.list_kinds[index] or site.kinds[index],
            position=places[index],
            opening=introductions[index],
        )
        for index, page in enumerate(site.pages)
    ]


def _section_name(site: Site, section: Section) -> str:
    name, folder = title_parts(section.name)[0], section.folder
    # "Call for Special Events in 2016" heads /special-events/. A single word of a headline may mean little alone.
    if " " in folder and folder.lower() in name.lower() and len(name.split()) > NAME_WORDS:
        return as_title(folder)
    if not name and is_container(folder):
        folder = _folder_above(folder, site.pages[section.pages[0]].url)
    return name or as_title(folder) or site.graph.menu_label(section.hub)


def _folder_above(container: str, url: str) -> str:
    """The pages of /blog/post/ are the blog. With no such folder above it, the container keeps its name."""
    above = unquote(path_of(url)).partition(f"/{container}/")[0].split("/")
    telling = [name for name in above if name.replace("-", "").isalpha() and not is_container(name)]
    return telling[-1].replace("-", " ") if telling else container


def section_sizes(entries: list[PageEntry]) -> list[SectionSize]:
    """The largest first."""
    sizes = Counter(entry.section for entry in entries if entry.section)
    return [SectionSize(title, count) for title, count in sizes.most_common()]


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


def with_dates(topic: Topic) -> Topic:
    subtopics = list(map(with_dates, topic.subtopics))
    return replace(topic, years=years(topic.pages), newest=newest(topic.pages), subtopics=subtopics)


def years(pages: list[PageEntry]) -> Years | None:
    found = [int(page.date[:4]) for page in _dated(pages) if page.date]
    return Years(min(found), max(found), len(found)) if found else None


def newest(pages: list[PageEntry]) -> list[PageEntry]:
    """A list bears the date of its latest entry, and a duplicate that of its original, so neither is news."""
    dated = [page for page in _dated(pages) if not page.duplicate_of and not is_list(page)]
    return sorted(dated, key=lambda page: page.date or "", reverse=True)[:_NEWEST]


def _dated(pages: list[PageEntry]) -> list[PageEntry]:
    """A privacy policy is revised long after a site has fallen silent, so its date says nothing of the site."""
    return [page for page in pages if page.date and page.kind not in SERVICE_KINDS]


def page_details(graph: LinkGraph, pages: list[Page]) -> list[PageDetails]:
    """The `pages` feed: each page's text, with what only the whole site shows about its links."""
    in_links = graph.between_pages.T.tocsr()
    return [
        PageDetails(
            page.url,
            page.title,
            int(graph.depth[index]),
            [{"text": block.text, "kind": block.kind, "label": block.label} for block in page.paragraphs],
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
