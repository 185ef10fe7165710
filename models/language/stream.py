"""Chosen paragraphs laid end to end as one run of tokens, for the stages to count over."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, Mask, count_matrix
from sitesummarizer.models.language.corpus import Corpus
from sitesummarizer.models.language.tags import IS_WORD, PAPER_TAGS, TAGS


class Stream:
    """`words`, `tags` and `sentence` run by token; `paragraph` says where each sentence is from."""

    def __init__(self, corpus: Corpus, paragraphs: Ints, pages: Ints | None = None) -> None:
        """`pages` holds each paragraph's page, in rising order."""
        self.corpus = corpus
        self.vocabulary = corpus.vocabulary
        self.stem_count = len(self.vocabulary.stem_numbering)  # the vocabulary may grow later
        self.paragraph_count = len(paragraphs)
        self.sentence_numbers, sentence_counts = corpus.sentences_of(paragraphs)
        self.words, self.tags, self.sentence_lengths = corpus.tokens_of(self.sentence_numbers)
        self.paragraph = np.repeat(np.arange(len(paragraphs), dtype=np.int32), sentence_counts)
        self.sentence_page = np.zeros_like(self.paragraph) if pages is None else pages[self.paragraph]

    def only(self, sentences: Ints) -> "Stream":
        part = Stream(self.corpus, self.paragraph[:0])
        part.paragraph_count, part.sentence_numbers = self.paragraph_count, self.sentence_numbers[sentences]
        part.stem_count = self.stem_count
        part.words, part.tags, part.sentence_lengths = self.corpus.tokens_of(part.sentence_numbers)
        part.paragraph, part.sentence_page = self.paragraph[sentences], self.sentence_page[sentences]
        return part

    @cached_property
    def place(self) -> Ints:
        """Each token's place in its sentence."""
        starts = np.repeat(self.sentence_starts.astype(np.int32), self.sentence_lengths)
        return np.arange(len(self.words), dtype=np.int32) - starts

    @cached_property
    def sentence(self) -> Ints:
        return np.repeat(np.arange(len(self.sentence_numbers), dtype=np.int32), self.sentence_lengths)

    @cached_property
    def sentence_starts(self) -> Ints:
        return np.cumsum(self.sentence_lengths) - self.sentence_lengths

    @cached_property
    def page(self) -> Ints:
        return np.repeat(self.sentence_page.astype(np.int32), self.sentence_lengths)

    @cached_property
    def stems(self) -> Ints:
        return self.vocabulary.stem[self.words]

    @cached_property
    def is_content(self) -> Mask:
        return self.vocabulary.is_content[self.words]

    @cached_property
    def word_counts(self) -> Ints:
        return self.per_sentence(IS_WORD[self.tags])

    def text(self, sentence: int) -> str:
        return self.corpus.sentences[self.sentence_numbers[sentence]]

    def per_sentence(self, tokens: Mask) -> Ints:
        return np.add.reduceat(tokens, self.sentence_starts, dtype=np.int32) if len(tokens) else np.zeros(0, np.int32)

    def has(self, tokens: Mask) -> Mask:
        return self.per_sentence(tokens) > 0

    def is_among(self, words: Iterable[str]) -> Mask:
        return self.vocabulary.among(words)[self.words]

    def per_paragraph(self, sentence_values: Ints) -> Floats:
        return np.bincount(self.paragraph, sentence_values, self.paragraph_count).astype(float)

    def stem_counts(self, rows: Ints, row_count: int) -> csr_array:
        """Content words' stems, counted by the row that each token is given."""
        shape = (row_count, self.stem_count)
        return count_matrix(rows[self.is_content], self.stems[self.is_content], shape)


def tag_fractions(tags: Ints, groups: Ints, group_count: int) -> dict[str, Floats]:
    """Each of the 32 tags' share of each group's words (2004, equation 1)."""
    cells = np.bincount(groups.astype(np.int64) * len(TAGS) + tags, minlength=group_count * len(TAGS))
    counts = cells.reshape(group_count, len(TAGS))[:, IS_WORD]
    return dict(zip(PAPER_TAGS, (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).T, strict=True))
