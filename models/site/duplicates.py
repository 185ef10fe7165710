"""Exact and near duplicates, in time linear in the text: MinHash on word triples, then a full comparison."""

from typing import NamedTuple

import numpy as np

from sitesummarizer.models.arrays import Ints, Mask, shifted
from sitesummarizer.models.language.corpus import Stream

_BANDS, _HASHES_A_BAND = 8, 2  # two pages that share 80% of their triples meet in some band 9,997 times in 10,000
_SAME = 0.8  # share of triples in common; a changed date or an added line stays above it
_LEAST_TOKENS = 25  # shorter pages are duplicates only by their exact text
_LEAST_OWN_WORDS = 3  # fewer may be the names of a day and a month


class _Text(NamedTuple):
    """What is compared of one page."""

    triples: set[int]
    stems: set[int]  # of its content words
    title_stems: set[int]
    title: int  # the sum of its words' checksums


def find_originals(openings: Stream, texts: list[bytes], lengths: Ints) -> Ints:
    """Shape (n_pages,). For each page, the first page that it duplicates, or itself.

    Each page's opening starts with its title. `texts` identify the pages' whole texts, and `lengths` tell apart
    those that only open alike.
    """
    first_with: dict[bytes, int] = {}
    original = np.array([first_with.setdefault(text, page) for page, text in enumerate(texts)])
    starts = np.searchsorted(openings.page, np.arange(len(texts) + 1))
    token_counts = np.diff(starts)
    pages = np.flatnonzero(token_counts)
    if len(pages) < 2:
        return original

    words = openings.vocabulary.checksum[openings.words]
    triples = _hashed_triples(words)
    paragraph = openings.paragraph[openings.sentence]
    in_title = paragraph == paragraph[starts[openings.page]]
    titles = np.bincount(openings.page, words * in_title, len(texts)).astype(np.uint64)

    def text_of(page: int) -> _Text:
        tokens = slice(starts[page], starts[page + 1])
        stems, is_content = openings.stems[tokens], openings.is_content[tokens]
        sets = triples[tokens], stems[is_content], stems[is_content & in_title[tokens]]
        own_triples, own_stems, title_stems = (set(values.tolist()) for values in sets)
        return _Text(own_triples, own_stems, title_stems, int(titles[page]))

    for page, earlier in pages[_likely_pairs(triples, starts[pages], titles[pages])].tolist():
        shorter, longer = sorted((lengths[page], lengths[earlier]))
        may_be_copy = original[page] == page and token_counts[page] >= _LEAST_TOKENS and shorter >= _SAME * longer
        if may_be_copy and _are_near_duplicates(text_of(page), text_of(earlier)):
            original[page] = original[earlier]
    return original[original]


def exact_copies(texts: list[bytes], original: Ints) -> Mask:
    """Shape (n_pages,). Which pages repeat their original word for word. The other duplicates are near ones."""
    return np.array([page != first and texts[page] == texts[first] for page, first in enumerate(original.tolist())])


def _are_near_duplicates(one: _Text, other: _Text) -> bool:
    is_mostly_shared = len(one.triples & other.triples) >= _SAME * len(one.triples | other.triples)
    return is_mostly_shared and not (_has_own_subject(one, other) and _has_own_subject(other, one))


def _has_own_subject(page: _Text, other: _Text) -> bool:
    """Two advisories may fill in one long form. Each then names something that the other never mentions.

    A print version only adds words, so it fails this in one direction.
    """
    own = page.stems - other.stems
    return not own.isdisjoint(page.title_stems) or (page.title != other.title and len(own) >= _LEAST_OWN_WORDS)


def _hashed_triples(words: Ints) -> Ints:
    """Shape (n_tokens,). Each word with the next two. The factors are large odd numbers that mix the bits."""
    first = words.astype(np.uint32) + np.uint32(1)  # a hash of zero would be the least under every factor
    triples = (first * np.uint32(0x9E3779B1) + shifted(first, 1)) * np.uint32(0x85EBCA77) + shifted(first, 2)
    return triples ^ (triples >> np.uint32(15))


def _likely_pairs(triples: Ints, starts: Ints, titles: Ints) -> Ints:
    """Shape (n_pairs, 2): a page and an earlier one that shares a band of its signature, and half of all of it."""
    count = len(starts)
    factors = np.random.default_rng(0).integers(1 << 32, size=_BANDS * _HASHES_A_BAND, dtype=np.uint32) | 1
    # shape (n_hashes, n_pages)
    signatures = np.array([np.minimum.reduceat(triples * factor, starts) for factor in factors], np.uint64)
    pairs = []
    for high, low in signatures.reshape(_BANDS, _HASHES_A_BAND, count):
        band = high << np.uint64(32) | low
        # Among many pages on one form, the first with the band is seldom the original. The first with its title is.
        for keys in (band, band ^ titles):
            _, firsts, bucket = np.unique(keys, return_index=True, return_inverse=True)
            pairs.append(np.arange(count) * count + firsts[bucket])
    later, earlier = np.divmod(np.unique(pairs), count)
    agreement = (signatures[:, later] == signatures[:, earlier]).mean(axis=0)
    return np.column_stack([later, earlier])[(later != earlier) & (agreement >= 0.5)]
