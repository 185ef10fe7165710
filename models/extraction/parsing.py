"""Turn a response's HTML into a Document, once. Nothing outside this folder sees markup."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction.blocks import BlockReader
from sitesummarizer.models.extraction.controls import describe_controls
from sitesummarizer.models.extraction.cost import parse_within_limits
from sitesummarizer.models.extraction.dates import read_dates
from sitesummarizer.models.extraction.dropdowns import read_dropdowns
from sitesummarizer.models.extraction.layout import Layout
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.links import LinkCollector
from sitesummarizer.models.extraction.markdown import MarkdownWriter
from sitesummarizer.models.extraction.markup import Attributes, clean_text
from sitesummarizer.models.extraction.metadata import json_ld_things, marked_up_trail, read_metadata
from sitesummarizer.models.extraction.notation import is_drawn_formula
from sitesummarizer.models.extraction.tabs import TAB_SELECTOR, label_panels
from sitesummarizer.models.extraction.text import without_menu_entries
from sitesummarizer.models.extraction.threads import is_thread
from sitesummarizer.models.extraction.visibility import Visibility
from sitesummarizer.models.records.page import Block, Document, Link
from sitesummarizer.models.records.urls import Resolver, resolve

# A delay, then an address: "0; url=/new". No step gives back what it has taken, so the time is linear.
_REFRESH = re.compile(r"\s*+([0-9]++)[0-9.]*+(?:\s*+[;,]|\s)\s*+(?:url\s*+=\s*+)?+['\"]?([^'\"]+)", re.IGNORECASE)
_LONGEST_REFRESH = 10  # seconds; a page that waits longer is there to be read
_LONGEST_TITLE = 300
_TELLING_TAGS = "base meta link script style h1 input main time button".split()
# Each part of a selector adds about 0.5% to the time that a page takes, so tags are searched for whole.
_TELLING_SELECTOR = ", ".join(
    (*_TELLING_TAGS, "[role=main]", "[itemprop^=date]", TAB_SELECTOR, 'a[href^="tel:" i]', 'a[href^="mailto:" i]')
)
_FOUND_TWICE = ("time", "button")  # a search gives an element once for each part that it matches
_TRAIL_TYPE = re.compile(
    r"Breadcrumb(?<=[/:\"']Breadcrumb)(?:List)?[\"'\s>]"
)  # without one, there is no need to search the page
_NOSCRIPT = re.compile(r"<(/?)noscript", re.IGNORECASE)
_SPACES_AFTER_NAME = re.compile(r"(max-snippet|max-image-preview|max-video-preview)\s*:\s*")
_DIRECTIVES = {
    "none": ("noindex", "nofollow"),
    "noindex": ("noindex",),
    "nofollow": ("nofollow",),
    "nosnippet": ("nosnippet",),
    "max-snippet:0": ("nosnippet",),
    "noai": ("noai",),
}


def parse_html(
    html: str,
    url: str,
    limits: Limits,
    with_markdown: bool = False,
    with_menu_entries: bool = True,
    is_start_page: bool = False,
) -> Document:
    """Raises PageTooComplexError for a page past the limits."""
    tree = parse_within_limits(html, limits)
    document = Document(title=_title(tree))
    found = _find_telling_elements(tree)
    base = next(filter(None, (node.attributes.get("href") for node in found["base"])), "")
    resolver = Resolver(resolve(url, base) or url)
    metas = [node.attributes for node in found["meta"]]
    for attributes in metas:
        _read_meta(document, attributes, resolver)
    relations = {_read_link(document, node, resolver) for node in found["link"]}
    things = list(json_ld_things(found["script"]))
    read_metadata(document, metas, things, resolver)
    if not document.stated_trail and _TRAIL_TYPE.search(html):
        document.stated_trail = marked_up_trail(tree, resolver)
    inputs: defaultdict[str, list[LexborNode]] = defaultdict(list)  # by type
    for node in found["input"]:
        kind = (node.attributes.get("type") or "").lower()
        inputs["button" if kind == "submit" else kind].append(node)
    document.may_be_quoted = "nosnippet" not in document.robots
    document.has_scripts = bool(found["script"])
    document.has_password_field = "password" in inputs

    # An element's text is measured with all that is in it, which must not include code.
    for node in found["script"] + found["style"]:
        if code := node.first_child:
            if with_markdown and is_drawn_formula(node.tag or "", node.attributes):
                node.attrs["alt"] = node.text()
            code.decompose()
    document.controls = describe_controls(inputs["button"] + found["button"] + found["a"])
    comments: list[Block] = []
    if root := tree.root:
        declared = root.attributes.get("lang") or root.attributes.get("xml:lang") or document.language
        document.language = declared.strip().lower()
        in_sequence = not relations.isdisjoint(("prev", "next", "up"))
        body = tree.body or root
        has_tabs, visibility = (
            label_panels(tree, found["tab"] + found["button"], has_radios="radio" in inputs),
            Visibility(tree),
        )
        thread = partial(is_thread, body, url, document, things)
        new_layout = partial(Layout, body, document.title, mains=found["main"], headings=found["h1"], is_thread=thread)
        layout, collector = new_layout(), LinkCollector(document.links, resolver, limits, in_sequence=in_sequence)
        reader = BlockReader(document, layout, visibility, collector, limits)
        reader.read(body, with_menu_entries=with_menu_entries)
        if reader.is_in_noscript and not any(block.region == "content" for block in document.blocks):
            shown = parse_html(
                _NOSCRIPT.sub(r"<\1div", html), url, limits, with_markdown, with_menu_entries, is_start_page
            )
            return replace(shown, refresh=document.refresh, reads_differently=True)
        comments = reader.comments
        document.reads_differently = has_tabs or layout.reads_differently or reader.reads_differently
        document.is_attachment = "attachment" in (body.attributes.get("class") or "").split()
        if is_start_page:
            document.dropdowns = read_dropdowns(tree, document.links, resolver)
        if with_markdown:
            document.pieces = MarkdownWriter(new_layout(), visibility, resolver, limits).write(body)
    read_dates(document, url, metas, things, found["time"], tree)
    if not with_menu_entries:  # only now, since a post's date may be a link in its footer
        document.blocks = without_menu_entries(document.blocks)
    document.blocks += comments
    return document


def robots_directives(value: str) -> frozenset[str]:
    """Which of noindex, nofollow, nosnippet and noai a robots meta tag or an X-Robots-Tag header asks for."""
    found: set[str] = set()
    # Some directives take a value, which is no directive itself: "max-image-preview: none".
    for directive in re.split(r"[\s,;]+", _SPACES_AFTER_NAME.sub(r"\1:", value.lower())):
        found.update(_DIRECTIVES.get(directive, ()))
    return frozenset(found)


def _find_telling_elements(tree: LexborHTMLParser) -> dict[str, list[LexborNode]]:
    """By tag, or by the tag whose part they play. Most of a search's cost is the walk, so there is only one."""
    found: dict[str, list[LexborNode]] = {tag: [] for tag in (*_TELLING_TAGS, "a", "tab")}
    for node in tree.css(_TELLING_SELECTOR):
        tag = node.tag or ""
        if tag == "a" or tag not in found:
            attributes = node.attributes
            if attributes.get("role") == "main":
                tag = "main"
            elif (attributes.get("itemprop") or "").startswith("date"):
                tag = "time"
            elif tag != "a" or attributes.get("role") == "tab":
                tag = "tab"
        if not (found[tag] and tag in _FOUND_TWICE and found[tag][-1].mem_id == node.mem_id):
            found[tag].append(node)
    return found


