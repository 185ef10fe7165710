"""Whether a reader gets to see what a page hides at first."""

import re
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction.markup import HEADING_RANKS, Attributes
from sitesummarizer.models.extraction.tree import element_before

# React sends a page's slower parts last, hidden, and a script then moves each to its place.
_STREAMED_ID = re.compile(r"\w*S:[0-9a-f]+")
_PANEL_ROLES = frozenset(("tabpanel", "region", "group"))
_PANEL_ATTRIBUTES = frozenset(("aria-labelledby", "data-state", "x-show", "x-cloak", "v-show", "v-cloak"))
_PANEL_NAME = re.compile(
    r"accordion|collaps|expand|toggle|spoiler|panel|answer|faq|carousel|slide|(?<![a-z])(?:tabs?|more)(?![a-z])"
)
_POINTERS = ("aria-controls", "data-target", "data-bs-target", "popovertarget", "href")
_POINTER_SELECTOR = "[aria-controls], [data-target], [data-bs-target], [popovertarget], a[href^='#']"
_TOGGLE_ATTRIBUTES = frozenset(("aria-expanded", "aria-controls", "data-toggle", "data-bs-toggle"))
_QUESTION_MARKS = ("?", "？", "؟")


class Visibility:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree

    def can_be_opened(self, node: LexborNode, attributes: Attributes) -> bool:
        """Hidden text is read only where something on the page would show it.

        The rest is mostly a form's error messages, data for scripts, or words meant for search engines.
        """
        name = attributes.get("id") or ""
        if attributes.get("hidden") == "until-found" or _STREAMED_ID.fullmatch(name):
            return True
        if node.tag == "table" and (rows := node.css_first("[id]")) and _STREAMED_ID.fullmatch(rows.id or ""):
            return True
        if attributes.get("role") in _PANEL_ROLES or not _PANEL_ATTRIBUTES.isdisjoint(attributes):
            return True
        if _has_panel_name(attributes) or (node.parent is not None and _has_panel_name(node.parent.attributes)):
            return True
        if name and name in self._pointed_at:
            return True
        return _follows_toggle(node) or _is_whole_page(node)

    @cached_property
    def _pointed_at(self) -> set[str]:
        """The ids that the page's buttons and links open."""
        names: set[str] = set()
        for node in self._tree.css(_POINTER_SELECTOR):
            attributes = node.attributes
            for pointer in _POINTERS:
                names.update((attributes.get(pointer) or "").replace("#", " ").split())
        return names


def is_panel_title(button: LexborNode, attributes: Attributes) -> bool:
    """Whether a button's words head a panel, as an accordion's questions do. Other buttons say "Send"."""
    if not _TOGGLE_ATTRIBUTES.isdisjoint(attributes) or _has_panel_name(attributes):
        return True
    return button.text(strip=True).endswith(_QUESTION_MARKS)


def _has_panel_name(attributes: Attributes) -> bool:
    return _PANEL_NAME.search(f"{attributes.get('class')} {attributes.get('id')}".lower()) is not None


def _follows_toggle(node: LexborNode) -> bool:
    before = element_before(node)
    if before is None:
        return False
    if before.tag in HEADING_RANKS and before.css_first("button, [aria-expanded]") is not None:
        return True
    attributes = before.attributes
    if before.tag == "button":
        return attributes.get("type") != "submit"
    return before.tag == "dt" or "aria-expanded" in attributes or "onclick" in attributes


def _is_whole_page(node: LexborNode) -> bool:
    """Some sites hide everything until a script has loaded their fonts or styles."""
    if node.tag == "main":
        return True
    return node.parent is not None and node.parent.tag == "body" and node.css_first("main, article, h1") is not None
