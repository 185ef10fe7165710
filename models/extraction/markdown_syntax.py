"""Markdown's spelling of lines, code, lists and tables, such that a site's text never becomes markup.

The converters on PyPI escape either every full stop and hyphen, or not even <script>. This escapes only what counts.
"""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from sitesummarizer.models.extraction.markup import VISIBLE, clean_text, one_line

STRIKE = "~~"
# TeX, as a page gives it for a script to draw. Prices have a space before their second dollar sign, or a digit after.
_FORMULA = re.compile(
    r"""( \$\$[^$]+\$\$ | \$(?=[^$]*?(?:\\[a-zA-Z]|[_^]))(?!\s)[^$]+(?<!\s)\$(?!\d)
        | \\\((?:[^\\]|\\[^()])+\\\) | \\\[(?:[^\\]|\\[^\[\]])+\\\] )""",
    re.VERBOSE,
)
_MARKUP_IN_A_FORMULA = re.compile(r"[`*<~\[\]&]|\\[\W_]")
_OPENING_UNDERSCORE, _CLOSING_UNDERSCORE = re.compile(r"(?<![^\W_])_"), re.compile(r"_(?![^\W_])")
_ACTIVE = re.compile(
    r"""[`\[\]] | \\(?![^\W_]) | <(?!=?\s) | &(?=\#?\w+;) | ~(?=~) | (?<![ ])~(?!\w)
      | (?<![ ])\* | \*(?![ ])                          # a star between spaces is none
      | (?<![^\W_])_ | _(?![^\W_])                      # nor is an underscore inside a word
    """,
    re.VERBOSE,
)
_MAY_BE_ACTIVE = re.compile(r"[`\[\]\\<&~*_]")  # most text has none of these, and this search is far quicker
_OPENS_A_BLOCK = re.compile(r"(?:\d+(?=[.)](?: |$))|(?=[>|]|#+(?: |$)|[+*](?: |$)|[-=:][-=:| ]*$|- ))")
# An empty cell is written for each one spanned, so a small page could otherwise ask for gigabytes.
_MOST_COLUMNS = 60
_BACKTICKS = re.compile("`+")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Run(NamedTuple):
    """Text of one style within a line."""

    text: str
    url: str = ""
    emphasis: str = ""  # its Markdown mark
    is_code: bool = False
    is_jump: bool = False  # it links to another place on its page
    is_formula: bool = False  # TeX that is safe to write as it is


class Cell(NamedTuple):
    markdown: str
    columns: int = 1
    rows: int = 1


def escaped(text: str) -> str:
    """A run of text within a line. Markup may stand on either side of it."""
    return _ACTIVE.sub(r"\\\g<0>", text) if _MAY_BE_ACTIVE.search(text) else text


def line(runs: list[Run]) -> str:
    text = "".join([run.text for run in runs])
    if "$" in text or "\\" in text:
        runs = _with_formulas(runs)
    elif not any(run.url or run.emphasis or run.is_code for run in runs):
        return escaped(clean_text(text))
    parts = [""]
    shown = [run for run in runs if VISIBLE.search(run.text) or run.text.isspace()]
    for url, in_link in groupby(_with_marks_that_hold(shown), attrgetter("url")):
        text = "".join(_emphasized(mark, list(same)) for mark, same in groupby(in_link, attrgetter("emphasis")))
        if url and parts[-1].endswith("!"):  # or the link would be a picture
            parts[-1] = parts[-1][:-1] + "\\!"
        parts.append(_inside_spaces(text, f"[{text.strip()}]({url})") if url else text)
    return one_line("".join(parts))


def _with_formulas(runs: list[Run]) -> list[Run]:
    """A backslash would change a formula. So it stays as it is, and becomes code if it could be read as markup."""
    cut = []
    for style, same in groupby(runs, lambda run: run[1:]):
        whole = Run("".join([run.text for run in same]), *style)
        parts = [whole.text] if whole.is_code else _FORMULA.split(whole.text)
        cut += [whole._replace(text=part, is_formula=bool(index % 2)) for index, part in enumerate(parts) if part]
    formulas = " ".join(run.text for run in cut if run.is_formula)
    opening = _OPENING_UNDERSCORE.search(formulas)
    if _MARKUP_IN_A_FORMULA.search(formulas) or (opening and _CLOSING_UNDERSCORE.search(formulas, opening.end())):
        return [run._replace(is_code=True, is_formula=False) if run.is_formula else run for run in cut]
    return cut


