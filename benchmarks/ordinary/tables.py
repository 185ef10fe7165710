"""Tables of figures by site, and how to tell a difference from noise."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev

from scipy.stats import t

Row = Mapping[str, float]


def margin(values: Sequence[float]) -> float:
    """Half the width of the mean's 95% interval (Student's t), with the sites taken as a sample of all sites."""
    return t.ppf(0.975, len(values) - 1) * stdev(values) / len(values) ** 0.5


def print_row(name: str, row: Mapping[str, float | str], columns: Iterable[str], spec: str = ".2f") -> None:
    cells = (row.get(column, "") for column in columns)
    print(f"{name:20}", *(f"{cell if isinstance(cell, str) else format(cell, spec):>9}" for cell in cells), flush=True)


def print_heading(name: str, columns: Sequence[str]) -> None:
    print_row(name, {column: column for column in columns}, columns)


def print_means(rows: Sequence[Row], columns: Sequence[str], spec: str = ".3f") -> None:
    values = {column: found for column in columns if (found := [row[column] for row in rows if column in row])}
    print_row("mean", {column: fmean(each) for column, each in values.items()}, columns, spec)
    print_row("± (95%)", {column: margin(each) for column, each in values.items() if len(each) > 1}, columns, ".3f")
    print_row("sites", {column: len(each) for column, each in values.items()}, columns, "d")
