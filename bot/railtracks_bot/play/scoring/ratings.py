"""How a race is decided, and what it does to its entrants' ratings.

The ratings are Elo's, with a race counted as one game against the mean of the other entrants. The
number that members see is all there is to a rating. A model with a hidden uncertainty would let
the slower of two equally rated members gain more.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from railtracks_bot.play.uptime import Outage
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.races import Entrant
from railtracks_bot.store.ratings import FIRST_RATING, RaceResult

HINT_SECONDS = 30

_TEN_TO_ONE = 400
"""A member rated this much higher than another is expected to win ten times as often."""
_STAKE = 40
"""The most that a race of two can move a rating. A larger field shows more, so it moves more."""
_MOST_RIVALS_COUNTED = 9


class Placed(NamedTuple):
    entrant: Entrant
    place: int
    """Equal times share one, and so do all who have not finished."""
    seconds: int | None
    """With the hints added. None for someone who has not finished."""


def race_ms(played_ms: int, hints: int) -> int:
    return played_ms + 1000 * HINT_SECONDS * hints


def placed(entrants: Sequence[Entrant]) -> list[Placed]:
    """The fastest first. Whole seconds decide, since that is what the players are shown."""
    finishers = [each for each in entrants if each.outcome == Outcome.FINISHED]
    times = [race_ms(each.played_ms, each.hints) // 1000 for each in finishers]
    order = sorted(times)
    arrived = [
        Placed(each, bisect_left(order, time) + 1, time)
        for each, time in zip(finishers, times, strict=True)
    ]
    others = [Placed(e, len(order) + 1, None) for e in entrants if e.outcome != Outcome.FINISHED]
    return sorted(arrived, key=lambda each: each.place) + others


def entrants_beaten(order: Sequence[Placed]) -> dict[int, int]:
    """How many each entrant finished ahead of, by user. A tie beats nobody."""
    sharing = Counter(each.place for each in order)
    return {
        each.entrant.user_id: len(order) - (each.place - 1) - sharing[each.place] for each in order
    }


def rating_changes(order: Sequence[Placed], before: Mapping[int, int]) -> dict[int, int]:
    """By user, given their ratings. Empty if the race was no contest."""
    if not _is_contest(order):
        return {}
    rivals, sharing = len(order) - 1, Counter(each.place for each in order)
    ratings = [before.get(each.entrant.user_id, FIRST_RATING) for each in order]
    stake, total = _STAKE * sqrt(min(rivals, _MOST_RIVALS_COUNTED)), sum(ratings)
    changes = {}
    for (entrant, place, seconds), rating in zip(order, ratings, strict=True):
        mean_place = place + (sharing[place] - 1) / 2
        scored = (len(order) - mean_place) / rivals
        expected = 1 / (1 + 10 ** (((total - rating) / rivals - rating) / _TEN_TO_ONE))
        change = round(stake * (scored - expected))
        changes[entrant.user_id] = min(change, 0) if seconds is None else change
    return changes


def results_of(
    entrants: Sequence[Entrant], before: Mapping[int, int] | None, outages: Sequence[Outage]
) -> list[RaceResult]:
    """The results of a closed race. `before` is None for one that moves no rating."""
    order = placed(entrants)
    if not _is_contest(order):
        return []
    rated = placed([each for each in entrants if not _was_interrupted(each, outages)])
    changes = {} if before is None else rating_changes(rated, before)
    beaten = entrants_beaten(order)
    return [
        RaceResult(each.user_id, place == 1, changes.get(each.user_id), beaten[each.user_id])
        for each, place, _ in order
    ]


def _is_contest(order: Sequence[Placed]) -> bool:
    return len(order) > 1 and order[0].seconds is not None


def _was_interrupted(entrant: Entrant, outages: Sequence[Outage]) -> bool:
    finished_at = entrant.finished_at or entrant.started_at
    return any(outage.interrupts(entrant.started_at, finished_at) for outage in outages)
