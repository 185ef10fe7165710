"""What a reader should know about how a summary came about, and the sites that get none."""

import numpy as np

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.language.profiles import pattern_for
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.records.crawl import NOINDEX, Crawl
from sitesummarizer.models.records.summary import Topic
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.topics.grouping import Grouping

_SHELL_WORDS = 8  # "Loading…", and little more
_SHELL_ASKING_FOR_SCRIPTS = 40


def refuse_empty(site: Site, crawl: Crawl) -> None:
    rows, url = site.rows, site.pages[0].url
    is_text = ~rows.is_title & ~rows.is_link & ~rows.in_menu
    own_words = site.corpus.word_counts(np.unique(rows.number[is_text])).sum()
    kept_out = crawl.skipped.get(NOINDEX, 0)
    if own_words < _SHELL_WORDS and kept_out > len(site.pages):
        raise InputError(
            f"{url} has no text to summarize: {kept_out:,} of its {kept_out + len(site.pages):,} pages "
            "ask not to be indexed (noindex)"
        )
    if own_words < _SHELL_ASKING_FOR_SCRIPTS and _count_shells(site) > len(site.pages) / 2:
        raise InputError(f"{url} is an empty shell that JavaScript fills in: run it with --render (render=true)")
    if not site.row_words[~rows.is_title].any():
        raise InputError(f"{url} has no text to summarize")


def _count_shells(site: Site) -> int:
    """Pages with scripts, and with a body that is blank or only asks for JavaScript. A list of links is not blank."""
    rows = site.rows
    is_body = ~rows.is_title & ~rows.is_description & ~rows.in_menu
    words = np.bincount(site.row_page, site.row_words * (is_body & ~site.is_template), len(site.pages))
    has_entries = np.bincount(site.row_page, is_body & rows.is_link & ~site.is_template, len(site.pages)) > 0
    count = 0
    for page in np.flatnonzero((words < _SHELL_ASKING_FOR_SCRIPTS) & ~has_entries & ~site.is_list).tolist():
        if site.pages[page].document.has_scripts:
            asks = any(pattern_for("asks_for_scripts").search(line) for line in site.lines_of(page))
            count += asks or bool(words[page] < _SHELL_WORDS)
    return count


def notes(site: Site, grouping: Grouping, method: Method, topics: list[Topic]) -> list[str]:
    lines, count = [], len(site.pages)
    if isinstance(method.clustering, Configuration) and method.clustering.needs_classes:
        source = "the labels given" if grouping.grid.has_labels else "a first clustering, since no page has a label"
        lines.append(
            f"Feature selection by {(method.clustering.selection or '').upper()} took its classes from {source}."
        )
    if method.topics and len(topics) < min(method.topics, method.largest_topics or method.topics):
        lines.append(f"The site has too few distinct pages for {method.topics} topics.")
    if (cut := sum(page.document.truncated for page in site.pages)) > count / 5:
        lines.append(
            f"{cut:,} of {count:,} pages were cut at the first 50K of raw HTML, as the 2008 paper does. "
            "Where that is mostly menu, this summary sees little of their text and links."
        )
    if (shells := _count_shells(site)) > count / 2:
        lines.append(
            f"{shells:,} of {count:,} pages have next to no text without JavaScript: try --render (render=true)."
        )
    return lines
