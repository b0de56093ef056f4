"""What has been solved before, for saying what is special about a solve."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection
from .games import Mode, Outcome
from .members import LISTED, is_listed
from .puzzles import Series
from .scores import Table
from .tables.games import games, puzzles
from .tables.scores import scores


class Record(NamedTuple):
    """One player's solves at one level."""

    solved: int
    best_seconds: int


class OwnRecord(NamedTuple):
    solved: int
    best_seconds: int
    fewest_hints: int


class Solve(NamedTuple):
    user_id: int
    name: str
    level: str
    points: int
    seconds: int


async def own_records(
    db: Connection, user_id: int, levels: Collection[str], before: datetime
) -> dict[str, OwnRecord]:
    """A player's record at each level, over the dailies and practice solved before then."""
    game = games.c
    query = (
        sa.select(puzzles.c.level, sa.func.count())
        .add_columns(sa.func.min(game.played_ms), sa.func.min(game.hints))
        .join_from(games, puzzles, puzzles.c.id == game.puzzle_id)
        .where(game.owner_id == user_id, game.mode == Mode.SOLO, game.finished_at < before)
        .where(game.outcome == Outcome.FINISHED, puzzles.c.level.in_(levels))
        .where(puzzles.c.series.in_([Series.DAILY, Series.PRACTICE]))
        .group_by(puzzles.c.level)
    )
    rows = await db.execute(query)
    return {level: OwnRecord(solved, ms // 1000, hints) for level, solved, ms, hints in rows}


async def solves_of_day(
    db: Connection, server_id: int, period: str, levels: Collection[str]
) -> list[Solve]:
    """The solves of listed members on the day whose key is `period`, earliest first."""
    query = _listed(
        scores.c.user_id, LISTED.c.name, scores.c.level, scores.c.points, scores.c.seconds
    ).where(scores.c.server_id == server_id, scores.c.period == period, scores.c.level.in_(levels))
    return [Solve(*row) for row in await db.execute(query.order_by(scores.c.finished_at))]


async def latest_names(
    db: Connection, server_id: int, period: str, levels: Collection[str], most: int
) -> list[str]:
    query = (
        _listed(LISTED.c.name)
        .where(scores.c.server_id == server_id, scores.c.period == period)
        .where(scores.c.level.in_(levels))
        .group_by(scores.c.user_id, LISTED.c.name)
        .order_by(sa.func.max(scores.c.finished_at).desc(), scores.c.user_id)
    )
    return list(await db.scalars(query.limit(most)))


async def field_of(db: Connection, table: Table, user_id: int, seconds: int) -> tuple[int, int]:
    """How many others are on a daily's leaderboard, and how many of them took longer."""
    slower = sa.func.count().filter(scores.c.seconds > seconds)
    query = _listed(sa.func.count(), slower).where(
        scores.c.user_id != user_id,
        *(scores.c[name] == value for name, value in table._asdict().items()),
    )
    others, beaten = (await db.execute(query)).one()
    return others, beaten


async def records_in(
    db: Connection,
    server_id: int,
    user_ids: Collection[int],
    periods: tuple[str, str],
    levels: Collection[str],
) -> dict[tuple[int, str], Record]:
    """Each member's record at each level, from the first of `periods` to the last."""
    query = (
        sa.select(scores.c.user_id, scores.c.level, sa.func.count(), sa.func.min(scores.c.seconds))
        .where(scores.c.user_id.in_(user_ids), scores.c.server_id == server_id)
        .where(scores.c.period.between(*periods), scores.c.level.in_(levels))
        .group_by(scores.c.user_id, scores.c.level)
    )
    return {(user, level): Record(*rest) for user, level, *rest in await db.execute(query)}


def _listed(*columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(*columns).join_from(
        scores, LISTED, is_listed(scores.c.server_id, scores.c.user_id)
    )
