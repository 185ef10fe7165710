"""What a reader gets to see: of what a page hides at first, and of what it shows only as an icon."""

import re
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction import notation
from sitesummarizer.models.extraction.marks import Marks, marks_of
from sitesummarizer.models.extraction.markup import BLOCK_KINDS, HEADING_RANKS, NO_TEXT, STRUCK, Attributes, clean_text
from sitesummarizer.models.extraction.tree import element_after, element_before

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
_NO_ICONS = (NO_TEXT - {"img", "svg", "title"}) | STRUCK | {"button", "noscript", "iframe", "table", "pre", "math"}
_DEEPEST_ICON = 6  # levels below a cell; cells within cells would otherwise cost their square


class Visibility:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree

    def hides(self, node: LexborNode, tag: str, attributes: Attributes, marks: Marks) -> bool:
        """Whether an element's text is nothing that a reader sees as words."""
        match marks.sight:
            case "unseen" | "gap":
                return True
            case "hidden":
                return not self._can_be_opened(node, attributes)
            case "ornament":
                return tag not in BLOCK_KINDS and notation.is_sign(node)
        return False

    def _can_be_opened(self, node: LexborNode, attributes: Attributes) -> bool:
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


def is_tab_label(label: LexborNode) -> bool:
    """Tabs that need no script are each a radio button, its label and then the panel. Other labels are a form's."""
    before, after = element_before(label), element_after(label)
    return before is not None and before.tag == "input" and after is not None and after.tag in ("div", "section")


def icon_words(cell: LexborNode) -> str:
    """What a screen reader says for a cell that shows no text, as a tick in a table of features does."""
    words, row = clean_text(_name_of(cell, _DEEPEST_ICON)), cell.parent
    if not words or row is None:
        return ""
    return words if all(element_before(each) or element_after(each) for each in (cell, row)) else ""  # in a grid


def _name_of(node: LexborNode, levels: int, is_icon: bool = False) -> str:
    if node.is_text_node:
        return (node.text_content or "").strip() if is_icon else ""
    tag = node.tag or ""
    if not levels or tag in _NO_ICONS:
        return ""
    attributes = node.attributes
    marks = marks_of(tag, attributes)
    if marks and (marks.no_snippet or marks.sight in ("hidden", "gap", "struck")):
        return ""
    if name := attributes.get("aria-label") or attributes.get("alt"):
        return name
    inside = [child for child in node.iter(include_text=True) if tag != "svg" or child.tag == "title"]
    is_icon = is_icon or tag == "svg" or bool(marks and marks.sight)
    names = dict.fromkeys(_name_of(child, levels - 1, is_icon) for child in inside)
    return " ".join(filter(None, names)) or attributes.get("title") or ""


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
