"""Whom the bot has given the champion's role, or may have."""

from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .rows import upsert
from .tables.league import role_holders

CHAMPION = "champion"
"""The kind of the outbox's item that moves a server's role."""


class RoleHolder(NamedTuple):
    server_id: int
    role_id: int
    holder_id: int


async def of_server(db: Connection, server_id: int) -> dict[RoleHolder, bool]:
    """With whether Discord has confirmed that they have it."""
    rows = await db.execute(role_holders.select().where(role_holders.c.server_id == server_id))
    return {RoleHolder(row.server_id, row.role_id, row.holder_id): row.given for row in rows}


async def put(db: Connection, holder: RoleHolder, *, given: bool) -> None:
    await upsert(db, role_holders, **holder._asdict(), given=given)


async def drop(db: Connection, holder: RoleHolder) -> None:
    await db.execute(sa.delete(role_holders).filter_by(**holder._asdict()))
