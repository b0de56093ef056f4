"""Finds what a player has got wrong.

One hint shows one mistake: a run of wrong track, or a mark. Showing them all would let a board
filled with × marks buy the whole solution for the price of one hint.
"""

from __future__ import annotations

from ..board import Board
from ..grid import Cell, Join, joins_along
from ..solver import Solution
from . import wording
from .types import Highlight, Hint, Tier


def mistake_on(board: Board, solution: Solution) -> Hint | None:
    joins = board.joins.difference(joins_along(solution))
    marks = sorted(board.empty.intersection(solution) | board.dots.difference(solution))
    if joins:
        # Where the track from A first goes astray is most likely the root of the trouble.
        first = next((join for join in joins_along(board.route) if join in joins), min(joins))
        run = _run(first, joins)
        text = wording.wrong_track(run, more=len(run) < len(joins) or bool(marks))
        highlight = Highlight(wrong_joins=frozenset(run))
    elif marks:
        say = wording.wrong_cross if marks[0] in board.empty else wording.wrong_dot
        text = say(marks[0], more=len(marks) > 1)
        highlight = Highlight(wrong_cells=frozenset(marks[:1]))
    else:
        return None
    return Hint(None, None, (Tier(text, highlight),))


def _run(first: Join, joins: frozenset[Join]) -> list[Join]:
    """The joins that are connected to `first`, nearest first."""
    run = [first]
    cells: set[Cell] = set(first)
    while beside := sorted(join for join in joins.difference(run) if cells.intersection(join)):
        run += beside
        cells.update(*beside)
    return run
