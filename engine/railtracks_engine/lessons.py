"""A tiny puzzle for the rules, and one for each technique and pattern."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .formats import puzzle_from_json
from .messages import Message, tr
from .puzzle import Puzzle
from .solver import Solution, only_solution


@dataclass(frozen=True)
class Lesson:
    key: str
    """Stored with games and in buttons, so it cannot change."""
    label: Message
    message: Message
    """Short enough to sit under the picture on a phone."""
    puzzle: Puzzle
    """Unfinished games keep theirs, but are shown today's message, so it should not change."""

    @cached_property
    def solution(self) -> Solution:
        return only_solution(self.puzzle)


def _puzzle(cols: str, rows: str, a: str, b: str) -> Puzzle:
    counts = {"cols": list(map(int, cols)), "rows": list(map(int, rows))}
    return puzzle_from_json(counts | {"a": a.split(), "b": b.split()})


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
        _puzzle("33532", "33352", "C1 up", "A4 left"),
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
            "Suppose A3 joins A4: how many cells would column A hold?"
        ),
        _puzzle("2332", "2323", "A2 left", "B4 down"),
    ),
)
