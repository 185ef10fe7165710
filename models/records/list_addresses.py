"""The kind of list that an address would be, by its looks. Both the crawl and the analysis ask."""

import re
from functools import lru_cache

from sitesummarizer.models.records.urls import path_of

CATEGORY, TAG, ARCHIVE = "category list", "tag list", "archive list"
LATER_PAGE = re.compile(r"/(?:page|pagina|seite)[/-]?\d+/?(?:index\.\w+|\.html?)?$")
_ADDRESSES = {
    TAG: re.compile(r"/(?:[\w-]+[-_])?(?:tags?|tagged|label|etiquet\w+|schlagwort)/"),
    ARCHIVE: re.compile(
        r"""/(?:authors?/[^/]+ | (?:19|20)\d\d(?:/\d\d){0,2} | archives?) /?(?:index\.\w+)?$
          | /archives?/(?:\d\d-\d{4}|\d{4}-\d\d) (?:/|\.\w+)?$   # Weebly's months
          | /\d{4}_\d\d_\d\d_archive\.html$                      # Blogger's
        """,
        re.VERBOSE,
    ),
    CATEGORY: re.compile(r"/(?:[\w-]+[-_])?(?:[ck]ategor[\w-]+|collections|rubri\w+)/(?!.*/products/)"),
}


@lru_cache(1 << 16)
def kind_by_address(url: str) -> str | None:
    path = path_of(url).lower()
    first_page = LATER_PAGE.sub("/", path)
    kind = next((kind for kind, pattern in _ADDRESSES.items() if pattern.search(first_page)), None)
    return kind or (ARCHIVE if first_page != path else None)


def heads_a_category(url: str) -> bool:
    """/category/tents/ heads a category, whereas /category/tents/dome/ may be a page in it."""
    below = _ADDRESSES[CATEGORY].split(LATER_PAGE.sub("/", path_of(url).lower()))[-1]
    return "/" not in below.removesuffix("index.html").strip("/")
