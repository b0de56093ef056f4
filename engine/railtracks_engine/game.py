"""A game is its puzzle, its moves and an undo position; the board is replayed from them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .board import Board
from .errors import IllegalMoveError
from .grid import Cell
from .moves import Action, Edit, Move, apply, replay
from .puzzle import Puzzle

UNDO_DEPTH = 200
"""How many moves can always be undone one by one. Older ones merge, so a game's size is bounded."""


@dataclass(frozen=True)
class Game:
    puzzle: Puzzle
    moves: tuple[Move, ...] = ()
    position: int = 0
    """How many of the moves are in force; the rest can be redone."""

    @cached_property
    def board(self) -> Board:
        return replay(Board(self.puzzle), self.moves[: self.position])

    @property
    def can_undo(self) -> bool:
        return self.position > 0

    @property
    def can_redo(self) -> bool:
        return self.position < len(self.moves)

    @property
    def recent(self) -> frozenset[Cell]:
        """The cells that the last move in force named."""
        move = self.moves[self.position - 1] if self.position else ()
        return frozenset(cell for edit in move for cell in edit.cells)

    def play(self, move: Move) -> Game:
        """The game after `move`. One that changes nothing is not recorded."""
        board = apply(self.board, move)
        if board == self.board:
            return self
        moves = (*self.moves[: self.position], _compact(move, board))
        if len(moves) > UNDO_DEPTH + 50:
            oldest = replay(Board(self.puzzle), moves[:-UNDO_DEPTH])
            moves = (_from_scratch(oldest), *moves[-UNDO_DEPTH:])
        game = Game(self.puzzle, moves, len(moves))
        vars(game)["board"] = board  # spares a replay
        return game

    def undo(self) -> Game:
        if not self.can_undo:
            raise IllegalMoveError("There is nothing to undo.")
        return Game(self.puzzle, self.moves, self.position - 1)

    def redo(self) -> Game:
        if not self.can_redo:
            raise IllegalMoveError("There is nothing to redo.")
        return Game(self.puzzle, self.moves, self.position + 1)


def _compact(move: Move, board: Board) -> Move:
    """A move far longer than the grid is stored as its result."""
    size = sum(1 + len(edit.cells) for edit in move)
    return _from_scratch(board) if size > 3 * len(board.puzzle.cells) else move


def _from_scratch(board: Board) -> Move:
    # Only a fixed piece's join or a terminal can share a cell with ×, and neither is laid here.
    return (
        Edit(Action.RESTART),
        Edit(Action.CROSS, tuple(sorted(board.empty))),
        *(Edit(Action.LAY, join) for join in sorted(board.joins)),
        Edit(Action.DOT, tuple(sorted(board.dots))),
    )
