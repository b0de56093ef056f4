"""Streaks, and the bot's own downtime, which must never cost anyone theirs."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import NamedTuple

from railtracks_bot.play.schedule.days import DAY, Clock, Schedule
from railtracks_bot.store import games, notes, servers, tallies
from railtracks_bot.store.database import Connection, Database
from railtracks_engine.puzzle import Level

EXCUSE = timedelta(hours=6)
_SILENCE = timedelta(minutes=10)
_HEARTBEAT = "heartbeat"


class Streak(NamedTuple):
    current: int
    best: int


def count_streak(days: set[date], today: date, excused: set[date]) -> Streak:
    """Today, still unsolved, breaks nothing yet; nor does an excused day. Neither adds one."""
    run = best = 0
    day, last = min(days, default=today), max(days | {today})
    while day <= last:
        if day in days:
            run += 1
            best = max(best, run)
        elif day < today and day not in excused:
            run = 0
        day += DAY
    return Streak(run, best)


async def excused_days(db: Connection, schedule: Schedule) -> set[date]:
    """The server's days on which the bot was down for over six hours in all."""
    down: defaultdict[date, timedelta] = defaultdict(timedelta)
    for began_at, ended_at in await notes.all_outages(db):
        day = schedule.date_by_clock(began_at)
        while (start := schedule.start_of(day)) < ended_at:
            down[day] += min(ended_at, schedule.start_of(day + DAY)) - max(began_at, start)
            day += DAY
    return {day for day, length in down.items() if length > EXCUSE}


class Streaks:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def of_player(self, user_id: int, server_id: int) -> Streak:
        """Ranked solves anywhere count; the server asked in says which day it is."""
        async with self._database.read() as db:
            schedule = Schedule(*await servers.day_of(db, server_id))
            days = await games.ranked_days(db, user_id, list(Level))
            excused = await excused_days(db, schedule)
        return count_streak(days, schedule.date_at(self._clock()), excused)

    async def of_server(self, server_id: int, schedule: Schedule, day: date) -> Streak:
        """Days in a row, before `day`, on which someone there had a ranked solve."""
        async with self._database.read() as db:
            days = await tallies.days_before(db, server_id, day, list(Level))
            excused = await excused_days(db, schedule)
        return count_streak(days, day, excused)

    async def heartbeat(self) -> None:
        """Call every minute or so while players can reach the bot. A silence is an outage."""
        now = self._clock()
        async with self._database.write() as db:
            last = await notes.get(db, _HEARTBEAT)
            if last is not None and now - datetime.fromisoformat(last) > _SILENCE:
                await notes.add_outage(db, datetime.fromisoformat(last), now)
            await notes.put(db, _HEARTBEAT, now.isoformat())
