"""A week of sample history, made by really playing while the clock is held in the past."""

import random
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.play.dailies import LEVELS
from railtracks_bot.play.games.interface import AnyGame, GameAction
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.pool import puzzle_of
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY

from .clock import DemoClock

DAYS = 7
_SECONDS = {"easy": 50, "medium": 110, "hard": 220}
"""A usual time at each level. Expert joins only today: each takes a second or more to make."""
_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Habits:
    hour: int
    keenness: float
    """The chance of playing any one puzzle."""
    slowness: float
    """Times the usual time. Slower members also ask for more hints."""


@dataclass(frozen=True)
class Regular:
    visitor: Visitor
    habits: Habits
    scripted_today: bool
    """False for those whom the person trying the demo plays."""


class SampleWeek:
    def __init__(
        self, bot: Bot, poster: Poster, clock: DemoClock, channel_id: int, club: Sequence[Regular]
    ) -> None:
        self._play, self._poster, self._clock = bot.play, poster, clock
        self._club, self._channel_id = club, channel_id
        self._server_id = club[0].visitor.server_id
        self._luck = random.Random(0)

    async def play(self, now: datetime) -> None:
        """From the clock's moment until `now`."""
        await self._post_levels(list(_SECONDS))
        for moment, event in sorted(self._events(now), key=lambda each: each[0]):
            self._clock.held_at = min(max(moment, self._clock()), now)
            await event()
        self._clock.held_at = now
        await self._catch_up()

    def _events(self, now: datetime) -> list[tuple[datetime, Callable[[], Awaitable[None]]]]:
        events: list[tuple[datetime, Callable[[], Awaitable[None]]]] = []
        first, today = self._clock().date(), now.date()
        for day in (first + number * DAY for number in range((today - first).days + 1)):
            start = midnight(day)
            if day == today:
                events.append((start, partial(self._post_levels, LEVELS)))
            events.append((start, self._catch_up))
            for member in self._club:
                moment = start + member.habits.hour * 60 * _MINUTE
                if day < today or (member.scripted_today and moment < now - 60 * _MINUTE):
                    events.append((moment, partial(self._visit, member)))
        return events

    async def _post_levels(self, levels: list[str]) -> None:
        await self._play.setups.set_up(
            self._server_id,
            self._channel_id,
            levels=levels,
            post_time=time(0),
            extras={"railz": True},
        )

    async def _catch_up(self) -> None:
        """What the chores would have done by now."""
        await self._poster.tick()
        await self._poster.settle()

    async def _visit(self, member: Regular) -> None:
        for level, usual in _SECONDS.items():
            if self._luck.random() < member.habits.keenness:
                await self._solve(
                    member, await self._play.opener.daily(member.visitor, level), usual
                )

    async def _solve(self, member: Regular, game: AnyGame, usual: int) -> None:
        act = partial(self._play.games.act, member.visitor, game.id)
        slowness = member.habits.slowness * self._luck.uniform(0.75, 1.3)
        for _ in range(int(slowness * self._luck.uniform(0, 2))):
            await act(GameAction("hint"))
        self._clock.held_at = self._clock() + timedelta(seconds=round(usual * slowness))
        await act(GameAction("path", text=" ".join(map(str, puzzle_of(game.puzzle)[1]))))


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(0), UTC)


def week_before(now: datetime) -> datetime:
    return midnight(max(now.date() - DAYS * DAY, FIRST_DAY))
