"""Every distinct paragraph of a site, cut into sentences and tagged once; and runs of them, for the stages to count."""

from array import array
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, Mask, Numbering, count_matrix, shifted, spans
from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.profiles import language_of
from sitesummarizer.models.language.tagging import apply_context_rules
from sitesummarizer.models.language.tags import IS_WORD, PAPER_TAGS, TAGS
from sitesummarizer.models.language.vocabulary import END, Tokenizer, Vocabulary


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


class Stream:
    """Chosen paragraphs laid end to end. `words`, `tags` and `sentence` run by token, and `paragraph` by sentence."""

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