def _with_marks_that_hold(runs: list[Run]) -> Iterator[Run]:
    """A mark between punctuation and a letter is no mark, as in **Note:**text. So the punctuation goes outside it."""
    groups = [list(same) for _, same in groupby(runs, attrgetter("url", "emphasis"))]
    for left, right in pairwise(groups):
        end, start = left[-1], right[0]
        last, first = _written(end, -1), _written(start, 0)
        if end.url != start.url or last.isspace() or first.isspace():
            continue
        if STRIKE in (end.emphasis, start.emphasis):  # and an old price is kept apart from the new
            if not _is_punctuation(first if end.emphasis == STRIKE else last) or (end.emphasis and start.emphasis):
                left.append(Run(" ", end.url))
        elif end.emphasis and not last.isalnum() and (start.emphasis or not _is_punctuation(first)):
            cut = 0 if end.is_code or end.is_formula else len(end.text) - 1
            left[-1:] = [end._replace(text=end.text[:cut]), end._replace(text=end.text[cut:], emphasis="")]
        elif start.emphasis and not first.isalnum() and (end.emphasis or not _is_punctuation(last)):
            cut = len(start.text) if start.is_code or start.is_formula else 1
            right[:1] = [start._replace(text=start.text[:cut], emphasis=""), start._replace(text=start.text[cut:])]
        for group in (left, right):
            group[:] = [run for run in group if run.text]
    return (run for group in groups for run in group)


def _written(run: Run, edge: int) -> str:
    return "`" if run.is_code and not run.text[edge].isspace() else run.text[edge]


def _is_punctuation(character: str) -> bool:
    return character in string.punctuation or unicodedata.category(character)[0] == "P"


def _emphasized(mark: str, runs: list[Run]) -> str:
    parts = []
    for (is_code, is_formula), same in groupby(runs, attrgetter("is_code", "is_formula")):
        raw = "".join([run.text for run in same])
        parts.append(_inside_spaces(raw, (code_span if is_code else str if is_formula else escaped)(clean_text(raw))))
    text = "".join(parts)
    return _inside_spaces(text, mark + text.strip() + mark) if mark else text


def _inside_spaces(raw: str, marked: str) -> str:
    """The marked text with the spaces that the raw one had around it, since a mark must touch its word."""
    return " " * raw[:1].isspace() + marked + " " * raw[-1:].isspace() if raw.strip() else " "


def paragraph(lines: Iterable[str]) -> str:
    """No line of it may open a list, a heading or a quotation."""
    return "  \n".join(map(_opening_no_block, lines))


def _opening_no_block(line: str) -> str:
    opening = _OPENS_A_BLOCK.match(line)
    return f"{opening[0]}\\{line[opening.end() :]}" if opening else line


def heading(rank: int, text: str) -> str:
    """A hash at its end would be taken for the closing one."""
    return f"{'#' * rank} " + (text[:-1] + "\\#" if text.endswith("#") and text.rstrip("#")[-1:] in " " else text)


def code_span(text: str) -> str:
    fence = "`" * (_most_backticks(text) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"


def code_block(text: str, language: str) -> str:
    fence = "`" * max(3, _most_backticks(text) + 1)
    return f"{fence}{language}\n{_CONTROL.sub('', text)}\n{fence}"


def _most_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text))) if "`" in text else 0


def list_item(marker: str, markdown: str) -> str:
    first, *others = markdown.split("\n")
    return "\n".join([marker + first, *(line and " " * len(marker) + line for line in others)])


def quotation(markdown: str) -> str:
    return "\n".join(f"> {text}" if text else ">" for text in markdown.split("\n"))


def table(rows: list[list[Cell]], *, has_header: bool) -> str:
    """A cell that spans others is followed by empty ones, so that each value stays in its column."""
    lines: list[list[str]] = []
    covered: dict[int, int] = {}  # column -> the last row that a cell above reaches down to
    for number, row in enumerate(rows):
        cells: list[str] = []
        for cell in row:
            while covered.get(len(cells), -1) >= number and len(cells) < _MOST_COLUMNS:
                cells.append("")
            if cell.rows > 1:
                covered |= dict.fromkeys(range(len(cells), len(cells) + cell.columns), number + cell.rows - 1)
            cells += [cell.markdown.replace("|", "\\|"), *[""] * (cell.columns - 1)]
        lines.append(cells)
    width = max(map(len, lines))
    header = lines.pop(0) if has_header else []
    top = [header + [""] * (width - len(header)), ["---"] * width]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in top + lines)
