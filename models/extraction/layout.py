"""Which part of its page an element is: the content, or something around it."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.marks import COMMENT_PARTS, Marks, Part, marks_of_classes
from sitesummarizer.models.extraction.markup import ANCHOR_SELECTOR, HEADING_RANKS, clean_text
from sitesummarizer.models.extraction.tree import ancestors, element_after, element_before, text_length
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
_SIGNS_OF_A_BOX = f"{_SIGNATURE}, form, input, article, [id^=comment-], div[class*=comment], li[class*=comment]"
_POST = "p, blockquote, pre, img, iframe, video, audio"  # what comments may be about
_RUNNING_TEXT = frozenset(("p", "pre", "ul", "ol", "dl", "table", "blockquote", "figure", *HEADING_RANKS))
_MOST_LANDMARKS = 20  # <main> or <h1> elements looked at on one page


class Place(NamedTuple):
    """Where on the page the walk is."""

    region: Region = "content"
    within: Literal["main", "article", ""] = ""
    label: Literal["category", "tag", ""] = ""  # what the links here are, in a post's byline


MENU, TRAIL, COMMENTS = Place("menu"), Place("trail"), Place("comments")


class Layout:
    def __init__(
        self,
        body: LexborNode,
        title: str,
        *,
        mains: list[LexborNode],
        headings: list[LexborNode],
        is_thread: Callable[[], bool],
    ) -> None:
        """`headings` are the page's <h1> elements. `is_thread` is slow, and is asked only if there are comments."""
        self._body, self._ask_if_thread = body, is_thread
        self._comments_are_all: bool | None = None  # there is nothing before them that they could be about
        self.reads_differently = False  # see Document
        self._mains, self._headings = mains[:_MOST_LANDMARKS], headings[:_MOST_LANDMARKS]
        self._title = title.casefold()
        self._false_claims = self._searches = 0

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

    def stands_above_heading(self, node: LexborNode) -> bool:
        """Whether the page's heading comes right after it, as it does after a button for the table of contents."""
        after = element_after(node) or (node.parent and element_after(node.parent))
        return after is not None and after.mem_id in self._around_heading

    def holds_comments(self, node: LexborNode, marks: Marks, *, comes_first: bool) -> bool:
        """Comments can be most of a page's text, so size says nothing. But they come after what they are about."""
        if comes_first and not self._around_main and not self._around_heading:
            return False
        if self.is_around_content(node):
            return False
        if marks.part == "comment" and not self._checks(lambda: node.css_first(_SIGNATURE) is not None):
            return False
        if self._is_section_of_text(node):
            return False
        if marks.part == "comment form":
            return True
        if self._comments_are_all is None and self._may_search() and node.css_first("p"):  # and not a count of them
            self._comments_are_all = self._opens_the_page(node)
        are_content = bool(self._comments_are_all) or self._is_thread
        self.reads_differently |= are_content
        return not are_content

    def _opens_the_page(self, comments: LexborNode) -> bool:
        """Whether these are signed posts with nothing but the page's heading before them."""
        if not self._around_heading or comments.css_first(_SIGNATURE) is None:
            return False
        for node in (comments, *ancestors(comments)):
            before = node.prev
            while before is not None:
                if before.is_element_node and before.css_first(_POST) is not None:
                    return False
                if before.mem_id in self._around_heading:
                    return before.tag == "h1" or text_length(before) <= len(self._title)
                if text_length(before) > (_linked_length(before) if before.is_element_node else 0):
                    return False
                before = before.prev
        return False

    def _is_section_of_text(self, node: LexborNode) -> bool:
        """Whether it is a section about comments, say, whose id only comes from its heading."""
        if not (name := node.id):
            return False
        heading = next((child for child in node.iter() if child.tag in HEADING_RANKS), None)
        if heading is None:
            return False
        if any(link.attributes.get("href") == f"#{name}" for link in heading.css("a")):
            return True
        is_section = self._may_search() and _reads_as_a_section(node, name, heading)
        self.reads_differently |= is_section
        return is_section

    def _place_of(self, node: LexborNode, part: Part, outer: Place, *, is_guess: bool) -> Place:
        """The place inside an element that claims to be `part`. It is `outer` if the claim is false."""
        match part:
            case "main":
                return Place("content", "main") if node.mem_id in self._around_main else outer
            case _ if outer.region in ("trail", "comments"):
                return outer
            case _ if part in COMMENT_PARTS:  # true ones have been set apart by now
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

    def _may_search(self) -> bool:
        """Searches have a count of their own, or a long thread would leave no claims for the sidebar after it."""
        self._searches += 1
        return self._searches <= _MOST_FALSE_CLAIMS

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
        return length - _linked_length(node) <= _LONGEST_PAGE_NAME and not self._is_section_of_text(node)

    def _is_wrapper(self, node: LexborNode, outer: Place) -> bool:
        """Whether the page's content is inside it, as in <div class="container right-sidebar">."""
        if self.is_around_content(node):
            return True
        if self._around_main and not outer.within:
            return False  # the page has said where its content is
        if self._is_section_of_text(node):
            return True
        if self._page_paragraph_length:
            return _paragraph_length(node) > self._page_paragraph_length / 2
        return text_length(node) > self._page_length / 2

    @cached_property
    def _is_thread(self) -> bool:
        return self._ask_if_thread()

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


def _reads_as_a_section(node: LexborNode, name: str, heading: LexborNode) -> bool:
    """Unsigned prose under a heading, which stands amid sections like it or is named after that heading."""
    marks, opening = marks_of_classes(node.attributes.get("class")), element_after(heading)
    if (marks and marks.part) or opening is None or ((above := element_before(heading)) and text_length(above)):
        return False
    beside = filter(None, (element_before(node), element_after(node)))
    peers = sum(peer.tag == node.tag and _first_heading_tag(peer) == heading.tag for peer in beside)
    is_named = all(word in heading.text().casefold() for word in re.findall(r"[^\W\d_]+", name.casefold()))
    is_marked = (node.tag == "section" and opening.tag in _RUNNING_TEXT) or node.css_first("pre, code") is not None
    stands_so = peers == 2 or (is_named and (peers or is_marked))
    return bool(stands_so) and node.css_first(_SIGNS_OF_A_BOX) is None and is_prose(node)


def _first_heading_tag(node: LexborNode) -> str | None:
    return next((child.tag for child in node.iter() if child.tag in HEADING_RANKS), None)


def is_prose(node: LexborNode) -> bool:
    """Whether it has text of its own, unlike a menu or a row of teasers."""
    is_teaser = node.css_first(":is(h2, h3, h4, h5) a:not([href^='#']), a :is(h2, h3, h4, h5)") is not None
    return not is_teaser and _linked_length(node) < text_length(node) / 2


def _with_ancestors(nodes: list[LexborNode]) -> set[int]:
    return {each.mem_id for node in nodes for each in (node, *ancestors(node))}


def _linked_length(node: LexborNode) -> int:
    return sum(map(text_length, node.css(ANCHOR_SELECTOR)))


def _paragraph_length(node: LexborNode) -> int:
    return sum(map(text_length, node.css("p")))
