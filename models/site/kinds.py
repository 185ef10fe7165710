"""What kind of thing each page is, where its metadata, its address or a dateline says so."""

import re

import numpy as np

from sitesummarizer.models.arrays import sum_before
from sitesummarizer.models.language.profiles import with_english
from sitesummarizer.models.records.urls import path_of
from sitesummarizer.models.site.site import Site

_FOLDERS = {
    "press release": "press[-_]?releases?",
    "news item": "news|newsroom|noticias|actualites|nachrichten",
    "product": "products?|produtos?|productos?|produits?|produkte?",
    "recipe": "recipes?",
    "event": "events?",
    "episode": "episodes?",
    "review": "reviews?",
    "service page": "services",
    "publication": "publications?|documents",
    "article": r"blog|posts?|articles?|(?:19|20)\d\d/\d\d",
}
_ADDRESSES = {kind: re.compile(f"/(?:{names})/(?!index)[^/]") for kind, names in _FOLDERS.items()}
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_NUMERIC_DATE = re.compile(r"\d{4}[-./年]\d\d?[-./月]\d\d?|\d\d?[./]\d\d?[./]\d{4}")
_DATELINE_ROWS, _DATELINE_WORDS = 4, 12  # a dateline is a short line among a page's first


def page_kinds(site: Site) -> list[str]:
    """A noun for each page, or "" for a page of no known kind."""
    dated = _pages_with_dateline(site)
    kinds = []
    for index, page in enumerate(site.pages):
        path = path_of(page.url).lower()
        by_address = next((kind for kind, pattern in _ADDRESSES.items() if pattern.search(path)), "")
        stated = "news item" if page.document.kind == "news" else page.document.kind
        # SEO plug-ins call every post an article, so the address may know better.
        kind = (by_address or stated) if stated in ("", "article") else stated
        kinds.append("" if site.is_list[index] else kind or ("article" if index in dated else ""))
    return kinds


def _pages_with_dateline(site: Site) -> set[int]:
    months = frozenset().union(*(language.months for language in with_english(site.language)))
    is_text = site.is_own & ~site.rows.is_heading & ~site.rows.is_description
    may_be_one = is_text & (sum_before(site.row_page, is_text) < _DATELINE_ROWS) & (site.row_words <= _DATELINE_WORDS)
    pages = set()
    for row in np.flatnonzero(may_be_one).tolist():
        text = site.corpus.text(site.rows.number[row]).lower()
        if _YEAR.search(text) and (_NUMERIC_DATE.search(text) or not months.isdisjoint(re.findall(r"\w+", text))):
            pages.add(int(site.row_page[row]))
    return pages
