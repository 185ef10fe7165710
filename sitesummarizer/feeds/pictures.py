"""Geometry for the report's treemap and link map. The templates draw them."""

import math
from dataclasses import dataclass, field

import squarify

from sitesummarizer.models.records.summary import Summary, Topic

_WIDTH, _HEIGHT = 160.0, 100.0  # the shape that tiles are made square for
_LINKS_SHOWN = 40
# The link map's measures, in its own units, were set by eye.
_CENTRE, _RADIUS = 200, 165
_SMALLEST_NODE, _NODE_GROWTH = 12, 16
_THINNEST_EDGE, _EDGE_GROWTH = 0.6, 11
_EDGE_CONTRAST = 0.75  # below 1, so that weak links stay visible
_BEND = 0.6  # an edge curves this far from its middle towards the centre


@dataclass(slots=True)
class Tile:
    """Its place is in percent of the tile or map around it."""

    topic: Topic
    left: float
    top: float
    width: float
    height: float
    tiles: list["Tile"] = field(default_factory=list)


@dataclass(slots=True)
class Node:
    x: float
    y: float
    radius: float


@dataclass(slots=True)
class Edge:
    source: int
    target: int
    count: int
    width: float
    path: str


def treemap(topics: list[Topic], width: float = _WIDTH, height: float = _HEIGHT) -> list[Tile]:
    if not topics:
        return []
    sizes = squarify.normalize_sizes([len(topic.pages) for topic in topics], width, height)
    tiles = []
    for topic, box in zip(topics, squarify.squarify(sizes, 0, 0, width, height), strict=True):
        shares = (box["x"] / width, box["y"] / height, box["dx"] / width, box["dy"] / height)
        left, top, across, down = (round(100 * share, 2) for share in shares)
        tiles.append(Tile(topic, left, top, across, down, treemap(topic.subtopics, box["dx"], box["dy"])))
    return tiles


def link_map(summary: Summary) -> tuple[list[Node], list[Edge]]:
    """Topics on a circle, joined by their strongest links, both directions together."""
    largest = max((len(topic.pages) for topic in summary.topics), default=1)
    nodes = []
    for index, topic in enumerate(summary.topics):
        angle = 2 * math.pi * index / len(summary.topics)
        x, y = _CENTRE + _RADIUS * math.sin(angle), _CENTRE - _RADIUS * math.cos(angle)
        radius = _SMALLEST_NODE + _NODE_GROWTH * math.sqrt(len(topic.pages) / largest)
        nodes.append(Node(round(x, 1), round(y, 1), round(radius, 1)))
    pairs: dict[tuple[int, int], int] = {}
    for link in summary.topic_links:
        pair = (min(link.source, link.target), max(link.source, link.target))
        pairs[pair] = pairs.get(pair, 0) + link.count
    strongest = sorted(pairs.items(), key=lambda item: -item[1])[:_LINKS_SHOWN]
    edges = []
    for (source, target), count in strongest:
        a, b = nodes[source], nodes[target]
        bend = f"{_towards_centre(a.x, b.x):.0f} {_towards_centre(a.y, b.y):.0f}"
        strength = count / max(pairs.values())
        width = round(_THINNEST_EDGE + _EDGE_GROWTH * strength**_EDGE_CONTRAST, 1)
        edges.append(Edge(source, target, count, width, f"M{a.x} {a.y}Q{bend} {b.x} {b.y}"))
    return nodes, edges


def _towards_centre(start: float, end: float) -> float:
    middle = (start + end) / 2
    return middle + _BEND * (_CENTRE - middle)
