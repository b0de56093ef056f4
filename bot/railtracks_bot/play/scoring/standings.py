"""A server's leaderboards. Equal points share a rank, so arriving early earns nothing."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from railtracks_bot.play.schedule.days import DAY, Clock, Schedule, dates
from railtracks_bot.store import race_table, scores, servers
from railtracks_bot.store.database import Database
from railtracks_bot.store.scores import Standing, Table, Wanted

OVERALL = "overall"
"""The four levels together. Railz! scores are on another scale, and stand apart."""
RACES = "races"
"""By rating for all time, and by the rating gained for any shorter period."""
PAGE_SIZE = 10
ACTIVE_FOR = 30 * DAY
"""A member who has not raced for this long leaves the table of ratings, and keeps their rating."""
_MOST_ON_A_PODIUM = 1000
_MOST_AHEAD = 3 * DAY
"""How far one server's date can be ahead of another's."""


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def key(self, day: date) -> str:
        """Stored in `scores`. Weeks begin on Monday."""
        return day.strftime(_KEYS[self])

    def first_day(self, day: date) -> date:
        """Of the day, week or month that holds `day`."""
        return day if self is Period.TODAY else self.last_before(day) + DAY

    def last_before(self, day: date) -> date:
        """The last date of the week or month before the one that holds `day`."""
        return day - DAY * (day.isoweekday() if self is Period.WEEK else day.day)


_KEYS = {
    Period.TODAY: "d%Y-%m-%d",
    Period.WEEK: "w%G-%V",
    Period.MONTH: "m%Y-%m",
    Period.ALL: "all",
}


@dataclass(frozen=True)
class Leaderboard:
    rows: tuple[Standing, ...]
    own: Standing | None
    """The caller's row, whether or not it is on this page."""
    page: int
    pages: int


class Standings:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def leaderboard(
        self,
        server_id: int,
        period: Period,
        day: date,
        level: str = OVERALL,
        *,
        user_id: int | None = None,
        page: int = 1,
    ) -> Leaderboard:
        """For the period that holds `day`, as of that day. A page past the end gives the first.

        `level` is `OVERALL`, `RACES` or a `Scale.table`.
        """
        table = Table(server_id, period.key(day), level)
        # Solves made where the date is ahead are in the totals already, but wait for their day.
        later = [d for d in dates(day + DAY, day + _MOST_AHEAD) if period.key(d) == table.period]
        positions = range((page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE + 1)
        wanted = Wanted(positions, user_id)
        async with self._database.read() as db:
            if level == RACES and period is Period.ALL:
                found = await race_table.by_rating(
                    db, server_id, self._clock() - ACTIVE_FOR, wanted
                )
            elif level == RACES:
                schedule = Schedule.of(await servers.get(db, server_id))
                since, until = schedule.end_of(period.first_day(day) - DAY), schedule.end_of(day)
                found = await race_table.by_gain(db, server_id, since, until, wanted)
            else:
                less = list(map(Period.TODAY.key, later))
                found = await scores.standings(db, table, wanted, less)
        rows = tuple(row for row in found if row.position in positions)
        if not rows and page != 1:
            return await self.leaderboard(server_id, period, day, level, user_id=user_id)
        own = next((row for row in found if row.user_id == user_id), None)
        return Leaderboard(rows, own, page, -(-rows[0].among // PAGE_SIZE) if rows else 1)

    async def podium(
        self, server_id: int, period: Period, day: date, level: str = OVERALL
    ) -> list[Standing]:
        """Everyone who has or shares one of the first three ranks, in a period that has ended."""
        async with self._database.read() as db:
            table = Table(server_id, period.key(day), level)
            rows = await scores.standings(db, table, Wanted(range(1, _MOST_ON_A_PODIUM + 1)))
        return [row for row in rows if row.rank <= 3]
