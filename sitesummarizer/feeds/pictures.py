"""Geometry for the report's treemap and link map. The templates draw them."""

import math
from dataclasses import dataclass, field

import squarify

from sitesummarizer.models.records.summary import Summary, Topic

_WIDTH, _HEIGHT = 160.0, 100.0  # the shape that tiles are made square for
_LINKS_SHOWN = 40
_CENTRE, _RADIUS = 200, 165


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
        nodes.append(Node(round(x, 1), round(y, 1), round(12 + 16 * math.sqrt(len(topic.pages) / largest), 1)))
    pairs: dict[tuple[int, int], int] = {}
    for link in summary.topic_links:
        pair = (min(link.source, link.target), max(link.source, link.target))
        pairs[pair] = pairs.get(pair, 0) + link.count
    strongest = sorted(pairs.items(), key=lambda item: -item[1])[:_LINKS_SHOWN]
    edges = []
    for (source, target), count in strongest:
        a, b = nodes[source], nodes[target]
        bend = f"{(a.x + b.x + 3 * _CENTRE) / 5:.0f} {(a.y + b.y + 3 * _CENTRE) / 5:.0f}"
        width = round(0.6 + 11 * (count / strongest[0][1]) ** 0.75, 1)
        edges.append(Edge(source, target, count, width, f"M{a.x} {a.y}Q{bend} {b.x} {b.y}"))
    return nodes, edges
