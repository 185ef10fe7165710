"""Pages, phrases and sentences as vectors in one space, close where they are about the same thing.

One part of a vector is latent semantic analysis (LSA) of the site's own words. On English sites, word vectors add
what the site's pages are too few to show: that cumin and coriander go together.
"""

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import (
    Floats,
    Ints,
    Mask,
    best_first,
    cohesion,
    column_counts,
    count_matrix,
    leading_directions,
    row_lengths,
    unit_rows,
    with_values,
)
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.meaning import TELLING_LENGTH, word_vectors
from sitesummarizer.models.language.profiles.english import ENGLISH
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.weighting import inverse_frequency, tf_idf

# Set by AMI against the authors' categories on six sites cut to bare text. Halving or doubling one moves it by 0.02.
_LSA_DIMENSIONS = 60
_LSA_WEIGHT = 0.65  # beside 1 for the word vectors
_TITLE_WEIGHT = 0.5  # of the word vectors of a title, beside 1 for those of the whole text
_LSA_WEIGHT_BY_MEANING = 0.22
# With a dimension for nearly every page, no two pages would be alike. Set by AMI on samples of 15 to 500 pages.
_PAGES_A_DIMENSION, _FEWEST_DIMENSIONS = 8, 8
_MOST_STEMS = 20_000  # the most widespread; this bounds the memory on large sites


