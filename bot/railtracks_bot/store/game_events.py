"""The latest changes to games, for the other processes on a PostgreSQL to read.

It is a table, because LISTEN hears nothing through a connection pooler, and raises no error.
"""

import sqlalchemy as sa

from .database import Connection
from .tables.game_events import game_events

KEPT = 1000
"""Rows. A process that falls further behind misses a few redraws."""

_WRITER_LOCK = 0x72610003  # Any number that other programs are unlikely to lock.


async def newest_id(db: Connection) -> int:
    return await db.scalar(sa.select(sa.func.max(game_events.c.id))) or 0


async def add(db: Connection, sender: str, versions: dict[int, int]) -> None:
    """Call in a transaction. Writers take turns, so that rows appear in the order of their ids."""
    await db.execute(sa.select(sa.func.pg_advisory_xact_lock(_WRITER_LOCK)))
    id_ = await newest_id(db) + 1
    await db.execute(
        game_events.insert().values(id=id_, sender=sender, versions=[*versions.items()])
    )
    await db.execute(game_events.delete().where(game_events.c.id <= id_ - KEPT))


async def after(db: Connection, last_id: int, reader: str) -> tuple[int, dict[int, int]]:
    """Gives the newest id, and the versions that other processes have sent since `last_id`."""
    query = sa.select(game_events).where(game_events.c.id > last_id).order_by(game_events.c.id)
    rows = (await db.execute(query)).all()
    versions = {
        game: version for row in rows if row.sender != reader for game, version in row.versions
    }
    return rows[-1].id if rows else last_id, versions
