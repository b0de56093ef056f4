"""Follows a stroke's words over the grid."""

from __future__ import annotations

from dataclasses import replace

from ..errors import IllegalMoveError, UnreadableMoveError
from ..grid import Axis, Cell, Line, Side
from ..messages import Text, joined, tr
from ..puzzle import Puzzle
from .tokens import LOOKS_LIKE, Gap, typed
from .words import Word

_COMPASS = frozenset(("n", "s", "e", "w", "north", "south", "east", "west"))
WALL_FORM = tr(
    "Name the side, as in {side}, or the cells it parts, as in {cells}.",
    side=typed("wall B3 right"),
    cells=typed("wall B3 C3"),
)


def decide_runs(words: list[Word]) -> list[Word]:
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
            joined(
                " ",
                tr(
                    "A whole row can only be marked or erased, as in {example}.",
                    example=typed("x row 3"),
                )
                if word.line.axis is Axis.ROW
                else tr(
                    "A whole column can only be marked or erased, as in {example}.",
                    example=typed("x column B"),
                ),
                tr("For track, give cells, as in {example}.", example=typed("B3 to E3")),
            )
        )
    if word.cell:
        check_line(Line(Axis.COLUMN, word.cell.col), puzzle)
        check_line(Line(Axis.ROW, word.cell.row), puzzle)
    elif not word.side:
        cause = tr(
            "“{letter}” is not a direction, and as a cell it lacks a row number.",
            letter=word.text.upper(),
        )
        raise UnreadableMoveError(joined(" ", cause, LOOKS_LIKE))
    elif word.count == 0:
        raise UnreadableMoveError(
            tr(
                "A run of 0 goes nowhere. Give 1 or more, as in {example}.",
                example=typed(f"{word.side} 2"),
            )
        )


def check_line(line: Line, puzzle: Puzzle) -> None:
    if line in puzzle.lines:
        return
    last = puzzle.cells[-1]
    if line.axis is Axis.COLUMN and not 0 <= line.at < 26:
        cause = tr("There is no such column: cells run from A1 to {last}.", last=last)
    elif line.at >= 99:
        cause = tr("There is no such row: cells run from A1 to {last}.", last=last)
    else:
        cause = tr("There is no {line}: cells run from A1 to {last}.", line=line, last=last)
    raise IllegalMoveError(joined(" ", cause, LOOKS_LIKE))


def sides_named(words: list[Word], start: Cell, puzzle: Puzzle) -> list[tuple[Cell, Cell]]:
    """Each as its two cells. A direction is a side of the last cell named, or of `start`."""
    for word in words:
        check(word, puzzle)
    if words[-1].cell and not any(word.cell for word in words[:-1]):  # as in "left of B3"
        words = [words[-1], *words[:-1]]
    sides, cell, unpaired = [], start, False
    for word in words:
        if word.cell and not unpaired:
            cell, unpaired = word.cell, True
        elif word.cell:
            sides.append((cell, word.cell))
            cell, unpaired = word.cell, False
        elif word.side and word.count in (None, 1):
            sides.append((cell, cell.step(word.side)))
            unpaired = False
        else:
            unpaired = True
            break
    if unpaired:
        raise UnreadableMoveError(joined(" ", tr("A wall closes one side of a cell."), WALL_FORM))
    return sides


def _run(start: Cell, side: Side, count: int, puzzle: Puzzle, last: bool) -> list[Cell]:
    cells = [start]
    for left in range(count, 0, -1):
        cell = cells[-1]
        if cell.step(side) in puzzle:
            cells.append(cell.step(side))
        elif not (last and left == 1 and (cell, side) in (puzzle.a, puzzle.b)):
            raise IllegalMoveError(_off_the_grid(cells, side))
    return cells[1:]


def _off_the_grid(cells: list[Cell], side: Side) -> Text:
    start, edge = cells[0], cells[-1]
    return joined(
        " ",
        tr("{cell} {direction} leaves the grid.", cell=edge, direction=side),
        tr("A step stays inside it, as in {example}.", example=typed(f"{edge} {side.opposite}"))
        if start == edge
        else tr(
            "The most that fits is {example}.", example=typed(f"{start} {side} {len(cells) - 1}")
        ),
    )


def _check_heading(start: Cell, side: Side, goal: Cell) -> None:
    if _heading(start, goal) is side.opposite:
        raise UnreadableMoveError(
            tr(
                "{goal} is not {direction} from {start}. Give one or the other, as in {example}.",
                goal=goal,
                direction=side,
                start=start,
                example=typed(f"{start} to {goal}"),
            )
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


def _not_in_line(start: Cell, goal: Cell, word: Word, puzzle: Puzzle) -> Text:
    cause = tr(
        "{start} and {goal} are not in line, and a move cannot be diagonal.", start=start, goal=goal
    )
    turn = f"{start} {Cell(goal.col, start.row)} {goal}"
    if word.side and word.count and reach(start, word.side, word.count) in puzzle:
        run = typed(f"{start} {word.side} {word.count}")
        advice = tr("For a run, type {run}; or name the corner, as in {turn}.", run=run, turn=turn)
    else:
        advice = tr("To turn, name the corner, as in {turn}.", turn=turn)
    return joined(" ", cause, advice)


def reach(start: Cell, side: Side, count: int) -> Cell:
    """Where a run would end, on the grid or off it."""
    across, down = Cell(0, 0).step(side)
    return Cell(start.col + across * count, start.row + down * count)
