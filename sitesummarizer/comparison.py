"""An evaluation's results as a table, a CSV file and a plot."""

import io
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean, stdev

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sitesummarizer.feeds.tables import csv_bytes
from sitesummarizer.models.evaluation.measures import Scores, paired_t_test
from sitesummarizer.models.method import Configuration

Runs = dict[Configuration | None, list[Scores]]  # None is the default
_MEASURES = ("entropy", "accuracy", "ami")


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
            own, default = ([getattr(score, measure) for score in series] for series in (scores, runs[None]))
            t, p = paired_t_test(own, default)
            values |= {measure: fmean(own), f"{measure}_sd": stdev(own), f"{measure}_t": t, f"{measure}_p": p}
        rows.append(Row(configuration, values))
    return sorted(rows, key=lambda row: -row.values["ami"])


def table(rows: list[Row]) -> str:
    width = max(len("configuration"), *(len(row.name) for row in rows))
    lines = [
        f"{'configuration':{width}}  clusters"
        + "".join(f"{name:>15}{'p':>8}" for name in ("entropy", "accuracy", "AMI"))
    ]
    for row in rows:
        line = f"{row.name:{width}}{row.values['clusters']:10.1f}"
        for measure in _MEASURES:
            p = row.values[f"{measure}_p"]
            shown = "" if row.configuration is None else "<0.001" if p < 0.001 else f"{p:.3f}"
            line += f"{row.values[measure]:8.3f} ±{row.values[f'{measure}_sd']:.3f}{shown:>8}"
        lines.append(line)
    return "\n".join(lines)


def as_csv(rows: list[Row]) -> bytes:
    body = ([row.name, *(float(f"{value:.5g}") for value in row.values.values())] for row in rows)
    return csv_bytes([["configuration", *rows[0].values], *body])


def plot(rows: list[Row]) -> bytes:
    """Each measure by dimension, and by lambda for the coupled configurations; the default is a dashed line."""
    series: dict[str, dict[str, list[tuple[float, Row]]]] = {
        "dimension": defaultdict(list),
        "lambda": defaultdict(list),
    }
    largest = max(
        (size for row in rows if (c := row.configuration) for size in (c.dimension, c.link_dimension) if size),
        default=500,
    )
    for row in rows:
        if (chosen := row.configuration) and chosen.features and chosen.links:
            series["lambda"][chosen.name.rpartition("@")[0]].append((chosen.text_weight, row))
        elif chosen:
            series["dimension"][chosen.name.rpartition("-")[0]].append(
                (chosen.dimension or chosen.link_dimension or 2 * largest, row)
            )
    series = {axis: lines for axis, lines in series.items() if lines} or {"dimension": {}}
    default = next(row for row in rows if row.configuration is None)
    figure = Figure(figsize=(13, 3.6 * len(series)), layout="constrained")
    for panels, (axis, lines) in zip(
        figure.subplots(len(series), len(_MEASURES), squeeze=False), series.items(), strict=True
    ):
        for panel, measure in zip(panels, _MEASURES, strict=True):
            _draw(panel, axis, measure, lines, default)
        panels[-1].legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    picture = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(picture, format="svg", metadata={"Date": None})
    return picture.getvalue()


def _draw(panel: Axes, axis: str, measure: str, lines: dict[str, list[tuple[float, Row]]], default: Row) -> None:
    ticks: dict[float, str] = {}
    for number, (name, points) in enumerate(sorted(lines.items())):
        points = sorted(points, key=lambda point: point[0])
        means, deviations = ([row.values[key] for _, row in points] for key in (measure, f"{measure}_sd"))
        marker = "os^D"[number // 10 % 4]  # the colours repeat after ten
        panel.errorbar([x for x, _ in points], means, deviations, marker=marker, capsize=3, label=name)
        ticks |= {x: "all" if axis == "dimension" and row.name.endswith("all") else f"{x:g}" for x, row in points}
    panel.axhline(default.values[measure], color="black", linestyle="--", label="default")
    panel.set(
        xlabel=axis, ylabel="AMI" if measure == "ami" else measure, xscale="log" if axis == "dimension" else "linear"
    )
    panel.set_xticks(list(ticks), list(ticks.values()))
    panel.minorticks_off()
