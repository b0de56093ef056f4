"""The definitions of the four levels, grid sizes aside, and other measures of a puzzle."""

from __future__ import annotations

from collections.abc import Iterator

from ..logic.techniques import Clues, Position
from ..puzzle import Level
from .planner import Planner
from .rules import FINDERS
from .types import Pattern, Technique

TRY_IT_HINTS = {Level.HARD: range(1, 4), Level.EXPERT: range(4, 13)}
"""A pattern's hint counts as one."""


def is_of_level(clues: Clues, start: Position, truth: int, level: Level) -> bool:
    counted = clues.learn(start, 0, truth, loops=False)
    if level is Level.EASY or not counted.open:
        return level is Level.EASY and not counted.open
    settled = clues.learn(counted, 0, truth)
    if level is Level.MEDIUM or not settled.open:
        return level is Level.MEDIUM and not settled.open
    try_its = 0
    for plan in Planner(clues, truth).plans(start):
        try_its += plan.technique is Technique.TRY_IT
        if plan.technique is Technique.REVEAL or try_its > TRY_IT_HINTS[level][-1]:
            return False
    too_easy = level is Level.EXPERT and two_try_its_finish(clues, settled, truth)
    return try_its in TRY_IT_HINTS[level] and not too_easy


def one_pattern_finishes(clues: Clues, position: Position, truth: int, pattern: Pattern) -> bool:
    """Whether one pattern, used as often as it applies, finishes a settled position."""
    while position.open:
        decided = 0
        for found in FINDERS[pattern](clues, (position.yes, position.may)):
            decided |= found.yes | found.no
        if not decided:
            return False
        position = clues.learn(position, decided, truth)
    return True


def two_try_its_finish(clues: Clues, position: Position, truth: int) -> bool:
    """Whether any one or two Try its, however chosen, finish a settled position."""
    worked: list[int] = []
    for first in sorted(_after_a_try_it(clues, position, truth), key=lambda p: p.open.bit_count()):
        # Knowing less never helps, so skip a start that knows no more than one already tried.
        if all(other & ~first.open for other in worked):
            worked.append(first.open)
            if not first.open or not all(p.open for p in _after_a_try_it(clues, first, truth)):
                return True
    return False


def _after_a_try_it(clues: Clues, position: Position, truth: int) -> Iterator[Position]:
    return (clues.learn(position, 1 << side, truth) for side in clues.refuted(position, truth))
