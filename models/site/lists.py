"""Pages that list other pages: by category, tag, author or date, or as a table of contents."""

import re

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.records.list_addresses import ARCHIVE, CATEGORY, TAG, heads_a_category, kind_by_address
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.site.graph import LinkGraph

PLAIN = "list"  # any other kind than those that an address shows
_FILTERED = re.compile(r'(?:^|[–-] )Tagged ["“]')  # Shopify's title for a part of a collection
_ONE_DAY = re.compile(r"/(\d{4}/\d\d/\d\d)/?(?:index\.\w+)?$")
_BELOW_A_DAY = re.compile(r"/(\d{4}/\d\d/\d\d)/(?!index\.|page/|feed/)[^/?]")

# Set by reading the pages of twenty sites that fall on each side.
_LEAST_ENTRIES = 3
WORDS_AN_ENTRY = 100  # the longest usual teaser
_INTRODUCTION = 30  # words; a list may have this much text in one piece
_LARGEST_PIECE = 0.45  # share of its text; an article with a box of links has most of its text in one piece
_ARTICLE_WORDS = 250  # with more, a page at one day's address is that day's article


def list_kinds(pages: list[Page], graph: LinkGraph, row_page: Ints, is_link: Mask, words: Ints) -> list[str | None]:
    """For each page, the kind of list that it is, or None.

    `row_page`, `is_link` and `words` have shape (n_rows,); `words` is 0 for links, headings and template.
    """
    count, links = graph.page_count, graph.in_content
    total = np.bincount(row_page, words, count)
    # A link on a line of its own, or a new page, starts another piece of text.
    piece = np.cumsum(is_link | (np.diff(row_page, prepend=-1) > 0))
    largest = np.zeros(count)
    np.maximum.at(largest, row_page, np.bincount(piece, words)[piece])
    in_small_pieces = largest <= np.maximum(_INTRODUCTION, _LARGEST_PIECE * total)

    def lists_enough(may_be_listed: Mask) -> Mask:
        entries = links @ may_be_listed.astype(np.float32)
        return in_small_pieces & (entries >= _LEAST_ENTRIES) & (total <= WORDS_AN_ENTRY * entries)

    kinds = [kind_by_address(url) for url in graph.urls[:count]]
    unmarked = np.array([kind is None for kind in kinds])
    is_one_thing = np.array([page.document.kind in ("product", "recipe") for page in pages])
    # A short page with a box of related pages looks like a list, but so do the pages in its box.
    is_list = lists_enough(unmarked & ~lists_enough(unmarked)) & ~is_one_thing
    days_of_posts = {day[1] for url in graph.urls if (day := _BELOW_A_DAY.search(url))}
    for page, kind in enumerate(kinds):
        if kind == CATEGORY:  # some sites keep their articles under /category/NAME/
            is_article = not heads_a_category(graph.urls[page]) and largest[page] >= WORDS_AN_ENTRY
        else:  # and some at an address that is only a date
            day = _ONE_DAY.search(graph.urls[page])
            is_article = kind == ARCHIVE and total[page] > _ARTICLE_WORDS and bool(day and day[1] not in days_of_posts)
        if _FILTERED.search(pages[page].title):  # its address is like that of a page in the category
            kinds[page] = TAG
        elif is_list[page]:
            kinds[page] = kind or PLAIN
        elif is_article:
            kinds[page] = None
    return kinds
