"""Which patterns a player is getting quicker at, by their times at key moments."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

from ..board import Board
from ..hints import KeyMoment, Pattern, Technique
from ..messages import Text, duration, tr
from ..puzzle import Puzzle
from ..record import Record
from ..solver import Solution
from .faring import farings
from .timeline import Timeline

FEWEST_TIMES = 3
"""On each side of a comparison. With fewer, one lucky glance would be a trend."""
QUICKER = 0.8
"""The most that the later time can be, as a share of the earlier."""


class Timing(NamedTuple):
    topic: Technique | Pattern
    seconds: int


class Gain(NamedTuple):
    """A topic's median seconds, in earlier and in later games."""

    topic: Technique | Pattern
    before: int
    after: int

    @property
    def message(self) -> Text:
        return tr(
            "You are quicker at {topic}: from {before} to {after}.",
            topic=self.topic,
            before=duration(self.before),
            after=duration(self.after),
        )


def timings(
    puzzle: Puzzle, solution: Solution, record: Record, keys: Sequence[KeyMoment]
) -> list[Timing]:
    """Of the key moments that one game passed without a hint."""
    fared = farings(Timeline.of(Board(puzzle), solution, record, 0), keys)
    return [Timing(key.topic, each.seconds) for key, each in fared.items() if not each.hinted]


def gains(earlier: Iterable[Timing], later: Iterable[Timing]) -> list[Gain]:
    before, after = _medians(list(earlier)), _medians(list(later))
    found = (Gain(topic, before[topic], after[topic]) for topic in before if topic in after)
    return [gain for gain in found if gain.before and gain.after <= QUICKER * gain.before]


def _medians(found: list[Timing]) -> dict[Technique | Pattern, int]:
    topics: list[Technique | Pattern] = [*Pattern, *Technique]
    times = {topic: [each.seconds for each in found if each.topic is topic] for topic in topics}
    return {topic: median_low(each) for topic, each in times.items() if len(each) >= FEWEST_TIMES}