def _title(tree: LexborHTMLParser) -> str:
    """A drawing may have a <title> of its own, and a streamed page's comes last."""
    title = tree.css_first("title")
    if title is not None and title.parent is not None and title.parent.tag != "head":
        title = tree.css_first("title:not(svg title)")
    return clean_text(title.text())[:_LONGEST_TITLE] if title is not None else ""


def _read_meta(document: Document, attributes: Attributes, resolver: Resolver) -> None:
    name = attributes.get("name") or attributes.get("http-equiv") or attributes.get("property") or ""
    content = attributes.get("content") or ""
    match name.lower():
        case "robots" | "sitesummarizer":
            document.robots |= robots_directives(content)
        case "refresh":
            if (refresh := _REFRESH.match(content)) and float(refresh[1]) <= _LONGEST_REFRESH:
                document.refresh = resolver(refresh[2])
        case "content-language":
            document.language = content


def _read_link(document: Document, node: LexborNode, resolver: Resolver) -> str:
    """Returns its relation."""
    attributes = node.attributes
    relation = (attributes.get("rel") or "").lower()
    hreflang = attributes.get("hreflang") if relation == "alternate" else None
    if not (hreflang or relation in ("canonical", "up")) or not (url := resolver(attributes.get("href") or "")):
        return relation
    if relation == "canonical":
        # Search engines ignore one in <body>, where a reader's comment could have put it.
        if node.parent is not None and node.parent.tag == "head":
            document.canonical = url
    elif relation == "up":
        document.links.append(Link(url, role="up"))
    elif hreflang:
        document.links.append(Link(url, role="menu", hreflang=hreflang.lower()))
    return relation
