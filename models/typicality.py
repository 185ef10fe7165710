"""Which pages and words stand for a group of pages."""

import numpy as np

from models.arrays import Floats, Ints, best_first, column_counts, count_matrix, unit_sparse_rows, with_values
from models.site import Site
from models.topics.outline import Outline

_ENOUGH_WORDS = 80


class Typicality:
    def __init__(self, site: Site, outlines: list[Outline]) -> None:
        self._site = site
        below = [(hub, page) for outline in outlines for page, hub in outline.hubs_above()]
        hubs, pages = np.array(below, int).reshape(-1, 2).T
        self._below = count_matrix(hubs, pages, (len(site.pages),) * 2).minimum(1)
        counts = site.stem_counts
        rarity = np.log((len(site.pages) + 1) / np.maximum(column_counts(counts), 1))
        self._vectors = unit_sparse_rows(with_values(counts, (1 + np.log(counts.data)) * rarity[counts.indices]))
        self._site_mean = self._vectors[site.telling_pages].mean(axis=0)

    def telling_stems(self, pages: Ints) -> Floats:
        """By stem: how much more these pages use it than the site does."""
        return np.maximum(self.mean(pages) - 0.7 * self._site_mean, 0)

    def standing(self, pages: Ints) -> Floats:
        """About 0 to 1: high for a page that reads like the rest, is linked with them, or heads their section."""
        site = self._site
        likeness = self._vectors[pages] @ self.mean(pages)
        inside = np.zeros(len(site.pages), np.float32)
        inside[pages] = 1
        links = site.graph.in_content[pages]
        linked = np.log1p(column_counts(links)[pages]) + np.log1p(links @ inside)
        depth = site.graph.depth[pages]
        substance = np.minimum(1, 0.5 + site.word_counts[pages] / (2 * _ENOUGH_WORDS))
        heads = np.sqrt((self._below @ inside)[pages] / len(pages))
        nearness = 1 / (1 + depth - depth.min())
        return (0.4 * _scaled(likeness) + 0.3 * _scaled(linked) + 0.15 * nearness) * substance + 0.5 * heads

    def ordered(self, pages: Ints) -> Ints:
        return pages[best_first(self.standing(pages).round(6))]

    def mean(self, pages: Ints) -> Floats:
        vectors = self._vectors[pages]
        return np.bincount(vectors.indices, vectors.data, vectors.shape[1]) / len(pages)


def _scaled(values: Floats) -> Floats:
    return values / max(values.max(), 1e-9)
