"""Walk a parsed page once, collecting its blocks of text and its links.

Text gathers in `_parts` until an element such as <p> starts or ends, and then becomes a Block. This walk is the
product's largest cost, so an element whose attributes say nothing takes the shortest way through `_read_children`.
"""

import re
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction import markup, notation
from sitesummarizer.models.extraction.layout import COMMENTS, MENU, TAG_PARTS, Layout, Place
from sitesummarizer.models.extraction.limits import Limits, PageTooComplexError
from sitesummarizer.models.extraction.links import LinkCollector, is_unmarked_trail
from sitesummarizer.models.extraction.markdown_shapes import code_text
from sitesummarizer.models.extraction.marks import COMMENT_PARTS, TELLING_ATTRIBUTES, Marks, marks_of, marks_of_classes
from sitesummarizer.models.extraction.markup import ANCHORS, BLOCK_KINDS, NO_TEXT, Attributes, clean_text
from sitesummarizer.models.extraction.menu_cache import MENUS, Menu
from sitesummarizer.models.extraction.tree import text_after
from sitesummarizer.models.extraction.visibility import Visibility, icon_words, is_panel_title
from sitesummarizer.models.records.page import Block, Document, Kind, Link, Region, block_of

_DEEPEST_CACHED_LIST = 4  # each level turns all that is in it into HTML again
_STYLES = markup.EMPHASIS | markup.CODE
_SPECIAL_INLINE = _STYLES | markup.STRUCK | markup.LEFT_OUT | markup.EMBEDDED_LINKS | markup.FORMULAS
_SPECIAL_INLINE |= {"br", "sup", "button", "noscript"}
_SPECIAL = _SPECIAL_INLINE | ANCHORS | frozenset(BLOCK_KINDS)
_PLAIN_BLOCKS = frozenset(("p", "div", "section"))  # they change nothing about the text in them
_SCRAMBLED_ADDRESS = "[email protected]"  # what Cloudflare puts in an address's place, for a script to change back
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_MOST_PARTS_OF_A_MARK = 8  # runs of text in a footnote's mark, as in "[", "1" and "]"


