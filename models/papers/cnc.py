"""C-value and NC-value (Frantzi, Ananiadou and Mima, 2000): the 2008 paper's CNC."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts, count_matrix
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.tags import IS_ADJECTIVE, IS_NOUN, IS_VERB
from sitesummarizer.models.phrases.table import HEAD, MODIFIER, KeyPhrase, PhraseTable, Stems

_LONGEST = 5
_TERMS_FOR_CONTEXT = 50  # the best by C-value, whose neighbours count as context words
_CANDIDATES = 3000
_IS_CONTEXT = IS_NOUN | IS_VERB | IS_ADJECTIVE


class Cnc:
    """Candidates pass the filter (adjective | noun)+ noun, and hold no stop word."""

    def __init__(self, stream: Stream, page_count: int) -> None:
        roles = (HEAD * IS_NOUN[stream.tags] + MODIFIER * IS_ADJECTIVE[stream.tags]) * stream.is_content
        self.table = PhraseTable(stream, roles.astype(np.int8), range(2, _LONGEST + 1), page_count)

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        occurrences = self.table.on(pages)
        return self.table.ranked(*self._terms(occurrences, _CANDIDATES), occurrences)

    def feature_counts(self) -> csr_array:
        """Pages by the terms with a positive NC-value."""
        terms, _ = self._terms(np.arange(len(self.table.start)), 10 * _CANDIDATES)
        return self.table.counts()[:, terms]

    def _terms(self, occurrences: Ints, limit: int) -> tuple[Ints, Floats]:
        frequencies = self.table.frequencies(occurrences)
        terms = best_first(frequencies, limit)
        terms = terms[frequencies[terms] >= max(1, min(2, frequencies.max(initial=0)))]
        values = np.array(c_values(dict(zip(self.table.stems(terms), frequencies[terms].tolist(), strict=True))))
        terms, values = terms[values > 0], values[values > 0]
        return terms, nc_values(values, contexts(self.table, terms, occurrences))


def c_values(frequencies: Mapping[Stems, float], *, extra_length: int = 0) -> list[float]:
    """log2 of the length, times the frequency less the mean frequency of the longer terms that hold the term.

    With an `extra_length` of 1, single words count too.
    """
    longer = defaultdict(list)
    for term, frequency in frequencies.items():
        size = len(term)
        for part in {term[start : start + length] for length in range(1, size) for start in range(size - length + 1)}:
            longer[part].append(frequency)
    return [
        math.log2(len(term) + extra_length)
        * (frequency - (sum(longer[term]) / len(longer[term]) if term in longer else 0))
        for term, frequency in frequencies.items()
    ]


def nc_values(c_value: Floats, context_counts: csr_array) -> Floats:
    """`context_counts` is terms by words. A word weighs the share of the best terms that it stands beside."""
    best = best_first(c_value, _TERMS_FOR_CONTEXT)
    weights = column_counts(context_counts[best]) / max(1, len(best))
    return 0.8 * c_value + 0.2 * (context_counts @ weights)


def contexts(table: PhraseTable, terms: Ints, occurrences: Ints) -> csr_array:
    """How often each noun, verb and adjective stands just before or after each of the terms."""
    stream, occurrences = table.stream, table.among(terms, occurrences)
    order = np.argsort(terms)
    rows = np.tile(order[np.searchsorted(terms, table.phrase[occurrences], sorter=order)], 2)
    beside = np.concatenate([table.start[occurrences] - 1, table.start[occurrences] + table.length[occurrences]])
    counts = _IS_CONTEXT[stream.tags[beside]] & stream.is_content[beside]
    words, columns = np.unique(stream.stems[beside[counts]], return_inverse=True)
    return count_matrix(rows[counts], columns, (len(terms), len(words)))
