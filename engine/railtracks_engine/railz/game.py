"""A game of Railz! is its deal and the cells chosen so far; the rest is replayed from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..errors import IllegalMoveError
from ..grid import Cell
from .dealing import CELLS, SIZE, Deal
from .loops import Loop, loop_through
from .tiles import TILES, Kind, Tile


class _Table(NamedTuple):
    board: dict[Cell, Tile]
    loops: tuple[Loop, ...] = ()
    last_loop: Loop | None = None


@dataclass(frozen=True)
class Railz:
    deal: Deal
    moves: tuple[Cell, ...] = ()

    @property
    def board(self) -> Mapping[Cell, Tile]:
        return self._table.board

    @property
    def loops(self) -> tuple[Loop, ...]:
        """Every loop closed so far, the oldest first."""
        return self._table.loops

    @property
    def last_loop(self) -> Loop | None:
        """The loop that the last move closed, if it closed one."""
        return self._table.last_loop

    @property
    def score(self) -> int:
        return sum(loop.points for loop in self.loops)

    @property
    def cycles(self) -> int:
        return len(self.deal.tiles) // len(TILES)

    @property
    def cycle(self) -> int:
        """The next tile's cycle, from 1; the last one once the tiles have run out."""
        return min(len(self.moves) // len(TILES) + 1, self.cycles)

    @cached_property
    def free(self) -> tuple[Cell, ...]:
        """Where the next tile may go, row by row: empty cells and broken tiles."""
        if len(self.moves) >= len(self.deal.tiles):
            return ()
        board = self.board
        return tuple(cell for cell in CELLS if _takes_a_tile(board, cell))

    @property
    def over(self) -> bool:
        return not self.free

    @property
    def next_tile(self) -> Tile | None:
        return None if self.over else self.deal.tiles[len(self.moves)]

    @property
    def to_come(self) -> tuple[Tile, ...]:
        """The rest of this cycle after the next tile, in an order that hides the shuffle."""
        if self.over:
            return ()
        rest = set(self.deal.tiles[len(self.moves) + 1 : self.cycle * len(TILES)])
        return tuple(tile for tile in TILES if tile in rest)

    def place(self, cell: Cell) -> Railz:
        """The game with the next tile at `cell`. Raises `IllegalMoveError`."""
        game = Railz(self.deal, (*self.moves, cell))
        table = self._table._replace(board=dict(self.board))
        vars(game)["_table"] = self._play(table, len(self.moves), cell)  # spares a replay
        return game

    @cached_property
    def _table(self) -> _Table:
        table = _Table(dict(self.deal.opening))
        for turn, cell in enumerate(self.moves):
            table = self._play(table, turn, cell)
        return table

    def _play(self, table: _Table, turn: int, cell: Cell) -> _Table:
        """Changes the table's board in place, so the caller must own it."""
        board = table.board
        self._check(board, turn, cell)
        board[cell] = self.deal.tiles[turn]
        loop = loop_through(board, cell)
        if loop is None:
            return _Table(board, table.loops)
        for looped in loop.tiles:
            del board[looped]
        return _Table(board, (*table.loops, loop), loop)

    def _check(self, board: Mapping[Cell, Tile], turn: int, cell: Cell) -> None:
        if turn >= len(self.deal.tiles):
            raise IllegalMoveError("This game is over: every tile has been played.")
        on_board = 0 <= cell.col < SIZE and 0 <= cell.row < SIZE
        if on_board and _takes_a_tile(board, cell):
            return
        if not any(_takes_a_tile(board, other) for other in CELLS):
            raise IllegalMoveError("This game is over: no cell can take another tile.")
        if not on_board:
            raise IllegalMoveError(
                f"{cell} is not on the board, which runs from A1 to {CELLS[-1]}."
            )
        raise IllegalMoveError(f"{cell} is taken. Choose an empty cell or a broken tile.")


def _takes_a_tile(board: Mapping[Cell, Tile], cell: Cell) -> bool:
    return cell not in board or board[cell].kind is Kind.BROKEN
