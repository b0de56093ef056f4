"""Whose day it is. A server's day begins at its posting time, in its time zone.

A date *ends* there when the next begins. A game opened before that has two more hours to finish.
An admin can move the posting time or the zone at any moment, and two things then still hold:

- The date never goes back. `reached` is the latest that members have been shown.
- No date ends sooner than it would have, and none that has ended opens again. `promised` holds
  those ends, for the few dates around the change.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.store import servers
from railtracks_bot.store.database import Database
from railtracks_bot.store.servers import Setup
from railtracks_engine.messages import tr

Clock = Callable[[], datetime]

OUTSIDE = 0
"""Stands for a server in DMs, and where the bot is not a member."""
FIRST_DAY = date(2026, 1, 1)
DAY = timedelta(days=1)
GRACE = timedelta(hours=2)
LONG_OUTAGE = timedelta(hours=6)


def system_clock() -> datetime:
    return datetime.now(UTC)


def number_of(day: date) -> str:
    """A puzzle's number, as text because no language groups its digits."""
    return str((day - FIRST_DAY).days + 1)


def dates(first: date, last: date) -> list[date]:
    return [first + ahead * DAY for ahead in range((last - first).days + 1)]


def check_is_out(day: date, today: date) -> None:
    if day < FIRST_DAY:
        raise RefusedError(tr("The archive begins on {day:long}.", day=FIRST_DAY))
    if day > today:
        raise RefusedError(tr("That puzzle is not out yet: today's is {day:long}.", day=today))


def latest_date(now: datetime) -> date:
    """The latest date that has begun anywhere: in UTC+14."""
    return (now + timedelta(hours=14)).date()


def earliest_date(now: datetime) -> date:
    """The earliest date that can still score anywhere."""
    return next(day for day in dates(now.date() - 2 * DAY, now.date()) if closes_at(day) > now)


def closes_at(day: date) -> datetime:
    """When `day` can score nowhere: the end of a day that starts at 23:59 in UTC−12, plus grace."""
    return datetime.combine(day + 2 * DAY, time(12), UTC) + GRACE


def tzinfo_of(zone: str) -> tzinfo:
    """A zone is stored by its IANA name or, where an offset has none, as `UTC-03:30`."""
    if zone.startswith(("UTC+", "UTC-")):
        offset = timedelta(hours=int(zone[4:6]), minutes=int(zone[7:]))
        return timezone(-offset if zone[3] == "-" else offset)
    return ZoneInfo(zone)


@dataclass(frozen=True)
class Schedule:
    post_time: time = time(0)
    zone: str = "UTC"
    reached: date | None = None
    promised: Mapping[date, datetime] = field(default_factory=dict)

    @classmethod
    def of(cls, setup: Setup) -> Schedule:
        ends = (setup.promised or {}).items()
        promised = {date.fromisoformat(day): datetime.fromisoformat(end) for day, end in ends}
        return cls(setup.post_time, setup.zone, setup.reached, promised)

    def applied_to(self, setup: Setup) -> Setup:
        promised = {day.isoformat(): end.isoformat() for day, end in self.promised.items()}
        setup = replace(setup, post_time=self.post_time, zone=self.zone)
        return replace(setup, reached=self.reached, promised=promised)

    def start_of(self, day: date) -> datetime:
        """A time that a clock change repeats is its first; one that it skips comes an hour on."""
        return datetime.combine(day, self.post_time, tzinfo_of(self.zone)).astimezone(UTC)

    def end_of(self, day: date) -> datetime:
        return self.promised.get(day) or self.start_of(day + DAY)

    def calendar_date(self, moment: datetime) -> date:
        return moment.astimezone(tzinfo_of(self.zone)).date()

    def date_by_clock(self, moment: datetime) -> date:
        day = self.calendar_date(moment)
        while moment < self.start_of(day):
            day -= DAY
        return day

    def date_at(self, now: datetime) -> date:
        return max(self.date_by_clock(now), self.reached or date.min)

    def first_open(self, now: datetime) -> date:
        """The earliest date that has not ended: today's, unless an earlier one was promised."""
        return min([self.date_at(now), *(day for day, end in self.promised.items() if end > now)])

    def ranks(self, day: date, started_at: datetime, finished_at: datetime) -> bool:
        """Whether a game of `day`'s puzzle counts here. It need not have begun here yet."""
        end = self.end_of(day)
        return started_at < end and finished_at <= end + GRACE

    def moved(self, post_time: time, zone: str, now: datetime) -> Schedule:
        new = Schedule(post_time, zone)
        kept = min(self.date_at(now), new.calendar_date(now))
        new = replace(new, reached=max(kept, self.reached or date.min))
        today = new.date_at(now)
        ends = {
            day: self.end_of(day) if day < today else max(self.end_of(day), new.end_of(day))
            for day in dates(earliest_date(now), latest_date(now))
        }
        return replace(new, promised={d: end for d, end in ends.items() if end != new.end_of(d)})

    def cut_short_by(self, new: Schedule, now: datetime) -> list[date]:
        """The dates that members get less than a whole day of, or none of, after the change."""
        today = self.date_at(now)
        sooner = new.start_of(today + DAY) < self.start_of(today + DAY)
        return dates(today, new.date_at(now)) if sooner else []

    def lost_to(self, outages: Iterable[tuple[datetime, datetime]]) -> set[date]:
        """The dates on which the bot was down for over six hours in all."""
        down: defaultdict[date, timedelta] = defaultdict(timedelta)
        for began_at, ended_at in outages:
            day = self.date_by_clock(began_at)
            while (start := self.start_of(day)) < ended_at:
                down[day] += min(ended_at, self.start_of(day + DAY)) - max(began_at, start)
                day += DAY
        return {day for day, length in down.items() if length > LONG_OUTAGE}


class Days:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def schedule(self, server_id: int) -> Schedule:
        async with self._database.read() as db:
            return Schedule.of(await servers.get(db, server_id))

    async def today(self, server_id: int) -> date:
        """The server's date, which from now on it never falls behind."""
        schedule = await self.schedule(server_id)
        day = schedule.date_at(self._clock())
        if day != schedule.reached and server_id != OUTSIDE:
            async with self._database.write_once() as db:
                await servers.reach(db, server_id, day)
        return day
