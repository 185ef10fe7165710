"""Candidate phrases: every short run of tokens of the right kinds, numbered by its stems."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, Mask, best_first, count_matrix, spans
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.language.vocabulary import END

# What a token may be in a phrase: nothing; inside only; first or inside; anywhere.
OUTSIDE, CONNECTOR, MODIFIER, HEAD = range(4)
Stems = tuple[int, ...]
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SPELLINGS_SAMPLED = 60


@dataclass(frozen=True)
class KeyPhrase:
    text: str
    score: float
    stems: Stems


class PhraseRanker(Protocol):
    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        """The key phrases of these pages, best first."""


class PhraseTable:
    """`start`, `length`, `phrase`, `page` and `is_whole` run by occurrence, in the order of the text."""

    def __init__(self, stream: Stream, roles: Ints, lengths: range, page_count: int) -> None:
        self.stream, self.page_count = stream, page_count
        self.start, self.length, keys = _runs(stream.stems, roles, lengths)
        _, self.phrase = np.unique(keys, return_inverse=True)
        self.size = int(self.phrase.max(initial=-1)) + 1
        self._example = np.zeros(self.size, int)
        self._example[self.phrase] = np.arange(len(keys))
        self.page = stream.page[self.start]
        self.is_whole = (roles[self.start - 1] == OUTSIDE) & np.isin(
            roles[self.start + self.length], (OUTSIDE, MODIFIER)
        )
        self._page_starts = np.searchsorted(self.page, np.arange(page_count + 1))

    @cached_property
    def phrase_lengths(self) -> Ints:
        return self.length[self._example]

    @cached_property
    def last_words(self) -> Ints:
        return self.stream.words[(self.start + self.length - 1)[self._example]]

    def on(self, pages: Ints) -> Ints:
        """The occurrences on these pages."""
        return spans(self._page_starts[pages], self._page_starts[pages + 1] - self._page_starts[pages])

    def frequencies(self, occurrences: Ints) -> Ints:
        return np.bincount(self.phrase[occurrences], minlength=self.size)

    def counts(self, weights: Floats | None = None) -> csr_array:
        """Pages by phrases."""
        return count_matrix(self.page, self.phrase, (self.page_count, self.size), weights)

    def stems(self, phrases: Ints) -> list[Stems]:
        examples = self._example[phrases]
        lengths = self.length[examples]
        flat = self.stream.stems[spans(self.start[examples], lengths)].tolist()
        return [
            tuple(flat[end - length : end])
            for end, length in zip(np.cumsum(lengths).tolist(), lengths.tolist(), strict=True)
        ]

    def among(self, phrases: Ints, occurrences: Ints) -> Ints:
        """Those of the occurrences that are of these phrases."""
        wanted = np.zeros(self.size, bool)
        wanted[phrases] = True
        return occurrences[wanted[self.phrase[occurrences]]]

    def ranked(
        self, phrases: Ints, scores: Floats, occurrences: Ints, preferred: Mask | None = None
    ) -> Iterator[KeyPhrase]:
        """Each in its commonest spelling among the occurrences, above all the `preferred` ones."""
        occurrences = self.among(phrases, occurrences)
        owners = self.phrase[occurrences]
        for index in best_first(scores):
            own = occurrences[owners == phrases[index]]
            if preferred is not None and preferred[own].any():
                own = own[preferred[own]]
            yield KeyPhrase(self._spelling(own), float(scores[index]), self.stems(phrases[index : index + 1])[0])

    def _spelling(self, occurrences: Ints) -> str:
        stream = self.stream
        starts = self.start[occurrences[:: 1 + len(occurrences) // _SPELLINGS_SAMPLED]]
        inside_sentence = stream.words[starts - 1] != END  # where a capital is the word's own
        starts = starts[inside_sentence] if inside_sentence.any() else starts
        forms = stream.words[starts[:, None] + np.arange(self.length[occurrences[0]])]
        commonest = Counter(map(tuple, forms.tolist())).most_common(1)[0][0]
        vocabulary = stream.vocabulary
        words = [vocabulary.words[word] for word in commonest]
        tagger = vocabulary.grammar.tagger
        is_plain = tagger and tagger.knows(words[0].lower()) and words[0].istitle() and all(map(str.islower, words[1:]))
        if is_plain and not inside_sentence.any():
            words[0] = words[0].lower()
        return vocabulary.grammar.join(words)


def content_roles(stream: Stream) -> Ints:
    """Any word but a stop word."""
    return (HEAD * stream.is_content).astype(np.int8)


def _runs(stems: Ints, roles: Ints, lengths: range) -> tuple[Ints, Ints, Ints]:
    """Each run's start, length and a hash of its stems. Every sentence ends in a token that is OUTSIDE."""
    starts = np.flatnonzero(roles >= MODIFIER)
    keys = np.zeros(len(starts), np.uint64)
    found = []
    for length in range(1, lengths.stop):
        goes_on = roles[starts + length - 1] != OUTSIDE
        starts = starts[goes_on]
        keys = (
            keys[goes_on] ^ (keys[goes_on] >> np.uint64(29)) ^ stems[starts + length - 1].astype(np.uint64)
        ) * _MIXER
        if length in lengths:
            ends_well = roles[starts + length - 1] == HEAD
            found.append((starts[ends_well], np.full(ends_well.sum(), length, np.int8), keys[ends_well]))
    all_starts, all_lengths, all_keys = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(all_starts, kind="stable")
    return all_starts[order].astype(np.int32), all_lengths[order], all_keys[order]
