"""Whose day it is. A server's day begins at its posting time, in its time zone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.store import servers
from railtracks_bot.store.database import Database

Clock = Callable[[], datetime]

OUTSIDE = 0
"""Stands for a server in DMs, and where the bot is not a member. Its day is UTC's."""
FIRST_DAY = date(2026, 1, 1)
DAY = timedelta(days=1)
GRACE = timedelta(hours=2)


def system_clock() -> datetime:
    return datetime.now(UTC)


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def check_is_out(day: date, today: date) -> None:
    if day < FIRST_DAY:
        raise RefusedError("The archive begins on 1 January 2026.")
    if day > today:
        raise RefusedError(f"That puzzle is not out yet: today's is {today.day} {today:%B %Y}.")


def closes_at(day: date) -> datetime:
    """When `day` can score nowhere: the end of a day that starts at 23:59 in UTC−12, plus grace."""
    return datetime.combine(day + 2 * DAY, time(12), UTC) + GRACE


@dataclass(frozen=True)
class Schedule:
    post_time: time = time(0)
    zone: str = "UTC"
    reached: date | None = None
    """The latest date that the server has been shown."""

    def start_of(self, day: date) -> datetime:
        """A time that a clock change repeats is its first; one that it skips comes an hour on."""
        return datetime.combine(day, self.post_time, ZoneInfo(self.zone)).astimezone(UTC)

    def calendar_date(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.zone)).date()

    def date_by_clock(self, moment: datetime) -> date:
        day = self.calendar_date(moment)
        while moment < self.start_of(day):
            day -= DAY
        return day

    def date_at(self, now: datetime) -> date:
        return max(self.date_by_clock(now), self.reached or date.min)

    def moved(self, post_time: time, zone: str, now: datetime) -> Schedule:
        """With a new time and zone. A date that players have seen is never taken back."""
        kept = min(self.date_at(now), Schedule(post_time, zone).calendar_date(now))
        return Schedule(post_time, zone, max(kept, self.reached or date.min))

    def ranks(self, day: date, started_at: datetime, finished_at: datetime) -> bool:
        """Whether a game of `day`'s puzzle counts here."""
        if self.date_at(finished_at) == day:
            return True
        # A change of schedule can begin a day before its posting time, but not before its date.
        began_on_it = self.date_by_clock(started_at) == day or (
            self.calendar_date(started_at) == day <= (self.reached or date.min)
        )
        return began_on_it and self.start_of(day) <= finished_at <= self.start_of(day + DAY) + GRACE


class Days:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def schedule(self, server_id: int) -> Schedule:
        async with self._database.read() as db:
            return Schedule(*await servers.day_of(db, server_id))

    async def today(self, server_id: int) -> date:
        """The server's date, which from now on it never falls behind."""
        schedule = await self.schedule(server_id)
        day = schedule.date_at(self._clock())
        if day != schedule.reached and server_id != OUTSIDE:
            async with self._database.write_once() as db:
                await servers.reach(db, server_id, day)
        return day
