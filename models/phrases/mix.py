"""MIX: KWD's words and CNC's terms, merged by normalised weight. The 2008 paper only names it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseRanker

_FROM_EACH = 25


class Mix:
    def __init__(self, *rankers: PhraseRanker) -> None:
        self._rankers = rankers

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        merged = []
        for ranker in self._rankers:
            phrases = list(islice(ranker(pages), _FROM_EACH))
            total = sum(phrase.score for phrase in phrases) or 1
            merged += [replace(phrase, score=phrase.score / total) for phrase in phrases]
        return iter(sorted(merged, key=lambda phrase: -phrase.score))
