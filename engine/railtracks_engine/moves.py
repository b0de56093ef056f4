"""Moves, and what they do to a board.

Text, buttons and drags all become one `Move`, which applies whole or not at all. A move is only
ever checked against the grid and the fixed pieces, never against the solution.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .board import Board
from .errors import IllegalMoveError, RailTracksError, UnreadableMoveError
from .grid import Cell, Join, Side, joins_along


class Action(StrEnum):
    """The values are stored in saved games, so none may change its meaning."""

    LAY = "lay"  # track along a stroke
    LIFT = "lift"  # the player's track along a stroke
    CLEAR = "clear"  # the player's track and marks in each cell
    CROSS = "cross"  # × in each cell, in place of the player's track
    DOT = "dot"  # ● in each cell
    WIPE = "wipe"  # all the player's track; marks stay
    RESTART = "restart"  # all the player's track and marks


class Edit(NamedTuple):
    action: Action
    cells: tuple[Cell, ...] = ()


Move = tuple[Edit, ...]


def stroke(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """What is left of a walk when going back over its last cells takes them back."""
    kept: list[Cell] = []
    for cell in cells:
        if len(kept) > 1 and kept[-2] == cell:
            kept.pop()
        else:
            kept.append(cell)
    return tuple(kept)


def drag(board: Board, cells: Iterable[Cell]) -> Move:
    """A stroke of the pad or a pointer: one that starts along the player's track removes it."""
    walk = stroke(cells)
    free = [join for join in joins_along(walk) if join not in board.puzzle.fixed_joins]
    return (Edit(Action.LIFT if free and free[0] in board.joins else Action.LAY, walk),)


def cross_finished_lines(board: Board) -> Move:
    """× in the blank cells of every line that has its count."""
    puzzle = board.puzzle
    finished = (line for line in puzzle.lines if board.filled(line) == puzzle.count_of(line))
    cells = {cell for line in finished for cell in board.blank_in(line)}
    return (Edit(Action.CROSS, tuple(sorted(cells))),)


def apply(board: Board, move: Move) -> Board:
    """The board after `move`. Raises `IllegalMoveError`, naming the step at fault."""
    draft = _Draft(board)
    for edit in move:
        draft.check(edit)
        draft.make(edit)
    return draft.board()


def replay(board: Board, moves: Iterable[Move]) -> Board:
    """The board after moves that were checked when they were made."""
    draft = _Draft(board)
    for move in moves:
        for edit in move:
            draft.make(edit)
    return draft.board()


@lru_cache(maxsize=2048)  # every save writes the whole history again
def write_move(move: Move) -> str:
    """The stored form, such as `lay B3 C3;cross D4`."""
    return ";".join(" ".join([edit.action, *map(str, edit.cells)]) for edit in move)


@lru_cache(maxsize=2048)
def read_move(text: str) -> Move:
    """The inverse of `write_move`. What people type is read by `notation`."""
    try:
        return tuple(
            Edit(Action(action), tuple(map(Cell.named, cells)))
            for action, *cells in (edit.split(" ") for edit in text.split(";") if edit)
        )
    except (RailTracksError, ValueError):
        raise UnreadableMoveError("That is not a move.") from None


class _Draft:
    """A board under change. Whole games are replayed often, so it is frozen only once."""

    def __init__(self, board: Board) -> None:
        self.puzzle = board.puzzle
        self.joins, self.empty, self.dots = set(board.joins), set(board.empty), set(board.dots)

    def board(self) -> Board:
        joins = frozenset(self.joins - self.puzzle.fixed_joins)
        return Board(self.puzzle, joins, frozenset(self.empty), frozenset(self.dots))

    def make(self, edit: Edit) -> None:
        action, cells = edit
        match action:
            case Action.LAY:
                joins, covered = _walked(cells)
                self.joins |= joins
                self.empty -= covered
                self.dots -= covered
            case Action.LIFT:
                self.joins -= _walked(cells)[0]
            case Action.CLEAR | Action.CROSS:
                self.joins.difference_update(join for cell in cells for join in _around(cell))
                self.dots.difference_update(cells)
                self.empty.difference_update(cells)
                if action is Action.CROSS:
                    self.empty.update(cells)
            case Action.DOT:
                self.empty.difference_update(cells)
                self.dots.update(cells)
            case Action.WIPE:
                self.joins.clear()
            case Action.RESTART:
                self.joins, self.empty, self.dots = set(), set(), set()

    def check(self, edit: Edit) -> None:
        action, cells = edit
        if action in (Action.LAY, Action.LIFT):
            self._check_steps(cells)
        for cell in cells:
            if cell not in self.puzzle:
                raise IllegalMoveError(f"{cell} is not on this grid.")
        if action is Action.LAY:
            self._check_ends(stroke(cells))
        elif action in (Action.CLEAR, Action.CROSS, Action.DOT):
            for cell in cells:
                if cell in self.puzzle.pieces:
                    raise IllegalMoveError(f"{cell} is a fixed piece, which cannot be changed.")

    def _check_steps(self, cells: tuple[Cell, ...]) -> None:
        for cell, onto in pairwise(cells):
            side = cell.side_towards(onto)
            if side is None:
                raise IllegalMoveError(f"{cell} and {onto} do not share a side.")
            if cell in self.puzzle and onto not in self.puzzle:
                raise IllegalMoveError(f"{cell} {side} leaves the grid.")

    def _check_ends(self, cells: tuple[Cell, ...]) -> None:
        puzzle = self.puzzle
        track = self.joins | puzzle.fixed_joins
        for start, onto in pairwise(cells):
            join = Join.between(start, onto)
            if join in track:
                continue
            track.add(join)
            step = f"{start} {start.side_towards(onto)}"
            for cell in (start, onto):
                if cell in puzzle.pieces:
                    raise IllegalMoveError(f"{step} would change the fixed piece at {cell}.")
                terminals = (cell == puzzle.a.cell) + (cell == puzzle.b.cell)
                if terminals + len(track.intersection(_around(cell))) > 2:
                    raise IllegalMoveError(f"{step} would give {cell} three ends.")


@lru_cache(maxsize=2048)
def _walked(cells: tuple[Cell, ...]) -> tuple[frozenset[Join], frozenset[Cell]]:
    """A stroke's joins, and the cells that they cover."""
    joins = frozenset(joins_along(stroke(cells)))
    return joins, frozenset(cell for join in joins for cell in join)


def _around(cell: Cell) -> list[Join]:
    return [Join.between(cell, cell.step(side)) for side in Side]
