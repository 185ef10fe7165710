"""Which pages and words stand for a group of pages."""

from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import (
    Floats,
    Ints,
    best_first,
    column_counts,
    count_matrix,
    unit_sparse_rows,
    with_values,
)
from sitesummarizer.models.site.outline import Outline
from sitesummarizer.models.site.site import Site

_ENOUGH_WORDS = 80


@dataclass
class Profile:
    pages: Ints  # the most typical first
    standing: Floats  # of each, from about 0 to 1
    stem_weights: Floats  # how much more these pages use each stem than the site does


class Typicality:
    def __init__(self, site: Site, outlines: list[Outline]) -> None:
        self._site = site
        pages, hubs = np.array([pair for outline in outlines for pair in outline.hubs_above()], int).reshape(-1, 2).T
        self._below = count_matrix(hubs, pages, (len(site.pages),) * 2).minimum(1)
        counts = site.stem_counts
        rarity = np.log((site.is_original.sum() + 1) / np.maximum(column_counts(counts), 1))
        self._vectors = unit_sparse_rows(with_values(counts, (1 + np.log(counts.data)) * rarity[counts.indices]))
        self._site_mean = self.mean(site.telling_pages)

    def profile(self, pages: Ints) -> Profile:
        """A page is typical if it reads like the rest, is linked with them, or heads their section."""
        site, vectors = self._site, self._vectors[pages]
        mean = np.bincount(vectors.indices, vectors.data, vectors.shape[1]) / len(pages)
        inside = np.zeros(len(site.pages), np.float32)
        inside[pages] = 1
        links = site.graph.in_content[pages]
        linked = np.log1p(column_counts(links)[pages]) + np.log1p(links @ inside)
        nearness = 1 / (1 + site.graph.depth[pages] - site.graph.depth[pages].min())
        substance = np.minimum(1, 0.5 + site.word_counts[pages] / (2 * _ENOUGH_WORDS))
        heads = np.sqrt((self._below @ inside)[pages] / len(pages))
        standing = (0.4 * _scaled(vectors @ mean) + 0.3 * _scaled(linked) + 0.15 * nearness) * substance + 0.5 * heads
        order = best_first(standing.round(6))
        return Profile(pages[order], standing[order], np.maximum(mean - 0.7 * self._site_mean, 0))

    def mean(self, pages: Ints) -> Floats:
        return self._vectors[pages].sum(axis=0) / len(pages)


def _scaled(values: Floats) -> Floats:
    return values / max(values.max(), 1e-9)
