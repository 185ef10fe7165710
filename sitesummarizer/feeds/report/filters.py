"""The filters and functions that the HTML templates use."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from sitesummarizer.feeds import highlight
from sitesummarizer.feeds.report import addresses, treemap, view

_COLOURS = 11  # as in base.css


def assets(*names: str) -> Markup:
    """Style sheets or scripts, as they are. They hold no text from a site."""
    folder = files("sitesummarizer") / "feeds" / "templates"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def colour(topic: int | None) -> str:
    return "" if topic is None else f"colour-{topic % _COLOURS}"


def data_attributes(values: dict[str, str]) -> Markup:
    return Markup().join(Markup(' data-{}="{}"').format(name, value) for name, value in values.items())


FILTERS: dict[str, Callable[..., Any]] = {
    "breakable": addresses.breakable,
    "colour": colour,
    "data_attributes": data_attributes,
    "decoded": addresses.decoded,
    "edited_to": highlight.edited_to,
    "thousands": "{:,}".format,
}
GLOBALS: dict[str, Callable[..., Any]] = {"assets": assets, "report_of": view.Report, "treemap": treemap.treemap}
