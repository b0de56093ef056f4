"""Finding a closed loop, and what it scores."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..grid import Cell
from .tiles import Kind, Tile


@dataclass(frozen=True)
class Loop:
    tiles: Mapping[Cell, Tile] = field(hash=False)
    """In order round the loop, from the tile that closed it."""

    def count(self, kind: Kind) -> int:
        return sum(tile.kind is kind for tile in self.tiles.values())

    @property
    def points(self) -> int:
        """Its length squared, that much again per bonus tile, halved per broken one."""
        return (len(self.tiles) ** 2 * (1 + self.count(Kind.BONUS))) >> self.count(Kind.BROKEN)


def loop_through(board: Mapping[Cell, Tile], start: Cell) -> Loop | None:
    """The loop through `start`. A tile has two ends, so there is one at most."""
    tiles = {start: board[start]}
    cell, side = start, min(board[start].piece)
    while True:
        cell, entered = cell.step(side), side.opposite
        tile = board.get(cell)
        if tile is None or entered not in tile.piece:
            return None
        if cell == start:
            return Loop(tiles)
        tiles[cell] = tile
        (side,) = tile.piece - {entered}
