"""Keep a small page from costing the HTML parser gigabytes or minutes. The parser cannot be stopped once it runs."""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, SelectolaxError

from sitesummarizer.models.extraction.limits import Limits, PageTooComplexError
from sitesummarizer.models.extraction.markup import RENAMED
from sitesummarizer.models.extraction.tree import ancestors

# HTML opens a formatting element that was left open again in each later paragraph, with all of its attributes.
_FORMATTING = "a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u"
_REST_OF_TAG = r"""(?:[^>=]++|=\s*+"[^"]*+"?|=\s*+'[^']*+'?|=)*+"""  # a quoted value may hold a ">"
_ORDINARY_LINK = r"""a(?: [\w-]++="[^"]{0,400}+"){1,8}+>"""
_ORDINARY_LINK_BYTES = 2000
# Most are closed before any other tag but <span> comes, and those cannot be copied.
_SOON_CLOSED = r"""(?: [\w-]++="[^"<]*+")*+>(?:[^<]++|</span>|<span(?: class="[^"<]*+")?>)*+</\1>"""
_MAYBE_LEFT_OPEN = re.compile(
    # The first two characters are tried first, which halves the time that this takes on every page.
    rf"<(?=[abcefinstu][\s/>imot])(?!{_ORDINARY_LINK})({_FORMATTING})(?=[\s/>])(?!{_SOON_CLOSED})({_REST_OF_TAG})",
    re.IGNORECASE | re.ASCII,
)
_FORMATTING_NAME_FOLLOWS = rf"(?=(?:{_FORMATTING})[\s/>])"
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S*+))?""")
_ELEMENT_BYTES, _ATTRIBUTE_BYTES = 250, 150  # measured in lexbor
_MOST_COPIED_BYTES = 100 << 20

# The parser drops some tags, such as a <td> in no table, and joins the text around each by copying all of it so far.
_MAY_BE_DROPPED = re.compile(
    r"<(?=[tcf/])(?=(?:t[dhr]|tbody|thead|tfoot|caption|col|colgroup|form|frame|frameset)[\s/>]|/\w++[\s/]++[^>])",
    re.IGNORECASE | re.ASCII,
)
_MOST_JOINED_BYTES = 400 << 20  # at worst; most pages are then too small to need the search

# Time is quadratic in nesting, and in one element's attributes. Under these sizes the worst case takes seconds.
_TAGS_SAFE_TO_PARSE, _CHARACTERS_SAFE_TO_PARSE = 30_000, 500_000
_MOST_TAGS = 600_000  # which take the parser about 200 MB
_MOST_ATTRIBUTES = 500
_MOST_BODY_TAGS = 100  # each adds its attributes to the one <body>
_NOT_MARKUP = re.compile(
    r"<(?:!--(?:[^-]++|-(?!->))*+(?:-->)?|(script|style|textarea)(?=[\s>])(?:[^<]++|<(?!/\1))*+)", re.IGNORECASE
)
_START_TAG = re.compile(rf"<[a-zA-Z]{_REST_OF_TAG}")
_BODY_TAG = re.compile(r"<(?:body|head|html)[\s/]", re.IGNORECASE)
_PIECE_LENGTH = 20_000  # characters
_END_MARKER = "x-end-of-piece"


def parse_within_limits(html: str, limits: Limits) -> LexborHTMLParser:
    """Raises PageTooComplexError for a page that cannot be parsed cheaply."""
    tag_count = html.count("<")
    if _copies_cost_too_much(html, tag_count):
        # Under a name that HTML does not know, an element ends with its paragraph.
        for opening in ("<", "</"):
            html = re.sub(opening + _FORMATTING_NAME_FOLLOWS, opening + RENAMED, html, flags=re.IGNORECASE | re.ASCII)
    if _joins_cost_too_much(html, tag_count):
        html = _MAY_BE_DROPPED.sub("<wbr><", html)  # it shows nothing, and keeps the texts apart
    if tag_count > _TAGS_SAFE_TO_PARSE or len(html) > _CHARACTERS_SAFE_TO_PARSE:
        tags_and_text = _NOT_MARKUP.sub("", html)
        if tag_count > _MOST_TAGS or _has_too_many_attributes(tags_and_text):
            raise PageTooComplexError("too large")
        if tag_count > _TAGS_SAFE_TO_PARSE and _is_nested_deeper(tags_and_text, limits.nesting):
            raise PageTooComplexError("nested too deeply")
    return _parse(html, scripting=True)


def _parse(html: str, *, scripting: bool) -> LexborHTMLParser:
    """With `scripting`, what is in <noscript> is only text, as it is to a reader's browser."""
    try:
        # The events that are turned off keep a <select> up to date, in time quadratic in its options.
        return LexborHTMLParser(html, scripting=scripting, options=LexborDocumentOptions.WO_EVENTS)
    except SelectolaxError as error:  # any text is HTML, so it has run out of memory
        raise PageTooComplexError("too large") from error


def _copies_cost_too_much(html: str, tag_count: int) -> bool:
    """Supposes the worst: that all which may be left open is copied after every tag of the page."""
    links, others = [_ORDINARY_LINK_BYTES], [0]
    for name, attributes in _MAYBE_LEFT_OPEN.findall(html):
        size = _ELEMENT_BYTES + len(attributes) + _ATTRIBUTE_BYTES * len(_ATTRIBUTE.findall(attributes))
        (links if name in "aA" else others).append(size)
    # A new link closes the last, so only one is ever open.
    return (max(links) + sum(others)) * tag_count > _MOST_COPIED_BYTES


def _joins_cost_too_much(html: str, tag_count: int) -> bool:
    """Supposes the worst: that half of the page is one text, which is copied at each tag that may be dropped."""
    most_tags = 2 * _MOST_JOINED_BYTES // max(len(html), 1)
    return tag_count > most_tags and len(_MAY_BE_DROPPED.findall(html)) > most_tags


def _has_too_many_attributes(html: str) -> bool:
    if len(_BODY_TAG.findall(html)) > _MOST_BODY_TAGS:
        return True
    long_tags = (tag for tag in _START_TAG.findall(html) if len(tag) > 2 * _MOST_ATTRIBUTES)
    return any(len(_ATTRIBUTE.findall(tag)) > _MOST_ATTRIBUTES for tag in long_tags)


def _is_nested_deeper(html: str, most: int) -> bool:
    """Only the parser knows which tags nest. So it is given the page in pieces, each inside what the last left open."""
    left_open: list[str | None] = []
    start = 0
    while start < len(html):
        end = html.find("<", start + _PIECE_LENGTH)
        end = len(html) if end < 0 else end
        opening = "".join(f"<{tag}>" for tag in left_open)
        tree = _parse(f"{opening}{html[start:end]}<{_END_MARKER}>", scripting=False)
        if marker := tree.css_first(_END_MARKER):
            left_open = [node.tag for node in ancestors(marker)][::-1]
        if len(left_open) > most:
            return True
        start = end
    return False
