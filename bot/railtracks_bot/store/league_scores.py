"""What members scored in a league's week, read from the leaderboards' totals and from sprints."""

from collections.abc import Collection
from datetime import date
from typing import Any

import sqlalchemy as sa

from .database import Connection
from .scores import Table
from .tables.league import league_places as places
from .tables.races import race_results, races
from .tables.scores import scores

_SERVER = sa.bindparam("server", type_=sa.BigInteger)
_USERS = sa.bindparam("users", type_=sa.BigInteger, expanding=True)
_SPRINTS = sa.select(races.c.id).where(
    races.c.server_id == _SERVER, races.c.day.between(sa.bindparam("first"), sa.bindparam("last"))
)
_BEATEN = (
    sa.select(race_results.c.user_id, sa.func.sum(race_results.c.beaten))
    .where(race_results.c.race_id.in_(_SPRINTS))
    .group_by(race_results.c.user_id)
)
_BEATEN_BY_SOME = _BEATEN.where(race_results.c.user_id.in_(_USERS))


def _best_days(*conditions: sa.ColumnElement[bool]) -> sa.Select[*tuple[Any, ...]]:
    nth = sa.func.row_number().over(partition_by=scores.c.user_id, order_by=scores.c.points.desc())
    days = (
        sa.select(scores.c.user_id, scores.c.points, nth.label("nth"))
        .where(scores.c.server_id == _SERVER, scores.c.level == sa.bindparam("level"))
        .where(scores.c.period.in_(sa.bindparam("days", expanding=True)), *conditions)
        .subquery()
    )
    totals = sa.select(days.c.user_id, sa.func.sum(days.c.points), sa.func.count())
    return totals.where(days.c.nth <= sa.bindparam("most")).group_by(days.c.user_id)


_BEST_DAYS, _BEST_DAYS_OF_SOME = _best_days(), _best_days(scores.c.user_id.in_(_USERS))


async def best_days(
    db: Connection,
    server_id: int,
    level: str,
    days: list[str],
    *,
    most: int,
    user_ids: Collection[int] | None,
) -> dict[int, tuple[int, int]]:
    """By user, the points of their best days and how many those are. None stands for everyone."""
    values = {"server": server_id, "level": level, "days": days, "most": most}
    query = _BEST_DAYS if user_ids is None else _BEST_DAYS_OF_SOME
    rows = await db.execute(query, values | {"users": list(user_ids or ())})
    return {user_id: (points, count) for user_id, points, count in rows}


async def beaten_in_sprints(
    db: Connection, server_id: int, first: date, last: date, user_ids: Collection[int] | None
) -> dict[int, int]:
    """By user, over the sprints of those dates that have closed. None stands for everyone."""
    values = {"server": server_id, "first": first, "last": last, "users": list(user_ids or ())}
    rows = await db.execute(_BEATEN if user_ids is None else _BEATEN_BY_SOME, values)
    return {user_id: int(beaten) for user_id, beaten in rows}


async def has_unrated_sprint(db: Connection, server_id: int, first: date, last: date) -> bool:
    values = {"server": server_id, "first": first, "last": last}
    return await db.scalar(_SPRINTS.where(~races.c.rated).limit(1), values) is not None


async def scorers(db: Connection, table: Table, *, unplaced_in: date | None = None) -> list[int]:
    """Everyone on that leaderboard, or only those with no division in the week given."""
    query = sa.select(scores.c.user_id).filter_by(**table._asdict())
    if unplaced_in:
        placed = sa.exists().where(
            places.c.server_id == table.server_id,
            places.c.week == unplaced_in,
            places.c.user_id == scores.c.user_id,
        )
        query = query.where(~placed)
    return list(await db.scalars(query))
