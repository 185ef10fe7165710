"""Every distinct paragraph of a site, cut into sentences and tagged once, as integer arrays."""

from array import array
from collections.abc import Iterable
from itertools import chain

import numpy as np

from sitesummarizer.models.arrays import Ints, shifted, spans
from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.profiles import language_of
from sitesummarizer.models.language.tagging import apply_context_rules
from sitesummarizer.models.language.tags import IS_WORD
from sitesummarizer.models.language.tokenizer import Tokenizer
from sitesummarizer.models.language.vocabulary import END, Vocabulary
from sitesummarizer.models.numbering import Numbering


class Corpus:
    def __init__(self, language_code: str) -> None:
        self.language = language_of(language_code)
        self.grammar = Grammar(self.language)
        self.vocabulary = Vocabulary(self.grammar)
        self._tokenizer = Tokenizer(self.vocabulary)
        self.paragraphs = Numbering()
        self.sentences: list[str] = []
        self._first_sentence = array("i", [0])  # of each paragraph, and one past the last
        self._first_token = array("i", [0])  # of each sentence, likewise
        self._word_counts = array("i")  # of each paragraph
        self._words = array("i")
        self._tags = array("b")

    def add(self, texts: Iterable[str]) -> Ints:
        """The paragraphs' numbers."""
        numbers = self.paragraphs.numbers(texts)
        if new := self.paragraphs.keys_in_order[len(self._first_sentence) - 1 :]:
            self._tokenize(new)
        return numbers

    def text(self, paragraph: int) -> str:
        return self.paragraphs.keys_in_order[paragraph]

    def sentences_of(self, paragraphs: Ints) -> tuple[Ints, Ints]:
        """The paragraphs' sentence numbers in a row, and how many each has."""
        return _contents(self._first_sentence, paragraphs)

    def tokens_of(self, sentences: Ints) -> tuple[Ints, Ints, Ints]:
        """The sentences' words and tags in a row, and how many each has, with its END."""
        tokens, counts = _contents(self._first_token, sentences)
        return np.frombuffer(self._words, np.int32)[tokens], np.frombuffer(self._tags, np.int8)[tokens], counts

    def token_counts(self, paragraphs: Ints) -> Ints:
        starts = np.frombuffer(self._first_token, np.int32)[np.frombuffer(self._first_sentence, np.int32)]
        return starts[paragraphs + 1] - starts[paragraphs]

    def word_counts(self, paragraphs: Ints) -> Ints:
        return np.frombuffer(self._word_counts, np.int32)[paragraphs]

    def _tokenize(self, texts: list[str]) -> None:
        by_paragraph = [self.grammar.sentences(text) for text in texts]
        sentences = list(chain.from_iterable(by_paragraph))
        words = self._tokenizer.words(sentences)
        sentence_ends = np.flatnonzero(words == END) + 1  # in tokens
        paragraph_ends = np.cumsum([len(each) for each in by_paragraph])  # in sentences
        tags = self._tags_in_context(words, sentence_ends)

        last_tokens = sentence_ends[paragraph_ends - 1] - 1
        words_so_far = np.cumsum(IS_WORD[tags])[last_tokens]
        self._word_counts.extend(np.diff(words_so_far, prepend=0).tolist())
        self._first_sentence.extend((len(self.sentences) + paragraph_ends).tolist())
        self._first_token.extend((len(self._words) + sentence_ends).tolist())
        self.sentences += sentences
        self._words.frombytes(words.tobytes())
        self._tags.frombytes(tags.tobytes())

    def _tags_in_context(self, words: Ints, sentence_ends: Ints) -> Ints:
        """Shape (n_tokens,). A capital marks a name, except at a sentence's start and In A Title Like This."""
        vocabulary = self.vocabulary
        if not self.grammar.tagger:
            return vocabulary.tag[words]
        lengths = np.diff(sentence_ends, prepend=0)
        is_small = vocabulary.is_content[words] & ~vocabulary.is_capitalized[words]
        is_title_case = ~np.logical_or.reduceat(is_small, sentence_ends - lengths)
        capital_says_nothing = (shifted(words, -1) == END) | np.repeat(is_title_case, lengths)
        tags = np.where(capital_says_nothing, vocabulary.lowered_tag[words], vocabulary.tag[words])
        apply_context_rules(tags, vocabulary.is_function[words])
        return tags


def _contents(firsts: "array[int]", items: Ints) -> tuple[Ints, Ints]:
    starts = np.frombuffer(firsts, np.int32)
    counts = starts[items + 1] - starts[items]
    return spans(starts[items], counts), counts
