"""Where things go around a grid, in pixels.

Outwards from the grid come its frame, then a lane for stations on the sides that have any, then
the counts (above and right) or the coordinates (left and below). So nothing can collide.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from railtracks_engine.grid import Cell, Side
from railtracks_engine.puzzle import Puzzle

from .tiles import Box

LANE = 0.75
"""How deep a station's lane is, in cells."""

# The longest side that a cell size serves. There are few sizes, so that boards share their tiles.
_CELL_PIXELS = ((4, 112), (6, 88), (7, 80), (8, 72), (10, 56))
_SMALLEST_CELL = 48
_LABEL_DEPTH = {Side.UP: 0.8, Side.RIGHT: 0.88, Side.LEFT: 0.62, Side.DOWN: 0.58}
_PADDING = 0.06


@dataclass(frozen=True)
class Layout:
    pixels: int
    """The side of a cell."""
    frame: int
    grid: Box
    size: tuple[int, int]
    lanes: frozenset[Side] = frozenset()

    def corner(self, cell: Cell) -> tuple[int, int]:
        return self.grid[0] + cell.col * self.pixels, self.grid[1] + cell.row * self.pixels

    def box(self, cell: Cell) -> Box:
        left, top = self.corner(cell)
        return left, top, left + self.pixels, top + self.pixels

    def lane_box(self, cell: Cell, side: Side) -> Box:
        """The place for a station beside a border cell. It cuts through the frame."""
        return self._beside(cell, side, 0, _even(LANE * self.pixels))

    def label_box(self, cell: Cell, side: Side) -> Box:
        """The place for a count or a coordinate beside a border cell."""
        gap = _gap(self.pixels, side in self.lanes)
        return self._beside(cell, side, gap, gap + _even(_LABEL_DEPTH[side] * self.pixels))

    def _beside(self, cell: Cell, side: Side, near: int, far: int) -> Box:
        left, top, right, bottom = self.box(cell)
        match side:
            case Side.UP:
                return left, top - far, right, top - near
            case Side.DOWN:
                return left, bottom + near, right, bottom + far
            case Side.LEFT:
                return left - far, top, left - near, bottom
            case Side.RIGHT:
                return right + near, top, right + far, bottom


def layout_of(puzzle: Puzzle) -> Layout:
    return _lay_out(puzzle.width, puzzle.height, frozenset({puzzle.a.side, puzzle.b.side}))


@lru_cache(maxsize=128)
def _lay_out(width: int, height: int, lanes: frozenset[Side]) -> Layout:
    longest = max(width, height)
    pixels = next((size for most, size in _CELL_PIXELS if longest <= most), _SMALLEST_CELL)
    margin = {
        side: _gap(pixels, side in lanes) + _even(depth * pixels) + round(_PADDING * pixels)
        for side, depth in _LABEL_DEPTH.items()
    }
    left, top = margin[Side.LEFT], margin[Side.UP]
    right, bottom = left + width * pixels, top + height * pixels
    size = right + margin[Side.RIGHT], bottom + margin[Side.DOWN]
    return Layout(pixels, _gap(pixels, False), (left, top, right, bottom), size, lanes)


def _gap(pixels: int, lane: bool) -> int:
    """The distance from the grid to its labels, which is wider on a side with a station."""
    return _even(LANE * pixels) if lane else round(pixels / 24)


def _even(length: float) -> int:
    return 2 * round(length / 2)
