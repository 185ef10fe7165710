"""How likely an editor is to keep a title, a key phrase or a key sentence: a weighted sum of its signs.

The weights are fitted by logistic regression to model-labelled candidates. `python -m benchmarks.scorecards` fits them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitesummarizer.models.arrays import Floats

Signs = dict[str, NDArray[Any]]  # each has shape (n_candidates,)
TINY = 0.01  # keeps a logarithm finite; as a factor, it makes a candidate the last resort
_WORTH_SHOWING = 0.32  # chance of being kept; most labelled phrases and sentences below it were strays


@dataclass(frozen=True)
class Scorecard:
    base: float
    weights: Mapping[str, float]

    def points(self, signs: Signs) -> Floats:
        """The log odds of being kept."""
        values = np.array([signs[name] for name in self.weights], float)  # shape (n_signs, n_candidates)
        return self.base + np.array(list(self.weights.values())) @ values

    def chances(self, signs: Signs) -> Floats:
        return chance_of(self.points(signs))


def chance_of(points: Floats) -> Floats:
    """The logistic function, written so that it cannot overflow."""
    return (1 + np.tanh(points / 2)) / 2


def least_worth_showing(best: float, share: float) -> float:
    """Where even the best candidate has a low chance, those with this share of it are shown too."""
    return min(_WORTH_SHOWING, share * best)
