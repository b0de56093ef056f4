"""How a race is decided, and what it does to its entrants' ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from railtracks_bot.store.games import Outcome
from railtracks_bot.store.races import Entrant, Rating

HINT_SECONDS = 30

_START, _SCALE = 1000, 40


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
    times = {each: race_ms(each.played_ms, each.hints) // 1000 for each in finishers}
    order = sorted(times.values())
    arrived = [Placed(each, order.index(time) + 1, time) for each, time in times.items()]
    others = [Placed(each, len(order) + 1, None) for each in entrants if each not in times]
    return sorted(arrived, key=lambda each: each.place) + others


def rate(before: Sequence[Rating | None], places: Sequence[int]) -> list[tuple[Rating, int]]:
    """Each entrant's new rating, and by how much it changed. None stands for a newcomer.

    What is shown is the skill that a player very probably has at least, so one lucky race does
    not top the table.
    """
    from openskill.models import PlackettLuce  # only a process that closes a race needs it

    model = PlackettLuce()
    known = [each or Rating(model.mu, model.sigma, _START, 0) for each in before]
    teams = model.rate([[model.rating(r.mu, r.sigma)] for r in known], ranks=[*map(float, places)])
    after = [
        Rating(new.mu, new.sigma, round(_START + _SCALE * new.ordinal()), old.races + 1)
        for (new,), old in zip(teams, known, strict=True)
    ]
    return [(new, new.rating - old.rating) for new, old in zip(after, known, strict=True)]
