"""An evaluation's results as a table, a CSV file and a plot."""

import io
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean, stdev

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sitesummarizer.feeds.tables import csv_bytes
from sitesummarizer.models.method import Configuration
from sitesummarizer.models.papers.evaluation import Scores, paired_t_test

Runs = dict[Configuration | None, list[Scores]]  # None is the default
_MEASURES = ("entropy", "accuracy", "ami")
_COLOURS = 10  # matplotlib repeats its colours after this many lines, so the marker changes then
_MARKERS = "os^D"
_Lines = dict[str, list[tuple[float, "Row"]]]  # a line's name -> its points, each a place on the x axis and a result


@dataclass
class Row:
    configuration: Configuration | None
    values: dict[str, float]

    @property
    def name(self) -> str:
        return self.configuration.name if self.configuration else "default"


def compare(runs: Runs) -> list[Row]:
    """The best AMI first."""
    rows = []
    for configuration, scores in runs.items():
        values = {"clusters": fmean(score.clusters for score in scores)}
        for measure in _MEASURES:
            own = [getattr(score, measure) for score in scores]
            default = [getattr(score, measure) for score in runs[None]]
            t, p = paired_t_test(own, default)
            values |= {measure: fmean(own), f"{measure}_sd": stdev(own), f"{measure}_t": t, f"{measure}_p": p}
        rows.append(Row(configuration, values))
    return sorted(rows, key=lambda row: -row.values["ami"])


def table(rows: list[Row]) -> str:
    width = max(len("configuration"), *(len(row.name) for row in rows))
    headings = "".join(f"{_heading(measure):>15}{'p':>8}" for measure in _MEASURES)
    lines = [f"{'configuration':{width}}  clusters{headings}"]
    for row in rows:
        line = f"{row.name:{width}}{row.values['clusters']:10.1f}"
        for measure in _MEASURES:
            mean, deviation = row.values[measure], row.values[f"{measure}_sd"]
            p = _p_value(row.values[f"{measure}_p"]) if row.configuration else ""
            line += f"{mean:8.3f} ±{deviation:.3f}{p:>8}"
        lines.append(line)
    return "\n".join(lines)


def _heading(measure: str) -> str:
    return "AMI" if measure == "ami" else measure


def _p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def as_csv(rows: list[Row]) -> bytes:
    body = ([row.name, *(float(f"{value:.5g}") for value in row.values.values())] for row in rows)
    return csv_bytes([["configuration", *rows[0].values], *body])


def plot(rows: list[Row]) -> bytes:
    """Each measure by dimension, and by lambda for the coupled configurations; the default is a dashed line."""
    by_axis = _lines_by_axis(rows)
    default = next(row for row in rows if row.configuration is None)
    figure = Figure(figsize=(13, 3.6 * len(by_axis)), layout="constrained")
    grid = figure.subplots(len(by_axis), len(_MEASURES), squeeze=False)
    for panels, (axis, lines) in zip(grid, by_axis.items(), strict=True):
        for panel, measure in zip(panels, _MEASURES, strict=True):
            _draw(panel, axis, measure, lines, default)
        panels[-1].legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    picture = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(picture, format="svg", metadata={"Date": None})
    return picture.getvalue()


def _lines_by_axis(rows: list[Row]) -> dict[str, _Lines]:
    """Configurations whose names differ only in their last number make one line."""
    configured = [(row.configuration, row) for row in rows if row.configuration]
    sizes = [size for chosen, _ in configured for size in (chosen.dimension, chosen.link_dimension) if size]
    place_of_all = 2 * max(sizes, default=1)  # "all the features" is drawn to the right of every number
    by_dimension: _Lines = defaultdict(list)
    by_lambda: _Lines = defaultdict(list)
    for chosen, row in configured:
        if chosen.features and chosen.links:
            by_lambda[chosen.name.rpartition("@")[0]].append((chosen.text_weight, row))
        else:
            size = chosen.dimension or chosen.link_dimension or place_of_all
            by_dimension[chosen.name.rpartition("-")[0]].append((size, row))
    if not by_lambda:
        return {"dimension": by_dimension}
    return {"dimension": by_dimension, "lambda": by_lambda} if by_dimension else {"lambda": by_lambda}


def _draw(panel: Axes, axis: str, measure: str, lines: _Lines, default: Row) -> None:
    ticks: dict[float, str] = {}
    for number, (name, points) in enumerate(sorted(lines.items())):
        points = sorted(points, key=lambda point: point[0])
        means = [row.values[measure] for _, row in points]
        deviations = [row.values[f"{measure}_sd"] for _, row in points]
        marker = _MARKERS[number // _COLOURS % len(_MARKERS)]
        panel.errorbar([x for x, _ in points], means, deviations, marker=marker, capsize=3, label=name)
        for x, row in points:
            ticks[x] = "all" if axis == "dimension" and row.name.endswith("all") else f"{x:g}"
    panel.axhline(default.values[measure], color="black", linestyle="--", label="default")
    panel.set(xlabel=axis, ylabel=_heading(measure), xscale="log" if axis == "dimension" else "linear")
    panel.set_xticks(list(ticks), list(ticks.values()))
    panel.minorticks_off()
