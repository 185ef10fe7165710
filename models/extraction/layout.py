"""Which part of its page an element is: the content, or something around it."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.marks import Marks, Part
from sitesummarizer.models.extraction.markup import ANCHOR_SELECTOR, HEADING_RANKS, clean_text
from sitesummarizer.models.extraction.tree import ancestors, element_before, text_length
from sitesummarizer.models.records.page import Region

TAG_PARTS: dict[str, Part] = {
    "main": "main",
    "article": "article",
    "header": "header",
    "footer": "footer",
    "nav": "navigation",
    "aside": "sidebar",
    "dialog": "box",
}
# Characters. A deep trail with a long title has about 250, and a post's line of categories or tags about 200.
_LONGEST_TRAIL, _LONGEST_LABELS = 500, 400
_LONGEST_PAGE_NAME = 200  # the part of a trail that is no link
# Measuring an element reads all that is in it, so wrappers nested without end would cost their square.
_MOST_FALSE_CLAIMS = 200
_SIGNATURE = "time, [class*=author], [class*=date], [class*=reply]"  # what a reader's comment has
_RUNNING_TEXT = frozenset(("p", "pre", "ul", "ol", "dl", "table", "blockquote", "figure", *HEADING_RANKS))
_MOST_LANDMARKS = 20  # <main> or <h1> elements looked at on one page


class Place(NamedTuple):
    """Where on the page the walk is."""

    region: Region = "content"
    within: Literal["main", "article", ""] = ""
    label: Literal["category", "tag", ""] = ""  # what the links here are, in a post's byline


MENU, TRAIL = Place("menu"), Place("trail")


class Layout:
    def __init__(self, body: LexborNode, title: str, *, mains: list[LexborNode], headings: list[LexborNode]) -> None:
        """`headings` are the page's <h1> elements."""
        self._body = body
        self._mains, self._headings = mains[:_MOST_LANDMARKS], headings[:_MOST_LANDMARKS]
        self._title = title.casefold()
        self._false_claims = 0

    def place_inside(self, node: LexborNode, tag: str, marks: Marks | None, outer: Place) -> Place:
        """The place inside an element. Its attributes come first, and its tag counts if they change nothing."""
        place = outer
        # A heading's class names only itself, and <main> is the content whatever its class.
        if marks and marks.part and tag != "main" and tag not in HEADING_RANKS:
            place = self._place_of(node, marks.part, outer, is_guess=marks.is_guess)
        if place.region == outer.region and tag in TAG_PARTS:
            place = self._place_of(node, TAG_PARTS[tag], place, is_guess=False)
        return place

    def is_around_content(self, node: LexborNode) -> bool:
        """Whether the page's <main> or its heading is inside it."""
        return node.mem_id in self._around_main or node.mem_id in self._around_heading

    def holds_comments(self, node: LexborNode, marks: Marks, *, comes_first: bool) -> bool:
        """Comments can be most of a page's text, so size says nothing. But they come after what they are about."""
        if comes_first and not self._around_main and not self._around_heading:
            return False
        if self.is_around_content(node):
            return False
        if marks.part == "comment":
            return self._checks(lambda: node.css_first(_SIGNATURE) is not None)
        return not _is_named_after_heading(node)

    def _place_of(self, node: LexborNode, part: Part, outer: Place, *, is_guess: bool) -> Place:
        """The place inside an element that claims to be `part`. It is `outer` if the claim is false."""
        match part:
            case "main":
                return Place("content", "main") if node.mem_id in self._around_main else outer
            case _ if outer.region == "trail":
                return outer
            case "comments" | "comment":  # true ones have been left out by now
                return outer
            case "trail":
                return TRAIL if self._checks(lambda: self._is_trail(node)) else outer
            case "article" | "article header":
                # A teaser in a sidebar is an <article> too. But the real one may be in a <nav> that was left open.
                is_content = outer.region == "content" or node.mem_id in self._around_heading
                return Place("content", "article") if is_content else outer
            case "category" | "tag":
                may_be_byline = not outer.label and (outer.region == "content" or outer.within)
                return outer._replace(label=part) if may_be_byline and self._checks(lambda: _is_byline(node)) else outer
            case _ if outer.region == "menu":
                return MENU
            case "header" if outer.within:  # an article's own title and standfirst
                return outer
            case "header" | "footer" | "navigation" if not is_guess:
                is_beside = True
            case _:
                is_beside = self._checks(lambda: self._is_beside_content(node, part, outer))
        if not is_beside:
            return outer
        # An article's own footer may name its categories.
        return Place("menu", outer.within) if part == "footer" else MENU

    def _checks(self, claim: Callable[[], bool]) -> bool:
        """Whether the claim holds. After too many false ones, no more are looked into."""
        holds = self._false_claims < _MOST_FALSE_CLAIMS and claim()
        self._false_claims += not holds
        return holds

    def _is_beside_content(self, node: LexborNode, part: Part, outer: Place) -> bool:
        if part == "sign-up" and node.css_first("input") is None:  # an issue of a newsletter, and not its form
            return False
        if part == "sidebar" and _is_note(node, outer):
            return False
        return not self._is_wrapper(node, outer)

    def _is_trail(self, node: LexborNode) -> bool:
        length = text_length(node)
        if length > _LONGEST_TRAIL or node.mem_id in self._around_main:
            return False
        return length - _linked_length(node) <= _LONGEST_PAGE_NAME and not _is_named_after_heading(node)

    def _is_wrapper(self, node: LexborNode, outer: Place) -> bool:
        """Whether the page's content is inside it, as in <div class="container right-sidebar">."""
        if self.is_around_content(node):
            return True
        if self._around_main and not outer.within:
            return False  # the page has said where its content is
        if _is_named_after_heading(node):
            return True
        if self._page_paragraph_length:
            return _paragraph_length(node) > self._page_paragraph_length / 2
        return text_length(node) > self._page_length / 2

    @cached_property
    def _around_main(self) -> set[int]:
        """A dialog may have a <main> of its own. The page's is the one with its heading."""
        if len(self._mains) > 1 and (own := [main for main in self._mains if main.mem_id in self._around_heading]):
            return _with_ancestors(own)
        return _with_ancestors(self._mains)

    @cached_property
    def _around_heading(self) -> set[int]:
        """Logos and the titles of widgets are <h1> too. The page's own is the longest that its title repeats."""
        headings = {clean_text(node.text()).casefold(): node for node in reversed(self._headings)}
        headings.pop("", None)
        in_title = [text for text in headings if text in self._title]
        if in_title:
            return _with_ancestors([headings[max(in_title, key=len)]])
        return _with_ancestors(list(headings.values()) if len(headings) == 1 else [])

    @cached_property
    def _page_paragraph_length(self) -> int:
        return _paragraph_length(self._body)

    @cached_property
    def _page_length(self) -> int:
        return text_length(self._body)


