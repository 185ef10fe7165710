"""What the summary says of each page, and the authors' outline."""

from collections import Counter
from urllib.parse import unquote

import numpy as np

from sitesummarizer.models.records.folders import is_container
from sitesummarizer.models.records.summary import PageEntry, SectionSize
from sitesummarizer.models.records.urls import path_of
from sitesummarizer.models.site.names import title_parts
from sitesummarizer.models.site.outline import Section
from sitesummarizer.models.site.reading_order import positions
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.summarizing.openings import openings
from sitesummarizer.models.topics.naming import as_title

_LONGEST_NAME = 5  # words; a longer title is a headline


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
            position=places[index],
            opening=introductions[index],
        )
        for index, page in enumerate(site.pages)
    ]


def _section_name(site: Site, section: Section) -> str:
    name, folder = title_parts(section.name)[0], section.folder
    # "Call for Special Events in 2016" heads /special-events/. A single word of a headline may mean little alone.
    if " " in folder and folder.lower() in name.lower() and len(name.split()) > _LONGEST_NAME:
        return as_title(folder)
    if not name and is_container(folder):
        folder = _folder_above(folder, site.pages[section.pages[0]].url)
    return name or as_title(folder) or site.graph.menu_label(section.hub)


def _folder_above(container: str, url: str) -> str:
    """The pages of /blog/post/ are the blog. With no such folder above it, the container keeps its name."""
    above = unquote(path_of(url)).partition(f"/{container}/")[0].split("/")
    telling = [name for name in above if name.replace("-", "").isalpha() and not is_container(name)]
    return telling[-1].replace("-", " ") if telling else container


def mark_entries(entries: list[PageEntry], site: Site, kinds: list[str], orphans: list[str]) -> None:
    """Adds what an audit asks of each page. Only the crawl knows the orphans."""
    unreached = set(orphans)
    for index, entry in enumerate(entries):
        entry.kind = site.reasons[index] or site.list_kinds[index] or kinds[index]
        entry.orphan = entry.url in unreached


def section_sizes(entries: list[PageEntry]) -> list[SectionSize]:
    """The largest first."""
    sizes = Counter(entry.section for entry in entries if entry.section)
    return [SectionSize(title, count) for title, count in sizes.most_common()]
