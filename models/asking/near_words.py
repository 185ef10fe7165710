"""English words that are near in meaning to a query's word: "trash" for "garbage", "estate" for "property"."""

import numpy as np

from sitesummarizer.models.arrays import Floats, best_first, unit_rows
from sitesummarizer.models.asking.index import TextIndex
from sitesummarizer.models.language.meaning import TELLING_LENGTH, summed_vectors, word_pieces, word_vectors

# Set by the tuned queries of benchmarks/queries.py, and by how seldom they find a page on the wrong site.
_LEAST_COSINE, _SAME_COSINE = 0.45, 0.8
_LEAST_FIT, _MOST_FIT = 0.3, 0.8  # at those two cosines
_NEAR_WORDS, _CANDIDATES = 10, 200
_DOUBT_OF_OWN, _DOUBT_OF_OTHER = 0.04, 0.12  # taken off the cosine if the query's word, or the site's, is in pieces
_WORDS_COMPARED = 12_000  # the site's commonest; this bounds the time
_LONGEST_WORD = 20
_SHORTEST_ROOT = 4
_ENDINGS = ("er", "or", "i", "ul", "ist", "al", "ic")  # that Porter's stemmer leaves on short words


class NearWords:
    def __init__(self, index: TextIndex) -> None:
        self._index = index
        is_compared = np.array([has_vector(index, word) for word in index.words])
        self._numbers = best_first(index.word_counts, _WORDS_COMPARED, among=is_compared)
        self._words = [index.words[number] for number in self._numbers]
        self._vectors = unit_rows(word_vectors(self._words))  # shape (n_words_compared, n_dimensions)

    def fit(self, word: str) -> Floats:
        """Shape (n_words,): how well each of the site's words stands for this one."""
        cosines = self._vectors @ unit_rows(word_vectors([word]))[0]
        candidates = best_first(cosines, _CANDIDATES, among=cosines > _LEAST_COSINE)
        others = [self._words[each] for each in candidates]
        nearness = _nearness_of_unshared_pieces(word, others)
        for place, other in enumerate(others):
            if self._have_one_root(word, other):
                nearness[place] = cosines[candidates[place]]
            elif other in word:  # a spaceship is no space
                nearness[place] = 0
        nearest = best_first(nearness, _NEAR_WORDS, among=nearness > _LEAST_COSINE)
        fit = np.zeros(len(self._index.words), np.float32)
        fit[self._numbers[candidates[nearest]]] = np.interp(
            nearness[nearest], (_LEAST_COSINE, _SAME_COSINE), (_LEAST_FIT, _MOST_FIT)
        )
        return fit

    def _have_one_root(self, word: str, other: str) -> bool:
        """As "fraudulent" and "fraud" do."""
        root, longer = sorted(self._index.grammar.stems([word, other]), key=len)
        return len(root) >= _SHORTEST_ROOT and longer.startswith(root) and longer.removeprefix(root) in _ENDINGS


def _nearness_of_unshared_pieces(word: str, others: list[str]) -> Floats:
    """Shape (n_others,). A rare word's vector is the sum of its pieces'. That would put "bit-buck-et" near to "bit"."""
    own, theirs = set(word_pieces(word)), [set(word_pieces(other)) for other in others]
    only_own = unit_rows(summed_vectors([list(own - pieces) for pieces in theirs]))
    only_theirs = unit_rows(summed_vectors([list(pieces - own) for pieces in theirs]))
    doubts = [_DOUBT_OF_OWN * (len(own) > 1) + _DOUBT_OF_OTHER * (len(pieces) > 1) for pieces in theirs]
    return (only_own * only_theirs).sum(axis=1) - np.array(doubts)


def has_vector(index: TextIndex, word: str) -> bool:
    """Whether its vector is worth having."""
    return 2 < len(word) < _LONGEST_WORD and word.isalpha() and not index.grammar.is_function_word(word)


def how_telling(word: str) -> float:
    """From 0 to 1. A word with no vector of its own is rare or foreign, and so tells much."""
    if len(word_pieces(word)) != 1:
        return 1.0
    return min(1.0, float(np.linalg.norm(word_vectors([word]))) / TELLING_LENGTH)
