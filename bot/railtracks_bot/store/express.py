"""Solves of the weekly Express. Only a player's first try counts."""

from datetime import date, datetime

import sqlalchemy as sa

from .database import Connection
from .games import Mode, Outcome
from .members import LISTED, is_listed
from .puzzles import Series
from .tables.games import games, puzzles

_SOLVED = sa.and_(
    games.c.puzzle_id == puzzles.c.id,
    puzzles.c.series == Series.EXPRESS,
    games.c.mode == Mode.SOLO,
    games.c.outcome == Outcome.FINISHED,
    ~games.c.second_try,
)


async def finishers(db: Connection, server_id: int, monday: date, end: datetime) -> list[str]:
    in_time = (puzzles.c.day == monday) & (games.c.finished_at <= end)
    query = sa.select(LISTED.c.name).where(_SOLVED, in_time, is_listed(server_id, games.c.owner_id))
    return list(await db.scalars(query.order_by(games.c.finished_at, games.c.id)))


async def count(db: Connection, user_id: int) -> int:
    query = sa.select(sa.func.count(games.c.id)).where(_SOLVED, games.c.owner_id == user_id)
    return await db.scalar(query) or 0
