"""Fit the weights of the three scorecards, and say how good their choices are on sites left out of the fit.

Each file in model-labelled/ has a row for each candidate: its site and topic as numbers, its label, and its signs.
A label is 1 for a candidate that an editor would keep, 0.5 for a passable one, and 0 for any other.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from sitesummarizer.models.arrays import Floats, Ints, Mask, best_first, groups_of
from sitesummarizer.models.phrases import distinctive
from sitesummarizer.models.scorecard import Scorecard, Signs
from sitesummarizer.models.sentences import readable
from sitesummarizer.models.topics import naming

IN_USE = {"titles": naming.SCORECARD, "phrases": distinctive.SCORECARD, "sentences": readable.SCORECARD}
_SHOWN = {"titles": 1, "phrases": 5, "sentences": 3}  # of a topic's candidates
_FOLDS = 5
_INVERSE_PENALTY = 0.1  # scikit-learn's C


@dataclass(frozen=True)
class Examples:
    """Arrays have shape (n_candidates,)."""

    site: Ints
    topic: Ints
    label: Floats
    signs: Signs

    @classmethod
    def read(cls, name: str) -> "Examples":
        path = Path(__file__).parent / "model-labelled" / f"{name}.tsv.gz"
        header, *rows = np.loadtxt(path, dtype=str, delimiter="\t")
        site, topic, label, *signs = np.array(rows, float).T
        return cls(site.astype(int), topic.astype(int), label, dict(zip(header[3:].tolist(), signs, strict=True)))

    def fit(self, used: Mask | None = None) -> Scorecard:
        rows = slice(None) if used is None else used
        values, label = np.column_stack(list(self.signs.values()))[rows], self.label[rows]
        mean, spread = values.mean(axis=0), values.std(axis=0)
        scaled = (values - mean) / spread
        # Each candidate stands once as kept and once as not, so that a passable one can count half as each.
        model = LogisticRegression(C=_INVERSE_PENALTY, tol=1e-8, max_iter=1000)
        model.fit(np.vstack([scaled, scaled]), np.repeat([1, 0], len(label)), np.concatenate([label, 1 - label]))
        weights = model.coef_[0] / spread
        base = float(model.intercept_[0] - mean @ weights)
        return Scorecard(round(base, 2), dict(zip(self.signs, weights.round(2).tolist(), strict=True)))

    def held_out_points(self) -> Floats:
        points = np.zeros(len(self.label))
        for fold in range(_FOLDS):
            is_held_out = self.site % _FOLDS == fold
            points[is_held_out] = self.fit(~is_held_out).points(self.signs)[is_held_out]
        return points

    def mean_label(self, points: Floats, shown: int) -> float:
        """Of each topic's best candidates by these points."""
        chosen = [rows[best_first(points[rows], shown)] for rows in groups_of(self.topic)]
        return float(np.mean([self.label[rows].mean() for rows in chosen]))


def main() -> None:
    for name, shown in _SHOWN.items():
        examples = Examples.read(name)
        chosen = examples.mean_label(examples.held_out_points(), shown)
        print(f"{name}: {len(examples.label):,} candidates of {len(set(examples.topic))} topics", end="; mean label ")
        print(f"{examples.label.mean():.2f} of all, {chosen:.2f} of those chosen", end=", ")
        print(f"{examples.mean_label(examples.label, shown):.2f} at best\n  {examples.fit()}")


if __name__ == "__main__":
    main()
