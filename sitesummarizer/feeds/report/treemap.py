"""The map's geometry: tiles sized by their pages, each with room for its whole label and count."""

import math
from dataclasses import dataclass, field

import squarify

from sitesummarizer.feeds.report import labels

# Lengths are in the map's own units, which map.css scales to the window. They were set by eye.
WIDTH = 1120
_HEIGHT, _HEIGHT_FOR_FEW = 372, 230
_FEW = 6  # tiles, inner ones included
_TITLE_SIZES = (22, 19, 16, 13.5)
_INNER_SIZES = (14.5, 12.5)
_LEAST_STEP = 3  # from a title's size down to that of the larger inner letters
_QUOTE_SIZE, _QUOTE_MARGIN = 14.5, 10
_PADDING = 9  # from a tile's edge to its title, with the gap between tiles
_INSET = 5.5  # from a tile's edge to its inner tiles
_INNER_MARGINS = (12, 8)  # what an inner tile needs beyond its label, across and down
_TITLE_SHARE = 0.32  # of a tile's height; a title that would take more is set smaller
_MOST_TILES = 36
_LEAST_INNER_SHARE = 0.035  # of its tile's pages; the label of a smaller part would take far more room than its due
# Words need wide tiles. Squares are laid out on a map narrowed by each of these, and then stretched back.
_STRETCHES = (1.4, 2, 1, 2.8)


@dataclass(frozen=True, slots=True)
class Group:
    """Pages under one name: a topic, a subtopic, a section, or a topic's pages in a section."""

    title: str
    pages: int
    anchor: str
    colour: int | None = None  # the topic's index
    parts: tuple["Group", ...] = ()  # largest first
    phrases: tuple[str, ...] = ()  # shown where the parts have no room
    quote: str = ""  # shown under the phrases, where there is still room
    filters: dict[str, str] = field(default_factory=dict)  # those that pick its pages from the table of all pages

    @property
    def label(self) -> str:
        return labels.shortened(self.title)

    @property
    def counted(self) -> str:
        return f"{self.label} {self.pages:,}"


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Tile:
    group: Group
    box: Box
    size: float  # of its title
    inner_size: float  # of the inner tiles' labels, or of the hint
    # Inner tiles share the room by their pages, but none gets less than its label needs.
    rows: list[list[Group]] = field(default_factory=list)
    hint: str = ""  # phrases, where there are no inner tiles
    quote: str = ""


@dataclass(frozen=True, slots=True)
class Treemap:
    height: int
    tiles: list[Tile]
    too_small: list[Group]  # named under the map, since their tiles could not be read


def treemap(groups: list[Group]) -> Treemap:
    groups = sorted((group for group in groups if group.pages), key=lambda group: -group.pages)
    height = _HEIGHT if sum(1 + len(group.parts) for group in groups) > _FEW else _HEIGHT_FOR_FEW
    placed = _readable_layout(groups[:_MOST_TILES], height)
    shown = {id(group) for group, _ in placed}
    too_small = [group for group in groups if id(group) not in shown]
    return Treemap(height, [_tile(group, box) for group, box in placed], too_small)


def _readable_layout(groups: list[Group], height: float) -> list[tuple[Group, Box]]:
    """Leaves groups out, the smallest first, until every title fits."""
    groups = list(groups)
    while groups:
        attempts = []
        for stretch in _STRETCHES:
            placed = list(zip(groups, _boxes(groups, height, stretch), strict=True))
            misfits = [group for group, box in placed if _title_height(group, box, _TITLE_SIZES[-1]) > box.height]
            if not misfits:
                return placed
            attempts.append(misfits)
        least_harm = min(attempts, key=lambda misfits: sum(group.pages for group in misfits))
        groups.remove(least_harm[-1])
    return []


def _boxes(groups: list[Group], height: float, stretch: float) -> list[Box]:
    width = WIDTH / stretch
    areas = squarify.normalize_sizes([group.pages for group in groups], width, height)
    squares = squarify.squarify(areas, 0, 0, width, height)
    return [Box(square["x"] * stretch, square["y"], square["dx"] * stretch, square["dy"]) for square in squares]


def _title_height(group: Group, box: Box, size: float) -> float:
    return labels.height(group.counted, size, box.width - 2 * _PADDING) + 2 * _PADDING


def _tile(group: Group, box: Box) -> Tile:
    sizes = (size for size in _TITLE_SIZES if _title_height(group, box, size) <= _TITLE_SHARE * box.height)
    size = next(sizes, _TITLE_SIZES[-1])
    height = box.height - _title_height(group, box, size)
    inner_sizes = _INNER_SIZES if size - _INNER_SIZES[0] >= _LEAST_STEP else _INNER_SIZES[1:]

    # The larger letters are used where they leave out nothing more.
    layouts = {inner: _inner_rows(group, inner, box.width - 2 * _INSET, height) for inner in inner_sizes}
    inner = max(layouts, key=lambda inner: sum(map(len, layouts[inner])))
    if layouts[inner]:
        return Tile(group, box, size, inner, layouts[inner])

    width = box.width - 2 * _PADDING
    hints = {inner: _hint(group, inner, width, height - _INSET) for inner in inner_sizes}
    inner = max(hints, key=lambda inner: len(hints[inner]))
    needed = labels.height(hints[inner], inner, width) + labels.height(group.quote, _QUOTE_SIZE, width) + _QUOTE_MARGIN
    return Tile(group, box, size, inner, hint=hints[inner], quote=group.quote if needed <= height else "")


def _inner_rows(group: Group, size: float, width: float, height: float) -> list[list[Group]]:
    """As many of the largest parts as fit, and then one inner tile for the rest of its pages."""
    across, down = _INNER_MARGINS

    def height_of(part: Group) -> float:
        return labels.height(part.counted, size, width - across) + down

    parts = [
        part for part in group.parts if part.pages >= _LEAST_INNER_SHARE * group.pages and height_of(part) <= height
    ]
    for kept in range(len(parts), 0, -1):
        rest = group.pages - sum(part.pages for part in parts[:kept])
        shown = parts[:kept] + [Group("Other", rest, group.anchor, filters=group.filters)] * (rest > 0)
        # With this many to a row, inner tiles come out about twice as wide as they are high.
        ideal = max(1, round(math.sqrt(len(shown) * width / height / 2)))
        for most_in_row in (ideal, len(shown)):
            rows = _in_rows(shown, size, width, most_in_row)
            if sum(max(map(height_of, row)) for row in rows) <= height:
                return rows
    return []


def _in_rows(parts: list[Group], size: float, width: float, most_in_row: int) -> list[list[Group]]:
    rows: list[list[Group]] = []
    used = math.inf
    for part in parts:
        needed = labels.width(part.counted, size) + _INNER_MARGINS[0]
        if used + needed > width or len(rows[-1]) == most_in_row:
            rows.append([])
            used = 0
        rows[-1].append(part)
        used += needed
    return rows


def _hint(group: Group, size: float, width: float, height: float) -> str:
    """As many whole phrases as there is room for."""
    hint = ""
    for phrase in group.phrases:
        longer = f"{hint}, {phrase}" if hint else phrase
        if phrase.casefold() not in group.title.casefold() and labels.height(longer, size, width) <= height:
            hint = longer
    return hint
