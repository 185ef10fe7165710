"""Exact and near duplicates, in time linear in the text: MinHash on word triples, then an exact check."""

import numpy as np

from sitesummarizer.models.arrays import Ints, shifted
from sitesummarizer.models.language.stream import Stream

_BANDS, _HASHES_A_BAND = 8, 2
_SAME = 0.8  # share of triples in common; a changed date or title stays above it
_LEAST_TOKENS = 25  # shorter pages are duplicates only by their exact text


def find_originals(openings: Stream, texts: list[bytes], lengths: Ints) -> Ints:
    """For each page, the first page that it duplicates, or itself.

    `texts` identify the pages' whole texts, and `lengths` tell apart those that only open alike.
    """
    first: dict[bytes, int] = {}
    original = np.array([first.setdefault(text, page) for page, text in enumerate(texts)])
    starts = np.searchsorted(openings.page, np.arange(len(texts) + 1))
    pages = np.flatnonzero(np.diff(starts))
    if len(pages) < 2:
        return original
    words = openings.words.astype(np.uint32)
    triples = (words * np.uint32(0x9E3779B1) + shifted(words, 1)) * np.uint32(0x85EBCA77) + shifted(words, 2)
    triples ^= triples >> np.uint32(15)
    is_long = np.diff(starts) >= _LEAST_TOKENS
    for page, other in pages[_likely_pairs(triples, starts[pages])].tolist():
        similar_length = min(lengths[page], lengths[other]) >= _SAME * max(lengths[page], lengths[other])
        if original[page] == page and is_long[page] and similar_length:
            one, two = (set(triples[starts[each] : starts[each + 1]].tolist()) for each in (page, other))
            if len(one & two) >= _SAME * len(one | two):
                original[page] = original[other]
    return original[original]


def _likely_pairs(triples: Ints, starts: Ints) -> Ints:
    """Each page with the first that shares a band of its signature, if half of the signature agrees too."""
    count = len(starts)
    factors = np.random.default_rng(0).integers(1 << 32, size=_BANDS * _HASHES_A_BAND, dtype=np.uint32) | 1
    signatures = np.array([np.minimum.reduceat(triples * factor, starts) for factor in factors], np.uint64)
    pairs = []
    for high, low in signatures.reshape(_BANDS, _HASHES_A_BAND, count):
        _, firsts, bucket = np.unique(high << np.uint64(32) | low, return_index=True, return_inverse=True)
        pairs.append(np.arange(count) * count + firsts[bucket])
    later, earlier = np.divmod(np.unique(pairs), count)
    likely = (later != earlier) & ((signatures[:, later] == signatures[:, earlier]).mean(axis=0) >= 0.5)
    return np.column_stack([later, earlier])[likely]
