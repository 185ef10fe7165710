"""Candidate phrases: every short run of tokens of the right kinds, numbered by its stems."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, Mask, best_first, count_matrix, spans
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.tags import IS_PLURAL
from sitesummarizer.models.language.vocabulary import END

# What a token may be in a phrase: nothing; inside only; first or inside; anywhere.
OUTSIDE, CONNECTOR, MODIFIER, HEAD = range(4)
Stems = tuple[int, ...]
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SPELLINGS_SAMPLED = 60
_NEARLY_ALWAYS = 0.8  # share of its occurrences
_OFTEN_PLURAL = 0.2  # share of its occurrences; "music" and "water" stay far below it


@dataclass(frozen=True)
class KeyPhrase:
    text: str
    score: float
    stems: Stems
    is_stray: bool = False  # too weak to show, unless the topic has too few others


class PhraseRanker(Protocol):
    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        """The key phrases of these pages, best first."""


class PhraseTable:
    """`start`, `length`, `phrase`, `page` and `is_whole` run by occurrence, in the order of the text."""

    def __init__(self, stream: Stream, roles: Ints, lengths: range, page_count: int, *, by_lemma: bool = False) -> None:
        """Runs with the same stems are one phrase, as in the papers; or, `by_lemma`, those with the same lemmas."""
        self.stream, self.page_count = stream, page_count
        self.start, self.length, keys = _runs(
            stream.vocabulary.lemma[stream.words] if by_lemma else stream.stems, roles, lengths
        )
        # Phrases are numbered in the order of the text, so that ties do not hang on the order in which pages arrived.
        _, first_places, by_key = np.unique(keys, return_index=True, return_inverse=True)
        self._example, numbers = np.unique(first_places, return_inverse=True)
        self._keys, self.phrase, self.size = keys[self._example], numbers[by_key], len(numbers)
        self.page = stream.page[self.start]
        self.is_whole = (roles[self.start - 1] == OUTSIDE) & np.isin(
            roles[self.start + self.length], (OUTSIDE, MODIFIER)
        )
        self._page_starts = np.searchsorted(self.page, np.arange(page_count + 1))

    @cached_property
    def phrase_lengths(self) -> Ints:
        return self.length[self._example]

    @cached_property
    def example_starts(self) -> Ints:
        """For each phrase, the first token of one of its occurrences."""
        return self.start[self._example]

    def find(self, wanted: Iterable[Stems]) -> Ints:
        """The numbers of those runs of stems, or of lemmas, that are phrases."""
        by_length = defaultdict(list)
        for stems in wanted:
            by_length[len(stems)].append(stems)
        wanted_keys: list[Ints] = [np.zeros(0, np.uint64)]
        for runs in by_length.values():
            keys: Ints = np.zeros(len(runs), np.uint64)
            for column in np.array(runs).T:
                keys = _extended(keys, column)
            wanted_keys.append(keys)
        return np.flatnonzero(np.isin(self._keys, np.concatenate(wanted_keys), kind="sort"))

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

    def always_continued(self, phrases: Ints, occurrences: Ints) -> Mask:
        """Shape (len(phrases),): which of them go on with one and the same word nearly everywhere, on either side."""
        occurrences = self.among(phrases, occurrences)
        order = np.argsort(phrases)
        owners = order[np.searchsorted(phrases, self.phrase[occurrences], sorter=order)]  # their places in `phrases`
        most = np.zeros(len(phrases), int)
        for tokens in (self.start[occurrences] - 1, self.start[occurrences] + self.length[occurrences]):
            is_word = self.stream.is_content[tokens]
            pairs = owners[is_word] * self.stream.stem_count + self.stream.stems[tokens[is_word]]
            pairs, counts = np.unique(pairs, return_counts=True)
            np.maximum.at(most, pairs // self.stream.stem_count, counts)
        return most >= np.maximum(2, _NEARLY_ALWAYS * np.bincount(owners, minlength=len(phrases)))

    def ranked(
        self,
        phrases: Ints,
        scores: Floats,
        occurrences: Ints,
        preferred: Mask | None = None,
        may_be_plural: Mask | None = None,
    ) -> Iterator[KeyPhrase]:
        """Each in its commonest spelling among the occurrences, above all the `preferred` ones.

        A phrase that `may_be_plural`, and fairly often is, is given so, as the name of a section would be.
        """
        occurrences = self.among(phrases, occurrences)
        owners = self.phrase[occurrences]
        for index in best_first(scores):
            own = occurrences[owners == phrases[index]]
            if preferred is not None and preferred[own].any():
                own = own[preferred[own]]
            if may_be_plural is not None and may_be_plural[phrases[index]]:
                own = self._plural_if_often(own)
            start, length = self.example_starts[phrases[index]], self.phrase_lengths[phrases[index]]
            stems = tuple(self.stream.stems[start : start + length].tolist())
            yield KeyPhrase(self._spelling(own), float(scores[index]), stems)

    def _plural_if_often(self, occurrences: Ints) -> Ints:
        is_plural = IS_PLURAL[self.stream.tags[self.start[occurrences] + self.length[occurrences] - 1]]
        return occurrences[is_plural] if is_plural.mean() >= _OFTEN_PLURAL else occurrences

    def _spelling(self, occurrences: Ints) -> str:
        stream, vocabulary = self.stream, self.stream.vocabulary
        starts = self.start[occurrences[:: 1 + len(occurrences) // _SPELLINGS_SAMPLED]]
        inside_sentence = stream.words[starts - 1] != END  # where a capital is the word's own
        starts = starts[inside_sentence] if inside_sentence.any() else starts
        forms = stream.words[starts[:, None] + np.arange(self.length[occurrences[0]])]
        commonest = Counter(map(tuple, forms.tolist())).most_common(1)[0][0]
        first, *rest = (vocabulary.words[word] for word in commonest)
        tagger = vocabulary.grammar.tagger
        is_plain_word = tagger is not None and first.istitle() and tagger.knows(first.lower())
        if is_plain_word and not inside_sentence.any() and all(word.islower() for word in rest):
            first = first.lower()
        return vocabulary.grammar.join([first, *rest])


def content_roles(stream: Stream) -> Ints:
    """Any word but a stop word."""
    return (HEAD * stream.is_content).astype(np.int8)


def _extended(keys: Ints, stems: Ints) -> Ints:
    """The hashes of runs of stems, each with one stem more."""
    return (keys ^ (keys >> np.uint64(29)) ^ stems.astype(np.uint64)) * _MIXER


def _runs(stems: Ints, roles: Ints, lengths: range) -> tuple[Ints, Ints, Ints]:
    """Each run's start, length and a hash of its stems. Every sentence ends in a token that is OUTSIDE."""
    starts = np.flatnonzero(roles >= MODIFIER)
    keys: Ints = np.zeros(len(starts), np.uint64)
    found = []
    for length in range(1, lengths.stop):
        goes_on = roles[starts + length - 1] != OUTSIDE
        starts = starts[goes_on]
        keys = _extended(keys[goes_on], stems[starts + length - 1])
        if length in lengths:
            ends_well = roles[starts + length - 1] == HEAD
            found.append((starts[ends_well], np.full(ends_well.sum(), length, np.int8), keys[ends_well]))
    all_starts, all_lengths, all_keys = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(all_starts, kind="stable")
    return all_starts[order].astype(np.int32), all_lengths[order], all_keys[order]
