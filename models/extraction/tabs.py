"""Put each tab's label before its panel. Pages give all the labels in a strip, and then all the panels."""

import re
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction.markup import NO_TEXT, clean_text
from sitesummarizer.models.extraction.tree import ancestors, element_after, element_before, text_length

TAB_SELECTOR = "[role=tab], ul[class*=tabs]"
_POINTERS = ("aria-controls", "data-bs-target", "data-target", "data-tab", "href")
_PANEL_NAME, _TABS_NAME = re.compile(r"(?<![a-z])(?:tab(?!le)|pane)"), re.compile(r"(?<![a-z])tab(?!le)")
_WRAPPERS = 2  # elements that may stand around a strip, or around its panels
_MOST_LABELS = 500  # on a page; each strip is measured with all that is in it


def label_panels(tree: LexborHTMLParser, found: list[LexborNode], *, has_radios: bool) -> bool:
    """Changes the tree, and says whether it did. `found` are the page's buttons and what TAB_SELECTOR finds."""
    labels = tree.css("label[for]") if has_radios else []
    for node in found[:_MOST_LABELS]:
        labels += _jumps_in(node) if node.tag == "ul" else [node]
    strips: dict[int, tuple[LexborNode, dict[int, LexborNode]]] = {}
    for label in labels[:_MOST_LABELS]:
        if (strip := _strip_of(label)) is not None:
            strips.setdefault(strip.mem_id, (strip, {}))[1][label.mem_id] = label
    sets = [(strip, labels) for strip, own in strips.values() if _holds_only(strip, labels := list(own.values()))]
    has_pointers = any(name in labels[0].attributes for _, labels in sets for name in _POINTERS)
    by_id = {node.id: node for node in reversed(tree.css("[id]"))} if has_pointers else {}
    is_changed = False
    for strip, labels in sets:
        panels = _pointed_at(labels, by_id) or _following(strip, len(labels))
        for label, panel in zip(labels, panels, strict=False):
            _move(tree, label, panel)
            is_changed = True
    return is_changed


def _jumps_in(strip: LexborNode) -> list[LexborNode]:
    links = [link for item in strip.iter() for link in item.iter()]
    return [link for link in links if (link.attributes.get("href") or "").startswith("#")]


def _strip_of(label: LexborNode) -> LexborNode | None:
    """A label may have a wrapper of its own, such as an <li>."""
    parent = label.parent
    is_alone = element_before(label) is None and element_after(label) is None
    is_wrapped = is_alone and parent is not None and parent.attributes.get("role") != "tablist"
    return parent.parent if parent is not None and is_wrapped else parent


def _holds_only(strip: LexborNode, labels: list[LexborNode]) -> bool:
    """An accordion has its panels between its labels already."""
    if len(labels) == 1 and labels[0].attributes.get("role") != "tab":
        return False
    if any("data-nosnippet" in node.attributes for node in (strip, *labels)):
        return False
    return 0 < sum(map(text_length, labels)) == text_length(strip)


def _pointed_at(labels: list[LexborNode], by_id: dict[str | None, LexborNode]) -> list[LexborNode]:
    for pointer in _POINTERS:
        names = dict.fromkeys((label.attributes.get(pointer) or "").lstrip("#") for label in labels)
        panels = [by_id[name] for name in names if name and name in by_id]
        if len(panels) == len(labels) and (labels[0].attributes.get("role") == "tab" or all(map(_is_a_panel, panels))):
            return panels
    return []


def _following(strip: LexborNode, count: int) -> list[LexborNode]:
    """As many panels as there are labels: right after the strip, or inside what is."""
    first = next(filter(None, map(element_after, (strip, *islice(ancestors(strip), _WRAPPERS)))), None)
    for _ in range(_WRAPPERS + 1):
        panels: list[LexborNode] = []
        node = first
        while node is not None and len(panels) <= count and (node.tag in NO_TEXT or _is_a_panel(node)):
            panels += [node] * (node.tag not in NO_TEXT)
            node = element_after(node)
        if len(panels) == count:
            return panels
        first = next(first.iter(), None) if first is not None else None
    return []


def _is_a_panel(node: LexborNode) -> bool:
    """By its own name, or by that of a plain <div>'s parent."""
    if _PANEL_NAME.search(_names(node)):
        return True
    return node.tag in ("div", "section") and node.parent is not None and bool(_TABS_NAME.search(_names(node.parent)))


def _names(node: LexborNode) -> str:
    attributes = node.attributes
    return f"{attributes.get('class')} {attributes.get('role')} {attributes.get('id')}".lower()


def _move(tree: LexborHTMLParser, label: LexborNode, panel: LexborNode) -> None:
    text, before = clean_text(label.text()), element_before(panel)
    is_there = before is not None and before.attributes.get("role") == "tab" and clean_text(before.text()) == text
    if not is_there:  # as it is where small screens get an accordion
        title = tree.create_node("summary")
        title.insert_child(text)
        panel.insert_before(title)
    label.attrs["class"] = "sr-only"
    panel.attrs["role"] = "tabpanel"
