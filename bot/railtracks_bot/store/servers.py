"""Each server: when its day begins, its daily post, and whether the bot is still there."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection
from .games import Mode
from .rows import insert
from .tables import metadata
from .tables.games import game_players, games
from .tables.members import members
from .tables.players import players
from .tables.servers import channels, servers

_SHARD_STEP = 1 << 22  # Discord gives a server the shard (id >> 22) % count


class Shards(NamedTuple):
    """The servers that one process looks after."""

    ids: tuple[int, ...] = (0,)
    out_of: int = 1

    def include(self, server_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        return ((server_id // _SHARD_STEP) % self.out_of).in_(self.ids)


@dataclass(frozen=True)
class Setup:
    """The defaults are those of a server that has not been set up."""

    server_id: int
    post_time: time = time(0)
    zone: str = "UTC"
    reached: date | None = None
    promised: dict[str, str] | None = None
    """Moments by date, both in ISO form."""
    excused: list[str] | None = None
    """Dates in ISO form."""
    left_at: datetime | None = None
    paused: bool = False
    thread: bool = False
    role_id: int | None = None
    posts_from: date | None = None
    plan_at: datetime | None = None
    sprint: bool = True
    greeted: bool = False
    language: str | None = None
    league: bool = True
    champion_role_id: int | None = None
    channels: Mapping[str, int] = field(default_factory=dict)
    """By level."""
    gone: frozenset[int] = frozenset()
    """Those of the channels that have been deleted."""


_NEW = {"post_time": Setup.post_time, "zone": Setup.zone}
_COLUMNS = [servers.c[each.name] for each in fields(Setup) if each.name in servers.c]
_GET = (
    sa.select(*_COLUMNS, channels.c.level, channels.c.channel_id, channels.c.gone)
    .outerjoin(channels, channels.c.server_id == servers.c.server_id)
    .where(servers.c.server_id == sa.bindparam("server"))
)


async def used_by(db: Connection, user_id: int) -> list[Setup]:
    """The servers in which the player has used the bot, without their channels."""
    query = sa.select(members.c.server_id, *_COLUMNS[1:]).where(members.c.user_id == user_id)
    query = query.outerjoin(servers, servers.c.server_id == members.c.server_id)
    rows = await db.execute(query.order_by(members.c.server_id))
    return [Setup(*row) if row.zone else Setup(row.server_id) for row in rows]


async def reach(db: Connection, server_id: int, day: date) -> None:
    statement = insert(db, servers).values(server_id=server_id, reached=day, **_NEW)
    await db.execute(
        statement.on_conflict_do_update(
            index_elements=["server_id"],
            set_={"reached": day},
            where=servers.c.reached.is_(None) | (servers.c.reached < day),
        )
    )


async def get(db: Connection, server_id: int) -> Setup:
    rows = (await db.execute(_GET, {"server": server_id})).all()
    if not rows:
        return Setup(server_id)
    values = {column.name: value for column, value in zip(_COLUMNS, rows[0], strict=False)}
    chosen = {level: channel_id for *_, level, channel_id, _ in rows if level}
    gone = frozenset(channel_id for *_, channel_id, is_gone in rows if is_gone)
    return Setup(**values, channels=chosen, gone=gone)


async def lock(db: Connection, server_id: int) -> Setup:
    """Like `get`. Until the transaction ends, other processes that lock this server wait."""
    statement = insert(db, servers).values(server_id=server_id, **_NEW)
    touch = {"server_id": server_id}
    await db.execute(statement.on_conflict_do_update(index_elements=["server_id"], set_=touch))
    return await get(db, server_id)


async def change(db: Connection, server_id: int, **values: Any) -> None:
    await db.execute(servers.update().where(servers.c.server_id == server_id), values)


async def save(db: Connection, setup: Setup) -> None:
    values = {column.name: getattr(setup, column.name) for column in _COLUMNS}
    await change(db, values.pop("server_id"), **values)
    await db.execute(channels.delete().where(channels.c.server_id == setup.server_id))
    for level, channel_id in setup.channels.items():
        row = {"server_id": setup.server_id, "level": level, "channel_id": channel_id}
        await db.execute(channels.insert(), row)


async def mark_gone(db: Connection, server_id: int, channel_id: int) -> None:
    this = (channels.c.server_id == server_id) & (channels.c.channel_id == channel_id)
    await db.execute(channels.update().where(this).values(gone=True))


async def to_plan(db: Connection, shards: Shards, now: datetime, limit: int) -> list[int]:
    query = sa.select(servers.c.server_id).where(
        servers.c.plan_at <= now, servers.c.left_at.is_(None), shards.include(servers.c.server_id)
    )
    return list(await db.scalars(query.order_by(servers.c.plan_at).limit(limit)))


async def presence(db: Connection, shards: Shards) -> dict[int, bool]:
    """For each known server, whether the bot is thought to be in it."""
    query = sa.select(servers.c.server_id, servers.c.left_at).where(
        shards.include(servers.c.server_id)
    )
    return {row.server_id: row.left_at is None for row in await db.execute(query)}


async def left_before(db: Connection, moment: datetime) -> Collection[int]:
    return list(await db.scalars(sa.select(servers.c.server_id).where(servers.c.left_at < moment)))


async def erase(db: Connection, server_id: int) -> None:
    """With its races and shared boards. Solo games are their players' own."""
    here = (games.c.opened_in == server_id) & games.c.mode.in_([Mode.RACE, Mode.SHARED])
    played = game_players.c.game_id.in_(sa.select(games.c.id).where(here))
    await db.execute(game_players.delete().where(played))
    await db.execute(games.delete().where(here))
    for table in metadata.tables.values():
        if "server_id" in table.c:
            await db.execute(table.delete().where(table.c.server_id == server_id))
    await db.execute(players.update().where(players.c.home_id == server_id).values(home_id=None))
