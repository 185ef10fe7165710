"""Which pages stand best for a topic."""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

# Set by reading the first pages of topics. The first three add up to 1.
_READS_LIKE_THE_REST, _LINKED_WITH_THEM, _NEAR_THE_TOP = 0.55, 0.3, 0.15
_HEADS_THE_SECTION = 1.0
_ENOUGH_WORDS = 80  # a page with fewer loses up to half its standing


def most_typical_first(site: Site, space: Space, pages: Ints, hub: int | None) -> Ints:
    links = site.graph.in_content[pages][:, pages]
    linked = np.log1p(column_counts(links)) + np.log1p(np.diff(links.indptr))
    depth = site.graph.depth[pages]
    standing = (
        _READS_LIKE_THE_REST * _scaled(space.pages[pages] @ space.centre(pages))
        + _LINKED_WITH_THEM * _scaled(linked)
        + _NEAR_THE_TOP / (1 + depth - depth.min())
    )
    standing *= 0.5 + 0.5 * np.minimum(1, site.word_counts[pages] / _ENOUGH_WORDS)
    standing += _HEADS_THE_SECTION * (pages == hub)
    return pages[best_first(standing.round(6))]


def _scaled(values: Floats) -> Floats:
    return np.maximum(values, 0) / max(values.max(), 1e-9)
