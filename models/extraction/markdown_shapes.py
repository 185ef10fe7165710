"""What a <pre>, a <table> or a formula holds, and whether a list or a table is there only to lay the page out."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction import markdown_syntax as syntax
from sitesummarizer.models.extraction import notation
from sitesummarizer.models.extraction.markup import clean_text
from sitesummarizer.models.extraction.tree import ancestors, element_after, element_before, lone_text, text_length
from sitesummarizer.models.records.page import Piece

Row = list[tuple[LexborNode, list[Piece]]]  # each cell, with what is in it

_PAGER_LINK = "[href][rel~=prev], [href][rel~=next], [href][accesskey]"
_LONGEST_PAGER = 300  # characters: the titles of the pages before, above and after
_LANGUAGE = re.compile(r"\b(?:language|lang|highlight)-(?!default|none|text|plain)([\w+#-]{1,20})", re.ASCII)
_WRAPPERS_OF_CODE = 2  # elements around a <pre> that may name its language
_NOT_CODE = re.compile(r"\b(?:linenos?|line-?number|lnt?|viewcode-back|copy[\w-]*)(?![\w-])")
_LINE_NUMBERS, _GUTTER = re.compile(r"[\d\s]+"), re.compile("gutter|lineno|line-?num")
_LONGEST_CELL = 1000  # characters; a table with no header and a longer cell lays out the page
_WIDEST_SPAN = 12  # columns; authors write colspan=100 for "all of them"


def is_pager(node: LexborNode) -> bool:
    """Previous, Up and Next, which manuals often put in a bare table or list."""
    return node.css_first(_PAGER_LINK) is not None and text_length(node) <= _LONGEST_PAGER


def code_text(pre: LexborNode) -> str:
    """Without line numbers and buttons. Highlighters end a line with a newline, a <br> or a <div>."""
    if _is_gutter(pre):
        return ""
    parts = ["\n"]
    is_code = {pre.mem_id: True}
    for node in pre.traverse(include_text=True):
        if node.tag == "br" or (node.tag == "div" and not parts[-1].endswith("\n")):
            parts.append("\n")
        elif node.is_text_node and (parent := node.parent) is not None:
            if parent.mem_id not in is_code:
                is_code[parent.mem_id] = _is_code(parent)
            if is_code[parent.mem_id]:
                parts.append(node.text_content or "")
    return "".join(parts).strip("\n").rstrip()


def _is_code(node: LexborNode) -> bool:
    if node.tag in ("span", "a"):
        return not _NOT_CODE.search(node.attributes.get("class") or "")
    return not (node.tag == "button" or (node.tag == "pre" and lone_text(node) and _is_gutter(node)))


def _is_gutter(pre: LexborNode) -> bool:
    """Line numbers, which are named so, or stand beside the code in a table of one row."""
    if not _LINE_NUMBERS.fullmatch(pre.text()):
        return False
    for node in (pre, *islice(ancestors(pre), _WRAPPERS_OF_CODE + 1)):
        if node.tag == "td" and (row := node.parent) is not None:
            beside, is_only_row = element_after(node), not (element_before(row) or element_after(row))
            return is_only_row and beside is not None and beside.css_first("pre") is not None
        if _GUTTER.search(node.attributes.get("class") or "") and (beside := element_after(node)) is not None:
            return beside.css_first("pre") is not None
    return False


def language_of(pre: LexborNode) -> str:
    nodes = [*islice(pre.iter(), 1), pre, *islice(ancestors(pre), _WRAPPERS_OF_CODE)]
    named = _LANGUAGE.search(" ".join(node.attributes.get("class") or "" for node in nodes))
    return named[1] if named else ""


def formula(node: LexborNode) -> str:
    """Its TeX where the page gives that, since a fraction does not read on one line."""
    source = node.css_first("annotation")
    return source.text() if source else node.attributes.get("alttext") or notation.formula_text(node) or node.text()


def rows_of(table: LexborNode) -> list[LexborNode]:
    """Its own, and none of a table inside it. The parser has put every row in a group."""
    return [row for group in table.iter() for row in group.iter() if row.tag == "tr"]


def table_markdown(table: LexborNode, rows: list[Row]) -> str | None:
    """None for a table that holds no data."""
    width = max(map(len, rows), default=0)
    if table.attributes.get("role") == "presentation" or len(rows) < 2 or width < 2:
        return None
    has_header = all(cell.tag == "th" or not in_cell or in_cell[0].markdown[:2] == "**" for cell, in_cell in rows[0])
    has_header |= any(group.tag == "thead" for group in table.iter())
    pieces = [piece for row in rows for _, in_cell in row for piece in in_cell]
    holds_a_page = any(piece.kind in ("heading", "cell", "code") or len(piece.text) > _LONGEST_CELL for piece in pieces)
    if holds_a_page and not has_header:
        return None
    cells = [[_cell(cell, in_cell) for cell, in_cell in row] for row in rows]
    # Two columns with no header are names and their values. With more, the first row nearly always names them.
    return syntax.table(cells, has_header=has_header or width > 2)


def _on_one_line(pieces: list[Piece]) -> str:
    def inline(piece: Piece) -> str:
        if piece.kind in ("text", "term"):
            return piece.markdown.replace("  \n", " ")
        return (syntax.code_span if piece.kind == "code" else syntax.escaped)(clean_text(piece.text))

    return " ".join(map(inline, pieces))


def _cell(node: LexborNode, pieces: list[Piece]) -> syntax.Cell:
    columns, rows = (number(node.attributes.get(name)) or 1 for name in ("colspan", "rowspan"))
    return syntax.Cell(_on_one_line(pieces), min(columns, _WIDEST_SPAN), rows)


def number(attribute: str | None) -> int:
    """1 where it is missing or no plain number."""
    return int(attribute) if attribute and re.fullmatch("[0-9]{1,6}", attribute) else 1
