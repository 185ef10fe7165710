"""A link's role on its page."""

import re
from functools import lru_cache

from sitesummarizer.models.extraction.layout import Place
from sitesummarizer.models.extraction.markup import Attributes, clean_text
from sitesummarizer.models.records.page import Block, Link, Role

_LONGEST_ANCHOR = 200
_TRAIL_SEPARATOR = re.compile(r" [>»›→/] ")
_LEAST_LINKED_TRAIL = 0.25  # share of its characters; the rest is the page's own name, which may be long


@lru_cache(1 << 13)  # menus repeat from page to page
def plain_link(url: str, anchor: str, place: Place, level: int) -> Link:
    return Link(url, clean_text(anchor)[:_LONGEST_ANCHOR], place.label or place.region, level=level)


def with_attributes(link: Link, attributes: Attributes, *, in_sequence: bool) -> Link:
    """`in_sequence` says that the page names a previous or a next page, as a book's chapters do."""
    relations = (attributes.get("rel") or "").lower().split()
    accesskey, hreflang = attributes.get("accesskey") or "", attributes.get("hreflang") or ""
    role: Role = link.role
    # In a manual the key U goes up a level. A wiki gives it to "Upload file".
    if "up" in relations or (accesskey.lower() == "u" and (in_sequence or link.anchor.lower() == "up")):
        role = "up"
    elif role != "trail" and "category" in relations:
        role = "category"
    elif role not in ("trail", "category") and "tag" in relations:
        role = "tag"
    elif accesskey and role == "content":
        role = "menu"
    return Link(link.url, link.anchor, role, "nofollow" in relations, hreflang.lower(), link.level)


def is_unmarked_trail(block: Block, inside: list[Link]) -> bool:
    """Breadcrumbs known only by their looks: Home > Shop > Tents."""
    if block.linked <= _LEAST_LINKED_TRAIL * len(block.text) or block.text.endswith(".") or "«" in block.text:
        return False
    separators = _TRAIL_SEPARATOR.findall(block.text)
    if not separators:
        return False
    link_count = sum(bool(link.anchor) for link in inside)
    ends_in_page_name = len(separators) == link_count
    # Slashes between links and none after them make a menu: Home / Shop / Contact.
    ends_in_link = len(separators) == link_count - 1 and separators[0] != " / "
    return link_count > 1 and (ends_in_page_name or ends_in_link)
