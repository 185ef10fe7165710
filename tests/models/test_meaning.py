import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitesummarizer.models.arrays import unit_rows
from sitesummarizer.models.language.meaning import (
    ALL_DIMENSIONS,
    INSIDE_WORD,
    LEVELS,
    ROW,
    TELLING_LENGTH,
    load,
    summed_vectors,
    word_pieces,
    word_vectors,
)
from tests.support.runs import ROOT, python

DATA = ROOT / "models/language/data"
SYNONYMS = {"garbage": "trash", "lawyer": "attorney", "bike": "bicycle", "wifi": "wireless", "salary": "wage"}


def spelt(word):
    return [load()[number] for number in word_pieces(word)]


def test_the_pieces_are_sorted_and_have_a_row_each():
    assert load() == sorted(set(load()))
    assert (DATA / "vectors.bin").stat().st_size == len(load()) * ROW.itemsize


def test_rows_from_all_over_the_file_are_unpacked():
    rows = np.fromfile(DATA / "vectors.bin", ROW)
    numbers = [len(rows) - 1, 0, 2047, 2048, *np.random.default_rng(0).integers(len(rows), size=50)]
    expected = [
        [LEVELS[level] * float(row["scale"]) for byte in row["levels"] for level in divmod(byte, 16)]
        for row in rows[numbers]
    ]
    assert np.allclose(summed_vectors([[number] for number in numbers]), expected)


def test_a_word_is_near_to_its_synonym_and_far_from_the_others():
    cosines = unit_rows(word_vectors(list(SYNONYMS))) @ unit_rows(word_vectors(list(SYNONYMS.values()))).T
    assert np.array_equal(cosines > 0.4, np.eye(len(SYNONYMS), dtype=bool))


def test_words_that_say_more_have_longer_vectors():
    vague, specific = (
        np.linalg.norm(word_vectors(words.split()), axis=1) / TELLING_LENGTH
        for words in ("the thing help new stuff", "parking asylum cauliflower curriculum kayak")
    )
    assert vague.max() < 0.5 < 0.8 < specific.min()


@pytest.mark.parametrize(
    ("word", "pieces"),
    [
        ("cauliflower", ["cauliflower"]),
        ("cauliflowers", ["cauliflower", "##s"]),
        ("marinating", ["marinating"]),
        ("café", ["cafe"]),
        ("gluten-free", ["gluten", "free"]),
        ("東京", []),
    ],
)
def test_how_a_word_is_split(word, pieces):
    assert spelt(word) == pieces


@settings(derandomize=True, deadline=None)
@given(st.text("abcdefghijklmnopqrstuvwxyz0123456789", max_size=60))
def test_the_pieces_spell_the_word(word):
    assert "".join(piece.removeprefix(INSIDE_WORD) for piece in spelt(word)) == word


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(), max_size=3))
def test_any_words_have_vectors(words):
    vectors = word_vectors(words)
    assert vectors.shape == (len(words), ALL_DIMENSIONS)
    assert np.isfinite(vectors).all()


def test_the_vectors_are_read_from_a_zipped_package(tmp_path, checkout):
    shutil.move(checkout / "models", checkout / "sitesummarizer")
    egg = shutil.make_archive(tmp_path / "egg", "zip", checkout, "sitesummarizer")
    script = "from sitesummarizer.models.language import meaning as m; print(m.__file__, m.word_vectors(['zoo']).sum())"
    file, total = python(script, tmp_path, PYTHONPATH=egg).stdout.split()
    assert file.startswith(egg)
    assert float(total) == pytest.approx(word_vectors(["zoo"]).sum())
