"""Make the word vectors of models/language/data from two sentence encoders.

    python tools/distil_vectors.py WORDNET_FOLDER SCOWL_FOLDER

It needs the project, torch and transformers, and fetches the encoders from the Hugging Face hub. Debian's packages
wordnet-base and scowl have the folders, as /usr/share/wordnet and /usr/share/dict/scowl. It takes about ten minutes.

A vector's direction is what the encoders make of the word. Its length is fitted so that the vectors of a text's
words add up to what an encoder makes of the whole text. The texts are WordNet's definitions.
"""

import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cosine_similarity, embedding_bag
from transformers import AutoModel, AutoTokenizer

from sitesummarizer.models.arrays import Floats, Mask, groups_of, row_lengths, unit_rows
from sitesummarizer.models.language import meaning
from sitesummarizer.models.language.meaning import ALL_DIMENSIONS, INSIDE_WORD, LEVELS, LONGEST_PIECE, ROW, split

_SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_LARGE_ENCODER = "sentence-transformers/all-mpnet-base-v2"  # too slow for the texts; it has the same pieces
_WEB_TOKENIZER = "openai-community/gpt2"  # for words too new for a dictionary, such as "wifi"
_SCOWL_SIZES = (10, 20, 35, 40, 50)  # from the commonest words to those of a medium dictionary
_ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "ness")
_TOKENS_AT_ONCE, _LONGEST_TEXT = 1024, 40
_STEPS, _TEXTS_A_STEP, _LEARNING_RATE = 200, 8192, 0.04
_OWN_LENGTH_PENALTY = 0.3  # a rare word's length is mostly that of words like it
_MEDIAN_LENGTH = 0.8 * meaning.TELLING_LENGTH
_STEP = 0.335  # standard deviations between 16 even levels, for the least error on a normal distribution


def vocabulary(scowl: Path) -> list[str]:
    """The encoders' pieces, and each listed word that those would split anywhere but before a plain ending."""
    pieces = {piece for piece in AutoTokenizer.from_pretrained(_SMALL_ENCODER).get_vocab() if _is_plain(piece)}
    web_pieces = AutoTokenizer.from_pretrained(_WEB_TOKENIZER).get_vocab()
    words = {piece[1:].lower() for piece in web_pieces if piece.startswith("Ġ")}  # its mark for a word's start
    for spelling, size in product(("english", "american", "british"), _SCOWL_SIZES):
        words.update((scowl / f"{spelling}-words.{size}").read_text(encoding="utf-8").split())
    for word in sorted(filter(_is_plain, words), key=lambda word: (len(word), word)):
        start = next((word[:end] for end in range(len(word), 0, -1) if word[:end] in pieces), "")
        if word.isalpha() and word.removeprefix(start) not in _ENDINGS:
            pieces.add(word)
    return sorted(pieces)


def _is_plain(piece: str) -> bool:
    return bool(re.fullmatch(f"({INSIDE_WORD})?[a-z0-9]{{1,{LONGEST_PIECE}}}", piece))


def definitions(wordnet: Path) -> Iterator[str]:
    """As "trash, rubbish, scrap: worthless material that is to be disposed of"."""
    for file in sorted(wordnet.glob("data.*")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):  # the licence is indented
                head, definition = line.replace('"', "").split(" | ", 1)
                _, _, _, count, *fields = head.split()
                names = [name.partition("(")[0].replace("_", " ") for name in fields[: 2 * int(count, 16) : 2]]
                yield f"{', '.join(names[:3])}: {definition.strip()}"


