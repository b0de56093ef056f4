"""Who played in a server over many days, read from the leaderboards' totals.

Each query is given the keys of the periods that it covers, and so reads no others.
"""

from collections.abc import Collection

import sqlalchemy as sa

from .database import Connection
from .scores import Standing, ranked, wanted
from .tables.scores import scores

_SERVER = sa.bindparam("server_id", type_=sa.BigInteger)
_WITHIN = sa.and_(
    scores.c.server_id == _SERVER,
    scores.c.period.in_(sa.bindparam("periods", expanding=True)),
    scores.c.level.in_(sa.bindparam("levels", expanding=True)),
)
_PLAYERS = (
    sa.select(scores.c.period, sa.func.count(scores.c.user_id.distinct()))
    .where(_WITHIN)
    .group_by(scores.c.period)
)
_FIRST_DAYS = sa.select(scores.c.user_id, sa.func.min(scores.c.period)).where(_WITHIN)
_ANYONE = sa.select(scores.c.user_id).where(_WITHIN).distinct()
_SUMS = (
    sa.func.sum(scores.c[name]).label(name) for name in ("points", "solved", "hints", "seconds")
)
_STANDINGS = ranked(
    sa.select(scores.c.user_id, *_SUMS).where(_WITHIN).group_by(scores.c.user_id).subquery()
)
_EVERYONE = range(1, 2**31)


async def players_by_day(
    db: Connection, server_id: int, levels: Collection[str], days: list[str]
) -> dict[str, int]:
    values = {"server_id": server_id, "levels": list(levels), "periods": days}
    return dict((await db.execute(_PLAYERS, values)).all())


async def first_days(
    db: Connection, server_id: int, levels: Collection[str], days: list[str]
) -> dict[int, str]:
    """By user, the first of those days on which they played."""
    values = {"server_id": server_id, "levels": list(levels), "periods": days}
    rows = await db.execute(_FIRST_DAYS.group_by(scores.c.user_id), values)
    return dict(rows.all())


async def players_in(
    db: Connection, server_id: int, levels: Collection[str], periods: list[str]
) -> set[int]:
    values = {"server_id": server_id, "levels": list(levels), "periods": periods}
    return set(await db.scalars(_ANYONE, values))


async def standings(
    db: Connection, server_id: int, level: str, periods: list[str]
) -> list[Standing]:
    """The whole leaderboard of those periods together, without hidden and removed members."""
    values = {"server_id": server_id, "levels": [level], "periods": periods} | wanted(
        _EVERYONE, None
    )
    return [Standing(*row) for row in await db.execute(_STANDINGS, values)]
