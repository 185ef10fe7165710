"""The pages' openings, sentence by sentence: which are prose, which repeat, which are in another language."""

from functools import cached_property

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask, Numbering
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.profiles.english import ENGLISH
from sitesummarizer.models.language.tags import TAG

FIRST_SENTENCES = 2  # of a page; they name its subject
SHORTEST_PROSE = 5  # words of a sentence or a subtitle; a date or a byline has fewer
# A page is in another language if its prose has less than this part of the site's usual share of function words.
_FOREIGN_BELOW = 0.35
_WORDS_TO_TELL = 30  # of prose; fewer may have no function words by chance


class Opening:
    """Its arrays have shape (n_sentences,), by sentence of `stream`. `rows` says which site row each is from."""

    def __init__(self, stream: Stream, rows: Ints, may_be_prose: Mask, page_count: int) -> None:
        self.stream, self.rows, self._page_count = stream, rows, page_count
        last_token = stream.sentence_starts + stream.sentence_lengths - 2  # the one before END
        is_closed = (stream.tags[last_token] == TAG["PUNCT"]) | (not stream.corpus.language.has_full_stops)
        self.is_prose = may_be_prose & (stream.word_counts >= SHORTEST_PROSE) & is_closed

    @cached_property
    def is_foreign_page(self) -> Mask:
        """Shape (n_pages,). One sentence may have no function word, so the whole page is asked."""
        stream = self.stream
        found = np.bincount(stream.sentence_page, self._own_function_words * self.is_prose, self._page_count)
        words = np.bincount(stream.sentence_page, stream.word_counts * self.is_prose, self._page_count)
        usual_share = found.sum() / max(words.sum(), 1)
        return (found < _FOREIGN_BELOW * usual_share * words) & (words > _WORDS_TO_TELL)

    @cached_property
    def is_foreign(self) -> Mask:
        """A page in another language, or an English sentence on a page that is partly translated."""
        on_foreign_page = self.is_foreign_page[self.stream.sentence_page]
        if self.stream.corpus.language is ENGLISH:
            return on_foreign_page
        return on_foreign_page | (self._english_function_words > self._own_function_words)

    @cached_property
    def copies(self) -> Ints:
        """On how many pages each stands."""
        stream, counted = self.stream, np.flatnonzero(self.is_prose)
        texts = Numbering().numbers(stream.corpus.sentences[number] for number in stream.sentence_numbers[counted])
        text_and_page = np.unique(texts.astype(np.int64) * self._page_count + stream.sentence_page[counted])
        copies = np.ones(len(stream.sentence_numbers), int)
        copies[counted] = np.bincount(text_and_page // self._page_count)[texts]
        return copies

    @cached_property
    def _english_function_words(self) -> Ints:
        return self.stream.per_sentence(self.stream.is_among(ENGLISH.function_words))

    @cached_property
    def _own_function_words(self) -> Ints:
        stream = self.stream
        every = stream.per_sentence(stream.vocabulary.is_function[stream.words])
        return every if stream.corpus.language is ENGLISH else every - self._english_function_words
