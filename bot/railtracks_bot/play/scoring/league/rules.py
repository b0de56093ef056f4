"""Who is where in a division, who moves, and how the next week's divisions are drawn.

A week ends as its tables showed. Nobody goes down who was not marked so, and everybody goes up who
was. Sizes are evened in two ways that keep this true: a division that is too large marks more of
its members to go down, and one that is too small is filled with the best of the next.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from enum import IntEnum
from math import ceil, inf
from typing import NamedTuple

FEWEST_MEMBERS = 16
LARGEST_DIVISION = 15
BEST_DAYS = 5
MOVING = 3
"""How many of a division go up, and how many go down."""


class Score(NamedTuple):
    """The greater is the better."""

    points: int = 0
    beaten: int = 0
    """Entrants beaten in the week's sprints."""


class Move(IntEnum):
    """What it adds to the number of a division, of which 1 is the highest."""

    UP = -1
    STAY = 0
    DOWN = 1


def ranks(scores: Sequence[Score]) -> list[int]:
    """The rank of each. Equal scores share one."""
    rising = sorted(scores)
    return [len(scores) - bisect_right(rising, score) + 1 for score in scores]


def moves(scores: Sequence[Score], division: int, divisions: int, members: int) -> list[Move]:
    """What the week's end would do to each of a division. A tie takes the best rank it spans."""
    safe = min(len(scores), even_size(division, members)) - MOVING
    found = []
    for score, rank in zip(scores, ranks(scores), strict=True):
        if rank <= MOVING and score.points:
            found.append(Move.UP if division > 1 else Move.STAY)
        else:
            found.append(Move.DOWN if rank > max(safe, 1) and division < divisions else Move.STAY)
    return found


def even_size(division: int, members: int) -> int:
    """The size of that division, if so many members were shared out as evenly as they can be."""
    size, spare = divmod(members, ceil(members / LARGEST_DIVISION))
    return size + (division <= spare)


def draw(scores: Mapping[int, Score], earned: Mapping[int, int]) -> dict[int, int]:
    """Each member's division for a new week, given their scores in the last.

    A member gets the division that they have `earned`, or a higher one where there is room. Those
    who have earned none follow in order of their scores.
    """
    best_first = sorted(scores, key=lambda user_id: (scores[user_id], -user_id), reverse=True)
    ladder = sorted(best_first, key=lambda user_id: earned.get(user_id, inf))
    owed = [earned.get(user_id, inf) for user_id in ladder]
    drawn: dict[int, int] = {}
    division = 0
    while (first := len(drawn)) < len(ladder):
        division += 1
        end = max(first + even_size(1, len(ladder) - first), bisect_right(owed, division))
        drawn.update(dict.fromkeys(ladder[first:end], division))
    return drawn
