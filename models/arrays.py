"""Array types, and the few idioms that the stages share."""

from array import array
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitesummarizer.models.slim_imports import standing_in_for

# SciPy loads every part of NumPy, and these two are a sixth of all that the analysis takes to start.
with standing_in_for("numpy.f2py", "numpy.testing"):
    from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

_CELLS_AT_ONCE = 1 << 19  # bincount makes a copy at twice the size
_SPARE_DIRECTIONS, _POWER_ROUNDS = 10, 4  # as scikit-learn's randomized SVD has them


def int_array(numbers: Iterable[int]) -> Ints:
    """In half the time that NumPy's own ways take."""
    return np.frombuffer(array("i", list(numbers)), np.int32)


def narrowed(numbers: Ints) -> Ints:
    """In the smallest type that holds them. They are for comparing and indexing, since a sum could overflow."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start .. start + length, one after another."""
    ends = lengths.cumsum()
    return (starts - (ends - lengths)).repeat(lengths) + np.arange(ends[-1] if len(ends) else 0)


def sum_before(groups: Ints, values: NDArray[Any]) -> Ints:
    """For each item, the sum of the earlier values in its group. Groups must be sorted."""
    total = np.cumsum(values)
    total -= values
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    total -= np.repeat(total[starts], np.diff(starts, append=len(groups)))
    return total


def count_matrix(rows: Ints, columns: Ints, shape: tuple[int, int], weights: NDArray[Any] | None = None) -> csr_array:
    values = np.ones(len(rows), np.float32) if weights is None else weights.astype(np.float32)
    places = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    return csr_array((values, places), shape=shape)


def column_counts(matrix: csr_array) -> Ints:
    """In how many rows each column occurs."""
    counts = np.zeros(matrix.shape[1], int)
    for start in range(0, matrix.nnz, _CELLS_AT_ONCE):
        counts += np.bincount(matrix.indices[start : start + _CELLS_AT_ONCE], minlength=matrix.shape[1])
    return counts


def column_totals(matrix: csr_array, rows: Ints) -> tuple[Ints, Floats, Ints]:
    """The columns that these rows have, with the sum of each, and in how many of the rows it occurs."""
    cells, _ = _cells_of(matrix, rows)
    columns = matrix.indices[cells].astype(np.intp)
    counts = np.bincount(columns)
    used = np.flatnonzero(counts > 0)
    return used, np.bincount(columns, matrix.data[cells])[used].astype(float), counts[used]


def dense_part(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    """As `matrix[rows][:, columns].toarray()`, without SciPy's checks, which cost more than a small part does."""
    cells, sizes = _cells_of(matrix, rows)
    distinct, places = np.unique(columns, return_inverse=True)
    place_of = np.full(matrix.shape[1], -1, np.int32)
    place_of[distinct] = np.arange(len(distinct))
    cell_places = place_of[matrix.indices[cells]]
    wanted = np.flatnonzero(cell_places >= 0)
    part = np.zeros((len(rows), len(distinct)), matrix.dtype)
    part[np.arange(len(rows)).repeat(sizes)[wanted], cell_places[wanted]] = matrix.data[cells[wanted]]
    return part[:, places]


def _cells_of(matrix: csr_array, rows: Ints) -> tuple[Ints, Ints]:
    """Where these rows' cells are in `data` and `indices`, and how many each row has."""
    sizes = matrix.indptr[rows + 1] - matrix.indptr[rows]
    return spans(matrix.indptr[rows], sizes), sizes


def with_values(matrix: csr_array, values: NDArray[Any]) -> csr_array:
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_sparse_rows(matrix: csr_array) -> csr_array:
    norms = np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1))
    return with_values(matrix, matrix.data / np.repeat(np.maximum(norms, 1e-12), np.diff(matrix.indptr)))


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def row_lengths(vectors: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))


def leading_directions(matrix: csr_array | Floats, count: int) -> Floats:
    """The first right singular vectors, shape (n_columns, count), by subspace iteration (Halko and others, 2011).

    scikit-learn's TruncatedSVD does the same, but importing it adds 0.5 s and 75 MB to a run that takes 1 s and
    240 MB on a small site. For that reason the default method leaves scikit-learn out, here and in `unit_rows`.
    """
    width = min(count + _SPARE_DIRECTIONS, *matrix.shape)
    if not width:
        return np.zeros((matrix.shape[1], 1), np.float32)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(_POWER_ROUNDS):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis))[0]
    projected = matrix.T @ basis  # shape (n_columns, width)
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    strongest = best_first(squares, count, among=squares > 1e-6)
    return projected @ rotation[:, strongest] / np.sqrt(squares[strongest])


def best_first(scores: NDArray[Any], limit: int | None = None, *, among: Mask | None = None) -> Ints:
    """Indexes by falling score; ties keep their order."""
    indexes = np.arange(len(scores)) if among is None else np.flatnonzero(among)
    if limit and len(indexes) > limit:
        least = np.partition(scores[indexes], -limit)[-limit]
        indexes = indexes[scores[indexes] >= least]
    return indexes[np.argsort(-scores[indexes], kind="stable")][: limit or None]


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


def cohesion(vectors: Floats) -> float:
    """The mean product of two different rows. For pages in the site's space, drawn at random, it is about 0."""
    total = vectors.sum(axis=0)
    return float(total @ total - (vectors**2).sum()) / max(1, len(vectors) * (len(vectors) - 1))


class Numbering(dict[str, int]):
    """Numbers its keys in the order that they are first looked up."""

    def __init__(self) -> None:
        self.keys_in_order: list[str] = []

    def __missing__(self, key: str) -> int:
        self[key] = number = len(self)
        self.keys_in_order.append(key)
        return number

    def numbers(self, keys: Iterable[str]) -> Ints:
        return int_array(map(self.__getitem__, keys))
