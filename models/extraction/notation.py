"""What stands in a sentence but is not plain words: formulas, superscripts and the marks of footnotes."""

import re

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.markup import Attributes
from sitesummarizer.models.extraction.tree import lone_text

_FLAT_MATH = frozenset(("math", "semantics", "mrow", "mstyle", "mn", "mi", "mo", "mtext", "mspace"))
_FORMULA_NAME = re.compile(r"math|latex|equation|formula", re.IGNORECASE)
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_BRACKETED = re.compile(r"\[[^\[\]]{1,30}\]")  # [1], [note 2], [citation needed]
_BRACKETED_NUMBER = re.compile(r"\[(?:(?:\w+ )?\d+|[a-z])\]")
_SIGNS = re.compile(r"[*†‡§¶#↩↑^🔗\ufe0e\ufe0f]+")
_NUMBERS = re.compile(r"\d{1,3}(?:\s?[,–-]\s?\d{1,3})*")
_EXPONENT = re.compile(r"[-−+]?[0-9]+")
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_ENDS_OF_CLAUSES = tuple('.,;:!?"”’。、')
_PART_OF_SENTENCE = re.compile(r"[\w.,;:!?'’&-]")  # animated headlines put each character in an element
_LONGEST_MARK = 32  # characters


def formula_text(math: LexborNode) -> str | None:
    """The text of a MathML formula that reads the same on one line. None for fractions, powers and the like."""
    pieces = []
    for node in math.traverse():
        if node.tag == "annotation":  # the formula's source, which is not shown
            continue
        if node.tag not in _FLAT_MATH:
            return None
        pieces.append(node.text(deep=False, strip=True))
    return "".join(pieces).translate(_INVISIBLE_OPERATORS)


def is_drawn_formula(tag: str, attributes: Attributes) -> bool:
    """Whether an image or a script stands for a formula."""
    name = attributes.get("class") if tag == "img" else attributes.get("type") if tag == "script" else None
    return bool(name and _FORMULA_NAME.search(name))


def is_sign(node: LexborNode) -> bool:
    """Whether it holds only an arrow, a star or the like."""
    text = lone_text(node)
    return bool(text.strip()) and not _PART_OF_SENTENCE.search(text)


def is_note_link(text: str, attributes: Attributes) -> bool:
    """Whether a link within the page is a mark, such as [1] or #, and no word of its sentence."""
    text = text.strip()
    if len(text) > _LONGEST_MARK:
        return False
    if _BRACKETED_NUMBER.fullmatch(text) or _SIGNS.fullmatch(text):
        return True
    return bool(_NUMBERS.fullmatch(text)) and "note" in f"{attributes.get('role')} {attributes.get('class')}"


def superscript_text(text: str, before: str, is_linked: bool) -> str:
    """What stays of a superscript: nothing of a footnote's mark, ³ of an exponent, and all of the "st" in 1st."""
    mark = text.strip()
    if len(mark) > _LONGEST_MARK:
        return text
    if is_linked or _BRACKETED.match(mark) or _SIGNS.fullmatch(mark):
        return ""
    if _NUMBERS.fullmatch(mark) and before.rstrip().endswith(_ENDS_OF_CLAUSES):
        return ""
    return mark.translate(_RAISED) if _EXPONENT.fullmatch(mark) else text
