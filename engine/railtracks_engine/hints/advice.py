"""The next hint for a board, and all the hints for a puzzle."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ..board import Board
from ..errors import IllegalMoveError
from ..logic.techniques import Clues
from ..messages import tr
from ..puzzle import Puzzle
from ..solver import Solution
from .mistakes import mistake_on
from .planner import Planner
from .tiers import hint_of, recalled, revealed
from .types import Facts, Hint

_NOTHING = Facts()


class Stage(NamedTuple):
    board: Board
    """As it stands before the hint."""
    known: Facts
    """What earlier hints have proved and the board does not show."""
    hint: Hint


def next_hint(board: Board, solution: Solution, known: Facts = _NOTHING) -> Hint:
    """The board's mistake, or else its easiest next join. `known` is not argued again.

    A join that is known but not yet made comes before any other.
    """
    if board.solved:
        raise IllegalMoveError(tr("This puzzle is solved, so there is nothing left to hint at."))
    if mistake := mistake_on(board, solution):
        return mistake
    clues = Clues.of(board.puzzle)
    lattice, truth = clues.lattice, clues.truth(solution)
    yes = lattice.mask(board.dots | known.track, board.track)
    no = lattice.mask(board.empty | known.empty, board.walls | known.closed)
    planner, position = Planner(clues, truth), clues.start(yes & truth, no & ~truth)
    unmade = lattice.mask(joins=known.joined - board.track) & truth
    plan = planner.reminder(position, unmade) if unmade else planner.plan(position)
    if plan.proof:
        return hint_of(board, clues, plan)
    return (recalled if unmade else revealed)(board, lattice.join_at[plan.join])


def walkthrough(puzzle: Puzzle, solution: Solution) -> tuple[Stage, ...]:
    """The hints that solve the puzzle from the empty board."""
    stages, board, known = [], Board(puzzle), _NOTHING
    while not board.solved:
        stage, board, known = follow(next_hint(board, solution, known), board, known)
        stages.append(stage)
    return tuple(stages)


def follow(hint: Hint, board: Board, known: Facts) -> tuple[Stage, Board, Facts]:
    """The hint as a stage, then the board with its join made, and all that is known by then."""
    assert hint.join
    after = replace(board, joins=board.joins | {hint.join})
    return Stage(board, unseen(known, board), hint), after, known | hint.proved


def unseen(known: Facts, board: Board) -> Facts:
    """The facts worth drawing: those that the board does not already show or overrule."""
    marked = board.counted | board.empty
    shut = known.empty | board.empty | {cell for cell, ends in board.ends.items() if len(ends) > 1}
    return Facts(
        track=known.track - marked,
        empty=known.empty - marked,
        joined=known.joined - board.track - board.walls,
        closed=frozenset(filter(shut.isdisjoint, known.closed - board.track - board.walls)),
    )
