"""From sentences to word numbers."""

import numpy as np

from sitesummarizer.models.arrays import Ints, spans
from sitesummarizer.models.language.vocabulary import END, Vocabulary
from sitesummarizer.models.numbering import Numbering

_MOST_CHUNKS = 50_000  # which take 8 MB; the common ones are soon learnt again


class Tokenizer:
    """A chunk is what stands between two spaces, such as `(tents),`.

    Nine chunks in ten have been seen before. Cutting only the new ones into tokens takes half the time.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._grammar = vocabulary, vocabulary.grammar
        self._forget_chunks()

    def _forget_chunks(self) -> None:
        self._chunks = Numbering()
        self._chunks.numbers(["\n"])  # a line break is END
        self._words: Ints = np.array([END], np.int32)  # of each chunk in turn
        self._first_word: Ints = np.array([0, 1])  # of each chunk, and one past the last

    def words(self, sentences: list[str]) -> Ints:
        """All their words in a row, with END after each sentence."""
        if self._grammar.language.is_unspaced or self._grammar.language.segmenter:
            return self._cut(sentences)
        if len(self._chunks) > _MOST_CHUNKS:
            self._forget_chunks()
        chunks = self._chunks.numbers((" \n ".join(sentences) + " \n").split(" "))
        if new := self._chunks.keys_in_order[len(self._first_word) - 1 :]:
            self._learn(new)
        starts = self._first_word[chunks]
        return self._words[spans(starts, self._first_word[chunks + 1] - starts)]

    def _learn(self, chunks: list[str]) -> None:
        words = self._cut(chunks)
        is_end = words == END
        words_so_far = np.cumsum(~is_end)[is_end]
        self._first_word = np.concatenate([self._first_word, len(self._words) + words_so_far])
        self._words = np.concatenate([self._words, words[~is_end]])

    def _cut(self, texts: list[str]) -> Ints:
        return self._vocabulary.encode(self._grammar.tokens("\n".join(texts) + "\n"))
