"""Put each loose page in the topic whose pages and name it is nearest to, or in none."""

from dataclasses import replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first
from sitesummarizer.models.topics.naming import Namer
from sitesummarizer.models.topics.subject import Subject

# These were set by AMI against the authors' categories, and by reading which pages were left out.
_NAME_WEIGHT = 0.3  # of a name's fit to a page, beside 1 for the page's cosine with the topic's centre
_AUTHORS_PULL = 1.2  # times that cosine for a standing set, whose name is not weighed
_LEAST_BELONGING = 0.35  # below it, a page fits no topic
_MOST_LEFT_OUT = 0.07  # share of the pages, so that with lists and service pages they stay near a tenth


def settle(subjects: list[Subject], all_pages: Ints, vectors: Floats, namer: Namer) -> list[Subject]:
    """The same subjects with new loose pages. One may be left with none."""
    pages = np.setdiff1d(all_pages, np.concatenate([subject.fixed for subject in subjects]))
    belonging = cosines(pages, subjects, vectors)  # shape (n_loose_pages, n_subjects)
    belonging[:, [subject.authors is not None for subject in subjects]] *= _AUTHORS_PULL
    names = {index: namer.names(subject.pages) for index, subject in enumerate(subjects) if not subject.authors}
    best_names = {index: found[0].term for index, found in names.items() if found}
    belonging[:, list(best_names)] += _NAME_WEIGHT * namer.fits(pages, np.array(list(best_names.values()), int))

    chosen, strength = belonging.argmax(axis=1), belonging.max(axis=1)
    if len(subjects) > 1:
        weakest_first = best_first(-strength, among=strength < _LEAST_BELONGING)
        chosen[weakest_first[: int(_MOST_LEFT_OUT * len(all_pages))]] = -1
    return [replace(subject, loose=pages[chosen == index]) for index, subject in enumerate(subjects)]


def cosines(pages: Ints, subjects: list[Subject], vectors: Floats) -> Floats:
    """Of each page with the sum of each subject's other pages. With itself counted, it would fit any small topic."""
    sums = np.array([vectors[subject.pages].sum(axis=0) for subject in subjects])
    # A page's vector has length 1 if it has words, so taking it out lowers its product with the sum by 1.
    has_words = np.any(vectors[pages] != 0, axis=1, keepdims=True)
    is_inside = np.column_stack([np.isin(pages, subject.loose) for subject in subjects]) & has_words
    products = vectors[pages] @ sums.T - is_inside
    squared_lengths = (sums**2).sum(axis=1) - is_inside * (2 * products + 1)
    return products / np.sqrt(np.maximum(squared_lengths, 1e-6))
