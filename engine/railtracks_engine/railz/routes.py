"""Every loop of up to 16 tiles that the board has room for, indexed for planning.

A route is a loop that is not built yet. A set of routes is an integer with one bit for each, so
"those that pass C3 and suit the tile on D3" is one `&` over all of them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from ..grid import Cell, Piece, Side
from .dealing import CELLS, SIZE
from .tiles import SHAPES, Kind, Tile

LONGEST = 16

Slot = int
"""A shape on a cell: `6 * cell + shape`, numbered as in `CELLS` and `SHAPES`."""


def slot_of(cell: Cell, piece: Piece) -> Slot:
    return len(SHAPES) * (cell.row * SIZE + cell.col) + SHAPES.index(piece)


def pieces_of(slots: Iterable[Slot]) -> dict[Cell, Piece]:
    return {CELLS[slot // len(SHAPES)]: SHAPES[slot % len(SHAPES)] for slot in slots}


class Routes:
    def __init__(self) -> None:
        self._routes: list[tuple[tuple[Slot, ...], int]] = []
        self.using = [0] * (len(CELLS) * len(SHAPES))
        """For each slot, the routes that have that shape on that cell."""
        self.of_length: dict[int, int] = defaultdict(int)
        for (length, width, height), outlines in sorted(_outlines().items()):
            using: dict[Slot, int] = defaultdict(int)
            for at, outline in enumerate(outlines):
                for slot in outline:
                    using[slot] |= 1 << at
            for cell in CELLS:
                if cell.col + width <= SIZE and cell.row + height <= SIZE:
                    first, shift = len(self._routes), slot_of(cell, SHAPES[0])
                    self._routes += [(outline, shift) for outline in outlines]
                    self.of_length[length] |= ((1 << len(outlines)) - 1) << first
                    for slot, routes in using.items():
                        self.using[slot + shift] |= routes << first
        self.all = (1 << len(self._routes)) - 1
        self.passing = {
            cell: sum(self.using[slot_of(cell, shape)] for shape in SHAPES) for cell in CELLS
        }

    def possible_on(self, board: Mapping[Cell, Tile]) -> int:
        """The routes that no whole tile stands in the way of."""
        routes = self.all
        for cell, tile in board.items():
            if tile.kind is not Kind.BROKEN:
                routes &= ~self.passing[cell] | self.using[slot_of(cell, tile.piece)]
        return routes

    def slots(self, routes: int) -> Iterator[list[Slot]]:
        """The slots of each route in the set."""
        digits = f"{routes:b}"
        at = len(digits)
        while (at := digits.rfind("1", 0, at)) >= 0:
            outline, shift = self._routes[len(digits) - 1 - at]
            yield [slot + shift for slot in outline]

    def by_count(self, routes: int, sets: Iterable[int]) -> list[int]:
        """`routes` split by how many of `sets` hold them: in none, in one, and so on."""
        at_least = [routes]
        for members in sets:
            grown = [fewer & members for fewer in at_least]
            at_least[1:] = [old | new for old, new in zip(at_least[1:], grown, strict=False)]
            if grown[-1]:
                at_least.append(grown[-1])
        return [these ^ more for these, more in zip(at_least, [*at_least[1:], 0], strict=True)]


@cache
def all_routes() -> Routes:
    return Routes()


def _outlines() -> dict[tuple[int, int, int], list[tuple[Slot, ...]]]:
    """Each loop once, pushed to the top left, by its length, width and height."""
    found = defaultdict(list)
    turns = {
        entered: [
            (Cell(0, 0).step(side), side.opposite, SHAPES.index(frozenset((entered, side))))
            for side in Side
            if side is not entered
        ]
        for entered in Side
    }
    # A loop starts from the left end of its top row, where it can only turn down and right.
    path = {(0, 0): SHAPES.index(frozenset((Side.DOWN, Side.RIGHT)))}

    def extend(row: int, col: int, entered: Side) -> None:
        for (across, down), entering, shape in turns[entered]:
            path[row, col] = shape
            onto = row + down, col + across
            way_back = abs(onto[0]) + abs(onto[1])
            if onto == (0, 0):
                rows, cols = zip(*path, strict=True)
                left = min(cols)
                outline = (len(SHAPES) * (r * SIZE + c - left) + s for (r, c), s in path.items())
                found[len(path), max(cols) - left + 1, max(rows) + 1].append(tuple(outline))
            elif onto > (0, 0) and onto not in path and len(path) + way_back <= LONGEST:
                extend(*onto, entering)
        del path[row, col]

    extend(0, 1, Side.LEFT)
    return found
