"""Lists, and pages in another language, make no topic. They join the one that holds their entries or their section."""

from collections.abc import Iterator

import numpy as np

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.site.outline import Section
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.topics.standing import AuthorsGroups

_MAJORITY = 0.6  # share of the entries, or of the section's pages, that one topic must hold


def place_followers(site: Site, topics: list[Ints], followers: Ints, authors: AuthorsGroups) -> list[Ints]:
    """The topics' pages, with the followers that have a place among them."""
    topic_of = np.full(len(site.pages), -1)
    for number, pages in enumerate(topics):
        topic_of[pages] = number

    def holder(pages: Ints) -> int:
        placed = topic_of[pages][topic_of[pages] >= 0]
        counts = np.bincount(placed, minlength=1)
        return int(counts.argmax()) if counts.max() >= max(1, _MAJORITY * len(placed)) else -1

    by_section = np.full(len(site.pages), -1)
    for section in _top_down(authors.divisions[0]):
        if (topic := holder(section.pages)) >= 0:
            by_section[section.pages] = topic
    places = by_section[followers]
    for index, page in enumerate(followers.tolist()):
        if places[index] < 0 and site.is_list[page] and not authors.is_container(site.titles[page]):
            places[index] = holder(site.graph.listed_by(page))
    return [np.concatenate([pages, followers[places == number]]) for number, pages in enumerate(topics)]


def _top_down(sections: list[Section]) -> Iterator[Section]:
    for section in sections:
        yield section
        yield from _top_down(section.parts)
