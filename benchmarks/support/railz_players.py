"""Simple ways to play Railz!, to measure the planner against. A player maps a `View` to a cell."""

from collections.abc import Iterator
from random import Random

from railtracks_engine.grid import Cell, Side
from railtracks_engine.railz import CURRENT_RULES, Kind, Loop, Railz
from railtracks_engine.railz.dealing import CELLS
from railtracks_engine.railz.loops import loop_through
from railtracks_engine.railz.planner import View

_BESIDE = {
    (cell, side): (cell.step(side), side.opposite)
    for cell in CELLS
    for side in Side
    if cell.step(side) in CELLS
}


def games(player, game: Railz) -> Iterator[Railz]:
    """The game after each of the player's moves."""
    while view := View.of(game):
        game = game.place(player(view))
        yield game


class RandomPlayer:
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def __call__(self, view: View) -> Cell:
        return self.rng.choice(view.free)


class Greedy(RandomPlayer):
    """Closes the best loop it can now; failing that, makes loop-like track by a station."""

    GAP_COST = 3
    """Per cell between the open ends."""

    def __call__(self, view: View) -> Cell:
        return max(view.free, key=lambda cell: (self._worth(view, cell), self.rng.random()))

    def _worth(self, view: View, cell: Cell) -> tuple[int, bool, float]:
        (one, first), (other, second) = (self._follow(view, cell, s) for s in view.tile.piece)
        if first == cell:
            tiles = loop_through({**view.board, cell: view.tile}, cell)
            passed = tuple(tiles.keys() & view.stations)
            return 1 + Loop(tiles, passed, CURRENT_RULES).points, False, 0
        if first is None or second is None:
            return 0, False, -one - other
        gap = abs(first.col - second.col) + abs(first.row - second.row)
        away = min(
            (abs(cell.col - s.col) + abs(cell.row - s.row) for s in view.stations), default=0
        )
        return 0, True, one + other - self.GAP_COST * (gap + away)

    @staticmethod
    def _follow(view: View, start: Cell, side: Side) -> tuple[int, Cell | None]:
        """The tiles met that way, and the cell the track then needs; None if it is blocked."""
        cell, length = start, 0
        while (cell, side) in _BESIDE:
            cell, entered = _BESIDE[cell, side]
            tile = view.board.get(cell)
            if cell == start:
                return length, cell if entered in view.tile.piece else None
            if tile is None or entered not in tile.piece:
                return length, cell if tile is None or tile.kind is Kind.BROKEN else None
            (side,) = tile.piece - {entered}
            length += 1
        return length, None
