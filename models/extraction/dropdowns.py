"""The drop-down lists of a menu whose labels have no page of their own, such as "Services" with `href="#"`.

The links alone do not show these, yet they are many a company's only outline.
"""

from collections.abc import Iterator
from itertools import dropwhile, islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction.markup import HEADING_RANKS, NO_TEXT, clean_text
from sitesummarizer.models.extraction.tree import ancestors
from sitesummarizer.models.records.page import Dropdown, Link
from sitesummarizer.models.records.urls import Resolver

# Bootstrap, Webflow and Squarespace make theirs of <div>.
_ITEMS = "li, div.dropdown, div.w-dropdown, div.header-nav-item--folder"
_HOLDERS = frozenset(("ul", "ol", "div", "nav"))  # of an item's entries
_MOST_ITEMS = 300  # the outline compares each drop-down with all before it
_DEEPEST = 40  # elements around an item; what is in it is read again for each item around it
_LONGEST_LABEL = 5  # words
_FEWEST_LINKS = 2


def read_dropdowns(tree: LexborHTMLParser, links: list[Link], resolver: Resolver) -> list[Dropdown]:
    """Each comes before those inside it. `links` are the page's, and say which addresses are in a menu."""
    in_menu = {link.url for link in links if link.role == "menu"}
    dropdowns = []
    for item in islice(filter(_may_be_one, tree.css(_ITEMS)), _MOST_ITEMS):
        parts = dropwhile(lambda part: not _text_of(part), item.iter(include_text=True))
        label, *rest = list(parts) or [item]
        urls = list(dict.fromkeys(url for part in rest for url in _addresses(part, resolver)))
        own_url = next(_addresses(label, resolver), None)
        # A heading tops a box in a sidebar. A label that must be a link often leads to its own first entry.
        is_only_a_label = label.tag not in HEADING_RANKS and (own_url is None or own_url in urls)
        name = _text_of(label)
        is_a_name = len(name.split()) <= _LONGEST_LABEL and any(map(str.isalpha, name))
        if is_only_a_label and is_a_name and len(urls) >= _FEWEST_LINKS and in_menu.issuperset(urls):
            dropdowns.append(Dropdown(name, urls, own_url))
    return dropdowns


def _may_be_one(item: LexborNode) -> bool:
    has_entries = any(part.tag in _HOLDERS for part in item.iter())
    return has_entries and not list(islice(ancestors(item), _DEEPEST, _DEEPEST + 1))


def _text_of(node: LexborNode) -> str:
    return "" if node.tag in NO_TEXT else clean_text(node.text()).strip("+▾▼⌄›> ")


def _addresses(node: LexborNode, resolver: Resolver) -> Iterator[str]:
    for anchor in node.css("a[href]") if node.is_element_node else ():
        href = (anchor.attributes["href"] or "").strip()
        if href and "#" not in href and (url := resolver(href)):
            yield url