class BlockReader:
    def __init__(
        self, document: Document, layout: Layout, visibility: Visibility, collector: LinkCollector, limits: Limits
    ) -> None:
        self._blocks, self._links = document.blocks, document.links
        self.comments: list[Block] = []  # kept apart, so that nothing takes them for the page's own words
        self.reads_differently = False  # see Document
        self.is_in_noscript = False  # the page's content is, for those who run no scripts
        self._tools = layout, visibility, collector, limits
        self._collector = collector
        self._layout, self._visibility = layout, visibility
        self._limits = limits
        self._room = limits.text  # characters of content still to be read

        # What the elements around the present one make of it.
        self._kind: Kind = "text"
        self._rank = 0
        self._place = Place()
        self._list_level = 0
        self._no_snippet = False
        self._in_link = False
        self._open_styles: set[str] = set()  # emphasis and code tags

        # The block being read.
        self._parts: list[str] = []
        self._first_link = len(self._links)
        self._linked = self._coded = 0  # characters
        self._line_start = 0  # the first of `_parts` after the last <br>
        self._emphasized: list[str] = []
        self._quotable = True

    def read(self, root: LexborNode, *, with_menu_entries: bool) -> None:
        """Without `with_menu_entries`, most of those may be missing."""
        self._with_menu_entries = with_menu_entries
        self._limits.allow_recursion()
        self._read_children(root, 1)
        self._end_block()

    def _read_children(self, parent: LexborNode, depth: int) -> None:
        """Sends each child to the method for its sort. The commonest cases are handled in place, to save calls."""
        if depth > self._limits.nesting:
            raise PageTooComplexError("nested too deeply")
        depth += 1
        parts = self._parts
        node = parent.first_child
        while node is not None:
            if text := node.text_content:
                if parts or not text.isspace():
                    parts.append(text)
            elif (tag := node.tag or "") in NO_TEXT:
                if parts and notation.is_drawn_formula(tag, node.attributes):
                    self._mark_gap()
            else:
                attributes = node.attributes
                if not attributes:
                    marks = None
                elif TELLING_ATTRIBUTES.isdisjoint(attributes):
                    marks = marks_of_classes(attributes.get("class"))
                else:
                    marks = marks_of(tag, attributes)
                if marks:
                    self._read_marked(node, tag, attributes, marks, depth)
                elif tag not in _SPECIAL:
                    self._read_children(node, depth)
                elif tag in ANCHORS:
                    self._read_anchor(node, attributes, depth)
                elif tag in _PLAIN_BLOCKS and self._room >= 0:
                    if parts:
                        self._end_block()
                    self._read_children(node, depth)
                    if parts:
                        self._end_block()
                elif tag in BLOCK_KINDS:
                    self._read_block(node, tag, None, depth)
                elif tag in _STYLES:
                    self._read_styled(node, tag, depth)
                else:
                    self._read_inline(node, tag, attributes, depth)
            node = node.next

    def _read_marked(self, node: LexborNode, tag: str, attributes: Attributes, marks: Marks, depth: int) -> None:
        """An element whose attributes hide it, name a part of the page, or forbid quoting it."""
        if marks.sight and self._is_left_out(node, tag, attributes, marks):
            self._leave_out(node, tag, attributes, depth)
            return
        if marks.part in COMMENT_PARTS and tag in BLOCK_KINDS and self._place.region != "comments":
            may_be_page = self._place.region == "content" and self._room == self._limits.text and not self._parts
            if self._layout.holds_comments(node, marks, comes_first=may_be_page):
                self._read_comments(node, tag, depth)
                return
        outer = self._place, self._no_snippet
        if tag in BLOCK_KINDS:
            self._end_block()  # the text before it is not under its marks
            self._no_snippet |= marks.no_snippet
            self._read_block(node, tag, marks, depth)
        else:
            self._no_snippet |= marks.no_snippet
            if marks.part in ("category", "tag", "trail"):
                self._place = self._layout.place_inside(node, tag, marks, self._place)
            if tag in ANCHORS:
                self._read_anchor(node, attributes, depth)
            elif tag in _SPECIAL_INLINE:
                self._read_inline(node, tag, attributes, depth)
            else:
                self._read_children(node, depth)
            if marks.no_snippet and self._parts:
                self._quotable = False
        self._place, self._no_snippet = outer

    def _is_left_out(self, node: LexborNode, tag: str, attributes: Attributes, marks: Marks) -> bool:
        if marks.sight == "gap":
            self._mark_gap()
        elif marks.sight == "struck":
            self._note_struck(node)
            return True
        elif marks.sight == "hidden" and self._place.region != "content" and marks.part != "main":
            return True  # a closed drop-down menu, whose links tell all
        elif marks.sight == "ornament" and self._place.region == "trail":
            return False  # its arrows are what shows it to be one
        return self._visibility.hides(node, tag, attributes, marks)

    def _read_comments(self, node: LexborNode, tag: str, depth: int) -> None:
        """By a reader of their own, so that a count of comments amid a byline does not cut it in two."""
        reader = BlockReader(Document(blocks=self.comments, links=self._links), *self._tools)
        reader._place, reader._list_level, reader._with_menu_entries = COMMENTS, self._list_level, True
        reader._no_snippet = self._no_snippet or "data-nosnippet" in node.attributes
        reader._read_block(node, tag, None, depth)

    # Elements that stand on lines of their own.

    def _read_block(self, node: LexborNode, tag: str, marks: Marks | None, depth: int) -> None:
        if self._parts:
            self._end_block()
        outer_place = self._place
        outer = self._kind, self._rank, outer_place, self._list_level
        if kind := BLOCK_KINDS[tag]:
            self._kind, self._rank = kind, markup.HEADING_RANKS.get(tag, 0)
        if marks or tag in TAG_PARTS:
            self._place = self._layout.place_inside(node, tag, marks, outer_place)
        if is_list := tag in markup.LISTS:
            self._list_level += 1

        if self._room < 0:
            self._collector.add_all(node, self._place, self._list_level)
        elif self._kind == "code":
            self._read_code(node)
            self._collector.add_all(node, self._place, self._list_level)
        elif self._place.region == "menu" and (is_list or outer_place.region != "menu"):
            self._read_menu(node, tag, depth)
        elif kind == "cell":
            first_block = len(self._blocks)
            self._read_children(node, depth)
            if len(self._blocks) == first_block and not "".join(self._parts).strip():
                self._read_icon(node)
        else:
            self._read_children(node, depth)

        if self._parts:
            self._end_block()
        self._kind, self._rank, self._place, self._list_level = outer

    def _read_code(self, node: LexborNode) -> None:
        """Highlighted code is mostly markup, so it is read in one call unless it has line numbers or <br>."""
        text = node.text()
        if text.lstrip()[:1].isdigit() or ("\n" not in text and node.css_first("br, div") is not None):
            plain, text = text, code_text(node)
            self.reads_differently |= plain.split() != text.split()
        self._parts.append(text)

    def _read_icon(self, cell: LexborNode) -> None:
        if self._place.region == "content" and (words := icon_words(cell)):
            self._parts.append(words)
            self._linked = len(words) if cell.css_first("a[href]") is not None else 0
            self.reads_differently = True

    def _read_menu(self, node: LexborNode, tag: str, depth: int) -> None:
        """Reads a menu or one of its lists, or recalls what the same one gave on an earlier page."""
        resolver = self._collector.resolver
        around = self._kind, self._rank, self._place, self._list_level, self._no_snippet, self._collector.in_sequence
        may_recall = self._list_level <= _DEEPEST_CACHED_LIST and not self._in_link and not self._open_styles
        key = MENUS.key(node, (resolver.bases[0], tag, depth, around)) if may_recall else None
        if key is None:
            self._read_children(node, depth)
            return
        self._end_block()
        outer_narrowest = resolver.narrowest
        if menu := MENUS.get(key, resolver):
            self._blocks += menu.blocks if self._with_menu_entries or self._place.within else menu.fewer_blocks
            self._links += menu.links
            self._end_block()
        else:
            first_block, first_link, before = len(self._blocks), len(self._links), (self._room, len(self.comments))
            resolver.narrowest = 0
            self._read_children(node, depth)
            self._end_block()
            base = resolver.bases[resolver.narrowest]
            menu = Menu(self._blocks[first_block:], self._links[first_link:], resolver.narrowest, base)
            if (self._room, len(self.comments)) == before:  # or else it is around the content, or has comments
                MENUS.add(key, menu)
        resolver.narrowest = max(outer_narrowest, menu.narrowest)

    # Elements within a line.

    def _read_anchor(self, node: LexborNode, attributes: Attributes, depth: int) -> None:
        if "href" not in attributes:
            self._read_children(node, depth)
            return
        parts, blocks = self._parts, self._blocks
        first_part, first_block = len(parts), len(blocks)
        was_in_link, self._in_link = self._in_link, True
        self._read_children(node, depth)
        self._in_link = was_in_link
        href = attributes["href"] or ""
        if len(blocks) > first_block:  # a card, which is named by its first line
            self._linked += sum(map(len, parts))
            anchor = blocks[first_block].text
        elif was_in_link:
            anchor = "".join(parts[first_part : first_part + 1])  # the outer link will count the characters
        else:
            anchor = "".join(parts[first_part:])
            if href.startswith("#") and notation.is_note_link(anchor, attributes):
                self._take_back(node, first_part)
            else:
                self._linked += len(anchor)
        self._collector.add(attributes, anchor, self._place, self._list_level)

    def _read_inline(self, node: LexborNode, tag: str, attributes: Attributes, depth: int) -> None:
        if tag in _STYLES:
            self._read_styled(node, tag, depth)
        elif tag == "br":
            self._break_line(node)
        elif tag == "sup":
            self._read_superscript(node, depth)
        elif tag == "button":
            self._read_button(node, attributes, depth)
        elif tag == "math" and (text := notation.formula_text(node)) is not None:
            self._parts.append(text)
        elif tag in markup.FORMULAS:
            self._mark_gap()
        elif tag == "noscript":
            self._read_noscript(node)
        elif tag in markup.EMBEDDED_LINKS:
            address = {"href": attributes.get("href") or attributes.get("src")}
            self._collector.add(attributes | address, attributes.get("alt") or "", MENU, self._list_level)
        else:
            if tag in markup.STRUCK and tag != "del":
                self._note_struck(node)
            self._leave_out(node, tag, attributes, depth)

    def _read_styled(self, node: LexborNode, tag: str, depth: int) -> None:
        if tag in self._open_styles:  # the outer one covers it
            self._read_children(node, depth)
            return
        first_part, first_block = len(self._parts), len(self._blocks)
        self._open_styles.add(tag)
        self._read_children(node, depth)
        self._open_styles.remove(tag)
        text = "".join(self._parts[first_part:] if len(self._blocks) == first_block else self._parts)
        if tag in markup.CODE:
            self._coded += len(text)
        elif text:
            self._emphasized.append(text)

    def _read_superscript(self, node: LexborNode, depth: int) -> None:
        parts = self._parts
        first_part, first_block, linked = len(parts), len(self._blocks), self._linked
        self._read_children(node, depth)
        if len(self._blocks) > first_block or not 0 < len(parts) - first_part <= _MOST_PARTS_OF_A_MARK:
            return
        before = parts[first_part - 1] if first_part else ""
        is_linked = self._linked > linked or (self._in_link and "#" in _href_of(node.parent))
        if text := notation.superscript_text("".join(parts[first_part:]), before, is_linked):
            parts[first_part:] = [text]
            self.reads_differently |= text[0] == "^"
        else:
            self._linked = linked
            self._take_back(node, first_part)

    def _read_button(self, node: LexborNode, attributes: Attributes, depth: int) -> None:
        if self._parts:
            is_read = _LETTER_OR_DIGIT.search(text_after(node)) is not None  # "Press Save to keep it."
        else:
            is_read = self._kind in ("heading", "term")
        if is_read:
            self._read_children(node, depth)
        elif not self._parts and self._place.region == "content" and is_panel_title(node, attributes):
            self._read_block(node, "summary", None, depth)
        else:
            self._leave_out(node, "button", attributes, depth)

    def _read_noscript(self, node: LexborNode) -> None:
        """Its text asks for JavaScript, but its links may be the only ones there are. The parser kept it as text."""
        html = node.text()
        if "href" in html.lower() and (body := LexborHTMLParser(html).body):
            self._collector.add_all(body, MENU, self._list_level)
            self.is_in_noscript |= body.css_first("main, [role=main], article") is not None

    def _leave_out(self, node: LexborNode, tag: str, attributes: Attributes, depth: int) -> None:
        """Its text is not read, but its links count, as a menu's."""
        self._collector.add(attributes, "", MENU, self._list_level)
        if tag not in ANCHORS:
            self._collector.add_menu(node, self._list_level, depth)

    # Building the present block.

    def _note_struck(self, node: LexborNode) -> None:
        self.reads_differently |= (self._place.region == "content" or self._rank == 1) and bool(node.text())

    def _mark_gap(self) -> None:
        """Something that a reader sees here cannot be given as text."""
        self._quotable = False
        self._parts.append("")  # so that the block has begun, and the gap is not blamed on the next

    def _take_back(self, mark: LexborNode, first_part: int) -> None:
        """Removes a footnote's mark, and the space before it if a full stop or the like comes next."""
        parts = self._parts
        del parts[first_part:]
        if parts and text_after(mark).startswith(tuple(".,;:!?)")):
            parts[-1] = parts[-1].rstrip()

    def _break_line(self, node: LexborNode) -> None:
        """A <br> ends the block after an empty line, a bold line or a link; otherwise the sentence goes on."""
        line = "".join(self._parts[self._line_start :]).strip()
        is_link = len(line) <= self._linked
        is_bold = bool(self._emphasized) and line == self._emphasized[-1].strip()
        is_first_line = self._line_start == 0
        if not line or (is_first_line and (is_link or is_bold)):
            self._end_block()
        else:
            self._parts.append("\n" if line.endswith("-") and text_after(node).lstrip()[:1].islower() else " ")
            self._line_start = len(self._parts)

    def _end_block(self) -> None:
        if self._parts:
            self._add_block()
            self._parts.clear()
        self._first_link = len(self._links)
        self._linked = self._coded = self._line_start = 0
        self._emphasized.clear()
        self._quotable = True

    def _add_block(self) -> None:
        text = "".join(self._parts)
        if "\n" in text and "-" in text and self._kind != "code" and (whole := notation.with_whole_words(text)) != text:
            text, self.reads_differently = whole, True
        linked = len(text) if self._in_link else self._linked
        quotable = self._quotable and not self._no_snippet
        emphasized = tuple(self._emphasized) if self._emphasized else ()
        block = _block(text, self._kind, self._place.region, linked, self._coded, emphasized, self._rank, quotable)
        if block is None:
            return
        if len(self._links) - self._first_link > 1 and block.region != "comments":
            inside = self._links[self._first_link :]
            if is_unmarked_trail(block, inside):
                block = block._replace(region="trail")
                self._links[self._first_link :] = map(_as_trail, inside)
        self._blocks.append(block)
        if block.region == "content" and linked < len(block.text):
            self._room -= len(block.text)


@lru_cache(1 << 13)
def _block(
    raw: str,
    kind: Kind,
    region: Region,
    linked: int,
    coded: int,
    emphasized: tuple[str, ...],
    rank: int,
    quotable: bool,
) -> Block | None:
    """Cached so that a text on many pages is cleaned, stored and sent on as one object."""
    text = clean_text(raw)
    if _SCRAMBLED_ADDRESS in text:
        text, quotable = clean_text(text.replace(_SCRAMBLED_ADDRESS, "")), False
    if not text:
        return None
    if emphasized:
        emphasized = tuple(filter(None, map(clean_text, emphasized)))
    if rank == 1 and region == "trail":  # themes put the page's title and its trail in one banner
        region = "content"
    return block_of((text, kind, region, min(linked, len(text)), coded, emphasized, "short", rank, quotable))


def _as_trail(link: Link) -> Link:
    return link._replace(role="trail") if link.anchor else link


def _href_of(node: LexborNode | None) -> str:
    return (node and node.attributes.get("href")) or ""