def _is_note(node: LexborNode, outer: Place) -> bool:
    """An aside in an article, or amid the paragraphs of <main>, is the author's own unless it is mostly links."""
    if outer.within == "main":
        before = element_before(node)
        is_amid_text = before is not None and before.tag in _RUNNING_TEXT
        if not is_amid_text and "note" not in (node.attributes.get("class") or ""):
            return False
    return bool(outer.within) and _linked_length(node) < text_length(node) / 2


def _is_byline(node: LexborNode) -> bool:
    """A list of posts may be in <div class="category"> too."""
    return text_length(node) <= _LONGEST_LABELS and node.css_first("h1, h2, h3, img, time") is None


def _is_named_after_heading(node: LexborNode) -> bool:
    """Whether it is a section about comments, say, whose id comes from a heading that links to it."""
    if not (name := node.id):
        return False
    heading = next((child for child in node.iter() if child.tag in HEADING_RANKS), None)
    return heading is not None and any(link.attributes.get("href") == f"#{name}" for link in heading.css("a"))


def _with_ancestors(nodes: list[LexborNode]) -> set[int]:
    return {each.mem_id for node in nodes for each in (node, *ancestors(node))}


def _linked_length(node: LexborNode) -> int:
    return sum(map(text_length, node.css(ANCHOR_SELECTOR)))


def _paragraph_length(node: LexborNode) -> int:
    return sum(map(text_length, node.css("p")))
