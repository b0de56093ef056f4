"""The servers in which each player has used the bot, and whom admins have removed."""

from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection, insert
from .tables.members import members
from .tables.players import players


class Member(NamedTuple):
    name: str
    removed: bool


IS_LISTED = ~members.c.removed & ~players.c.hidden
"""Whether a member may be named in public, for a query that joins both tables."""


def _member(server_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (members.c.server_id == server_id) & (members.c.user_id == user_id)


_MEMBER = sa.select(members.c.name, members.c.removed).where(
    members.c.server_id == sa.bindparam("server"), members.c.user_id == sa.bindparam("user")
)


async def member(db: Connection, server_id: int, user_id: int) -> Member | None:
    """None if they have never used the bot there."""
    rows = (await db.execute(_MEMBER, {"server": server_id, "user": user_id})).all()
    return Member(*rows[0]) if rows else None


async def memberships(db: Connection, user_id: int) -> dict[int, Member]:
    """By server."""
    query = members.select().where(members.c.user_id == user_id)
    return {row.server_id: Member(row.name, row.removed) for row in await db.execute(query)}


async def everyone(db: Connection) -> list[tuple[int, int]]:
    """The server and the user of each membership."""
    query = sa.select(members.c.server_id, members.c.user_id)
    return [(server_id, user_id) for server_id, user_id in await db.execute(query)]


async def save_member(db: Connection, server_id: int, user_id: int, name: str) -> None:
    statement = insert(db, members).values(server_id=server_id, user_id=user_id, name=name)
    await db.execute(
        statement.on_conflict_do_update(
            index_elements=["server_id", "user_id"], set_={"name": name}
        )
    )


async def set_removed(db: Connection, server_id: int, user_id: int, removed: bool) -> None:
    await db.execute(members.update().where(_member(server_id, user_id)).values(removed=removed))


async def removed_names(db: Connection, server_id: int) -> dict[int, str]:
    """By user id, in the order of the names."""
    query = members.select().where(members.c.server_id == server_id, members.c.removed)
    return {row.user_id: row.name for row in await db.execute(query.order_by(members.c.name))}
