"""What stands around a grid: its frame, coordinates, counts and stations."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from railtracks_engine.board import Board, CountStatus
from railtracks_engine.grid import Axis, Cell, Line, Side
from railtracks_engine.hints.types import Highlight
from railtracks_engine.puzzle import Puzzle

from . import scenery, signs, track
from .layout import LANE, Layout
from .stencils import CENTRE
from .themes import Colours
from .tiles import Layer, Mosaic

_STRAIGHT = {side: frozenset({side, side.opposite}) for side in Side}


def draw_frame(mosaic: Mosaic, layout: Layout) -> None:
    left, top, right, bottom = layout.grid
    width = layout.frame
    mosaic.fill((left - width, top - width, right + width, bottom + width), mosaic.colours.frame)


def draw_coordinates(mosaic: Mosaic, layout: Layout, width: int, height: int) -> None:
    colours = mosaic.colours
    size = 0.43 if max(width, height) <= 8 else 0.47
    places = [(str(row + 1), Cell(0, row), Side.LEFT) for row in range(height)]
    places += [(chr(ord("A") + col), Cell(col, height - 1), Side.DOWN) for col in range(width)]
    for text, cell, side in places:
        layer = (colours.quiet, signs.label(text, CENTRE, size, False))
        mosaic.put_within(layout.label_box(cell, side), colours.page, [layer])


class Count(NamedTuple):
    """How a line's count looks."""

    line: Line
    status: CountStatus = CountStatus.OPEN
    backing: tuple[Layer, ...] = ()


def changed_counts(board: Board, highlight: Highlight, colours: Colours) -> Iterator[Count]:
    """The counts that do not look as they do on an empty board."""
    pointed_at = highlight.lines | highlight.broken_lines
    for line, status in board.statuses.items():
        if line in pointed_at:
            broken = line in highlight.broken_lines
            colour = colours.bad_cell if broken else colours.hint_cell
            yield Count(line, status, ((colour, signs.square(CENTRE, 0.39, 0.14)),))
        elif status is not CountStatus.OPEN:
            yield Count(line, status)


def draw_count(mosaic: Mosaic, layout: Layout, puzzle: Puzzle, count: Count) -> None:
    line, status, backing = count
    if line.axis is Axis.COLUMN:
        box = layout.label_box(Cell(line.at, 0), Side.UP)
    else:
        box = layout.label_box(Cell(puzzle.width - 1, line.at), Side.RIGHT)
    numeral = _count(puzzle.count_of(line), status, line.axis, mosaic.colours)
    mosaic.put_within(box, mosaic.colours.page, (*backing, *numeral))


def _count(count: int, status: CountStatus, axis: Axis, colours: Colours) -> list[Layer]:
    text, narrow = str(count), count < 10
    size = 0.62 if narrow else 0.5 if status is CountStatus.MET else 0.58
    # A numeral stays in line with its column or its fellows, unless the check needs the room.
    x = -0.1 if axis is Axis.ROW and narrow else 0
    if status is CountStatus.MET:
        x, beside = (x, x + 0.34) if narrow else (-0.12, 0.3)
        numeral = signs.label(text, (x, -0.03), size, True)
        return [(colours.good, numeral), (colours.good, signs.check((beside, -0.1)))]
    numeral = signs.label(text, (x, -0.03), size, True)
    if status is CountStatus.BROKEN:
        return [(colours.bad, numeral), (colours.bad, signs.wave((x, 0.3)))]
    return [(colours.ink, numeral)]


def draw_stations(mosaic: Mosaic, layout: Layout, puzzle: Puzzle) -> None:
    colours = mosaic.colours
    for name, (cell, side) in (("A", puzzle.a), ("B", puzzle.b)):
        siding = frozenset({side.opposite})
        layers = [
            (colours.frame, signs.border(siding, (1 - LANE) / 2 + layout.frame / layout.pixels)),
            (colours.rail, track.rails(_STRAIGHT[side], siding)),
            *scenery.station(name, colours),
        ]
        mosaic.put_within(layout.lane_box(cell, side), colours.page, layers)
