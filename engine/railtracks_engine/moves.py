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
from .messages import tr
from .puzzle import Puzzle


class Action(StrEnum):
    """The values are stored in saved games, so none may change its meaning."""

    LAY = "lay"  # track along a stroke, in place of the marks and walls in its way
    LIFT = "lift"  # the player's track and walls along a stroke
    CLEAR = "clear"  # the player's track and marks in each cell, and the walls around it
    CROSS = "cross"  # × in each cell, in place of the player's track
    DOT = "dot"  # ● in each cell
    WALL = "wall"  # a wall between each pair of cells, in place of the player's track
    WIPE = "wipe"  # all the player's track; marks and walls stay
    RESTART = "restart"  # all the player's track, marks and walls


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


def cross_finished_lines(board: Board) -> Move:
    """× in the blank cells of every line that has its count."""
    return (Edit(Action.CROSS, tuple(sorted(board.blank_in_finished_lines))),)


def apply(board: Board, move: Move) -> Board:
    """The board after `move`. Raises `IllegalMoveError`, naming the step at fault."""
    draft = _Draft(board)
    for edit in move:
        draft.check(edit)
        draft.make(edit)
    return draft.board()


def apply_sparing(board: Board, move: Move, theirs: Board) -> Board:
    """Like `apply`, but a mark of `theirs` goes only by an edit aimed at its cell or stretch."""
    taken = {cell for join in theirs.joins for cell in join} | theirs.empty | theirs.dots
    is_whole_line = any(edit.action is Action.WIPE for edit in move)
    for edit in move:
        action, cells = edit
        if action in (Action.CROSS, Action.DOT) and len(cells) > 1:
            board = apply(board, (Edit(action, tuple(c for c in cells if c not in taken)),))
            continue
        after = apply(board, (edit,))
        if _erases_a_range(edit, board):
            after = Board(
                board.puzzle,
                after.joins | (theirs.joins & board.joins),
                after.empty | (theirs.empty & board.empty),
                after.dots | (theirs.dots & board.dots),
                after.walls | (theirs.walls & board.walls),
            )
        board = after
    covered = (theirs.empty - board.empty).union(*(theirs.walls - board.walls))
    if is_whole_line and covered:
        raise in_the_way(min(covered))
    return board


def in_the_way(cell: Cell) -> IllegalMoveError:
    return IllegalMoveError(
        tr("Another player's mark at {cell} is in the way. Clear it to lay track there.", cell=cell)
    )


def check_on_grid(puzzle: Puzzle, cell: Cell) -> None:
    if cell not in puzzle:
        raise IllegalMoveError(tr("{cell} is not on this grid.", cell=cell))


def check_step(puzzle: Puzzle, cell: Cell, side: Side) -> None:
    if cell.step(side) not in puzzle:
        raise IllegalMoveError(tr("{cell} {direction} leaves the grid.", cell=cell, direction=side))


def write_move(move: Move) -> str:
    """The exported form, such as `lay B3 C3;cross D4`."""
    return ";".join(" ".join([edit.action, *map(str, edit.cells)]) for edit in move)


def read_move(text: str) -> Move:
    """The inverse of `write_move`. What people type is read by `notation`."""
    try:
        return tuple(
            Edit(Action(action), tuple(map(Cell.named, cells)))
            for action, *cells in (edit.split(" ") for edit in text.split(";") if edit)
        )
    except (RailTracksError, ValueError):
        raise UnreadableMoveError(tr("That is not a move.")) from None


