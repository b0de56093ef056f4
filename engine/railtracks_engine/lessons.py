"""A tiny puzzle for the rules, and one for each technique."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .formats import puzzle_from_json
from .puzzle import Puzzle
from .solver import Solution, only_solution


@dataclass(frozen=True)
class Lesson:
    key: str
    """Stored with games and in buttons, so it cannot change."""
    title: str
    text: str
    puzzle: Puzzle

    @cached_property
    def solution(self) -> Solution:
        return only_solution(self.puzzle)


def _puzzle(cols: str, rows: str, a: str, b: str) -> Puzzle:
    counts = {"cols": list(map(int, cols)), "rows": list(map(int, rows))}
    return puzzle_from_json(counts | {"a": a.split(), "b": b.split()})


LESSONS = (
    Lesson(
        "rules",
        "The rules",
        "Lay one line from A to B. Each number says how many cells of its column or row hold "
        "track. Row 1 has its 1 already, so the line must leave it: go down.",
        _puzzle("2131", "1312", "A1 left", "D4 down"),
    ),
    Lesson(
        "counting",
        "Counting",
        "A line that has its count is finished: the rest of it is empty. A line that needs every "
        "cell is all track. Here row 1 needs none, and row 2 needs all four.",
        _puzzle("1123", "0412", "A2 left", "C4 down"),
    ),
    Lesson(
        "only-way",
        "Only way",
        "Track that comes into a cell must go on, so when one side is left, take it. Row 4 is "
        "full, which leaves A4 only one way. A corner with track always uses both its sides.",
        _puzzle("4142", "4322", "A4 left", "C4 down"),
    ),
    Lesson(
        "no-loops",
        "No loops",
        "The line never closes on itself, and never reaches B while counts are unmet. From C2 it "
        "is one step to B's cell, but rows 3 and 4 would stay bare. Take the long way round.",
        _puzzle("1133", "0422", "A2 left", "D2 right"),
    ),
    Lesson(
        "try-it",
        "Try it",
        "When nothing is certain, suppose one join and follow it in your head. If a rule breaks, "
        "the opposite is true. Suppose A3 joins A4: how many cells would column A hold?",
        _puzzle("2332", "2323", "A2 left", "B4 down"),
    ),
)
