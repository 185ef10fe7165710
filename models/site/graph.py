"""The site's link graph, once the crawl is whole."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Ints, Mask, Numbering, column_counts, count_matrix, with_values
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.urls import page_key, site_of
from sitesummarizer.models.site.columns import ROLE, Links, is_widespread, stack


class Edge(NamedTuple):
    node: int
    anchor: str
    role: int
    level: int


class LinkGraph:
    """Nodes are the pages, in order, and then every other address that they link to."""

    def __init__(
        self, pages: list[Page], links: list[Links], addresses: list[str], anchors: list[str], places: Places
    ) -> None:
        self.page_count = len(pages)
        self._places = places
        self._nodes = Numbering()
        self._nodes.numbers(page.url for page in pages)
        self.urls = self._nodes.keys_in_order
        rows, self.source = stack(links, Links)
        self.target = self._nodes.numbers(map(self._place, addresses))[rows.address]
        self.role, self.level, self.anchor, self.anchors = rows.role, rows.level, rows.anchor, anchors
        self.depth = np.array([page.depth for page in pages])

    def node_of(self, url: str) -> int:
        return self._nodes.get(self._place(url), -1)

    def links_of(self, rows: Mask) -> Iterator[tuple[int, list[Edge]]]:
        """The chosen links that stay on their page's site, in the order of the text, page by page."""
        columns = (self.source, self.target, self.anchor, self.role, self.level)
        for source, edges in groupby(zip(*(column[rows].tolist() for column in columns), strict=True), itemgetter(0)):
            site = site_of(self.urls[source])
            yield (
                source,
                [
                    Edge(node, self.anchors[anchor], *rest)
                    for _, node, anchor, *rest in edges
                    if site_of(self.urls[node]) == site
                ],
            )

    def rows_of(self, page: int) -> slice:
        """Where its links are in `target`, `role` and the other columns, in the order of its text."""
        return slice(*np.searchsorted(self.source, np.array([page, page + 1], self.source.dtype)))

    def listed_by(self, page: int) -> Ints:
        """The pages that this one links to in its content."""
        links = self.in_content
        return links.indices[links.indptr[page] : links.indptr[page + 1]]

    def targets_by_anchor(self, page: int) -> dict[str, int]:
        """The pages that this one links to, by the text of the link."""
        own = (self.source == page) & (self.target < self.page_count)
        return {
            self.anchors[anchor]: int(target) for anchor, target in zip(self.anchor[own], self.target[own], strict=True)
        }

    def menu_label(self, page: int | None) -> str:
        """What the start page calls this page, or ""."""
        anchors = self.anchor[(self.source == 0) & (self.target == page)]
        return next(filter(None, (self.anchors[anchor] for anchor in anchors)), "")

    def matrix(self, chosen: Mask | None = None) -> csr_array:
        """Pages by nodes: true where a page links to another node."""
        keep = self.source != self.target if chosen is None else chosen & (self.source != self.target)
        return self._by_page(self.target, keep, len(self.urls))

    def pages_with_anchor(self, chosen: Mask | None = None) -> Ints:
        """Shape (n_anchors,): how many pages have a link with each text."""
        keep = np.ones(len(self.anchor), bool) if chosen is None else chosen
        return column_counts(self._by_page(self.anchor, keep, len(self.anchors)))

    @cached_property
    def between_pages(self) -> csr_array:
        return self._by_page(
            self.target, (self.source != self.target) & (self.target < self.page_count), self.page_count
        )

    @cached_property
    def in_content(self) -> csr_array:
        """Links between pages, without the menus: those marked as such, and those that are widespread."""
        links = self.matrix(self.role == ROLE["content"])[:, : self.page_count]
        links = with_values(links, ~is_widespread(column_counts(links), self.page_count)[links.indices]).copy()
        links.eliminate_zeros()
        return links

    @cached_property
    def in_link_counts(self) -> Ints:
        return column_counts(self.between_pages)

    def link_type(self, source: int, target: int) -> str:
        """As in Figure 7 of the 2008 paper. A target that was not read is a leaf."""
        if not 0 <= target < self.page_count:
            return "leaf"
        return ("back", "cross", "forward")[np.sign(self.depth[target] - self.depth[source]) + 1]

    def link_types(self) -> dict[str, int]:
        pages = np.arange(self.page_count)
        at_depth = count_matrix(pages, self.depth, (self.page_count, self.depth.max() + 1))
        between_depths = (at_depth.T @ (self.between_pages @ at_depth).astype(int)).tocoo()
        back, cross, forward = np.bincount(np.sign(between_depths.col - between_depths.row) + 1, between_depths.data, 3)
        return {"forward": int(forward), "back": int(back), "cross": int(cross)}

    def _by_page(self, columns: Ints, keep: Mask, width: int) -> csr_array:
        """Shape (n_pages, width): true where one of a page's kept links has that column."""
        # The rows are in order of page already. Sorting them again would take 90 MB on a site with a long menu.
        starts = np.searchsorted(self.source[keep], np.arange(self.page_count + 1, dtype=self.source.dtype))
        indexes = columns[keep].astype(np.int32, copy=False), starts.astype(np.int32)
        links = csr_array((np.ones(starts[-1], bool), *indexes), (self.page_count, width))
        links.sum_duplicates()
        return links

    def _place(self, url: str) -> str:
        key = page_key(url)
        place = self._places.get(key) or self._places.get(key.partition("?")[0])
        return place[0] if place else url
