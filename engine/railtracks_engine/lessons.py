"""A tiny puzzle for the rules, and one for each technique and pattern."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .board import Board
from .formats import puzzle_from_json
from .grid import Cell, Join
from .messages import Message, tr
from .puzzle import Puzzle
from .solver import Solution, only_solution


class LessonStep(NamedTuple):
    """One move that a lesson leads the player to."""

    start: Cell
    end: Cell
    message: Message

    @property
    def join(self) -> Join:
        return Join.between(self.start, self.end)


@dataclass(frozen=True)
class Lesson:
    key: str
    """Stored with games and in buttons, so it cannot change."""
    label: Message
    message: Message
    """Short enough to sit under the picture on a phone."""
    puzzle: Puzzle
    """If it changes, a game that is under way keeps the old one, which `message` may not fit."""
    steps: tuple[LessonStep, ...] = ()

    def step_on(self, board: Board) -> LessonStep | None:
        """The first of its steps that is still to be made."""
        return next((step for step in self.steps if step.join not in board.joins), None)

    @cached_property
    def solution(self) -> Solution:
        return only_solution(self.puzzle)


def _puzzle(cols: str, rows: str, a: str, b: str, **fixed: str) -> Puzzle:
    counts = {"cols": list(map(int, cols)), "rows": list(map(int, rows))}
    return puzzle_from_json(counts | {"a": a.split(), "b": b.split(), "fixed": fixed})


def _step(start: str, end: str, message: Message) -> LessonStep:
    return LessonStep(Cell.named(start), Cell.named(end), message)


FIRST_LESSON = Lesson(
    "first",
    tr("First steps"),
    tr("Lay one line from station A to station B, with no other track."),
    _puzzle("220", "121", "A1 left", "B3 down"),
    (
        _step("A1", "A2", tr("Lay one line from station A to station B. Start by going down.")),
        _step(
            "A2",
            "B2",
            tr(
                "Each number counts the track cells in its row or column. "
                "The middle row needs 2, so go right."
            ),
        ),
        _step("B2", "B3", tr("A count that is met turns green. Now go down to station B.")),
    ),
)
"""Three moves that a new player makes before their first puzzle. It is not among `LESSONS`."""

LESSONS = (
    Lesson(
        "rules",
        tr("The rules"),
        tr(
            "Lay one line from A to B. Each number counts the track cells in its row or column. "
            "Row 1 has its 1 already, so go down."
        ),
        _puzzle("2131", "1312", "A1 left", "D4 down"),
    ),
    Lesson(
        "counting",
        tr("Counting"),
        tr(
            "A row or column that has its count is finished: the rest is empty. One that needs "
            "every cell is full. Here row 1 is finished, and row 2 is full."
        ),
        _puzzle("1123", "0412", "A2 left", "C4 down"),
    ),
    Lesson(
        "only-way",
        tr("Only way"),
        tr(
            "Track never just stops, so when one way is left, take it. Row 4 is finished, "
            "which leaves A4 only one way."
        ),
        _puzzle("4142", "4322", "A4 left", "C4 down"),
    ),
    Lesson(
        "no-loops",
        tr("No loops"),
        tr(
            "The line never closes on itself, or reaches B before every count is met. "
            "C2 is one step from B, but rows 3 and 4 need track. Go the long way."
        ),
        _puzzle("1133", "0422", "A2 left", "D2 right"),
    ),
    Lesson(
        "last-cell",
        tr("Last cell"),
        tr(
            "With one track cell left to place, anything that adds two is out. "
            "Column A needs one more. Could track run through A1?"
        ),
        _puzzle("23543", "43334", "A4 left", "D5 down"),
    ),
    Lesson(
        "line-fit",
        tr("Line fit"),
        tr(
            "Find the few ways to finish a row or column, and keep what they agree on. "
            "Column A needs two more cells. Which pairs leave no dead end?"
        ),
        _puzzle("33332", "14333", "A3 left", "B1 up"),
    ),
    Lesson(
        "crossings",
        tr("Crossings"),
        tr(
            "Track that goes into an area must come out, unless it ends there. "
            "Column C is full, and leads into rows 4 and 5. Where is the way back?"
        ),
        _puzzle("31520", "22223", "A3 left", "C1 up"),
    ),
    Lesson(
        "try-it",
        tr("Try it"),
        tr(
            "If you see no pattern, suppose a join. If a rule breaks, the opposite is true. "
            "Suppose D5 joins E5: where must the track go next?"
        ),
        _puzzle(
            "52252",
            "22354",
            "A1 left",
            "D1 up",
            A2="UD",
            A4="UD",
            B4="DR",
            B5="UL",
            D2="UD",
            D4="DR",
        ),
    ),
)
