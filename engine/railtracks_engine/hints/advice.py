"""The next hint for a board, and all the hints for a puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..board import Board
from ..errors import IllegalMoveError
from ..logic.planner import Planner
from ..logic.techniques import Clues
from ..puzzle import Puzzle
from ..solver import Solution
from . import wording
from .mistakes import mistake_on
from .tiers import hint_of
from .types import Facts, Hint

_NOTHING = Facts()


class Stage(NamedTuple):
    board: Board
    """As it stands before the hint."""
    known: Facts
    """What earlier hints have proved and the board does not show."""
    hint: Hint


def next_hint(board: Board, solution: Solution, known: Facts = _NOTHING) -> Hint:
    """The board's mistake, or else its easiest next join. `known` is not argued again."""
    if board.solved:
        raise IllegalMoveError(wording.SOLVED)
    if mistake := mistake_on(board, solution):
        return mistake
    clues = Clues.of(board.puzzle)
    lattice, truth = clues.lattice, clues.truth(solution)
    yes = lattice.mask(board.dots | known.track, board.track)
    no = lattice.mask(board.empty | known.empty, known.closed)
    plan = Planner(clues, truth).plan(clues.start(yes & truth, no & ~truth))
    return hint_of(board, clues, plan)


def walkthrough(puzzle: Puzzle, solution: Solution) -> tuple[Stage, ...]:
    """The hints that solve the puzzle from the empty board."""
    return tuple(stages(puzzle, solution))


def stages(puzzle: Puzzle, solution: Solution) -> Iterator[Stage]:
    """The walkthrough, a stage at a time."""
    board, known = Board(puzzle), _NOTHING
    while not board.solved:
        hint = next_hint(board, solution, known)
        assert hint.join
        yield Stage(board, unseen(known, board), hint)
        board, known = replace(board, joins=board.joins | {hint.join}), known | hint.proved


def unseen(known: Facts, board: Board) -> Facts:
    """The facts worth drawing: those that the board does not already show or overrule."""
    marked = board.counted | board.empty
    shut = known.empty | board.empty | {cell for cell, ends in board.ends.items() if len(ends) > 1}
    return Facts(
        track=known.track - marked,
        empty=known.empty - marked,
        closed=frozenset(side for side in known.closed - board.track if shut.isdisjoint(side)),
    )
