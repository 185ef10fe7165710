"""A topic in the making."""

from dataclasses import dataclass, replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, unit_rows
from sitesummarizer.models.topics.standing import Standing

NO_PAGES = np.zeros(0, int)


@dataclass(frozen=True)
class Subject:
    fixed: Ints  # the pages that the authors put together
    loose: Ints  # the pages that we did
    authors: Standing | None = None  # the set whose name it bears

    @property
    def hub(self) -> int | None:
        return self.authors.hub if self.authors else None

    @property
    def pages(self) -> Ints:
        return np.concatenate([self.fixed, self.loose])

    def hosting(self, newcomer: "Subject") -> "Subject":
        """With the newcomer's pages, under its own name."""
        return replace(joined([self, newcomer]), authors=self.authors)


def joined(subjects: list[Subject]) -> Subject:
    """No one of the authors' names covers several."""
    if len(subjects) == 1:
        return subjects[0]
    return Subject(np.concatenate([each.fixed for each in subjects]), np.concatenate([each.loose for each in subjects]))


def centres_of(subjects: list[Subject], vectors: Floats) -> Floats:
    """Shape (n_subjects, n_dimensions), each at length 1."""
    return unit_rows(np.array([vectors[subject.pages].sum(axis=0) for subject in subjects]))
