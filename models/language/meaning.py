"""English words as vectors, close where their meanings are close.

The vectors are WordLlama's (MIT licence), which come inside its package. Only its two data files are read, since
its own loader may ask a server for them.
"""

import json
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors import safe_open

from sitesummarizer.models.arrays import Floats, Ints, count_matrix, groups_of

ALL_DIMENSIONS, FIRST_DIMENSIONS = 256, 128  # the model is trained so that its first dimensions can stand alone
_ROWS_AT_ONCE = 1024
_WORD_START = "▁"
_NO_PIECE = 1 << 30  # above any piece's number


def word_vectors(words: list[str], dimensions: int = FIRST_DIMENSIONS) -> Floats:
    """Shape (n_words, dimensions): the sum of the pieces' vectors. Words that say more have longer vectors."""
    return summed_vectors(list(map(word_pieces, words)), dimensions)


def summed_vectors(groups: list[list[int]], dimensions: int = ALL_DIMENSIONS) -> Floats:
    """Shape (n_groups, dimensions): the sum of the vectors of each group of pieces."""
    rows = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    used, columns = np.unique(np.array([number for group in groups for number in group], int), return_inverse=True)
    return count_matrix(rows, columns, (len(groups), len(used))) @ _piece_vectors(used, dimensions)


def word_pieces(word: str) -> list[int]:
    """Byte-pair encoding: keep joining the two neighbours that make the commonest piece, which has the lowest number.

    The model's own tokenizer gives the same pieces, and takes 40 MB.
    """
    numbers, text = load(), _WORD_START + word
    if text in numbers:
        return [numbers[text]]
    pieces = list(text)
    joined = [numbers.get(left + right, _NO_PIECE) for left, right in pairwise(pieces)]  # each piece with the next
    while joined and (commonest := min(joined)) != _NO_PIECE:
        place = joined.index(commonest)
        pieces[place] += pieces.pop(place + 1)
        del joined[place]
        if place > 0:
            joined[place - 1] = numbers.get(pieces[place - 1] + pieces[place], _NO_PIECE)
        if place < len(joined):
            joined[place] = numbers.get(pieces[place] + pieces[place + 1], _NO_PIECE)
    return [numbers[piece] for piece in pieces if piece in numbers]


@cache
def load() -> dict[str, int]:
    """The number of each piece of a word."""
    tokenizer = json.loads((_folder() / "tokenizers" / "l2_supercat_tokenizer_config.json").read_bytes())
    return tokenizer["model"]["vocab"]


def _piece_vectors(numbers: Ints, dimensions: int) -> Floats:
    """Shape (n_numbers, dimensions), for rising numbers. The file is read each time, since it takes 16 MB to keep."""
    vectors = np.empty((len(numbers), dimensions), np.float32)
    with safe_open(_folder() / "weights" / "l2_supercat_256.safetensors", "numpy") as weights:
        table = weights.get_slice("embedding.weight")
        for places in groups_of(numbers // _ROWS_AT_ONCE):
            first, last = numbers[places[[0, -1]]].tolist()
            vectors[places] = table[first : last + 1][numbers[places] - first, :dimensions]
    return vectors


@cache
def _folder() -> Path:
    package = find_spec("wordllama")
    assert package and package.origin
    return Path(package.origin).parent
