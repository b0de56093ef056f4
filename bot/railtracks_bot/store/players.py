"""What follows a player to every server: their settings, last game and excused days."""

from collections.abc import Collection
from dataclasses import asdict, fields
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .rows import insert, upsert
from .settings import Settings
from .tables.members import members
from .tables.players import excused_days, players

IN_RAILZ_LESSON = 0
"""Stands for `last_game` while a player is in that lesson, which is not stored."""


class Launch(NamedTuple):
    game_id: int
    at: datetime


SETTINGS = [players.c[field.name] for field in fields(Settings)]


async def settings(db: Connection, user_id: int) -> Settings:
    row = (await db.execute(sa.select(*SETTINGS).where(players.c.user_id == user_id))).first()
    return Settings(*row or ())


async def save_settings(db: Connection, user_id: int, chosen: Settings) -> None:
    await upsert(db, players, user_id=user_id, **asdict(chosen))


async def last_game(db: Connection, user_id: int) -> int | None:
    query = sa.select(players.c.last_game).where(players.c.user_id == user_id)
    game_id: int | None = await db.scalar(query)
    return game_id


async def save_last_game(db: Connection, user_id: int, game_id: int | None) -> None:
    await upsert(db, players, user_id=user_id, last_game=game_id)


async def save_home(db: Connection, user_id: int, server_id: int) -> None:
    await upsert(db, players, user_id=user_id, home_id=server_id)


async def save_launch(db: Connection, user_id: int, launch: Launch | None) -> None:
    game_id, at = launch or (None, None)
    await upsert(db, players, user_id=user_id, launch_game=game_id, launched_at=at)


async def launch_since(db: Connection, user_id: int, since: datetime) -> Launch | None:
    query = sa.select(players.c.launch_game, players.c.launched_at)
    recent = query.where(players.c.user_id == user_id, players.c.launched_at >= since)
    row = (await db.execute(recent)).first()
    return None if row is None else Launch(*row)


async def home_of(db: Connection, user_id: int) -> int | None:
    """The server that they last played in or, until they have, one where they used the bot."""
    last = sa.select(players.c.home_id).where(players.c.user_id == user_id)
    visited = sa.select(sa.func.max(members.c.server_id)).where(members.c.user_id == user_id)
    either = sa.func.coalesce(last.scalar_subquery(), visited.scalar_subquery())
    home_id: int | None = await db.scalar(sa.select(either))
    return home_id


async def lock(db: Connection, user_id: int) -> None:
    """Until the transaction ends, makes other processes that lock this player wait."""
    await upsert(db, players, user_id=user_id)


async def excused(db: Connection, user_id: int) -> set[date]:
    query = sa.select(excused_days.c.day).where(excused_days.c.user_id == user_id)
    return set(await db.scalars(query))


async def excuse(
    db: Connection, server_id: int, days: Collection[date], user_id: int | None = None
) -> None:
    """For that member of the server, or for all of them."""
    whom = members.c.server_id == server_id
    if user_id is not None:
        whom &= members.c.user_id == user_id
    for day in days:
        rows = sa.select(members.c.user_id, sa.literal(day, sa.Date)).where(whom)
        statement = insert(db, excused_days).from_select(["user_id", "day"], rows)
        await db.execute(statement.on_conflict_do_nothing())
