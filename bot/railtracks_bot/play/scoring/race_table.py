"""The leaderboard of races: everyone's rating, or what each gained between two dates."""

from datetime import date, datetime, timedelta

from railtracks_bot.play.schedule.days import DAY, Schedule
from railtracks_bot.store import race_table, servers
from railtracks_bot.store.database import Connection
from railtracks_bot.store.scores import Standing

ACTIVE_FOR = timedelta(days=30)
"""A member who has not raced for this long leaves the table, and keeps their rating."""


async def by_rating(
    db: Connection, server_id: int, now: datetime, positions: range, user_id: int | None
) -> list[Standing]:
    """Each row has the rating as `points`, and the races that moved it as `solved`."""
    return await race_table.ratings_since(db, server_id, now - ACTIVE_FOR, positions, user_id)


async def by_gain(
    db: Connection, server_id: int, days: tuple[date, date], positions: range, user_id: int | None
) -> list[Standing]:
    """Likewise with the rating gained, in races that closed on those days or between them."""
    schedule, (first, last) = Schedule.of(await servers.day_of(db, server_id)), days
    span = schedule.end_of(first - DAY), schedule.end_of(last)
    return await race_table.gains(db, server_id, span, positions, user_id)
