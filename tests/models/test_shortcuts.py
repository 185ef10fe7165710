"""Each quick way gives what the plain way does."""

from urllib.parse import urljoin

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import random_array

from sitesummarizer.models.arrays import column_totals, dense_part
from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.profiles import language_of
from sitesummarizer.models.language.vocabulary import Tokenizer, Vocabulary
from sitesummarizer.models.records.page import Block
from sitesummarizer.models.records.urls import resolve

names = st.lists(st.sampled_from(["a", "b.html", "~c", "d-e", "..", ".", ""]), max_size=5).map("/".join)
sentences = st.lists(st.text(" ab.,'’-+/()UÉl3", max_size=20), min_size=1, max_size=4)


@given(names, names)
def test_a_relative_link_leads_where_the_standard_library_says(folder, href):
    base = f"http://site.example/{folder}"
    assert resolve(base, href) == resolve("", urljoin(base, href) + "?")


@pytest.mark.parametrize("code", ["en", "fr"])
@given(batches=st.lists(sentences, min_size=1, max_size=3))
def test_cutting_each_chunk_once_gives_the_tokens_of_the_whole_text(code, batches):
    grammar = Grammar(language_of(code))
    vocabulary = Vocabulary(grammar)
    tokenizer = Tokenizer(vocabulary)
    for batch in batches:
        numbers = tokenizer.words(batch)
        assert [vocabulary.words[number] for number in numbers] == grammar.tokens("\n".join(batch) + "\n")


@given(st.integers(0, 99), st.lists(st.integers(0, 7)), st.lists(st.integers(0, 11)))
def test_parts_and_totals_of_a_sparse_matrix_are_those_of_the_dense_one(seed, rows, columns):
    matrix = random_array((8, 12), density=0.3, format="csr", random_state=seed)
    rows, columns = np.array(rows, int), np.array(columns, int)
    chosen = matrix.toarray()[rows]
    assert np.array_equal(dense_part(matrix, rows, columns), chosen[:, columns])
    used, totals, counts = column_totals(matrix, rows)
    assert np.array_equal(used, np.flatnonzero(chosen.any(axis=0)))
    assert np.allclose(totals, chosen.sum(axis=0)[used])
    assert np.array_equal(counts, np.count_nonzero(chosen, axis=0)[used])


def test_labelling_a_block_changes_nothing_else():
    block = Block(*range(len(Block._fields)))
    assert block.labelled("narrative") == block._replace(label="narrative")
