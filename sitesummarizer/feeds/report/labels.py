"""How much room a label takes on the map, worked out with no browser at hand.

The map's style scales whichever font is used to one width of digit, so one table of widths serves them all.
"""

import math
import re
import textwrap
import unicodedata
from functools import lru_cache

LINE_HEIGHT = 1.2  # in ems, as in map.css
# In ems. Each is a little over the widest of DejaVu Sans, Inter and Noto Sans in bold, at the map's scale.
_NARROW, _ORDINARY, _CAPITAL, _BROAD, _SQUARE = 0.38, 0.6, 0.72, 0.92, 1.1
_NARROW_LETTERS, _BROAD_LETTERS = frozenset("fijlrtI .,:;!'’|/()-·"), frozenset("mwMW@%—…жмшщыюфЖМШЩЫЮФ")
_SPACE = 0.32
# A line may end between words, and after any letter of Thai, Japanese or Chinese.
_UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u4e00-\u9fff"
_UNBREAKABLE = re.compile(rf"( ?)([{_UNSPACED}]|[^ {_UNSPACED}]+)")
_LONGEST_LABEL = 60  # characters; a title past that is a sentence


def shortened(title: str) -> str:
    """Cut between words, where it has any."""
    if len(title) <= _LONGEST_LABEL:
        return title
    by_words = textwrap.shorten(title, _LONGEST_LABEL, placeholder="…", break_on_hyphens=False)
    return by_words if by_words != "…" else title[:_LONGEST_LABEL] + "…"


def width(text: str, size: float) -> float:
    """On one line, in the units of the font's `size`."""
    return size * sum(gap + word for gap, word in _pieces(text))


def height(text: str, size: float, line_width: float) -> float:
    """Wrapped to `line_width`, in the units of the font's `size`. Infinite if a word would have to break."""
    room = line_width / size
    lines, used = 1, 0.0
    for gap, word in _pieces(text):
        if word > room:
            return math.inf
        if used + gap + word > room:
            lines, used = lines + 1, word
        else:
            used += gap + word
    return lines * size * LINE_HEIGHT


@lru_cache(maxsize=1024)
def _pieces(text: str) -> list[tuple[float, float]]:
    """For each run that cannot be broken, the width of the space before it and its own, in ems."""
    return [(_SPACE if space else 0, sum(map(_letter_width, run))) for space, run in _UNBREAKABLE.findall(text)]


def _letter_width(letter: str) -> float:
    if letter in _NARROW_LETTERS:
        return _NARROW
    if letter in _BROAD_LETTERS:
        return _BROAD
    if unicodedata.east_asian_width(letter) in "WF":
        return _SQUARE
    return _CAPITAL if letter.isupper() or letter == "&" else _ORDINARY
