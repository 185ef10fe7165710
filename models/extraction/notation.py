"""What stands in a sentence but is not plain words: formulas, superscripts, footnotes' marks and broken words."""

import re

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.markup import Attributes
from sitesummarizer.models.extraction.tree import lone_text
from sitesummarizer.models.language.profiles.page_words import in_any_language

_FLAT_MATH = frozenset(("math", "semantics", "mrow", "mstyle", "mn", "mi", "mo", "mtext", "mspace"))
_FORMULA_NAME = re.compile(r"math|latex|equation|formula", re.IGNORECASE)
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_BRACKETED = re.compile(r"\[[^\[\]]{1,30}\]")  # [1], [note 2], [citation needed]
_BRACKETED_NUMBER = re.compile(r"\[(?:(?:\w+ )?\d+|[a-z])\]")
_SIGNS = re.compile(r"[*†‡§¶#↩↑^🔗\ufe0e\ufe0f]+")
_NUMBERS = re.compile(r"\d{1,3}(?:\s?[,–-]\s?\d{1,3})*")
_EXPONENT = re.compile(r"[-−+]?[0-9]+")
_POWER = re.compile(r"[-−]?[bcijknpxyzN]|[-−]?\w{1,3}(?: ?[-−+*/] ?\w{1,3})+")  # and no ordinal's ending
_BROKEN_WORD = re.compile(rf"-(?<=[^\W\d]{{2}}-) ?\n\s*+(?!{in_any_language('after_open_hyphen')}\b)(?=([^\W\d]))")
_CLOSES_COMPOUNDS = re.compile(rf"\b{in_any_language('closed_compounds')}\b", re.IGNORECASE)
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
    if len(text) > _LONGEST_MARK or text[:1].isalpha():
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
    if _EXPONENT.fullmatch(mark):
        return mark.translate(_RAISED)
    if _POWER.fullmatch(mark) and (before[-1:].isalnum() or before.endswith(")")):
        return f"^{mark}" if len(mark) == 1 else f"^({mark})"
    return text


def with_whole_words(text: str) -> str:
    """Joins each word that is broken at a hyphen over two lines of the source.

    The hyphen is the word's own in "well-known", but not in a language that writes its compounds as one word.
    """
    if "-\n" not in text and "- \n" not in text:
        return text
    is_closed = bool(_CLOSES_COMPOUNDS.search(text))
    return _BROKEN_WORD.sub(lambda broken: "" if is_closed and broken[1].islower() else "-", text)
