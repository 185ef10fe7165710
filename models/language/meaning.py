"""English words as vectors, close where their meanings are close.

The vectors are WordLlama's (MIT licence), which come inside its package. Only its two data files are read, since
its own loader may ask a server for them.
"""

import json
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from math import inf
from pathlib import Path

import numpy as np
from safetensors import safe_open

from sitesummarizer.models.arrays import Floats, count_matrix

ALL_DIMENSIONS, FIRST_DIMENSIONS = 256, 128  # the model is trained so that its first dimensions can stand alone
_WORD_START = "▁"


def word_vectors(words: list[str], dimensions: int = FIRST_DIMENSIONS) -> Floats:
    """Shape (n_words, dimensions): the sum of the pieces' vectors. Words that say more have longer vectors."""
    vectors = load()[1]
    pieces = list(map(word_pieces, words))
    rows = np.repeat(np.arange(len(words)), [len(each) for each in pieces])
    used, columns = np.unique(np.array([number for each in pieces for number in each], int), return_inverse=True)
    return count_matrix(rows, columns, (len(words), len(used))) @ vectors[used, :dimensions].astype(np.float32)


def word_pieces(word: str) -> list[int]:
    """Their rows in the vectors of `load`."""
    return _pieces(_WORD_START + word, load()[0])


@cache
def load() -> tuple[dict[str, int], Floats]:
    """The pieces of words by number, and their vectors, of shape (n_pieces, ALL_DIMENSIONS)."""
    package = find_spec("wordllama")
    assert package and package.origin
    folder = Path(package.origin).parent
    tokenizer = json.loads((folder / "tokenizers" / "l2_supercat_tokenizer_config.json").read_bytes())
    with safe_open(folder / "weights" / "l2_supercat_256.safetensors", "numpy") as weights:
        vectors = weights.get_tensor("embedding.weight")
    return tokenizer["model"]["vocab"], vectors


def _pieces(text: str, numbers: dict[str, int]) -> list[int]:
    """Byte-pair encoding: keep joining the two neighbours that make the commonest piece, which has the lowest number.

    The model's own tokenizer gave the same pieces for 3,800 words, and takes 40 MB.
    """
    pieces = [text] if text in numbers else list(text)
    while len(pieces) > 1:
        ranks = [numbers.get(left + right, inf) for left, right in pairwise(pieces)]
        if min(ranks) == inf:
            break
        place = ranks.index(min(ranks))
        pieces[place : place + 2] = [pieces[place] + pieces[place + 1]]
    return [numbers[piece] for piece in pieces if piece in numbers]
