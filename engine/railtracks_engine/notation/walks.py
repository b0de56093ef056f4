"""Follows a stroke's words over the grid."""

from __future__ import annotations

from dataclasses import replace

from ..errors import IllegalMoveError, UnreadableMoveError
from ..grid import Axis, Cell, Line, Side
from ..puzzle import Puzzle
from .tokens import Gap
from .words import Word

_COMPASS = frozenset(("n", "s", "e", "w", "north", "south", "east", "west"))


def settle(words: list[Word]) -> list[Word]:
    """Decides each `D2`: a cell at the start or among cells, and a run beside a direction."""
    if not any(word.is_run for word in words):
        return words
    compass = any(word.is_run and word.text in _COMPASS for word in words)
    return words[:1] + [
        replace(word, cell=None)
        # E3 is far more often a cell than "east 3".
        if word.side and word.gap is not Gap.TO and (compass or word.text != "e")
        else word
        for word in words[1:]
    ]


def walk(words: list[Word], start: Cell, puzzle: Puzzle) -> list[Cell]:
    """Every cell passed, from the first word if it is a cell and otherwise from `start`."""
    for word in words:
        check(word, puzzle)
    if words[0].cell:
        start, words = words[0].cell, words[1:]
    cells = [start]
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else None
        if word.cell:
            cells += _straight_to(cells[-1], word, puzzle)
        elif word.side:
            if following and following.cell and word.count is None:
                _check_heading(cells[-1], word.side, following.cell)
            cells += _run(cells[-1], word.side, word.count or 1, puzzle, last=not following)
    return cells


def check(word: Word, puzzle: Puzzle) -> None:
    """Refuses a word that can be no part of a stroke on this grid."""
    if word.line:
        raise UnreadableMoveError(
            f"A whole {word.line.axis} can only be marked or erased, as in x row 3. "
            "For track, give cells, as in B3 to E3."
        )
    if word.cell:
        check_line(Line(Axis.COLUMN, word.cell.col), puzzle)
        check_line(Line(Axis.ROW, word.cell.row), puzzle)
    elif not word.side:
        raise UnreadableMoveError(
            f"“{word.text.upper()}” is not a direction, and as a cell it lacks a row number. "
            "A move looks like B3 right."
        )
    elif word.count == 0:
        raise UnreadableMoveError(f"A run of 0 goes nowhere. Give 1 or more, as in {word.side} 2.")


def check_line(line: Line, puzzle: Puzzle) -> None:
    if line not in puzzle.lines:
        nameable = 0 <= line.at < 26 if line.axis is Axis.COLUMN else line.at < 99
        raise IllegalMoveError(
            f"There is no {line if nameable else f'such {line.axis}'}: "
            f"cells run from A1 to {puzzle.cells[-1]}. A move looks like B3 right."
        )


def _run(start: Cell, side: Side, count: int, puzzle: Puzzle, last: bool) -> list[Cell]:
    cells = [start]
    for left in range(count, 0, -1):
        cell = cells[-1]
        if cell.step(side) in puzzle:
            cells.append(cell.step(side))
        elif not (last and left == 1 and (cell, side) in (puzzle.a, puzzle.b)):
            raise IllegalMoveError(_off_the_grid(cells, side, puzzle))
    return cells[1:]


def _off_the_grid(cells: list[Cell], side: Side, puzzle: Puzzle) -> str:
    start, edge = cells[0], cells[-1]
    if start != edge:
        return (
            f"{edge} {side} leaves the grid. The most that fits is {start} {side} {len(cells) - 1}."
        )
    return f"{edge} {side} leaves the grid. A step stays inside it, as in {edge} {side.opposite}."


def _check_heading(start: Cell, side: Side, goal: Cell) -> None:
    if _heading(start, goal) is side.opposite:
        raise UnreadableMoveError(
            f"{goal} is not {side} from {start}. Give one or the other, as in {start} to {goal}."
        )


def _heading(start: Cell, goal: Cell) -> Side | None:
    across, down = goal.col - start.col, goal.row - start.row
    signs = (across > 0) - (across < 0), (down > 0) - (down < 0)
    return Cell(0, 0).side_towards(Cell(*signs))


def _straight_to(start: Cell, word: Word, puzzle: Puzzle) -> list[Cell]:
    goal = word.cell
    assert goal is not None
    cells = [start]
    while cells[-1] != goal:
        side = _heading(start, goal)
        if side is None:
            raise UnreadableMoveError(_not_in_line(start, goal, word, puzzle))
        cells.append(cells[-1].step(side))
    return cells[1:]


def _not_in_line(start: Cell, goal: Cell, word: Word, puzzle: Puzzle) -> str:
    cause = f"{start} and {goal} are not in line, and a move cannot be diagonal."
    corner = f"name the corner, as in {start} {Cell(goal.col, start.row)} {goal}"
    if word.side and word.count and reach(start, word.side, word.count) in puzzle:
        return f"{cause} For a run, type {start} {word.side} {word.count}; or {corner}."
    return f"{cause} To turn, {corner}."


def reach(start: Cell, side: Side, count: int) -> Cell:
    """Where a run would end, on the grid or off it."""
    across, down = Cell(0, 0).step(side)
    return Cell(start.col + across * count, start.row + down * count)
