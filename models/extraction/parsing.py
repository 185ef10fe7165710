"""Turn a response's HTML into a Document, once. No other module sees markup."""

import re
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser

from sitesummarizer.models.extraction.blocks import BlockReader, Limits, PageTooComplexError
from sitesummarizer.models.extraction.markup import clean_text
from sitesummarizer.models.extraction.metadata import read_metadata
from sitesummarizer.models.records.page import Document, Link
from sitesummarizer.models.records.urls import Resolver, resolve

_REFRESH = re.compile(r"\s*(\d+)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
_LONGEST_REFRESH = 10  # seconds; a page that waits longer is there to be read
_NESTING_TAG = re.compile(r"<(/?)(?:div|span|ul|ol|dl|table|section|blockquote|article|font|em|b|i)[\s>]", re.I)
_LINK_TAG = re.compile(r"<[aA]\s")
# The HTML algorithm is quadratic in nesting. Below this many tags it is quick whatever they are.
_TAGS_SAFE_TO_PARSE = 30_000
_LONGEST_TITLE = 300
_SPACES_AFTER_NAME = re.compile(r"(max-snippet|max-image-preview|max-video-preview)\s*:\s*")
_DIRECTIVES = {
    "none": ("noindex", "nofollow"),
    "noindex": ("noindex",),
    "nofollow": ("nofollow",),
    "nosnippet": ("nosnippet",),
    "max-snippet:0": ("nosnippet",),
}


def parse_html(html: str, url: str, limits: Limits) -> Document:
    """Raises PageTooComplexError for a page past the limits on nesting or links."""
    if html.count("<") > min(_TAGS_SAFE_TO_PARSE, limits.links):
        steps = (-1 if closing else 1 for closing in _NESTING_TAG.findall(html))
        if max(accumulate(steps), default=0) > max(limits.nesting, _TAGS_SAFE_TO_PARSE // 3):
            raise PageTooComplexError("nested too deeply")
        if len(_LINK_TAG.findall(html)) > limits.links:
            raise PageTooComplexError("too many links")
    tree = LexborHTMLParser(html)
    document = Document()
    head = [(node.tag, node.attributes) for node in tree.css("base, meta, link")]
    base = next((attributes["href"] for tag, attributes in head if tag == "base" and attributes.get("href")), "")
    resolver = Resolver(resolve(url, base or "") or url)
    for tag, attributes in head:
        if tag == "meta":
            _read_meta(document, attributes, resolver)
        elif tag == "link":
            _read_link(document, attributes, resolver)
    document.may_be_quoted = "nosnippet" not in document.robots
    read_metadata(tree, document, resolver)
    if (title := tree.css_first("title")) and title.parent and title.parent.tag != "svg":
        document.title = clean_text(title.text())[:_LONGEST_TITLE]
    if root := tree.root:
        declared = root.attributes.get("lang") or root.attributes.get("xml:lang") or document.language
        document.language = declared.strip().lower()
        document.has_scripts = tree.css_first("script") is not None
        document.has_password_field = "password" in html and tree.css_first("input[type=password]") is not None
        BlockReader(document, resolver, limits).read(tree.body or root)
    return document


def robots_directives(value: str) -> frozenset[str]:
    """Which of noindex, nofollow and nosnippet a robots meta tag or an X-Robots-Tag header asks for."""
    found = set()
    # Some directives take a value, which is no directive itself: "max-image-preview: none".
    for directive in re.split(r"[\s,;]+", _SPACES_AFTER_NAME.sub(r"\1:", value.lower())):
        found.update(_DIRECTIVES.get(directive, ()))
    return frozenset(found)


def _read_meta(document: Document, attributes: dict[str, str | None], resolver: Resolver) -> None:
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


def _read_link(document: Document, attributes: dict[str, str | None], resolver: Resolver) -> None:
    relation = (attributes.get("rel") or "").lower()
    if relation not in ("canonical", "up", "alternate") or not (url := resolver(attributes.get("href") or "")):
        return
    if relation == "canonical":
        document.canonical = url
    elif relation == "up":
        document.links.append(Link(url, role="up"))
    elif hreflang := attributes.get("hreflang"):
        document.links.append(Link(url, role="menu", hreflang=hreflang.lower()))
