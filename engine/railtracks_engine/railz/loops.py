"""Finding a closed loop, and what it scores."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..grid import Cell
from .tiles import Kind, Tile

FIRST_RULES, CURRENT_RULES = 1, 2
"""A game stores the number of its house rules. What a number means must never change."""

STATION_POINTS = (0, 10, 100, 1000)
"""What a loop is worth, by how many stations it passes."""
BONUS_POINTS = 50
BROKEN_COST = 20


@dataclass(frozen=True)
class Loop:
    tiles: Mapping[Cell, Tile] = field(hash=False)
    """In order round the loop, from the tile that closed it."""
    stations: tuple[Cell, ...] = ()
    """The stations that it passed."""
    rules: int = FIRST_RULES

    def count(self, kind: Kind) -> int:
        return sum(tile.kind is kind for tile in self.tiles.values())

    @property
    def bonuses(self) -> int:
        """The bonus tiles that score: those on stations, or all of them under the first rules."""
        cells = self.tiles if self.rules == FIRST_RULES else self.stations
        return sum(self.tiles[cell].kind is Kind.BONUS for cell in cells)

    @property
    def points(self) -> int:
        if self.rules == FIRST_RULES:
            return (len(self.tiles) ** 2 * (1 + self.bonuses)) >> self.count(Kind.BROKEN)
        return points_for(len(self.stations), self.bonuses, self.count(Kind.BROKEN))


def points_for(stations: int, bonuses: int, broken: int) -> int:
    return max(0, STATION_POINTS[stations] + BONUS_POINTS * bonuses - BROKEN_COST * broken)


def loop_through(board: Mapping[Cell, Tile], start: Cell) -> dict[Cell, Tile] | None:
    """The tiles of the loop through `start`. A tile has two ends, so there is one at most."""
    tiles = {start: board[start]}
    cell, side = start, min(board[start].piece)
    while True:
        cell, entered = cell.step(side), side.opposite
        tile = board.get(cell)
        if tile is None or entered not in tile.piece:
            return None
        if cell == start:
            return tiles
        tiles[cell] = tile
        (side,) = tile.piece - {entered}
