"""The servers in which each player has used the bot, and whom admins have removed."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .rows import upsert
from .tables.members import members
from .tables.players import players


class Member(NamedTuple):
    name: str
    removed: bool


LISTED = (
    sa.select(members.c.server_id, members.c.user_id, members.c.name)
    .join(players, players.c.user_id == members.c.user_id)
    .where(~members.c.removed, ~players.c.hidden)
    .subquery("listed")
)
"""The members who may be named in public."""


def is_listed(
    server_id: int | sa.ColumnElement[int], user_id: sa.ColumnElement[int]
) -> sa.ColumnElement[bool]:
    """Joins a query to `LISTED`."""
    return (LISTED.c.server_id == server_id) & (LISTED.c.user_id == user_id)


async def listed_names(
    db: Connection, server_id: int, user_ids: Collection[int] | None = None
) -> dict[int, str]:
    """By user, for those given or else for the whole server."""
    query = sa.select(LISTED.c.user_id, LISTED.c.name).where(LISTED.c.server_id == server_id)
    if user_ids is not None:
        query = query.where(LISTED.c.user_id.in_(user_ids))
    return dict((await db.execute(query)).all())


async def member(db: Connection, server_id: int, user_id: int) -> Member | None:
    """None if they have never used the bot there."""
    query = members.select().filter_by(server_id=server_id, user_id=user_id)
    row = (await db.execute(query)).first()
    return None if row is None else Member(row.name, row.removed)


async def memberships(db: Connection, user_id: int) -> dict[int, Member]:
    """By server."""
    query = members.select().where(members.c.user_id == user_id)
    return {row.server_id: Member(row.name, row.removed) for row in await db.execute(query)}


async def everyone(db: Connection) -> list[tuple[int, int]]:
    """The server and the user of each membership."""
    query = sa.select(members.c.server_id, members.c.user_id)
    return [(server_id, user_id) for server_id, user_id in await db.execute(query)]


async def save_member(db: Connection, server_id: int, user_id: int, name: str) -> None:
    await upsert(db, members, server_id=server_id, user_id=user_id, name=name)


async def set_removed(db: Connection, server_id: int, user_id: int, removed: bool) -> None:
    this = members.update().filter_by(server_id=server_id, user_id=user_id)
    await db.execute(this.values(removed=removed))


async def removed_names(db: Connection, server_id: int) -> dict[int, str]:
    """By user id, in the order of the names."""
    query = members.select().where(members.c.server_id == server_id, members.c.removed)
    return {row.user_id: row.name for row in await db.execute(query.order_by(members.c.name))}
