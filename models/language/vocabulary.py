"""What is known of each distinct spelling, and the way from sentences to word numbers."""

import re
from collections.abc import Iterable
from zlib import crc32

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask, Numbering, spans
from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.tags import IS_WORD, TAG

END = 0  # the token that closes each sentence
_LONGEST_WORD = 40
_CODE = re.compile(
    r"[a-z].*[./]|.*(?:\.[a-z]{3,}|\d{3}|\.\d)|_|.*_$|[a-z]{1,2}$|[IVX]+$|.*['’](?!s$)"
)  # paths, calls, numbers

_MOST_CHUNKS = 50_000  # which take 8 MB; the common ones are soon learnt again


class Vocabulary:
    """Its arrays are indexed by word number."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.numbering = Numbering()
        self.stem_numbering = Numbering()
        self.lemma_numbering = Numbering()
        self.words = self.numbering.keys_in_order
        self.numbering.numbers("\n")
        self.stem: Ints = self.stem_numbering.numbers("\n")
        self.lemma: Ints = self.lemma_numbering.numbers("\n")  # one for "market" and "markets", but not "marketing"
        self.tag: Ints = np.array([TAG["END"]], np.int8)
        self.lowered_tag: Ints = self.tag  # where a capital says nothing, as at a sentence's start
        self.length: Ints = np.zeros(1, np.int32)
        # Word numbers follow the order in which pages happened to arrive. This follows the spelling alone.
        self.checksum: Ints = np.ones(1, np.uint32)
        self.is_function: Mask = np.zeros(1, bool)
        self.is_content = self.is_capitalized = self.is_possessive = self.is_code = self.is_function

    def encode(self, tokens: list[str]) -> Ints:
        numbers = self.numbering.numbers(tokens)
        if new := self.words[len(self.tag) :]:
            for name, values in self._describe(new).items():
                known = getattr(self, name)
                setattr(self, name, np.concatenate([known, np.asarray(values, known.dtype)]))
        return numbers

    def among(self, words: Iterable[str]) -> Mask:
        """A table by word number: is it one of these, in small letters or with capitals?"""
        table = np.zeros(len(self.words), bool)
        spellings = (spelling for word in words for spelling in (word, word.capitalize(), word.upper()))
        table[[self.numbering[spelling] for spelling in spellings if spelling in self.numbering]] = True
        return table

    def known_stems(self, tokens: list[str]) -> tuple[int, ...]:
        """Their stems' numbers, with -1 for a stem that the site never uses. Nothing is added."""
        stems = self.grammar.stems([token.lower() for token in tokens])
        return tuple(self.stem_numbering.get(stem, -1) for stem in stems)

    def known_lemmas(self, tokens: list[str]) -> tuple[int, ...]:
        lemmas = self.grammar.lemmas([token.lower() for token in tokens])
        return tuple(self.lemma_numbering.get(lemma, -1) for lemma in lemmas)

    def _describe(self, words: list[str]) -> dict[str, Iterable[int]]:
        grammar, lowered = self.grammar, list(map(str.lower, words))
        tags = np.array(grammar.tags(words), np.int8)
        lowered_tags = tags.copy()
        if tagger := grammar.tagger:
            common = [i for i, word in enumerate(lowered) if word != words[i] and tagger.knows(word)]
            lowered_tags[common] = grammar.tags([lowered[i] for i in common])
        lengths = np.array(list(map(len, words)))
        is_function = np.array(list(map(grammar.is_function_word, lowered)))
        is_word = IS_WORD[tags] & (tags != TAG["SYM"]) & (tags != TAG["CD"])
        stems = grammar.stems(lowered)
        return {
            "stem": self.stem_numbering.numbers(stems),
            "lemma": self.lemma_numbering.numbers(grammar.lemmas(lowered) if tagger else stems),
            "tag": tags,
            "lowered_tag": lowered_tags,
            "length": lengths,
            "checksum": [crc32(word.encode(errors="replace")) for word in words],
            "is_function": is_function,
            "is_content": is_word & ~is_function & (lengths > 1) & (lengths < _LONGEST_WORD),
            "is_capitalized": [word[0].isupper() for word in words],
            "is_possessive": [word.endswith(("'s", "’s")) for word in words],
            "is_code": [
                (len(word) <= 3 or not word.isalpha()) and bool(_CODE.match(word[:_LONGEST_WORD])) for word in words
            ],
        }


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