class Space:
    """`pages` has shape (n_pages, n_dimensions). Its rows have length 1, and the site's mean is taken out of them."""

    def __init__(self, site: Site) -> None:
        rows, opening = site.rows, site.opening
        counts, titles = _stem_counts(site, rows.weight), _stem_counts(site, rows.is_title)
        self.stem_counts = counts  # shape (n_pages, n_stems)
        pages_with = column_counts(counts)
        is_telling = (pages_with > 1) | (column_counts(titles) > 0)
        self._stems = best_first(pages_with - _lateness(opening.stream), _MOST_STEMS, among=is_telling)
        # Sorted, so that sums are taken in one order, and round alike, however the stems were numbered.
        counts, titles = counts[:, self._stems].sorted_indices(), titles[:, self._stems].sorted_indices()
        pages_with = pages_with[self._stems]
        page_count = int(site.is_original.sum()) + 1  # with one more, a word on every page still counts a little
        self._rarity = inverse_frequency(pages_with, page_count).astype(np.float32)
        # Shape (n_stems, n_stems_kept). One product picks the kept stems out of a text's counts, and weighs them.
        kept = np.arange(len(self._stems))
        self._weighing = count_matrix(self._stems, kept, (len(is_telling), len(kept)), self._rarity)
        weights = tf_idf(with_values(counts, 1 + np.log(counts.data)), page_count)

        counted = site.is_original & ~site.is_list & ~opening.is_foreign_page
        counted = counted if counted.any() else site.is_original
        # A word that one page has says nothing of which pages go together.
        shared_words = weights[np.flatnonzero(counted)] * (pages_with > 1)
        dimensions = min(_LSA_DIMENSIONS, max(_FEWEST_DIMENSIONS, int(counted.sum()) // _PAGES_A_DIMENSION))
        self._lsa = leading_directions(shared_words, dimensions)
        self._meanings = self._word_vectors(site) if site.language is ENGLISH else None
        parts = [_LSA_WEIGHT * _centred(weights @ self._lsa, counted)]
        # Shape (n_stems,), from 0 to 1: about 0.2 for "stuff", 0.5 for "room" and 1 for "asylum".
        self.how_telling = np.ones(len(is_telling), np.float32)
        if self._meanings is not None:
            self.how_telling[self._stems] = np.minimum(1, row_lengths(self._meanings) ** 2 / TELLING_LENGTH) ** 2
            of_text, of_title = (unit_rows(stems @ self._meanings) for stems in (weights, titles * self._rarity))
            parts.append(unit_rows(_centred(of_text, counted) + _TITLE_WEIGHT * _centred(of_title, counted)))
        self.pages = unit_rows(np.hstack(parts))

    def vectors(self, stem_counts: csr_array, *, by_meaning: bool = False) -> Floats:
        """Short texts in the pages' space. `stem_counts` has shape (n_texts, n_stems).

        LSA puts "cauliflower" as near to all the vegetables as "vegetables" is. `by_meaning` gives it less say.
        """
        parts = self._parts(stem_counts, by_meaning=by_meaning)
        return np.hstack([vectors * scale[:, None] for vectors, scale in parts])

    def closeness(self, stem_counts: csr_array, direction: Floats, *, by_meaning: bool = False) -> Floats:
        """Shape (n_texts,). As `vectors(stem_counts) @ direction`, with less to write for thousands of texts."""
        parts = self._parts(stem_counts, by_meaning=by_meaning)
        directions = np.split(direction, [self._lsa.shape[1]])
        return np.sum([vectors @ along * scale for (vectors, scale), along in zip(parts, directions, strict=False)], 0)

    def _parts(self, stem_counts: csr_array, *, by_meaning: bool) -> list[tuple[Floats, Floats]]:
        """The texts by LSA and by word vectors, each with the factors that bring a whole vector to length 1."""
        counts = (stem_counts @ self._weighing).sorted_indices()
        parts = [counts @ basis for basis in (self._lsa, self._meanings) if basis is not None]
        # These have shape (n_parts, n_texts).
        lengths = np.array([row_lengths(part) for part in parts])
        weights = (lengths > 0).astype(np.float32)
        weights[0] *= _LSA_WEIGHT_BY_MEANING if by_meaning else _LSA_WEIGHT
        scales = unit_rows(weights.T).T / np.maximum(lengths, 1e-9)
        return list(zip(parts, scales, strict=True))

    def centre(self, pages: Ints) -> Floats:
        """The direction that these pages share, at length 1."""
        return unit_rows(self.pages[pages].sum(axis=0, keepdims=True))[0]

    def cohesion(self, pages: Ints) -> float:
        return cohesion(self.pages[pages])

    def _word_vectors(self, site: Site) -> Floats:
        """Shape (n_stems_kept, n_dimensions), each by the stem's commonest word."""
        vocabulary = site.corpus.vocabulary
        # A tie goes by the checksum, since word numbers follow the order in which pages happened to arrive.
        counts = np.bincount(site.opening.stream.words, minlength=len(vocabulary.words))
        rarest_first = np.lexsort((vocabulary.checksum, counts))
        word_of_stem = np.zeros(len(vocabulary.stem_numbering), int)
        word_of_stem[vocabulary.stem[rarest_first]] = rarest_first  # the last one written stays
        vectors = word_vectors([vocabulary.words[word].lower() for word in word_of_stem[self._stems]])
        # A vector's length says how much its word tells, and so does IDF. Each gets half a say.
        vectors /= np.sqrt(np.maximum(row_lengths(vectors), 1e-9))[:, None]
        return vectors


def _lateness(stream: Stream) -> Floats:
    """Shape (n_stems,), from 0 to 1: where each first stands. Ties by number would hang on the pages' arrival."""
    first_places = np.zeros(stream.stem_count)
    first_places[stream.stems[::-1]] = np.linspace(0.9, 0, len(stream.stems))  # the last one written stays
    return first_places


def _stem_counts(site: Site, row_weights: Ints | Mask) -> csr_array:
    """Shape (n_pages, n_stems), over the pages' openings."""
    stream = site.opening.stream
    weights = row_weights[site.opening.rows][stream.sentence]
    counted = stream.is_content & (weights > 0)
    shape = (len(site.pages), stream.stem_count)
    return count_matrix(stream.page[counted], stream.stems[counted], shape, weights[counted])


def _centred(vectors: Floats, counted: Mask) -> Floats:
    """A page with no words stays at the origin, near to nothing."""
    has_words = vectors.any(axis=1, keepdims=True)
    return unit_rows(vectors - vectors[counted].mean(axis=0)) * has_words
