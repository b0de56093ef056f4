"""Where the stations stand. Stored games replay through this, so its answers must never change.

They follow from the opening and the board, never from the tiles to come, so they give none away.
SHA-256 does the shuffling because `random` may shuffle differently in another Python.
"""

from __future__ import annotations

from collections.abc import Container, Mapping
from hashlib import sha256
from itertools import combinations

from ..grid import Cell, piece_name
from .dealing import CELLS, SIZE
from .tiles import Tile

_NEAREST = 3
_ROUND_TRIP = 14
"""The fewest tiles in a loop through all three: more than a cycle's 12 whole tiles."""
_SITES = tuple(cell for cell in CELLS if not {*cell} <= {0, SIZE - 1})  # all but the corners


def place_stations(
    opening: Mapping[Cell, Tile], moved: int, board: Container[Cell]
) -> tuple[Cell, ...]:
    """Three empty cells, row by row, for the stations once they have moved `moved` times."""
    seed = " ".join(f"{cell}{piece_name(opening[cell].piece)}" for cell in CELLS if cell in opening)
    empty = sorted(
        (cell for cell in _SITES if cell not in board),
        key=lambda cell: sha256(f"{seed} {moved} {cell}".encode()).digest(),
    )
    # A crowded board may have no three far enough apart, but a loop always leaves three empty.
    chosen = next(filter(_well_apart, combinations(empty, 3)), empty[:3])
    return tuple(cell for cell in CELLS if cell in chosen)


def _well_apart(cells: tuple[Cell, ...]) -> bool:
    steps = [abs(a.col - b.col) + abs(a.row - b.row) for a, b in combinations(cells, 2)]
    return min(steps) >= _NEAREST and sum(steps) == _ROUND_TRIP
