"""Where each cell and side of a grid sits in a bitboard: an integer used as a set.

A grid of W×H cells is a lattice of (2W+1)×(2H+1) spots, numbered row by row, and spot n is bit n.
For a grid of 2×1, whose `stride` from one row of spots to the next is 5:

    +  -  +  -  +       0  1  2  3  4       o     a cell: A1 is 6 and B1 is 8
    |  o  |  o  |       5  6  7  8  9       - |   a side: 7 lies between A1 and B1
    +  -  +  -  +      10 11 12 13 14       +     never used

Everything else follows from three facts about this layout:

- A cell's sides are 1 and `stride` away from it. So shifting a set of cells by those amounts gives
  all their sides at once, and shifting a set of sides gives their cells (and some unused spots,
  which `& cells` removes).
- The border's sides are spots too. A terminal is just a join on the border, so every track cell
  has exactly two joins. And no cell is at the end of a row of spots, so its shifts never wrap.
- The side between two neighbours is midway between them: `(one + other) // 2`. From a cell, the
  neighbour across `side` is `2 * side - cell`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, combinations
from operator import or_

from ..grid import Axis, Cell, Join, Line, Side


def spots(mask: int) -> Iterator[int]:
    """The set bits, in reading order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(found: Iterable[int]) -> int:
    mask = 0
    for spot in found:
        mask |= 1 << spot
    return mask


class Lattice:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = stride = 2 * width + 1
        self.steps = {Side.UP: -stride, Side.DOWN: stride, Side.LEFT: -1, Side.RIGHT: 1}
        self.spot_of = {
            Cell(col, row): (2 * row + 1) * stride + 2 * col + 1
            for row in range(height)
            for col in range(width)
        }
        self.cell_at = {spot: cell for cell, spot in self.spot_of.items()}
        self.cells = mask_of(self.cell_at)
        self.sides = self.spread(self.cells)
        self.around = {spot: self.spread(1 << spot) for spot in self.cell_at}
        self.beside = {side: self._beside(side) for side in spots(self.sides)}
        """A side's two cells. Beyond the border lies a negative number, far from any cell."""
        self.join_at = {
            side: Join(self.cell_at[one], self.cell_at[other])
            for side, (one, other) in self.beside.items()
            if other > 0
        }
        self.side_of = {join: side for side, join in self.join_at.items()}
        self.inner = mask_of(self.join_at)
        self.border = tuple(spots(self.sides ^ self.inner))
        self.neighbours = {
            spot: self.spread(sides & self.inner) & self.cells ^ 1 << spot
            for spot, sides in self.around.items()
        }
        self.lines = (
            *(Line(Axis.COLUMN, col) for col in range(width)),
            *(Line(Axis.ROW, row) for row in range(height)),
        )
        self.line_masks = tuple(map(self._cells_in, self.lines))
        self.before = (
            *accumulate(self.line_masks[: width - 1], or_, initial=0),
            *accumulate(self.line_masks[width:-1], or_, initial=0),
        )
        """For each line, the cells to the left of it or above it."""
        self.pieces = {
            spot: tuple(map(mask_of, combinations(spots(sides), 2)))
            for spot, sides in self.around.items()
        }
        """For each cell, the six pairs of sides that track could use."""

    def spread(self, mask: int) -> int:
        """The spots next to those in `mask`: for cells, their sides."""
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def edge_of(self, cells: int) -> int:
        """The sides around an area: those that just one of its cells has."""
        return cells << 1 ^ cells >> 1 ^ cells << self.stride ^ cells >> self.stride

    def side(self, cell: Cell, side: Side) -> int:
        return self.spot_of[cell] + self.steps[side]

    def lines_through(self, spot: int) -> tuple[int, int]:
        """A cell's row and column, as indexes into `lines`."""
        col, row = self.cell_at[spot]
        return self.width + row, col

    def mask(self, cells: Iterable[Cell] = (), joins: Iterable[Join] = ()) -> int:
        return mask_of(map(self.spot_of.__getitem__, cells)) | mask_of(
            map(self.side_of.__getitem__, joins)
        )

    def cells_of(self, mask: int) -> list[Cell]:
        return [self.cell_at[spot] for spot in spots(mask & self.cells)]

    def joins_of(self, mask: int) -> list[Join]:
        return [self.join_at[spot] for spot in spots(mask & self.inner)]

    def connected(self, start: int, within: int) -> int:
        """Every spot that can be reached from `start` without leaving `within`."""
        stride, reached = self.stride, 0
        while start != reached:
            reached = start
            start |= (start << 1 | start >> 1 | start << stride | start >> stride) & within
        return reached

    def _beside(self, side: int) -> tuple[int, int]:
        found = [side + step for step in self.steps.values() if side + step in self.cell_at]
        return found[0], found[1] if len(found) == 2 else -side - 4 * self.stride

    def _cells_in(self, line: Line) -> int:
        by_row = line.axis is Axis.ROW
        return mask_of(spot for cell, spot in self.spot_of.items() if cell[by_row] == line.at)


lattice_of = cache(Lattice)
