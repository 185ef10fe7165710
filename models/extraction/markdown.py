"""A page's content as Markdown, for llms-full.txt. It leaves out menus and readers' comments.

The result is in pieces, so that what proves to be the site's template can be taken out once all pages are known.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction import markdown_shapes as shapes
from sitesummarizer.models.extraction import markdown_syntax as syntax
from sitesummarizer.models.extraction import markup, notation
from sitesummarizer.models.extraction.layout import TAG_PARTS, Layout, Place, is_prose
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.markdown_syntax import STRIKE, Run
from sitesummarizer.models.extraction.marks import COMMENT_PARTS, Marks, marks_of
from sitesummarizer.models.extraction.markup import BLOCK_KINDS, Attributes, clean_text
from sitesummarizer.models.extraction.tree import lone_text
from sitesummarizer.models.extraction.visibility import Visibility, icon_words, is_panel_title, is_tab_label
from sitesummarizer.models.records.page import Kind, Piece
from sitesummarizer.models.records.urls import Resolver

_NOT_TEXT = markup.NO_TEXT | markup.LEFT_OUT | markup.EMBEDDED_LINKS | {"noscript"}
_STRONG = frozenset(("b", "strong"))
_DEEPEST = 12  # levels of lists, quotations and tables; each indents all inside it, so deeper ones become paragraphs
_NOTE_TITLE = re.compile(r"(?:admonition|callout|alert)[-_]*(?:[tT]itle|[hH]eading)")
_BREAK = Run("\n")


class MarkdownWriter:
    def __init__(self, layout: Layout, visibility: Visibility, resolver: Resolver, limits: Limits) -> None:
        self._layout, self._visibility, self._resolver, self._limits = layout, visibility, resolver, limits
        self._pieces: list[Piece] = []
        self._runs: list[Run] = []  # of the block being read
        self._rank = 0  # of the heading being read
        self._depth = self._nesting = 0  # elements around the present one; and lists, quotations and tables among them
        self._has_text = False

    def write(self, body: LexborNode) -> list[Piece]:
        self._limits.allow_recursion()
        return self._pieces_of(body.iter(include_text=True), Place(), Run(""))

    def _pieces_of(self, nodes: Iterable[LexborNode], place: Place, style: Run) -> list[Piece]:
        """Reads them apart from the pieces so far, for the caller to put together."""
        outer, self._pieces = self._pieces, []
        self._nesting += 1
        self._read(nodes, place, style)
        self._end_block()
        self._nesting -= 1
        inner, self._pieces = self._pieces, outer
        return inner

    def _read(self, nodes: Iterable[LexborNode], place: Place, style: Run) -> None:
        """`style` is that which the elements around give to text."""
        _, url, emphasis, is_code, is_jump, _ = style
        self._depth += 1
        for node in nodes:
            if node.is_text_node:
                text = node.text_content or ""
                if place.region == "content" and (self._runs or not text.isspace()):
                    text = notation.with_whole_words(text).replace("\n", " ") if "\n" in text else text
                    self._runs.append(Run(text, url, emphasis, is_code, is_jump))
            elif self._depth <= self._limits.nesting:
                self._read_element(node, place, style)
        self._depth -= 1

    def _read_element(self, node: LexborNode, outer: Place, style: Run) -> None:
        tag = node.tag or ""
        if tag in _NOT_TEXT:
            if outer.region == "content":
                self._read_picture(tag, node.attributes)
            return
        attributes = node.attributes
        marks = marks_of(tag, attributes) if attributes else None
        if marks and self._is_left_out(node, tag, attributes, marks):
            return
        if tag in markup.STRUCK or (marks and marks.sight == "struck"):
            style = style._replace(emphasis=STRIKE)
        place = outer
        if (tag in BLOCK_KINDS and (marks or tag in TAG_PARTS)) or (marks and marks.part == "trail"):
            place = self._layout.place_inside(node, tag, marks, outer)
        if place.region != "content":
            self._end_block()
            if self._layout.is_around_content(node):  # such as a <nav> that was left open
                self._read(_children(node), place, style)
            elif outer.within and place.region == "menu" and tag != "nav":
                self._read_box(node, outer, style)
        elif tag in BLOCK_KINDS and (tag != "label" or node.text(strip=True)):  # or it only draws a box
            self._end_block()
            self._read_block(node, tag, place, style)
            self._end_block()
        elif tag == "span":  # the commonest element, and it changes nothing
            self._read(_children(node), place, style)
        else:
            self._read_inline(node, tag, attributes, place, style)

    def _is_left_out(self, node: LexborNode, tag: str, attributes: Attributes, marks: Marks) -> bool:
        if marks.no_snippet or self._visibility.hides(node, tag, attributes, marks):
            return True
        may_be_comments = marks.part in COMMENT_PARTS and tag in BLOCK_KINDS
        return may_be_comments and self._layout.holds_comments(node, marks, comes_first=not self._has_text)

    # Elements that stand on lines of their own.

    def _read_block(self, node: LexborNode, tag: str, place: Place, style: Run) -> None:
        may_nest = self._nesting < _DEEPEST
        if tag in markup.HEADING_RANKS:
            outer_rank, self._rank = self._rank, markup.HEADING_RANKS[tag]
            self._read(_children(node), place, style)
            self._end_block()
            self._rank = outer_rank
        elif BLOCK_KINDS[tag] == "code":
            self._add_code(node)
        elif tag in ("ul", "ol", "table") and may_nest and shapes.is_pager(node):
            return
        elif tag in ("ul", "ol") and may_nest:
            self._add_list(node, place, style)
        elif tag == "table" and may_nest:
            self._add_table(node, place, style)
        elif tag == "blockquote" and may_nest:
            pieces = self._pieces_of(_children(node), place, style)
            self._add_whole(syntax.quotation(_joined(pieces)), pieces, "item")
        elif _is_a_label(node, tag):
            self._read_label(node, place, style)
        elif tag in ("td", "th"):
            first = len(self._pieces)
            self._read(_children(node), place, style)
            self._end_block()
            if len(self._pieces) == first:
                self._runs.append(self._linked(node.css_first("a[href]"), style)._replace(text=icon_words(node)))
        elif tag != "label" or not node.attributes.get("for") or is_panel_title(node, node.attributes):
            self._read(_children(node), place, style)  # all but the label of a form's field

    def _read_box(self, node: LexborNode, place: Place, style: Run) -> None:
        """A sidebar or the like that stands within the content. Only the whole site shows whether it is template."""
        if self._nesting < _DEEPEST and is_prose(node):
            self._pieces += [piece._replace(is_in_box=True) for piece in self._pieces_of(_children(node), place, style)]

    def _read_label(self, node: LexborNode, place: Place, style: Run) -> None:
        pieces = self._pieces_of(_children(node), place, style._replace(emphasis=style.emphasis or "**"))
        self._pieces += [piece._replace(kind="term") if piece.kind == "text" else piece for piece in pieces]

    def _add_code(self, node: LexborNode) -> None:
        if code := shapes.code_text(node):
            self._pieces.append(Piece(syntax.code_block(code, shapes.language_of(node)), code, "code"))

    def _add_list(self, node: LexborNode, place: Place, style: Run) -> None:
        items: list[list[Piece]] = []
        for child in node.iter(include_text=True):
            pieces = self._pieces_of([child], place, style)
            if items and child.tag in ("ul", "ol"):  # a list in a list, with no item around it
                items[-1] += pieces
            elif pieces:
                items.append(pieces)
        first = shapes.number(node.attributes.get("start"))
        markers = [f"{first + index}. " if node.tag == "ol" else "- " for index in range(len(items))]
        lines = map(syntax.list_item, markers, map(_joined, items))
        self._add_whole("\n".join(lines), [piece for item in items for piece in item], "item")

    def _add_table(self, node: LexborNode, place: Place, style: Run) -> None:
        self._read((child for child in node.iter() if child.tag == "caption"), place, style)
        rows = [
            [(cell, self._pieces_of([cell], place, style)) for cell in row.iter() if cell.tag in ("td", "th")]
            for row in filter(self._is_shown, shapes.rows_of(node))
        ]
        rows = [row for row in rows if any(pieces for _, pieces in row)]
        pieces = [piece for row in rows for _, in_cell in row for piece in in_cell]
        if markdown := shapes.table_markdown(node, rows):
            self._add_whole(markdown, pieces, "cell")
        else:
            self._pieces += pieces

    def _is_shown(self, node: LexborNode) -> bool:
        attributes = node.attributes
        marks = marks_of(node.tag or "", attributes)
        return not (marks and self._is_left_out(node, node.tag or "", attributes, marks))

    def _add_whole(self, markdown: str, parts: list[Piece], kind: Kind) -> None:
        if parts:
            text = " ".join(part.text for part in parts)
            self._pieces.append(Piece(markdown, text, kind, linked=sum(part.linked for part in parts)))

    # Elements within a line.

    def _read_inline(self, node: LexborNode, tag: str, attributes: Attributes, place: Place, style: Run) -> None:
        tag = tag.removeprefix(markup.RENAMED)
        if tag == "br":
            self._break_line()
        elif tag in markup.FORMULAS:
            self._runs.append(Run(shapes.formula(node), is_code=True))
        elif tag == "button":
            heads_a_panel = is_panel_title(node, attributes) and not self._layout.stands_above_heading(node)
            if self._rank or any(run.text.strip() for run in self._runs[-2:]) or heads_a_panel:
                self._read(_children(node), place, style)
        elif tag == "a":
            self._read_anchor(node, attributes, place, style)
        elif tag == "sup" and (text := lone_text(node)):
            before = self._runs[-1].text if self._runs else ""
            self._runs.append(style._replace(text=notation.superscript_text(clean_text(text), before, is_linked=False)))
        else:
            if tag in markup.CODE:
                style = style._replace(is_code=True)
            elif tag in markup.EMPHASIS and not style.emphasis:
                style = style._replace(emphasis="**" if tag in _STRONG else "*")
            self._read(_children(node), place, style)

    def _read_picture(self, tag: str, attributes: Attributes) -> None:
        """Of what is no text, only a formula and the box of a task list are needed to read the text around them."""
        if notation.is_drawn_formula(tag, attributes):
            self._runs.append(Run(attributes.get("alt") or "", is_code=True))
        elif tag == "input" and attributes.get("type") == "checkbox" and "disabled" in attributes:
            self._runs.append(Run("☑ " if "checked" in attributes else "☐ "))

    def _read_anchor(self, node: LexborNode, attributes: Attributes, place: Place, style: Run) -> None:
        href = (attributes.get("href") or "").strip()
        if href.startswith("#"):
            is_raised = node.parent is not None and node.parent.tag == "sup"
            if is_raised or notation.is_note_link(lone_text(node), attributes):
                return
            style = style._replace(is_jump=href != "#" and not is_panel_title(node, attributes))
        else:
            style = self._linked(node, style)
        self._read(_children(node), place, style)

    def _linked(self, anchor: LexborNode | None, style: Run) -> Run:
        href = (anchor.attributes.get("href") or "").strip() if anchor is not None else ""
        if not href or not (url := self._resolver(href)):
            return style
        _, mark, fragment = href.partition("#")
        return style._replace(url=quote(url + mark + fragment, safe="%/:?#&=+,;@!$~"))

    def _break_line(self) -> None:
        """An empty line, made of two <br>, parts two paragraphs."""
        last = next((run for run in reversed(self._runs) if run is _BREAK or run.text.strip()), None)
        if last is _BREAK:
            self._end_block()
        else:
            self._runs.append(_BREAK)

    def _end_block(self) -> None:
        runs, self._runs = self._runs, []
        if not runs or not (text := clean_text("".join([run.text for run in runs]))):
            return
        if not self._rank and all(run.is_jump and not run.emphasis for run in runs if run.text.strip()):
            return  # "Back to top", or a line of the page's table of contents
        linked = sum(len(run.text.strip()) for run in runs if run.url)
        if any(run.emphasis == STRIKE for run in runs):  # the plain text has no way to show that
            text = clean_text("".join([run.text for run in runs if run.emphasis != STRIKE]))
        if self._rank:
            # A page's title is the only heading of the first rank.
            line = syntax.line([Run(run.text, "", STRIKE * (run.emphasis == STRIKE), run.is_code) for run in runs])
            self._pieces.append(Piece(syntax.heading(max(self._rank, 2), line), text, "heading", linked))
        else:
            lines = [syntax.line(list(line)) for is_break, line in groupby(runs, _BREAK.__eq__) if not is_break]
            self._pieces.append(Piece(syntax.paragraph(filter(None, lines)), text, "text", linked))
        self._has_text = True


def _is_a_label(node: LexborNode, tag: str) -> bool:
    """Whether it names what follows it, as a term, a tab or the "Warning" of a note does."""
    if tag in ("p", "div"):
        return bool(_NOTE_TITLE.search(node.attributes.get("class") or ""))
    return tag in ("dt", "summary") or (tag == "label" and is_tab_label(node))


def _children(node: LexborNode) -> Iterable[LexborNode]:
    return node.iter(include_text=True)


def _joined(pieces: list[Piece]) -> str:
    """A list keeps close to the line that introduces it, where Markdown allows that."""
    gaps = ["\n" if piece.markdown.startswith(("- ", "1. ")) else "\n\n" for piece in pieces]
    return "".join(gap + piece.markdown for gap, piece in zip(gaps, pieces, strict=True)).lstrip("\n")
