"""The installation's single values, and the times it was down."""

from datetime import datetime

import sqlalchemy as sa

from .database import Connection
from .rows import add_if_missing, upsert
from .tables.installation import notes, outages

SECRET = "secret"
"""The name of the key that signs links. It also tells one installation from another."""


async def get(db: Connection, name: str) -> str | None:
    value: str | None = await db.scalar(sa.select(notes.c.value).where(notes.c.name == name))
    return value


async def put(db: Connection, name: str, value: str) -> None:
    await upsert(db, notes, name=name, value=value)


async def put_first(db: Connection, name: str, value: str) -> str:
    """The stored value, which is `value` unless another process was first."""
    await add_if_missing(db, notes, name=name, value=value)
    return await get(db, name) or value


async def restored_at(db: Connection) -> datetime | None:
    """When the database was last restored from a backup."""
    noted = await get(db, "restored_at")
    return datetime.fromisoformat(noted) if noted else None


async def note_restore(db: Connection, now: datetime) -> None:
    await put(db, "restored_at", now.isoformat())


async def add_outage(db: Connection, began_at: datetime, ended_at: datetime) -> None:
    await add_if_missing(db, outages, began_at=began_at, ended_at=ended_at)


async def all_outages(db: Connection) -> list[tuple[datetime, datetime]]:
    return [(began, ended) for began, ended in await db.execute(sa.select(outages))]
