"""The pages' openings, sentence by sentence: which are prose, which repeat, which are in another language."""

from functools import cached_property

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask
from sitesummarizer.models.language.detection import ENGLISH_FUNCTION_WORDS
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.language.tags import TAG
from sitesummarizer.models.numbering import Numbering

_LEAST_WORDS = 5
_LEAST_ENGLISH = 0.15  # share of function words; English prose has about 0.4
_WORDS_TO_TELL = 30


class Opening:
    """Its arrays run by sentence of `stream`. `rows` says which of the site's rows each is from."""

    def __init__(self, stream: Stream, rows: Ints, may_be_prose: Mask) -> None:
        self.stream, self.rows = stream, rows
        last_tags = stream.tags[stream.sentence_starts + stream.sentence_lengths - 2]
        self.is_prose = may_be_prose & (stream.word_counts >= _LEAST_WORDS) & (last_tags == TAG["PUNCT"])

    @cached_property
    def is_foreign(self) -> Mask:
        stream = self.stream
        english = stream.per_sentence(stream.is_among(ENGLISH_FUNCTION_WORDS))
        if stream.corpus.language != "en":
            return 2 * english > stream.per_sentence(stream.vocabulary.is_function[stream.words])
        # One English sentence may have no function word, so the whole page is asked.
        found, words = (np.bincount(stream.sentence_page, n * self.is_prose) for n in (english, stream.word_counts))
        return ((found < _LEAST_ENGLISH * words) & (words > _WORDS_TO_TELL))[stream.sentence_page]

    @cached_property
    def copies(self) -> Ints:
        """On how many pages each stands."""
        stream, pages = self.stream, int(self.stream.sentence_page.max(initial=0)) + 1
        counted = np.flatnonzero(self.is_prose)
        texts = Numbering().numbers(map(stream.corpus.sentences.__getitem__, stream.sentence_numbers[counted].tolist()))
        pairs = np.unique(texts.astype(np.int64) * pages + stream.sentence_page[counted])
        copies = np.ones(len(stream.sentence_numbers), int)
        copies[counted] = np.bincount(pairs // pages)[texts]
        return copies
