"""What kind of page each is: an article or a product, a list of other pages, or one that only serves the site."""

import re

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.language.profiles import LANGUAGES, pattern_for
from sitesummarizer.models.language.profiles.english import ENGLISH
from sitesummarizer.models.records.list_addresses import ARCHIVE, CATEGORY, TAG, heads_a_category, kind_by_address
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.urls import path_of
from sitesummarizer.models.site.graph import LinkGraph
from sitesummarizer.models.site.names import file_name

_FOLDERS = {
    kind: re.compile(
        "/(?:{})/(?!index)[^/]".format("|".join(filter(None, (each.kind_folders.get(kind) for each in LANGUAGES))))
    )
    for kind in ENGLISH.kind_folders
}

PLAIN = "list"  # any other kind than those that an address shows
_ONE_DAY = re.compile(r"/(\d{4}/\d\d/\d\d)/?(?:index\.\w+)?$")
_BELOW_A_DAY = re.compile(r"/(\d{4}/\d\d/\d\d)/(?!index\.|page/|feed/)[^/?]")

# Set by reading the pages of twenty sites that fall on each side.
_LEAST_ENTRIES = 3
WORDS_AN_ENTRY = 100  # the longest usual teaser
_CAPTION_WORDS = 30  # so few only introduce a list, a picture or a password field
_LARGEST_PIECE = 0.45  # share of its text; an article with a box of links has most of its text in one piece

_FORM_WORDS = 120  # a login or search page has fewer; a manual's page about logging in has more
# A gallery gives each picture a page, titled with its file's name.
_PICTURES_NAME = re.compile(
    r"(?i:(?:img|dsc[fn]?|image|photo|screen[ -]?shot)[\d\s._-]{3,}(?:at[\d\s.]+(?:[ap]m)?)?)|[a-z\d]+(?:-[a-z\d]+){2,}"
)
_DATED = re.compile(r"/(?:19|20)\d\d/\d\d/")
_SERVICE_TITLES = {
    reason: re.compile("|".join(filter(None, (each.service_titles.get(reason) for each in LANGUAGES))), re.I | re.X)
    for reason in ENGLISH.service_titles
}


def page_kind(page: Page) -> str:
    """By its metadata, its address or its having a date. "" where nothing tells."""
    path, document = path_of(page.url).lower(), page.document
    by_address = next((kind for kind, pattern in _FOLDERS.items() if pattern.search(path)), "")
    stated = "news item" if document.kind == "news" else document.kind
    # SEO plug-ins call every post an article, so the address may know better.
    kind = (by_address or stated) if stated in ("", "article") else stated
    # They also give every other page both dates, so only a date of publication alone marks an article.
    return kind or ("article" if page.depth and document.published and not document.modified else "")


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
    in_small_pieces = largest <= np.maximum(_CAPTION_WORDS, _LARGEST_PIECE * total)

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
            is_article = kind == ARCHIVE and total[page] > WORDS_AN_ENTRY and bool(day and day[1] not in days_of_posts)
        if pattern_for("filtered_list").search(pages[page].title):  # its address is like that of a page in the category
            kinds[page] = TAG
        elif is_list[page]:
            kinds[page] = kind or PLAIN
        elif is_article:
            kinds[page] = None
    return kinds


def service_reason(page: Page, title: str, own_words: int, all_words: int, asks_password: bool) -> str | None:
    """Why a page says nothing of the site's subject: it is a legal, login, contact or search page, or an index.

    `own_words` are those outside links and repeated text; `all_words` count those too, but not menus.
    """
    is_form, is_index = own_words < _FORM_WORDS, own_words < all_words - own_words
    for reason, pattern in _SERVICE_TITLES.items():
        has_the_shape = reason == "legal" or (is_index if reason.endswith("list") else is_form)
        # Every folder has a file named index, so an archive list is known by its title alone.
        # A file at a dated address is a post, even one called privacy.html.
        is_file_telling = reason != "archive list" and not _DATED.search(page.url)
        has_the_name = pattern.fullmatch(title) or (is_file_telling and pattern.fullmatch(file_name(page.url)))
        if has_the_shape and has_the_name:
            return reason
    if (page.document.is_attachment and is_form) or (own_words < _CAPTION_WORDS and _PICTURES_NAME.fullmatch(title)):
        return "picture"
    return "login" if asks_password and own_words < _CAPTION_WORDS else None
