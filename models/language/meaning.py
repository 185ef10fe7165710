"""English words as vectors, close where their meanings are close. Words that say more have longer vectors.

tools/distil_vectors.py makes the two data files. data/NOTICE gives their sources and licences.
"""

import re
import unicodedata
from bisect import bisect_left
from functools import cache
from importlib.resources import files

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, count_matrix

ALL_DIMENSIONS = 256
TELLING_LENGTH = 20  # of the vectors of specific nouns, such as "parking"; "help" and "thing" have a third of it
INSIDE_WORD = "##"  # before a piece that does not start its word, as in WordPiece
LONGEST_PIECE = 20  # characters
LEVELS = np.arange(16, dtype=np.float32) - 7.5  # what four bits stand for
# A row of vectors.bin. Each byte holds two dimensions, the earlier in its high bits.
ROW = np.dtype([("scale", "<f2"), ("levels", np.uint8, ALL_DIMENSIONS // 2)])

_LEVELS_OF_BYTE = np.stack([LEVELS.repeat(16), np.tile(LEVELS, 16)], axis=1)  # shape (256, 2)
_ROWS_AT_ONCE = 2048
_RUN = re.compile("[a-z0-9]+")


def word_vectors(words: list[str], dimensions: int = ALL_DIMENSIONS) -> Floats:
    """Shape (n_words, dimensions), for words in small letters. A word with no vector of its own sums its pieces'."""
    return summed_vectors(list(map(word_pieces, words)), dimensions)


def summed_vectors(groups: list[list[int]], dimensions: int = ALL_DIMENSIONS) -> Floats:
    """Shape (n_groups, dimensions): the sum of the vectors of each group of pieces."""
    rows = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    used, columns = np.unique(np.array([number for group in groups for number in group], int), return_inverse=True)
    return count_matrix(rows, columns, (len(groups), len(used))) @ _piece_vectors(used)[:, :dimensions]


def word_pieces(word: str) -> list[int]:
    """The numbers of its pieces. Most words are one piece."""
    return split(word, load())


def split(word: str, pieces: list[str]) -> list[int]:
    """WordPiece: take the longest of the sorted `pieces` that fits, again and again.

    Accents are dropped. A hyphen, or any other character that no piece has, starts a new word.
    """
    if not word.isascii():
        word = "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
    numbers = []
    for run in _RUN.findall(word):
        start = 0
        while start < len(run):
            mark = INSIDE_WORD if start else ""
            for end in range(min(len(run), start + LONGEST_PIECE), start, -1):  # each single character is a piece
                piece = mark + run[start:end]
                number = bisect_left(pieces, piece)
                if pieces[number : number + 1] == [piece]:
                    numbers.append(number)
                    break
            start = end
    return numbers


@cache
def load() -> list[str]:
    """The pieces, sorted. A dictionary of them would take twice the memory."""
    return (files(__package__) / "data" / "pieces.txt").read_text(encoding="ascii").split()


def _piece_vectors(numbers: Ints) -> Floats:
    """Shape (n_numbers, ALL_DIMENSIONS), for rising numbers. The file is read each time, to keep it out of memory."""
    rows = np.empty(len(numbers), ROW)
    with (files(__package__) / "data" / "vectors.bin").open("rb") as file:
        for block in np.unique(numbers // _ROWS_AT_ONCE).tolist():
            first = block * _ROWS_AT_ONCE
            start, end = np.searchsorted(numbers, [first, first + _ROWS_AT_ONCE])
            file.seek(first * ROW.itemsize)
            rows[start:end] = np.frombuffer(file.read(_ROWS_AT_ONCE * ROW.itemsize), ROW)[numbers[start:end] - first]
    vectors = _LEVELS_OF_BYTE[rows["levels"]].reshape(-1, ALL_DIMENSIONS)
    vectors *= rows["scale"][:, None]
    return vectors
