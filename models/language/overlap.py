"""How many words two short texts share, in any script and with no corpus."""

import regex

from sitesummarizer.models.language.grammar import UNSPACED_LETTER
from sitesummarizer.models.language.tagging import singular

# Where no spaces mark the words, each pair of neighbouring letters stands in for one.
_PAIR = regex.compile(f"(?=({UNSPACED_LETTER.pattern}{{2}}))")
_WORD = regex.compile(rf"(?V1)[\w--{UNSPACED_LETTER.pattern}]+")
_ACRONYM_PLURAL = regex.compile(r"(?<=\p{Lu}{2})s\b")  # in small letters, "APIs" would end like "basis"


def word_set(text: str) -> frozenset[str]:
    """In small letters, and in the singular."""
    text = _ACRONYM_PLURAL.sub("", text).casefold()
    words = [singular(word) for word in _WORD.findall(text)]
    return frozenset(words if text.isascii() else words + _PAIR.findall(text))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of all their words that both have."""
    shared = len(one & other)
    return shared / max(1, len(one) + len(other) - shared)


def containment(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of the shorter one's words that the other has."""
    return len(one & other) / max(1, min(len(one), len(other)))
