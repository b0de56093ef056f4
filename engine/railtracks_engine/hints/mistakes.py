"""Finds what a player has got wrong.

One hint shows one mistake: a run of wrong track, a mark or a wall. Showing them all would let a
board filled with × marks buy the whole solution for the price of one hint.
"""

from __future__ import annotations

from ..board import Board
from ..grid import Cell, Join, joins_along
from ..messages import Text, all_of, joined, tr
from ..solver import Solution
from .types import Highlight, Hint, Remark

MOST_NAMED = 6
"""More joins than this are quicker to see on the picture than to read."""


def mistake_on(board: Board, solution: Solution) -> Hint | None:
    line = frozenset(joins_along(solution))
    joins, walls = board.joins - line, sorted(board.walls & line)
    marks = [*sorted(board.dots.difference(solution)), *_wrong_crosses(board, solution)]
    shown = 1
    if joins:
        # Where the track from A first goes astray is most likely the root of the trouble.
        first = next((join for join in joins_along(board.route) if join in joins), min(joins))
        run = _run(first, joins)
        message, highlight = _wrong_track(run), Highlight(wrong_joins=frozenset(run))
        shown = len(run)
    elif marks:
        message, highlight = (
            _wrong_mark(board, marks[0]),
            Highlight(wrong_cells=frozenset(marks[:1])),
        )
    elif walls:
        message, highlight = _wrong_wall(walls[0]), Highlight(wrong_walls=frozenset(walls[:1]))
    else:
        return None
    if shown < len(joins) + len(marks) + len(walls):
        more = tr("Something else is off too, so check what you built on this.")
        message = joined("\n", message, more)
    return Hint(None, None, (Remark(message, highlight),))


def _wrong_crosses(board: Board, solution: Solution) -> list[Cell]:
    """Leaves out those in lines that look finished, where Auto cross may have put them.

    Such a line holds wrong track or a wrong ●, which is the mistake that the player can mend.
    """
    counts = board.puzzle.counts.values()
    finished = (cells for cells, count in counts if len(cells & board.counted) == count)
    return sorted(board.empty.intersection(solution).difference(*finished))


def _wrong_track(run: list[Join]) -> Text:
    if len(run) == 1:
        return tr(
            "The track from {one} to {other} is not part of the solution. "
            "Take it out before you go on.",
            one=run[0].first,
            other=run[0].second,
        )
    return tr(
        "The joins {joins} are not part of the solution. Take them out before you go on.",
        joins=all_of(run, MOST_NAMED),
    )


def _wrong_mark(board: Board, cell: Cell) -> Text:
    if cell in board.empty:
        return tr(
            "{cell} is marked ×, but the line does run through it. Clear that mark.", cell=cell
        )
    return tr(
        "{cell} is marked ●, but the line does not run through it. Clear that mark.", cell=cell
    )


def _wrong_wall(wall: Join) -> Text:
    return tr(
        "There is a wall between {one} and {other}, but the line does cross there. "
        "Take the wall away.",
        one=wall.first,
        other=wall.second,
    )


def _run(first: Join, joins: frozenset[Join]) -> list[Join]:
    """The joins that are connected to `first`, nearest first."""
    run = [first]
    cells: set[Cell] = set(first)
    while beside := sorted(join for join in joins.difference(run) if cells.intersection(join)):
        run += beside
        cells.update(*beside)
    return run
