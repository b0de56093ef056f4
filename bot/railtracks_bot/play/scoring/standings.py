"""Who is ahead: ranking a finished game in each of its player's servers, and leaderboards."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.play.schedule.days import OUTSIDE, Schedule
from railtracks_bot.store import posts, scores, tallies
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.games import GameRow, Outcome
from railtracks_bot.store.scores import Standing, Table

OVERALL = "overall"
"""The four levels together. Railz! scores are on another scale, and stand apart."""
PAGE_SIZE = 10
BATCH = timedelta(seconds=30)
"""The daily post is edited once for all the solves in this long."""


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def key(self, day: date) -> str:
        """Stored in `scores`. Weeks begin on Monday."""
        return day.strftime(_KEYS[self])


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


def ranking_servers(record: GameRow, day: date, schedules: dict[int, Schedule]) -> list[int]:
    if record.outcome != Outcome.FINISHED or record.second_try or record.finished_at is None:
        return []
    return [
        server_id
        for server_id, schedule in schedules.items()
        if schedule.ranks(day, record.started_at, record.finished_at)
    ]


async def add_scores(
    db: Connection, record: GameRow, day: date, level: str, server_ids: list[int]
) -> None:
    tables = [
        Table(server_id, period.key(day), name)
        for server_id in server_ids
        if server_id != OUTSIDE
        for period in Period
        for name in ([level] if level == RAILZ else [level, OVERALL])
    ]
    if tables:
        await scores.add(db, tables, record)
        counted = [server_id for server_id in server_ids if server_id != OUTSIDE]
        await tallies.add(db, counted, day, level)
        await posts.ask_refresh(db, counted, day, (record.finished_at or record.started_at) + BATCH)


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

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
        """For the period that holds `day`. A page past the end gives the first."""
        table = Table(server_id, period.key(day), level)
        positions = range((page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE + 1)
        async with self._database.read() as db:
            found = await scores.standings(
                db, table, positions, user_id, share_ranks=period is not Period.TODAY
            )
        rows = tuple(row for row in found if row.position in positions)
        if not rows and page != 1:
            return await self.leaderboard(server_id, period, day, level, user_id=user_id)
        own = next((row for row in found if row.user_id == user_id), None)
        return Leaderboard(rows, own, page, -(-rows[0].among // PAGE_SIZE) if rows else 1)
