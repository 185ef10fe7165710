"""Array types, and the few idioms that the stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start .. start + length, one after another."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1] if len(ends) else 0)


def sum_before(groups: Ints, values: NDArray[Any]) -> Ints:
    """For each item, the sum of the earlier values in its group. Groups must be sorted."""
    total = np.cumsum(values) - values
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    return total - np.repeat(total[starts], np.diff(starts, append=len(groups)))


def count_matrix(rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None) -> csr_array:
    values = np.ones(len(rows), np.float32) if weights is None else weights.astype(np.float32)
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def column_counts(matrix: csr_array) -> Ints:
    """In how many rows each column occurs."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def with_values(matrix: csr_array, values: NDArray[Any]) -> csr_array:
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_sparse_rows(matrix: csr_array) -> csr_array:
    norms = np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1))
    return with_values(matrix, matrix.data / np.repeat(np.maximum(norms, 1e-12), np.diff(matrix.indptr)))


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def best_first(scores: NDArray[Any], limit: int | None = None) -> Ints:
    """Indexes by falling score; ties keep their order."""
    if limit and len(scores) > limit:
        best = np.flatnonzero(scores >= np.partition(scores, -limit)[-limit])
        return best[np.argsort(-scores[best], kind="stable")][:limit]
    return np.argsort(-scores, kind="stable")


def groups_of(labels: Ints) -> list[Ints]:
    """The indexes that have each label, the largest group first."""
    order = np.argsort(labels, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []
    return sorted(groups, key=lambda group: (-len(group), group[0]))


def shifted(values: NDArray[Any], by: int) -> NDArray[Any]:
    """Each item's neighbour `by` places on; zero past the ends."""
    moved = np.zeros_like(values)
    if abs(by) < len(values):
        moved[max(0, -by) : len(values) - max(0, by)] = values[max(0, by) : len(values) - max(0, -by)]
    return moved
