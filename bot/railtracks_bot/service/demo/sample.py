"""A week of sample history, made by really playing while the clock is held in the past."""

import asyncio
import random
from calendar import SUNDAY
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

import simcord

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.chat.outbox import Sender
from railtracks_bot.play.dailies import LEVELS
from railtracks_bot.play.games.interface import AnyGame, GameAction
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, dates
from railtracks_bot.play.together.races import SPRINT_LEVEL
from railtracks_engine.railz import likely_cells

from .clock import DemoClock

_DAYS = 8
"""So that there is always a Sunday whose week has been settled, to draw the league from."""
_RACERS = 5
_SECONDS = {"easy": 50, "medium": 110, "hard": 220}
"""A usual time at each level. Expert joins only today: each takes a second or more to make."""
_MINUTE, _HOUR = timedelta(minutes=1), timedelta(hours=1)

_Event = tuple[datetime, Callable[[], Awaitable[None]]]


@dataclass(frozen=True)
class Habits:
    hour: int
    keenness: float
    """The chance of playing a day's Easy. Harder levels and the sprint are played less."""
    slowness: float
    """Times the usual time. Slower members also ask for more hints."""


@dataclass(frozen=True)
class Regular:
    member: simcord.MemberActor
    habits: Habits

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.member.id, self.member.guild.id, self.member.name)


class SampleWeek:
    """`regulars` begins with the two members whom the demo's user plays. Today is left to them."""

    def __init__(
        self,
        bot: Bot,
        poster: Poster,
        clock: DemoClock,
        channel: simcord.ChannelHandle,
        regulars: Sequence[Regular],
    ) -> None:
        self._play, self._poster, self._sender = bot.play, poster, Sender(bot, poster)
        self._clock, self._channel, self._regulars = clock, channel, regulars
        self._you, self._friend, *self._others = regulars
        self._server_id = self._you.visitor.server_id
        self._luck = random.Random(0)

    async def play(self, now: datetime) -> None:
        """From the clock's moment until `now`."""
        await asyncio.gather(self._make_puzzles(now.date()), self._play_events(now))

    async def _make_puzzles(self, today: date) -> None:
        """Ahead of need, so that the worker's process and this one are busy together."""
        pool = self._play.pool
        for day in dates(self._clock().date(), today):
            for level in _SECONDS:
                await pool.dated(day, level)
            await pool.stock_up(SPRINT_LEVEL)
        for level in LEVELS:
            await pool.dated(today, level)

    async def _play_events(self, now: datetime) -> None:
        await self._post_levels(list(_SECONDS))
        for moment, event in sorted(self._events(now), key=lambda each: each[0]):
            self._clock.held_at = max(moment, self._clock())
            await event()
        self._clock.held_at = max(now, self._clock())
        await self._catch_up()

    def _events(self, now: datetime) -> Iterator[_Event]:
        today = _midnight(now.date())
        yield today, partial(self._post_levels, LEVELS)
        for day in dates(self._clock().date(), now.date()):
            start = _midnight(day)
            yield start, self._catch_up
            for regular in self._others if start == today else self._regulars:
                if (moment := start + regular.habits.hour * _HOUR) < now - _HOUR:
                    yield moment, partial(self._visit, regular, day)
        yield today - 6 * _HOUR, partial(self._race, "medium", "10", self._regulars[:_RACERS])
        # Early enough that the script ends by `now`, so that the clock never runs backwards.
        for regular in self._others[:2]:
            yield now - 30 * _MINUTE, partial(self._railz, regular)
        yield now - 20 * _MINUTE, self._challenge
        yield now - 8 * _MINUTE, self._shared_board
        yield now - 5 * _MINUTE, partial(self._race, "easy", "1440", [self._friend])

    async def _post_levels(self, levels: list[str]) -> None:
        await self._play.setups.set_up(
            self._server_id,
            self._channel.id,
            levels=levels,
            post_time=time(0),
            extras={"railz": True},
        )

    async def _catch_up(self) -> None:
        """What the recurring jobs would have done by now."""
        await self._play.races.close_due()
        await self._play.league.settle_due()
        await self._poster.tick()
        await self._poster.settle()
        await self._sender.tick()
        await self._sender.settle()

    async def _visit(self, regular: Regular, day: date) -> None:
        play, visitor = self._play, regular.visitor
        for harder, level in enumerate(_SECONDS):
            # Everyone plays Sunday's Easy, so that there are enough members for a league.
            is_certain = day.weekday() == SUNDAY and not harder
            if is_certain or self._luck.random() < regular.habits.keenness - 0.25 * harder:
                await self._solve(regular, await play.opener.daily(visitor, level), level)
        if self._luck.random() < regular.habits.keenness**2:
            sprint = await play.races.sprint(self._server_id, day)
            await self._solve(regular, await play.races.start(visitor, sprint.id), SPRINT_LEVEL)

    async def _railz(self, regular: Regular) -> None:
        game = await self._play.opener.daily(regular.visitor, "railz")
        while not game.over:
            cell = self._luck.choice(likely_cells(game.state, 2))
            game = await self._act(regular, game, GameAction("place", (cell,)), 4)

    async def _race(self, level: str, minutes: str, entrants: Sequence[Regular]) -> None:
        await self._friend.member.slash(
            self._channel, "railtracks race", level=level, open_for=minutes
        )
        race = max(await self._play.races.open_in(self._server_id), key=lambda each: each.id)
        for regular in entrants:
            self._clock.held_at = race.opened_at  # they all start together
            await self._solve(
                regular, await self._play.races.start(regular.visitor, race.id), level
            )

    async def _challenge(self) -> None:
        setter, entrant = self._others[:2]
        game = await self._play.opener.practice(setter.visitor, "easy")
        await self._solve(setter, game, "easy")
        race = await self._play.challenges.open(
            setter.visitor, game.id, announce_in=self._channel.id
        )
        await self._solve(entrant, await self._play.races.start(entrant.visitor, race.id), "easy")
        await self._catch_up()

    async def _shared_board(self) -> None:
        """You lay the first stretch from A, and your friend the last, back from B."""
        await self._friend.member.slash(self._channel, "railtracks together", size=7)
        (board,) = await self._play.shared.open_in(self._server_id)
        line = puzzle_of(board.puzzle)[1]
        for regular, cells in ((self._you, line), (self._friend, line[::-1])):
            game = await self._play.shared.join(regular.visitor, board.id)
            await self._act(regular, game, GameAction("lay", cells[: len(line) // 4]), 40)

    async def _solve(self, regular: Regular, game: AnyGame, level: str) -> None:
        slowness = regular.habits.slowness * self._luck.uniform(0.75, 1.3)
        for _ in range(int(slowness * self._luck.uniform(0, 2))):
            await self._act(regular, game, GameAction("hint"), 0)
        line = GameAction("lay", puzzle_of(game.puzzle)[1])
        await self._act(regular, game, line, round(_SECONDS[level] * slowness))

    async def _act(
        self, regular: Regular, game: AnyGame, action: GameAction, after: int
    ) -> AnyGame:
        """`after` is the seconds spent thinking."""
        self._clock.held_at = self._clock() + timedelta(seconds=after)
        return await self._play.games.act(regular.visitor, game.id, action)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(0), UTC)


def week_before(now: datetime) -> datetime:
    return _midnight(max(now.date() - _DAYS * DAY, FIRST_DAY))
