"""KWD: key words and key terms from narrative, anchor and special text (2004, section 5)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitesummarizer.models.arrays import Floats, Ints, best_first
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.tags import TAGS
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseTable, Stems, content_roles
from sitesummarizer.models.site.site import Site

_CANDIDATE_WORDS, _CANDIDATE_TERMS, KEY_TERMS = 100, 30, 10
_LEAST_RATIO = 0.05  # of the commonest word's frequency
_AS_COMMON_NOUN = {"NNP": "NN", "NNPS": "NNS"}


@dataclass
class Candidates:
    phrases: Ints
    stems: list[Stems]
    frequencies: Floats  # a row each: narrative, anchor, special
    tags: list[list[str]]  # a column for each word of the phrase

    def features(self) -> dict[str, NDArray[Any]]:
        """Table 6."""
        features: dict[str, NDArray[Any]] = {}
        for suffix, values in zip(
            ("", "N", "A", "S"), (self.frequencies.sum(axis=1), *self.frequencies.T), strict=True
        ):
            features[f"W{suffix}"] = values / max(values.sum(), 1)
            features[f"R{suffix}"] = values / max(values.max(initial=0), 1)
        names = ["tag"] if len(self.tags) == 1 else ["tag1", "tag2"]
        return features | {name: np.array(tags, str) for name, tags in zip(names, self.tags, strict=True)}


class Kwd:
    def __init__(self, site: Site) -> None:
        self._classifiers = site.classifiers
        stream, category = _three_texts(site)
        self._table = table = PhraseTable(stream, content_roles(stream), range(1, 3), len(site.pages))
        self._category = category[stream.paragraph[stream.sentence[table.start]]]
        # The paper counts words in small letters, and its tree has no case of a proper noun.
        cells = stream.stems.astype(np.int64) * len(TAGS) + stream.vocabulary.lowered_tag[stream.words]
        tag_counts = np.bincount(cells, minlength=len(stream.vocabulary.stem_numbering) * len(TAGS))
        self._commonest_tag = tag_counts.reshape(-1, len(TAGS)).argmax(axis=1)

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        return iter(self.words_and_terms(pages)[0])

    def words_and_terms(self, pages: Ints) -> tuple[list[KeyPhrase], list[KeyPhrase]]:
        """Scores are weights: a phrase's frequency over that of all candidate words."""
        occurrences = self._table.on(pages)
        words, terms = self.candidates(occurrences)
        total = max(words.frequencies.sum(), 1)
        key_terms = np.flatnonzero(self._classifiers["keyterm"].predict(terms.features()))[:KEY_TERMS]
        counted = dict(zip(words.stems, words.frequencies, strict=True))
        left = subtract_terms(counted, {terms.stems[term]: terms.frequencies[term] for term in key_terms})
        words.frequencies = np.array(list(left.values())).reshape(-1, 3)
        key_words = np.flatnonzero(self._classifiers["keyword"].predict(words.features()))

        def ranked(candidates: Candidates, chosen: Ints) -> list[KeyPhrase]:
            weights = candidates.frequencies[chosen].sum(axis=1) / total
            return list(islice(self._table.ranked(candidates.phrases[chosen], weights, occurrences), 50))

        return ranked(words, key_words), ranked(terms, key_terms)

    def candidates(self, occurrences: Ints) -> tuple[Candidates, Candidates]:
        table = self._table
        cells = table.phrase[occurrences] * 3 + self._category[occurrences]
        frequencies = np.bincount(cells, minlength=3 * table.size).reshape(-1, 3).astype(float)
        totals = frequencies.sum(axis=1)
        as_words = totals * (table.phrase_lengths == 1)
        words = best_first(as_words, _CANDIDATE_WORDS)
        words = words[as_words[words] > _LEAST_RATIO * as_words.max(initial=0)]
        known = {stems[0] for stems in table.stems(words)}
        pairs = best_first(totals * (table.phrase_lengths == 2), 100 * _CANDIDATE_TERMS)
        pairs = pairs[(table.phrase_lengths[pairs] == 2) & (totals[pairs] > 0)]
        of_known = np.array([known.issuperset(stems) and stems[0] != stems[1] for stems in table.stems(pairs)], bool)
        terms = pairs[of_known][:_CANDIDATE_TERMS]
        return self._candidates(words, frequencies, 1), self._candidates(terms, frequencies, 2)

    def _candidates(self, phrases: Ints, frequencies: Floats, length: int) -> Candidates:
        stems = self._table.stems(phrases)
        names = [[TAGS[self._commonest_tag[phrase[place]]] for phrase in stems] for place in range(length)]
        tags = [[_AS_COMMON_NOUN.get(name, name) for name in column] for column in names]
        return Candidates(phrases, stems, frequencies[phrases], tags)


def subtract_terms(words: Mapping[Stems, Floats], terms: Mapping[Stems, Floats]) -> dict[Stems, Floats]:
    """A word's frequency without its occurrences inside key terms (section 5.2)."""
    left = dict(words)
    for term, frequency in terms.items():
        for stem in term:
            left[stem,] = np.maximum(left[stem,] - frequency, 0)
    return left


def _three_texts(site: Site) -> tuple[Stream, Ints]:
    """One stream of all three, and each paragraph's category."""
    rows = site.is_own & site.rows.is_narrative
    numbers, pages = [site.rows.number[rows]], [site.row_page[rows]]
    for by_page in (site.anchor_text, site.special_text):
        numbers.append(np.concatenate(by_page))
        pages.append(np.repeat(np.arange(len(by_page)), [len(texts) for texts in by_page]))
    category = np.repeat(np.arange(3), list(map(len, numbers)))
    number, page = np.concatenate(numbers), np.concatenate(pages)
    in_menus = np.bincount(number)[number] > max(5, len(site.pages) / 2)
    kept = np.flatnonzero(site.raw_text | ~(in_menus | np.isin(number, site.rows.number[site.is_template])))
    order = kept[np.argsort(page[kept], kind="stable")]
    return Stream(site.corpus, number[order], page[order]), category[order]
