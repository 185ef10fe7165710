"""The kind of list that an address would be, and which of its pages, by its looks. Every stage asks here."""

import re
from functools import lru_cache
from typing import NamedTuple

from sitesummarizer.models.records.urls import origin, page_key, path_of

CATEGORY, TAG, ARCHIVE = "category list", "tag list", "archive list"
_PAGE = "(?:page|pagina|seite|strona|sayfa)"
LATER_PAGE = re.compile(rf"/{_PAGE}[/_-]?(\d{{1,6}})(?:\.html?|/(?:index\.html?)?)?$", re.IGNORECASE)
# Such as page, paged, pageNumber, query-3-page and offset. Where ?p= names a post, its page proves no list.
_IN_QUERY = re.compile(
    rf"(?:(?:[\w%-]*(?:[_-]|%5B))?(?:current)?{_PAGE}(?:d|_?(?:no|nr|num|number|index))?(?:%5D)?"
    r"|p|pg|(?:limit)?start|offset)=(\d{1,9})",
    re.IGNORECASE,
)
_AFTER_THE_NAME = re.compile(r"[-_](\d{1,3})(?:\.html?|/)?$")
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


class Turn(NamedTuple):
    """Which page of which list an address would be."""

    first_page: str  # its key
    number: int
    is_plain: bool = True  # /blog-2.html is not, since /tent-2.html is spelt the same way


@lru_cache(1 << 16)
def turn_of(url: str) -> Turn | None:
    address, _, query = url.partition("?")
    pairs = query.split("&")
    for pair in pairs:
        if match := _IN_QUERY.fullmatch(pair):
            others = "&".join(other for other in pairs if other != pair)
            return Turn(page_key(f"{address}?{others}"), int(match[1]))
    for pattern in (LATER_PAGE, _AFTER_THE_NAME):
        if match := pattern.search(address, len(origin(address))):
            return Turn(page_key(f"{address[: match.start()]}/?{query}"), int(match[1]), pattern is LATER_PAGE)
    return None


@lru_cache(1 << 16)
def kind_by_address(url: str) -> str | None:
    path = path_of(url).lower()
    first_page = LATER_PAGE.sub("/", path)
    found = ((kind, match) for kind, pattern in _ADDRESSES.items() if (match := pattern.search(first_page)))
    kind = next((kind for kind, match in found if kind == ARCHIVE or not _is_a_slug(match)), None)
    return kind or (ARCHIVE if first_page != path else None)


def _is_a_slug(folder: re.Match[str]) -> bool:
    """/product-category/tents/ is a list, and /monthly-revenue-collections/ a page."""
    return "-" in folder[0] and folder.string[folder.end() :] in ("", "index.html")


def heads_a_category(url: str) -> bool:
    """/category/tents/ heads a category, whereas /category/tents/dome/ may be a page in it."""
    below = _ADDRESSES[CATEGORY].split(LATER_PAGE.sub("/", path_of(url).lower()))[-1]
    return "/" not in below.removesuffix("index.html").strip("/")
