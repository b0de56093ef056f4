"""The definitions of the four levels, grid sizes aside."""

from __future__ import annotations

from typing import NamedTuple

from ..puzzle import Level
from .planner import Plan, Planner, trial_lengths
from .techniques import Clues, Position

TRY_IT_HINTS = {Level.HARD: range(1, 4), Level.EXPERT: range(4, 13)}


class Grade(NamedTuple):
    level: Level | None
    """None for a puzzle that fits no level's definition."""
    try_its: tuple[Plan, ...] = ()


def grade(clues: Clues, start: Position, truth: int) -> Grade:
    position = clues.learn(start, 0, truth, loops=False)
    if not position.open:
        return Grade(Level.EASY)
    position = clues.learn(position, 0, truth)
    if not position.open:
        return Grade(Level.MEDIUM)
    if clues.try_it(position, truth).open:
        return Grade(None)
    plans = Planner(clues, truth).plans(start)
    try_its = tuple(plan for plan in plans if trial_lengths(plan.claims))
    if len(try_its) in TRY_IT_HINTS[Level.HARD]:
        return Grade(Level.HARD, try_its)
    if len(try_its) in TRY_IT_HINTS[Level.EXPERT] and not falls_to_two(clues, position, truth):
        return Grade(Level.EXPERT, try_its)
    return Grade(None, try_its)


def falls_to_two(clues: Clues, position: Position, truth: int) -> bool:
    """Whether any one or two Try its, however chosen, finish a settled position."""
    firsts = [clues.learn(position, 1 << side, truth) for side in clues.refuted(position, truth)]
    worked: list[int] = []
    for first in sorted(firsts, key=lambda each: each.open.bit_count()):
        if not first.open:
            return True
        # Knowing less never helps, so a start that another one takes in can be passed over.
        if all(other & ~first.open for other in worked):
            worked.append(first.open)
            for side in clues.refuted(first, truth):
                if not clues.learn(first, 1 << side, truth).open:
                    return True
    return False