def encoded(encoder: str, texts: list[str]) -> Floats:
    """Shape (n_texts, the encoder's width): the mean over each text's tokens. A text may be one piece."""
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    model = AutoModel.from_pretrained(encoder).to(torch.bfloat16).requires_grad_(False)
    numbers = tokenizer.get_vocab()
    tokens = [
        [tokenizer.cls_token_id, *([numbers[text]] if text in numbers else own[:_LONGEST_TEXT]), tokenizer.sep_token_id]
        for text, own in zip(texts, tokenizer(texts, add_special_tokens=False)["input_ids"], strict=True)
    ]
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    for alike in groups_of(np.array(list(map(len, tokens)))):  # texts of one length need no padding
        for batch in np.array_split(alike, 1 + len(alike) * len(tokens[alike[0]]) // _TOKENS_AT_ONCE):
            output = model(input_ids=torch.tensor([tokens[text] for text in batch]))
            vectors[batch] = output.last_hidden_state.float().mean(dim=1).numpy()
    return vectors


def principal_parts(vectors: Floats, among: Mask, whitening: float) -> Floats:
    """Shape (n_vectors, ALL_DIMENSIONS), at length 1: PCA of the rows `among`. A whitening of 1 evens out its axes."""
    centred = vectors - vectors[among].mean(axis=0)
    variances, axes = np.linalg.eigh(centred[among].T @ centred[among])
    return unit_rows(centred @ (axes[:, -ALL_DIMENSIONS:] / variances[-ALL_DIMENSIONS:] ** (whitening / 2))[:, ::-1])


def fitted_lengths(traits: Floats, directions: Floats, texts: list[list[int]], targets: Floats) -> Floats:
    """Shape (n_pieces,): weights for which a linear map of each text's weighted sum points at its target.

    A weight's logarithm is linear in the piece's traits, shape (n_pieces, n_traits), plus a small part of its own.
    """
    known, table, wanted = (torch.tensor(each, dtype=torch.float32) for each in (traits, directions, targets))
    own, by_trait = (torch.zeros(size, requires_grad=True) for size in traits.shape)
    optimizer = torch.optim.Adam([own, by_trait], _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _STEPS)
    generator = np.random.default_rng(0)
    for _ in range(_STEPS):
        drawn = generator.choice(len(texts), _TEXTS_A_STEP, replace=False)
        pieces = torch.from_numpy(np.concatenate([texts[text] for text in drawn]))
        starts = torch.from_numpy(np.cumsum([0, *(len(texts[text]) for text in drawn[:-1])]))
        lengths = torch.exp(own + known @ by_trait)
        sums = embedding_bag(pieces, table, starts, mode="sum", per_sample_weights=lengths[pieces])
        with torch.no_grad():
            units = torch.nn.functional.normalize(sums)
            mapping = torch.linalg.solve(units.T @ units, units.T @ wanted[drawn])
        likeness = cosine_similarity(sums @ mapping, wanted[drawn]).mean()
        optimizer.zero_grad()
        (_OWN_LENGTH_PENALTY * own.square().sum() / len(texts) - likeness).backward()
        optimizer.step()
        schedule.step()
    print(f"mean cosine between a text's sum and its encoding: {likeness.item():.3f}")
    return lengths.detach().numpy()


def distilled(pieces: list[str], texts: list[str]) -> Floats:
    """Shape (n_pieces, ALL_DIMENSIONS)."""
    split_texts = [split(text.lower(), pieces)[:_LONGEST_TEXT] for text in texts]
    uses = np.bincount(np.concatenate(split_texts), minlength=len(pieces))
    is_common_word = (uses >= 5) & np.array([piece.isalpha() and len(piece) > 2 for piece in pieces])
    small, large = encoded(_SMALL_ENCODER, pieces), encoded(_LARGE_ENCODER, pieces)
    # Behind "our", a word such as "property" takes the sense that it has on a web site.
    in_use = [piece if piece.startswith(INSIDE_WORD) else f"our {piece}" for piece in pieces]
    meanings = [
        unit_rows(alone) + unit_rows(encoded(encoder, in_use))
        for encoder, alone in ((_SMALL_ENCODER, small), (_LARGE_ENCODER, large))
    ]
    directions = principal_parts(np.hstack(meanings), is_common_word, whitening=1)
    targets = principal_parts(unit_rows(encoded(_SMALL_ENCODER, texts)), np.ones(len(texts), bool), whitening=0.3)
    is_inside = [piece.startswith(INSIDE_WORD) for piece in pieces]
    traits = np.column_stack([np.log1p(uses), np.log1p(uses) ** 2, row_lengths(small), is_inside])
    traits = np.hstack([(traits - traits.mean(axis=0)) / traits.std(axis=0), directions])
    lengths = fitted_lengths(traits, directions, split_texts, targets)
    return directions * (lengths * _MEDIAN_LENGTH / np.median(lengths[is_common_word]))[:, None]


def packed(vectors: Floats) -> bytes:
    """At four bits a dimension. Each vector keeps its length."""
    lengths = row_lengths(vectors)
    steps = _STEP * lengths / np.sqrt(ALL_DIMENSIONS)
    levels = np.clip(np.round(vectors / steps[:, None] - LEVELS[0]), 0, len(LEVELS) - 1).astype(np.uint8)
    rows = np.empty(len(vectors), ROW)
    rows["scale"] = lengths / row_lengths(LEVELS[levels])
    rows["levels"] = levels[:, ::2] << 4 | levels[:, 1::2]
    return rows.tobytes()


def main(wordnet: Path, scowl: Path) -> None:
    pieces, folder = vocabulary(scowl), Path(meaning.__file__).with_name("data")
    (folder / "vectors.bin").write_bytes(packed(distilled(pieces, list(definitions(wordnet)))))
    (folder / "pieces.txt").write_text("\n".join(pieces) + "\n", encoding="ascii", newline="\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
