"""Choose a few named groups that between them serve the loose pages best.

The candidates overlap: X-means' pieces, the unions of like pieces, and the pages that each common name fits. One
serves a page as far as the page is like its other pages and fits its name, and as far as that name is a good one.
"""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, Mask, cohesion
from sitesummarizer.models.topics.naming import Namer
from sitesummarizer.models.topics.settling import cosines
from sitesummarizer.models.topics.subject import NO_PAGES, Subject, centres_of
from sitesummarizer.models.topics.tree import merge_tree

# These were set by AMI against the authors' categories, by steadiness, and by blind ratings of 22 sites' topics.
_NAME_SHARE = 0.25  # of how well a candidate serves a page; the rest is for the page's likeness to its other pages
_CHANCE_POWER = 0.35  # of the chance that an editor would keep its name
_AUTHORS_SERVICE = 0.7  # times a loose page's cosine with a standing set
_LEAST_GAIN = 0.6  # what one more topic must add
_LEAST_GAIN_A_PAGE = 0.003  # a large site asks for more
_ALIKE = 0.5  # cosine between two centres; a candidate so near to a chosen one is the same subject
_LARGEST = 0.8  # share of the pages; a larger group is the site itself
_MIXED_BAG = 0.07  # cohesion; a group with less is no subject, even if one broad word fits it
_SECOND_LOOKS = 2
_NAMES_TRIED = 120


def cover(standing: list[Subject], pieces: list[Ints], vectors: Floats, namer: Namer, most: int) -> list[Subject]:
    """Up to `most` groups of the pieces' pages. A page that a standing set serves better is in none."""
    pages = np.sort(np.concatenate(pieces))
    page_count = len(pages) + sum(len(subject.pages) for subject in standing)
    groups = [group for group in _candidates(pieces, pages, vectors, namer) if len(group) <= _LARGEST * page_count]
    groups = [group for group in groups if cohesion(vectors[group]) >= _MIXED_BAG]
    named = [(group, names[0]) for group in groups if (names := namer.names(group))]
    if not named:
        return [] if standing else [Subject(NO_PAGES, pages)]
    terms = np.array([name.term for _, name in named])
    candidates = [Subject(NO_PAGES, group) for group, _ in named]
    likeness = np.maximum(0, cosines(pages, candidates, vectors))
    # Shape (n_pages, n_candidates).
    service = (1 - _NAME_SHARE) * likeness + _NAME_SHARE * namer.fits(pages, terms)
    service *= np.array([name.chance for _, name in named]) ** _CHANCE_POWER
    by_authors = np.zeros(len(pages))
    if standing:
        by_authors = _AUTHORS_SERVICE * np.maximum(0, cosines(pages, standing, vectors)).max(axis=1)

    least_gain = max(_LEAST_GAIN, _LEAST_GAIN_A_PAGE * page_count)
    centres = centres_of(candidates + standing, vectors)
    is_alike = centres @ centres[: len(named)].T >= _ALIKE
    excludes = is_alike[: len(named)] | (terms == terms[:, None])
    service[:, is_alike[len(named) :].any(axis=0)] = 0
    chosen = _choose(service, by_authors, excludes, most, least_gain)
    if not chosen and not standing:
        return [Subject(NO_PAGES, pages)]
    server = np.column_stack([service[:, chosen], by_authors]).argmax(axis=1)
    return [Subject(NO_PAGES, pages[server == index]) for index in np.unique(server) if index < len(chosen)]


def _choose(service: Floats, by_authors: Floats, excludes: Mask, most: int, least_gain: float) -> list[int]:
    """The best in turn, each for what it adds. `excludes` says which two candidates may not both be chosen."""

    def gains(beside: list[int]) -> Floats:
        served = np.column_stack([service[:, beside], by_authors]).max(axis=1, keepdims=True)
        return np.maximum(0, service - served).sum(axis=0) * ~excludes[beside].any(axis=0)

    chosen: list[int] = []
    while len(chosen) < most and (added := gains(chosen)).max() >= least_gain:
        chosen.append(int(added.argmax()))
    # An early choice was made without the later ones. Making each again beside the rest makes the topics steadier.
    for place in [*range(len(chosen))] * _SECOND_LOOKS:
        chosen[place] = int(gains(chosen[:place] + chosen[place + 1 :]).argmax())
    return chosen


def _candidates(pieces: list[Ints], pages: Ints, vectors: Floats, namer: Namer) -> list[Ints]:
    means = np.array([vectors[piece].mean(axis=0) for piece in pieces])
    tree = merge_tree(means, np.array([len(piece) for piece in pieces]))
    unions = [np.concatenate([pieces[leaf] for leaf in node.leaves]) for node in tree.nodes()]
    return [group for group in unions + namer.pages_by_name(pages, _NAMES_TRIED) if len(group) > 1]
