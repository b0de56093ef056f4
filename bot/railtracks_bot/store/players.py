"""Players' settings, and the servers in which each has used the bot."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

import sqlalchemy as sa

from .database import Connection, insert
from .tables import members, players

Slot = Literal["last_tracks", "last_railz"]


@dataclass(frozen=True)
class Settings:
    theme: str = "light"
    text_board: bool = False
    wasd: bool = False
    hidden: bool = False


SETTINGS = [players.c[field.name] for field in fields(Settings)]


async def _put(db: Connection, user_id: int, values: dict[str, Any]) -> None:
    statement = insert(db, players).values(user_id=user_id, **values)
    await db.execute(statement.on_conflict_do_update(index_elements=["user_id"], set_=values))


async def settings(db: Connection, user_id: int) -> Settings:
    row = (await db.execute(sa.select(*SETTINGS).where(players.c.user_id == user_id))).first()
    return Settings() if row is None else Settings(*row)


async def save_settings(db: Connection, user_id: int, chosen: Settings) -> None:
    await _put(db, user_id, asdict(chosen))


async def remember_opened(db: Connection, user_id: int, slot: Slot, puzzle_id: int) -> None:
    await _put(db, user_id, {slot: puzzle_id})


async def hold(db: Connection, user_id: int) -> None:
    """Until the transaction ends, makes other processes that hold this player wait."""
    await db.execute(insert(db, players).values(user_id=user_id).on_conflict_do_nothing())
    this = players.c.user_id == user_id
    await db.execute(sa.select(players.c.user_id).where(this).with_for_update())


async def name_in(db: Connection, server_id: int, user_id: int) -> str | None:
    this = (members.c.server_id == server_id) & (members.c.user_id == user_id)
    name: str | None = await db.scalar(sa.select(members.c.name).where(this))
    return name


async def set_removed(db: Connection, server_id: int, user_id: int, removed: bool) -> bool:
    """False if they have never used the bot there."""
    this = (members.c.server_id == server_id) & (members.c.user_id == user_id)
    return (await db.execute(members.update().where(this).values(removed=removed))).rowcount == 1


async def save_member(db: Connection, server_id: int, user_id: int, name: str) -> None:
    statement = insert(db, members).values(server_id=server_id, user_id=user_id, name=name)
    await db.execute(
        statement.on_conflict_do_update(
            index_elements=["server_id", "user_id"], set_={"name": name}
        )
    )
