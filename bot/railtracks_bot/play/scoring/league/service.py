"""The league, as front ends and the scheduler use it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from railtracks_bot.play.dailies import Cadence
from railtracks_bot.play.schedule.days import Clock, Schedule
from railtracks_bot.store import leagues, servers
from railtracks_bot.store.database import Database
from railtracks_bot.store.leagues import WEEK
from railtracks_engine.messages import Text, joined, ordinal, tr, trn

from .divisions import Division, Row, read_division
from .rules import Move
from .settling import settle_if_over

_SERVERS_AT_ONCE = 100
_DIVISIONS_TOLD = 3


class News(NamedTuple):
    """What Monday's post says of the league."""

    begins: bool
    """Whether this week has divisions, and the last had none."""
    going_up: list[list[str]]
    """The names in each of a few divisions, the highest first."""
    untold: int
    """How many other divisions have promotions."""


@dataclass(frozen=True)
class League:
    database: Database
    clock: Clock

    async def settle_due(self, give_way: Callable[[], Awaitable[None]] | None = None) -> None:
        """`give_way` is awaited before each server, since a week ends in many of them at once."""
        while True:
            async with self.database.read() as db:
                server_ids = await leagues.due(db, self.clock(), _SERVERS_AT_ONCE)
            if not server_ids:
                return
            for server_id in server_ids:
                if give_way:
                    await give_way()
                await settle_if_over(self.database, server_id, self.clock())

    async def count_divisions(self, server_id: int) -> int:
        """0 in a week with no league."""
        async with self.database.read() as db:
            league = await leagues.get(db, server_id)
        return league.divisions if league else 0

    async def division(
        self,
        server_id: int,
        *,
        number: int | None = None,
        user_id: int = 0,
        last_week: bool = False,
    ) -> Division | None:
        """The division of that number, or else the member's, or else the lowest.

        The week in play lasts until it is settled. None if the week has no league.
        """
        async with self.database.read() as db:
            if (league := await leagues.get(db, server_id)) is None:
                return None
            today = Schedule.of(await servers.get(db, server_id)).date_at(self.clock())
            week, lowest = league.week, league.divisions
            if last_week:
                week = Cadence.WEEKLY.first_day(today) - WEEK
                lowest = await leagues.count_divisions(db, server_id, week)
            if not lowest:
                return None
            number = number or await leagues.division_of(db, server_id, week, user_id) or lowest
            return await read_division(db, league, week, min(number, lowest), today)

    async def result_line(self, server_id: int, user_id: int, day: date) -> Text | None:
        """Where a member stands, for the result of a daily of that date."""
        division = await self.division(server_id, user_id=user_id)
        if division is None or day < division.week:
            return None
        if day >= division.week + WEEK:
            return tr("This counts for the league's new week. Its divisions are drawn soon.")
        own = division.row_of(user_id)
        return joined(": ", division.name, standing(division, own)) if own else None

    async def news(self, server_id: int, monday: date) -> News:
        """Until last week is settled its tables are read as they stand, as for its champion."""
        week = monday - WEEK
        async with self.database.read() as db:
            if (league := await leagues.get(db, server_id)) is None:
                return News(begins=False, going_up=[], untold=0)
            count = await leagues.count_divisions(db, server_id, week)
            climbing = range(2, count + 1)
            # A league with too many divisions to name gives each its turn.
            first = week.toordinal() // WEEK.days * _DIVISIONS_TOLD
            turns = range(first, first + min(_DIVISIONS_TOLD, len(climbing)))
            told = [climbing[turn % len(climbing)] for turn in turns]
            tables = [await read_division(db, league, week, n, monday) for n in sorted(told)]
        names = ([row.name for row in each.rows if _is_promoted(row)] for each in tables)
        begins = not count and league.week == monday and league.divisions > 0
        return News(begins, list(filter(None, names)), len(climbing) - len(told))


def _is_promoted(row: Row) -> bool:
    """An absent member can be moved up to fill a gap, which is no news."""
    return row.move is Move.UP and row.score.points > 0


def standing(division: Division, own: Row) -> Text:
    """The member's place and, while it can change, what the next one up needs."""
    place = tr("{place} of {among}", place=ordinal(own.rank), among=len(division.rows))
    if division.settled or not (above := division.next_place(own)):
        return place
    rank, points = above
    needs = trn(
        "{count} more point for {place}",
        "{count} more points for {place}",
        points,
        place=ordinal(rank),
    )
    return joined(" · ", place, needs)
