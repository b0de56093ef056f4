"""Streaks and their freezes. Neither the bot's downtime nor a change of schedule ends one."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from railtracks_bot.play.dailies import LEVELS
from railtracks_bot.play.schedule.days import Clock, Schedule, dates
from railtracks_bot.store import games, notes, players, scores
from railtracks_bot.store.database import Database
from railtracks_bot.store.servers import Setup

from .ranking import schedules_of

DAYS_TO_A_FREEZE = 7
MAX_FREEZES = 2

_SILENCE = timedelta(minutes=10)
_HEARTBEAT = "heartbeat"


class Streak(NamedTuple):
    current: int
    best: int
    freezes: int


def count_streak(
    solved: set[date], first_open: date, excused: set[date], max_freezes: int = MAX_FREEZES
) -> Streak:
    """A date that is still open breaks nothing yet; nor does an excused or frozen one.

    Only solved dates add to the streak. Freezes are never stored: they follow from the dates.
    """
    run = best = freezes = in_a_row = 0
    for day in dates(min(solved, default=first_open), max(solved | {first_open})):
        if day in solved:
            run, in_a_row = run + 1, in_a_row + 1
            best = max(best, run)
            if in_a_row % DAYS_TO_A_FREEZE == 0:
                freezes = min(freezes + 1, max_freezes)
        elif day < first_open and day not in excused:
            run, freezes, in_a_row = (run, freezes - 1, 0) if freezes else (0, 0, 0)
    return Streak(run, best, freezes)


class Streaks:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def of_player(self, user_id: int) -> Streak:
        """The same wherever they ask: a date is missed once it has ended in all their servers."""
        async with self._database.read() as db:
            schedules = (await schedules_of(db, user_id)).values()
            solved = await games.ranked_days(db, user_id, LEVELS)
            excused, outages = await players.excused(db, user_id), await notes.all_outages(db)
        excused.update(*(schedule.lost_to(outages) for schedule in (Schedule(), *schedules)))
        return count_streak(
            solved, min(each.first_open(self._clock()) for each in schedules), excused
        )

    async def of_server(self, setup: Setup, day: date) -> int:
        """Days in a row, before `day`, on which someone there had a ranked solve."""
        async with self._database.read() as db:
            solved = await scores.days_solved(db, setup.server_id, day, LEVELS)
            excused = Schedule.of(setup.day).lost_to(await notes.all_outages(db))
        excused.update(map(date.fromisoformat, setup.excused or ()))
        return count_streak(solved, day, excused, max_freezes=0).current

    async def heartbeat(self) -> None:
        """Call every minute or so while players can reach the bot. A silence is an outage."""
        now = self._clock()
        async with self._database.write() as db:
            last = await notes.get(db, _HEARTBEAT)
            if last is not None and now - datetime.fromisoformat(last) > _SILENCE:
                await notes.add_outage(db, datetime.fromisoformat(last), now)
            await notes.put(db, _HEARTBEAT, now.isoformat())
