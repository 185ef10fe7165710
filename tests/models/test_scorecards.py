"""The weights in the code are those that the labelled candidates give, and they choose better than chance."""

import numpy as np
import pytest

from benchmarks.scorecards import IN_USE, Examples
from sitesummarizer.models.scorecard import Scorecard


def test_a_chance_is_the_logistic_function_of_the_weighted_signs():
    scorecard = Scorecard(base=-1, weights={"long": 0.5, "named": 2})
    signs = {"long": np.array([2, 0, -4000]), "named": np.array([False, True, False]), "unused": np.ones(3)}
    assert scorecard.chances(signs) == pytest.approx([0.5, 1 / (1 + np.exp(-1)), 0])


@pytest.mark.parametrize("name", IN_USE)
def test_the_weights_in_use_are_the_fitted_ones(name):
    examples = Examples.read(name)
    fitted = examples.fit()
    assert IN_USE[name].base == pytest.approx(fitted.base, abs=0.015)
    assert IN_USE[name].weights == pytest.approx(fitted.weights, abs=0.015)
    assert examples.mean_label(IN_USE[name].points(examples.signs), 1) > 1.4 * examples.label.mean()
