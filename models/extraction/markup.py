"""What tags and attributes say about an element: its kind of block, its region, and whether it shows."""

import re
from functools import lru_cache
from typing import Literal

from sitesummarizer.models.records.page import Block, Kind, Link, Region

Attributes = dict[str, str | None]
Mark = Region | Literal["unseen"] | None

LISTS = frozenset(("ul", "ol", "dl", "menu"))
BLOCK_KINDS: dict[str, Kind | None] = {  # None: the enclosing block's kind
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("dt", "caption", "figcaption", "summary", "legend", "label", "address"), "term"),
    **dict.fromkeys(("pre", "xmp", "listing"), "code"),
    **dict.fromkeys(("li", "dd"), "item"),
    **dict.fromkeys(("p", "div", "section", "article", "main", "aside", "nav", "header", "footer"), None),
    **dict.fromkeys((*LISTS, "table", "blockquote", "form", "fieldset", "center"), None),
    **dict.fromkeys(("details", "figure", "hr", "hgroup", "search"), None),
}
TAG_REGIONS: dict[str, Region] = {
    "nav": "menu",
    "header": "menu",
    "footer": "menu",
    "main": "content",
    "article": "content",
}
EMPHASIS = frozenset(("b", "strong", "i", "em", "dfn"))
CODE = frozenset(("code", "tt", "kbd", "samp", "var"))
UNSEEN = frozenset(("noscript", "button", "dialog", "rt", "rp", "del"))
EMBEDDED_LINKS = frozenset(("area", "frame", "iframe"))
NO_TEXT = frozenset(
    "script style svg math template select textarea head title"
    " noframes noembed video audio canvas img input -comment".split()
)

_TELLING = frozenset(("hidden", "style", "aria-hidden", "aria-label", "role", "id"))
_MENU_ROLES = frozenset(("navigation", "banner", "contentinfo", "search", "menu", "menubar"))
_UNSEEN_CLASSES = frozenset(
    ("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "show-for-sr", "headerlink", "permalink")
)
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# A wrapper of the whole page may say "has-breadcrumbs".
_TRAIL_NAME = re.compile(r"(?<!has-)(?<!with-)(?<!no-)(?:bread-?crumb|\bcrumbs\b)", re.IGNORECASE)
_TRAIL_SEPARATOR = re.compile(r" [>»›→/] ")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff¶\ue000-\uf8ff]")


def clean_text(text: str) -> str:
    """One line, free of control and direction characters."""
    text = " ".join(text.split())
    if text.isprintable() and "¶" not in text:
        return text
    return " ".join(_INVISIBLE.sub("", text).split())


def mark_of(attributes: Attributes) -> Mark:
    get = attributes.get
    if _TELLING.isdisjoint(attributes):
        return _mark_of_classes(get("class"))
    if get("hidden", "until-found") != "until-found" or get("aria-hidden") == "true":
        return "unseen"
    if (style := get("style")) and _UNSEEN_STYLE.search(style):
        return "unseen"
    names = f"{get('id')} {get('aria-label')}"
    if "rumb" in names and len(names) < 40 and _TRAIL_NAME.search(names):
        return "trail"
    role = get("role")
    return _mark_of_classes(get("class")) or ("menu" if role in _MENU_ROLES else "content" if role == "main" else None)


def is_unmarked_trail(block: Block, inside: list[Link]) -> bool:
    """Breadcrumbs known only by their looks: Home > Shop > Tents."""
    if block.linked <= len(block.text) / 4 or block.text.endswith(".") or "«" in block.text:
        return False
    separators = _TRAIL_SEPARATOR.findall(block.text)
    links = sum(bool(link.anchor) for link in inside) if separators else 0
    # Slashes between links and none after them make a menu: Home / Shop / Contact.
    return links > 1 and (len(separators) == links or (len(separators) == links - 1 and separators[0] != " / "))


@lru_cache(1 << 12)
def _mark_of_classes(classes: str | None) -> Mark:
    if not _UNSEEN_CLASSES.isdisjoint((classes or "").split()):
        return "unseen"
    return "trail" if _TRAIL_NAME.search(classes or "") else None
