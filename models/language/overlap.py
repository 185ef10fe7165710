"""How many words two short texts share, in any script and with no corpus."""

import re
from functools import lru_cache

import regex

from sitesummarizer.models.language.grammar import UNSPACED_LETTER
from sitesummarizer.models.language.tagging import singular

# Where no spaces mark the words, each pair of neighbouring letters stands in for one.
_PAIR = regex.compile(f"(?=({UNSPACED_LETTER.pattern}{{2}}))")
_WORD = regex.compile(rf"(?V1)[\w--{UNSPACED_LETTER.pattern}]+")
_ASCII_WORD = re.compile(r"\w+", re.ASCII)  # three times as fast
_ACRONYM_PLURAL = regex.compile(r"s\b(?<=\p{Lu}{2}s)")  # in small letters, "APIs" would end like "basis"


@lru_cache(1 << 12)  # a topic and its subtopics weigh the same titles, phrases and sentences
def word_set(text: str) -> frozenset[str]:
    """In small letters, and in the singular."""
    text = _ACRONYM_PLURAL.sub("", text).casefold()
    if text.isascii():
        return frozenset(map(singular, _ASCII_WORD.findall(text)))
    return frozenset([*map(singular, _WORD.findall(text)), *_PAIR.findall(text)])


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of all their words that both have."""
    shared = len(one & other)
    return shared / max(1, len(one) + len(other) - shared)


def containment(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of the shorter one's words that the other has."""
    return len(one & other) / max(1, min(len(one), len(other)))
