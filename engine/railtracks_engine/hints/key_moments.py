"""A puzzle's key moments: the hints that need its hardest ideas and open up the most."""

from __future__ import annotations

from typing import NamedTuple

from ..grid import Join
from ..logic.techniques import Clues
from ..puzzle import Puzzle
from ..solver import Solution
from .planner import Planner
from .types import Pattern, Technique

MOST_KEY_MOMENTS = 6
MOST_WHEN_EASY = 3
"""Where Counting is the hardest idea, few of its many uses stand out."""

_HARDEST_FIRST = (Technique.TRY_IT, Technique.NO_LOOPS, Technique.COUNTING, Technique.ONLY_WAY)


class KeyMoment(NamedTuple):
    join: Join
    """The walkthrough's hint for this join is the key moment."""
    topic: Technique | Pattern
    opens: frozenset[Join]
    """That join, and those that follow before the walkthrough needs so hard an idea again."""


def key_moments(puzzle: Puzzle, solution: Solution) -> tuple[KeyMoment, ...]:
    """In the walkthrough's order. A hint that gives only its own join must suppose to count."""
    clues = Clues.of(puzzle)
    lattice = clues.lattice
    plans = list(Planner(clues, clues.truth(solution)).plans(clues.opening(puzzle)))
    used = {plan.technique for plan in plans}
    hardest = next(filter(used.__contains__, _HARDEST_FIRST), None)
    found: list[KeyMoment] = []
    following: frozenset[Join] = frozenset()
    supposing = {lattice.join_at[plan.join] for plan in plans if plan.supposes}
    for plan in reversed(plans):
        following = following.union(lattice.joins_of(plan.proved[0]))
        if plan.technique is hardest:
            topic = plan.pattern or plan.technique
            found.insert(0, KeyMoment(lattice.join_at[plan.join], topic, following))
        if plan.technique in (hardest, Technique.REVEAL):
            following = frozenset()
    most = MOST_KEY_MOMENTS if hardest in _HARDEST_FIRST[:2] else MOST_WHEN_EASY
    telling = [moment for moment in found if len(moment.opens) > 1 or moment.join in supposing]
    widest = sorted(telling or found, key=lambda moment: -len(moment.opens))[:most]
    return tuple(moment for moment in found if moment in widest)
