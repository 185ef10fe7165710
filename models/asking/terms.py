"""A query's words, and the site's words that may stand for each: other forms, other spellings and near meanings."""

import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints
from sitesummarizer.models.asking.index import TextIndex
from sitesummarizer.models.asking.near_words import NearWords, has_vector, how_telling
from sitesummarizer.models.language.profiles.english import ENGLISH

# How well a word stands for the query's, where 1 is the word itself or its plural. Checked on the tuned queries.
OTHER_FORM = 0.875  # "towing" for "towed"
_IN_A_COMPOUND = 0.8  # "Festplattenverschlüsselung" for "Verschlüsselung"
_MISSPELT = 0.8
# In letters. Shorter ones match by chance.
_SHORTEST_PART = 2  # of each half, for "wifi" to be found as "Wi-Fi"
_SHORTEST_IN_A_COMPOUND, _SHORTEST_IN_UNSPACED = 4, 2
_SHORTEST_MISSPELT, _SPELLING_LIKENESS = 6, 0.87  # one slip in eight letters, or one dropped in six
_EVERYWHERE_FROM, _FEW_USES = 0.01, 10  # share of a site's words: "the" and "of" have more, "will" and "IT" less


@dataclass(frozen=True)
class Term:
    word: str
    fit: Floats  # shape (n_words,): how well each of the site's words stands for it, from 0 to 1
    places: Ints  # in the index's tokens, where it is found
    place_fit: Floats  # shape (n_places,)
    how_telling: float  # from 0 to 1


class Wordings:
    def __init__(self, index: TextIndex) -> None:
        self._index, self._grammar = index, index.grammar
        self._stems = list(map(_without_accents, index.grammar.stems(index.words)))
        self._near = NearWords(index) if index.grammar.language is ENGLISH else None

    def terms(self, query: str) -> list[Term]:
        """One for each word that says something. In a query such as "the who", all do, but "the" alone has none."""
        every = self._index.words_of(unicodedata.normalize("NFC", query))
        words = [word for word in every if not self._grammar.is_function_word(word)]
        if not words and not all(map(self._is_everywhere, every)):
            words = every
        compounds: dict[str, list[str]] = {word: [] for word in words}
        for first, second in pairwise(every):
            if first in compounds and second in compounds:
                compounds[first].append(first + second)
                compounds[second].append(first + second)
        return [self._term(word, joined) for word, joined in compounds.items()]

    def _is_everywhere(self, word: str) -> bool:
        index = self._index
        uses = index.word_counts[index.numbering[word]] if word in index.numbering else 0
        return bool(uses > max(_EVERYWHERE_FROM * len(index.tokens), _FEW_USES))

    def _term(self, word: str, compounds: list[str]) -> Term:
        """`compounds` are the word written as one with its neighbours in the query: "childcare" for "child care"."""
        fit = self._forms(word)
        for compound in compounds:
            fit = np.maximum(fit, OTHER_FORM * (self._forms(compound) >= OTHER_FORM))
        apart = self._places_written_apart(word)
        if not fit.any() and not len(apart):
            fit = self._other_spelling(word)
        telling = 1.0
        if self._near and has_vector(self._index, word):
            fit, telling = np.maximum(fit, self._near.fit(word)), how_telling(word)
        token_fit = fit.astype(np.float32)[self._index.tokens]
        token_fit[apart] = np.maximum(token_fit[apart], OTHER_FORM)
        places = np.flatnonzero(token_fit)
        return Term(word, fit, places, token_fit[places], telling)

    def _forms(self, word: str) -> Floats:
        index, grammar, language = self._index, self._grammar, self._grammar.language
        stem = _without_accents(grammar.stems([word])[0])
        fit = np.zeros(len(index.words), np.float32)
        shortest = _SHORTEST_IN_UNSPACED if language.is_unspaced else _SHORTEST_IN_A_COMPOUND
        if (language.compound_length or language.is_unspaced) and len(stem) >= shortest:
            fit[[number for number, other in enumerate(self._stems) if stem in other]] = _IN_A_COMPOUND
        forms = [number for number, other in enumerate(self._stems) if other == stem]
        if language is ENGLISH and word.endswith("s"):  # Porter's stemmer parts "bus" from "buses"
            other = word.removesuffix("es") if word.endswith("ses") else word + "es"
            forms += [index.numbering[other]] if other in index.numbering else []
        lemma, *lemmas = grammar.lemmas([word, *(index.words[number] for number in forms)])
        fit[forms] = [1 if other == lemma else OTHER_FORM for other in lemmas]
        return fit

    def _places_written_apart(self, word: str) -> Ints:
        numbering, tokens = self._index.numbering, self._index.tokens
        found = [np.zeros(0, int)]
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            first, second = word[:cut], word[cut:]
            # An island is not "is land".
            if first in numbering and second in numbering and not self._grammar.is_function_word(first):
                places = np.flatnonzero(tokens == numbering[first])
                found.append(places[tokens[places + 1] == numbering[second]])
        return np.concatenate(found)

    def _other_spelling(self, word: str) -> Floats:
        """For a word that the site never uses. One that the tagger knows is no slip: a lawyer is not a layer."""
        tagger = self._grammar.tagger
        if len(word) >= _SHORTEST_MISSPELT and word.isalpha() and not (tagger and tagger.knows(word)):
            alike = [other for other in self._index.words if other[:2] == word[:2] and abs(len(other) - len(word)) < 2]
            if closest := get_close_matches(word, alike, 1, _SPELLING_LIKENESS):
                return _MISSPELT * self._forms(closest[0])
        return np.zeros(len(self._index.words), np.float32)


def _without_accents(word: str) -> str:
    """Latin letters only: in other scripts, a mark makes another letter."""
    if word.isascii():
        return word
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
    return bare if bare.isascii() else word
