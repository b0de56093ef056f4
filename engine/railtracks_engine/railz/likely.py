"""The cells to offer as one-tap buttons for the next tile."""

from __future__ import annotations

from ..grid import Cell, Side
from .dealing import CELLS, SIZE
from .game import Railz
from .tiles import Kind, Tile

_CELLS_FOR_EACH_SPARE = 4


def likely_cells(game: Railz, count: int) -> tuple[Cell, ...]:
    """Up to `count` free cells: where the tile fits its neighbours, and somewhere to discard it.

    It looks only at the cells next door and plans no loop. The cells come row by row, so their
    order recommends none of them.
    """
    if (tile := game.next_tile) is None or count < 1:
        return ()
    spare = sorted(game.free, key=lambda cell: _remoteness(game, cell), reverse=True)
    chosen = spare[: count // _CELLS_FOR_EACH_SPARE]
    fitting = sorted(game.free, key=lambda cell: _fit(game, tile, cell), reverse=True)
    chosen += [cell for cell in fitting if cell not in chosen][: count - len(chosen)]
    return tuple(cell for cell in game.free if cell in chosen)


def _remoteness(game: Railz, cell: Cell) -> int:
    return sum((at - SIZE // 2) ** 2 for at in cell) - 9 * (cell in game.stations)


def _fit(game: Railz, tile: Tile, cell: Cell) -> int:
    """The weights were fitted to the moves of programs that plan their loops."""
    fit = (5 if tile.kind is Kind.BONUS else 3) * (cell in game.stations) - 2 * _steps_outside(
        game, cell
    )
    if under := game.board.get(cell):
        fit += 3 if under.piece == tile.piece else -4
    for side in Side:
        beside, leaves = cell.step(side), side in tile.piece
        other = game.board.get(beside)
        if other and side.opposite in other.piece:
            fit += 3 if leaves else -1
        elif leaves and (beside not in CELLS or (other and other.kind is not Kind.BROKEN)):
            fit -= 12
        elif leaves:
            fit += 2 * (beside in game.stations) - 4 * _steps_outside(game, beside)
    return fit


def _steps_outside(game: Railz, cell: Cell) -> int:
    """How many steps outside the rectangle that holds the stations."""
    spans = zip(cell, zip(*game.stations, strict=True), strict=False)
    return sum(max(min(span) - at, at - max(span), 0) for at, span in spans)
