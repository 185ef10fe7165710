"""What a reader should know about how a summary came about, and the sites that get none."""

import numpy as np

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Configuration, Method
from sitesummarizer.models.records.summary import Topic
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.topics.grouping import Grouping

_SHELL_WORDS = 8  # "Loading…", and little more
_SHELL_ASKING_FOR_SCRIPTS = 40


def refuse_empty(site: Site) -> None:
    numbers = np.unique(site.rows.number[~site.rows.is_title])
    words = site.corpus.word_counts(numbers).sum()
    if any(page.document.has_scripts for page in site.pages):
        own = site.corpus.word_counts(
            np.unique(site.rows.number[~site.rows.is_title & ~site.rows.is_link & ~site.rows.in_menu])
        ).sum()
        asks = own < _SHELL_ASKING_FOR_SCRIPTS and any(
            "javascript" in site.corpus.text(number).lower() for number in numbers
        )
        if asks or own < _SHELL_WORDS:
            raise InputError(
                f"{site.pages[0].url} is an empty shell that JavaScript fills in: run it with --render (render=true)"
            )
    if not words:
        raise InputError(f"{site.pages[0].url} has no text to summarize")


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
    shells = sum(
        page.document.has_scripts and words < _SHELL_WORDS
        for page, words in zip(site.pages, site.word_counts, strict=True)
    )
    if shells > count / 2:
        lines.append(
            f"{shells:,} of {count:,} pages have next to no text without JavaScript: try --render (render=true)."
        )
    return lines
