"""Our reading of WordLlama's files, beside the model's own list of merges and the library that wrote its table."""

import json
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from sitesummarizer.models.language.meaning import ALL_DIMENSIONS, word_pieces, word_vectors

FOLDER = Path(find_spec("wordllama").origin).parent
WORDS = "a the carrots cauliflower spaceship bookkeeper mississippi unconstitutionally postgresql naïveté".split()


def merged(word, ranks):
    pieces = ["▁", *word]
    while joins := [(ranks[pair], place) for place, pair in enumerate(pairwise(pieces)) if pair in ranks]:
        place = min(joins)[1]
        pieces[place : place + 2] = [pieces[place] + pieces[place + 1]]
    return pieces


def test_pieces_and_vectors_are_the_models_own():
    model = json.loads((FOLDER / "tokenizers/l2_supercat_tokenizer_config.json").read_bytes())["model"]
    ranks = {tuple(merge.split(" ")): rank for rank, merge in enumerate(model["merges"])}
    table = load_file(FOLDER / "weights/l2_supercat_256.safetensors")["embedding.weight"].astype(np.float32)
    pieces = [[model["vocab"][piece] for piece in merged(word, ranks)] for word in WORDS]
    assert list(map(word_pieces, WORDS)) == pieces
    assert np.allclose(word_vectors(WORDS, ALL_DIMENSIONS), [table[each].sum(axis=0) for each in pieces], atol=1e-4)
