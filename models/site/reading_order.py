"""The order in which a site's authors mean it to be read: that of their menus and tables of contents."""

from collections.abc import Iterator

import numpy as np

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.site.columns import ROLE
from sitesummarizer.models.site.graph import LinkGraph
from sitesummarizer.models.site.outline import Section
from sitesummarizer.models.site.site import Site


def positions(site: Site, sections: list[Section]) -> list[int]:
    """Each page's place, from 0. A section's pages stand together, after the page that heads it."""
    whole = Section("", "", np.arange(len(site.pages)), 0, sections)
    return np.argsort(list(_in_order(site.graph, whole, {}))).tolist()


def _in_order(graph: LinkGraph, section: Section, outer_places: dict[int, int]) -> Iterator[int]:
    """`outer_places` are those that the section above gives, which serve where this one has no contents page."""
    pages = section.pages.tolist()
    in_parts = {page for part in section.parts for page in part.pages.tolist()}
    loose = [page for page in pages if page not in in_parts]
    if section.hub is not None:
        places = _places_on(graph, section.hub)
    elif all(page in outer_places for page in loose):
        places = outer_places
    else:  # any of its pages may have a menu of the others
        places = {min(pages): -1} | _places_on(graph, min(pages))

    def place(entry: Section | int) -> tuple[bool, float, int]:
        """What no link names comes last, in the order in which it was found."""
        members = entry.pages.tolist() if isinstance(entry, Section) else [entry]
        return members != [section.hub], min(places.get(page, np.inf) for page in members), min(members)

    for entry in sorted([*section.parts, *loose], key=place):
        if isinstance(entry, Section):
            yield from _in_order(graph, entry, places)
        else:
            yield entry


def _places_on(graph: LinkGraph, page: int) -> dict[int, int]:
    """The pages that this one links to, numbered in its order.

    A table of contents counts before a menu, and a menu before a mention in the text. But the start page shows off
    a few pages, and its menu has the order.
    """
    rows = graph.rows_of(page)
    is_content, is_listed = graph.role[rows] == ROLE["content"], graph.level[rows] > 0
    is_first_choice = is_listed & (is_content if page else ~is_content)
    tier: Ints = np.where(is_first_choice, 0, np.where(is_listed, 1, 2))
    targets = graph.target[rows][np.argsort(tier, kind="stable")].tolist()
    return {target: place for place, target in enumerate(dict.fromkeys(targets))}