class _Draft:
    """A board under change, frozen once when the whole move has been made."""

    def __init__(self, board: Board) -> None:
        self.puzzle = board.puzzle
        self.joins, self.empty, self.dots = set(board.joins), set(board.empty), set(board.dots)
        self.walls = set(board.walls)

    def board(self) -> Board:
        joins = frozenset(self.joins - self.puzzle.fixed_joins)
        empty, dots, walls = frozenset(self.empty), frozenset(self.dots), frozenset(self.walls)
        return Board(self.puzzle, joins, empty, dots, walls)

    def make(self, edit: Edit) -> None:
        action, cells = edit
        match action:
            case Action.LAY:
                joins = set(joins_along(stroke(cells)))
                covered = {cell for join in joins for cell in join}
                self.joins |= joins
                self.walls -= joins
                self.empty -= covered
                self.dots -= covered
            case Action.LIFT:
                joins = set(joins_along(stroke(cells)))
                self.joins -= joins
                self.walls -= joins
            case Action.CLEAR | Action.CROSS:
                sides = {side for cell in set(cells) for side in _around(cell)}
                self.joins -= sides
                self.dots.difference_update(cells)
                self.empty.difference_update(cells)
                if action is Action.CROSS:
                    self.empty.update(cells)
                else:
                    self.walls -= sides
            case Action.DOT:
                self.empty.difference_update(cells)
                self.dots.update(cells)
            case Action.WALL:
                sides = {Join.between(*pair) for pair in _pairs(cells)}
                self.joins -= sides
                self.walls |= sides
            case Action.WIPE:
                self.joins.clear()
            case Action.RESTART:
                self.joins, self.empty, self.dots, self.walls = set(), set(), set(), set()

    def check(self, edit: Edit) -> None:
        action, cells = edit
        if action in (Action.LAY, Action.LIFT):
            self._check_steps(pairwise(cells))
        elif action is Action.WALL:
            self._check_walls(cells)
        for cell in cells:
            check_on_grid(self.puzzle, cell)
        if action is Action.LAY:
            self._check_ends(stroke(cells))
        elif action in (Action.CLEAR, Action.CROSS, Action.DOT):
            for cell in cells:
                if cell in self.puzzle.pieces:
                    raise IllegalMoveError(
                        tr("{cell} is a fixed piece, which cannot be changed.", cell=cell)
                    )

    def _check_walls(self, cells: tuple[Cell, ...]) -> None:
        if len(cells) % 2:
            raise IllegalMoveError(tr("A wall goes between two cells."))
        for cell, other in _pairs(cells):
            if cell in self.puzzle and other not in self.puzzle and cell.side_towards(other):
                raise IllegalMoveError(
                    tr(
                        "That side of {cell} is the edge of the grid, which needs no wall.",
                        cell=cell,
                    )
                )
            if Join.between(cell, other) in self.puzzle.fixed_joins:
                raise IllegalMoveError(
                    tr(
                        "A fixed piece joins {cell} to {other}, so no wall can go there.",
                        cell=cell,
                        other=other,
                    )
                )
        self._check_steps(_pairs(cells))

    def _check_steps(self, steps: Iterable[tuple[Cell, Cell]]) -> None:
        for cell, onto in steps:
            side = cell.side_towards(onto)
            if side is None:
                raise IllegalMoveError(
                    tr("{cell} and {other} do not share a side.", cell=cell, other=onto)
                )
            if cell in self.puzzle:
                check_step(self.puzzle, cell, side)

    def _check_ends(self, cells: tuple[Cell, ...]) -> None:
        puzzle = self.puzzle
        track = self.joins | puzzle.fixed_joins
        for start, onto in pairwise(cells):
            join = Join.between(start, onto)
            if join in track:
                continue
            track.add(join)
            step = {"start": start, "direction": start.side_towards(onto)}
            for cell in (start, onto):
                if cell in puzzle.pieces:
                    raise IllegalMoveError(
                        tr(
                            "{start} {direction} would change the fixed piece at {cell}.",
                            cell=cell,
                            **step,
                        )
                    )
                terminals = (cell == puzzle.a.cell) + (cell == puzzle.b.cell)
                if terminals + len(track.intersection(_around(cell))) > 2:
                    raise IllegalMoveError(
                        tr("{start} {direction} would give {cell} three ends.", cell=cell, **step)
                    )


def _erases_a_range(edit: Edit, board: Board) -> bool:
    """A stroke that follows track or walls all the way is a stretch. Any other is a range."""
    if edit.action is Action.LIFT:
        return not (board.track | board.walls).issuperset(joins_along(stroke(edit.cells)))
    return edit.action is Action.WIPE or (edit.action is Action.CLEAR and len(edit.cells) > 1)


def _pairs(cells: tuple[Cell, ...]) -> Iterable[tuple[Cell, Cell]]:
    return zip(cells[::2], cells[1::2], strict=True)


@lru_cache(maxsize=1024)
def _around(cell: Cell) -> tuple[Join, ...]:
    return tuple(Join.between(cell, cell.step(side)) for side in Side)
