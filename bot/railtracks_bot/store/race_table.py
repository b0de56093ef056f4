"""The queries behind the leaderboard of races."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from .database import Connection
from .scores import Standing, ranked, wanted
from .tables.games import games
from .tables.races import race_results, races, ratings

_SERVER = sa.bindparam("server_id", type_=sa.BigInteger)
_SINCE: sa.BindParameter[datetime] = sa.bindparam("since")
_UNTIL: sa.BindParameter[datetime] = sa.bindparam("until")


def _totals(
    user_id: sa.ColumnElement[int], points: sa.ColumnElement[int], count: sa.ColumnElement[int]
) -> sa.Select[*tuple[Any, ...]]:
    unused = (sa.literal(0).label(name) for name in ("hints", "seconds"))
    return sa.select(user_id, points.label("points"), count.label("solved"), *unused)


_RACED_SINCE = (
    sa.select(games.c.owner_id)
    .join(races, races.c.id == games.c.race_id)
    .where(races.c.server_id == _SERVER, races.c.closes_at > _SINCE, games.c.started_at > _SINCE)
)
_RATINGS = ranked(
    _totals(ratings.c.user_id, ratings.c.rating, ratings.c.races)
    .where(ratings.c.server_id == _SERVER, ratings.c.user_id.in_(_RACED_SINCE))
    .subquery()
)
_GAINS = ranked(
    _totals(race_results.c.user_id, sa.func.sum(race_results.c.rating_change), sa.func.count())
    .join(races, races.c.id == race_results.c.race_id)
    .where(races.c.server_id == _SERVER, race_results.c.rating_change.is_not(None))
    .where(races.c.closed_at >= _SINCE, races.c.closed_at < _UNTIL)
    .group_by(race_results.c.user_id)
    .subquery()
)


async def ratings_since(
    db: Connection, server_id: int, since: datetime, positions: range, user_id: int | None
) -> list[Standing]:
    """Of the members who have started a race since then."""
    values = {"server_id": server_id, "since": since} | wanted(positions, user_id)
    return [Standing(*row) for row in await db.execute(_RATINGS, values)]


async def gains(
    db: Connection,
    server_id: int,
    span: tuple[datetime, datetime],
    positions: range,
    user_id: int | None,
) -> list[Standing]:
    values = {"server_id": server_id, "since": span[0], "until": span[1]}
    rows = await db.execute(_GAINS, values | wanted(positions, user_id))
    return [Standing(*row) for row in rows]
