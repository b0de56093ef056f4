"""Adds to a refusal from the rules something that the player can type instead."""

from __future__ import annotations

from bisect import bisect_left

from ..board import Board
from ..errors import IllegalMoveError
from ..grid import Cell, Join
from ..messages import Text, joined, tr
from ..moves import Action, Edit, apply
from .tokens import typed

VERB_WORDS = {Action.CROSS: "x", Action.DOT: "dot", Action.CLEAR: "erase"}


def try_edit(board: Board, edit: Edit) -> Board:
    """`apply`, for an edit whose cells are on the grid."""
    try:
        return apply(board, (edit,))
    except IllegalMoveError as refusal:
        advice: Text = ""
        if edit.action is Action.LAY:
            advice = _for_stroke(board, edit.cells)
        elif edit.action in VERB_WORDS:
            advice = _for_mark(board, edit)
        raise IllegalMoveError(joined(" ", refusal.message, advice)) from None


def _for_mark(board: Board, edit: Edit) -> Text:
    puzzle = board.puzzle
    other = next((cell for cell in (*edit.cells, *puzzle.cells) if cell not in puzzle.pieces), None)
    example = f"{VERB_WORDS[edit.action]} {other}"
    return tr("Name only other cells, as in {example}.", example=typed(example)) if other else ""


def _for_stroke(board: Board, cells: tuple[Cell, ...]) -> Text:
    fault = bisect_left(range(len(cells)), True, key=lambda at: _refused(board, cells[: at + 1]))
    before = apply(board, (Edit(Action.LAY, cells[:fault]),))
    step = cells[fault - 1 : fault + 1]
    full = max(step, key=lambda cell: len(before.ends.get(cell, ())))
    ways = [side for side in sorted(before.ends[full]) if full.step(side) in board.puzzle]
    for side in ways:
        if Join.between(full, full.step(side)) in board.joins:
            example = f"erase {full} {side}"
            return tr("To change course, erase first, as in {example}.", example=typed(example))
    if not ways:
        return tr("{cell} already meets both terminals.", cell=full)
    return tr("Keep to the two ends it has, as in {example}.", example=typed(f"{full} {ways[0]}"))


def _refused(board: Board, cells: tuple[Cell, ...]) -> bool:
    try:
        apply(board, (Edit(Action.LAY, cells),))
    except IllegalMoveError:
        return True
    return False
