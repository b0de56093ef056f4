"""Who played in a server over many days, read from the leaderboards' totals.

Each query is given the keys of the periods that it covers, and so reads no others.
"""

from collections.abc import Collection

import sqlalchemy as sa

from .database import Connection
from .scores import Standing, Wanted, ranked, summed
from .tables.scores import scores


def _within(server_id: int, levels: Collection[str], periods: list[str]) -> sa.ColumnElement[bool]:
    here = scores.c.server_id == server_id
    return here & scores.c.period.in_(periods) & scores.c.level.in_(levels)


async def players_by_day(
    db: Connection, server_id: int, levels: Collection[str], days: list[str]
) -> dict[str, int]:
    query = sa.select(scores.c.period, sa.func.count(scores.c.user_id.distinct()))
    query = query.where(_within(server_id, levels, days)).group_by(scores.c.period)
    return dict((await db.execute(query)).all())


async def first_days(
    db: Connection, server_id: int, levels: Collection[str], periods: list[str]
) -> dict[int, str]:
    """By user, the first of those periods in which they played."""
    query = sa.select(scores.c.user_id, sa.func.min(scores.c.period))
    query = query.where(_within(server_id, levels, periods)).group_by(scores.c.user_id)
    return dict((await db.execute(query)).all())


async def standings(
    db: Connection, server_id: int, level: str, periods: list[str]
) -> list[Standing]:
    """The whole leaderboard of those periods together, without hidden and removed members."""
    return await ranked(db, server_id, summed(_within(server_id, [level], periods)), Wanted())
