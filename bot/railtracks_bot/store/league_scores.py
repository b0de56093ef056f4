"""What members scored in a league's week, read from the leaderboards' totals and from sprints."""

from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from .database import Connection
from .scores import Table
from .tables.league import league_places as places
from .tables.races import race_results, races
from .tables.scores import scores


def _sprints(server_id: int, first: date, last: date) -> sa.Select[int]:
    return sa.select(races.c.id).where(
        races.c.server_id == server_id, races.c.day.between(first, last)
    )


def _among(
    column: sa.ColumnElement[int], user_ids: Collection[int] | None
) -> sa.ColumnElement[bool]:
    return sa.true() if user_ids is None else column.in_(user_ids)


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
    nth = sa.func.row_number().over(partition_by=scores.c.user_id, order_by=scores.c.points.desc())
    each = (
        sa.select(scores.c.user_id, scores.c.points, nth.label("nth"))
        .where(scores.c.server_id == server_id, scores.c.level == level)
        .where(scores.c.period.in_(days), _among(scores.c.user_id, user_ids))
        .subquery()
    )
    totals = sa.select(each.c.user_id, sa.func.sum(each.c.points), sa.func.count())
    rows = await db.execute(totals.where(each.c.nth <= most).group_by(each.c.user_id))
    return {user_id: (points, count) for user_id, points, count in rows}


async def beaten_in_sprints(
    db: Connection, server_id: int, first: date, last: date, user_ids: Collection[int] | None
) -> dict[int, int]:
    """By user, over the sprints of those dates that have closed. None stands for everyone."""
    result = race_results.c
    query = sa.select(result.user_id, sa.func.sum(result.beaten)).where(
        result.race_id.in_(_sprints(server_id, first, last)), _among(result.user_id, user_ids)
    )
    return {user: int(beaten) for user, beaten in await db.execute(query.group_by(result.user_id))}


async def has_unrated_sprint(db: Connection, server_id: int, first: date, last: date) -> bool:
    return await db.scalar(_sprints(server_id, first, last).where(~races.c.rated)) is not None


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
