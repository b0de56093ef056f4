"""Players' settings, and the servers in which each has used the bot."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from datetime import date, datetime, time
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection, Database, insert, rows_of
from .tables import excused_days, members, players, reminders, removals


@dataclass(frozen=True)
class Settings:
    theme: str = "light"
    text_board: bool = False
    wasd: bool = False
    hidden: bool = False
    auto_cross: bool = False
    language: str | None = None
    play_in_activity: bool = False


class Launch(NamedTuple):
    game_id: int
    at: datetime


class Member(NamedTuple):
    name: str
    removed: bool


class Reminder(NamedTuple):
    user_id: int
    at: time
    zone: str
    language: str
    next_at: datetime


IS_LISTED = ~members.c.removed & ~players.c.hidden
"""Whether a member may be named in public, for a query that joins both tables."""

SETTINGS = [players.c[field.name] for field in fields(Settings)]


def last_game(kind: str) -> sa.Column[Any]:
    return players.c[f"last_{kind}"]


def _member(server_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (members.c.server_id == server_id) & (members.c.user_id == user_id)


async def _put(db: Connection, user_id: int, values: dict[str, Any]) -> None:
    statement = insert(db, players).values(user_id=user_id, **values)
    await db.execute(statement.on_conflict_do_update(index_elements=["user_id"], set_=values))


_SETTINGS_OF = sa.select(*SETTINGS).where(players.c.user_id == sa.bindparam("user"))


async def settings(db: Connection | Database, user_id: int) -> Settings:
    rows = await rows_of(db, _SETTINGS_OF, {"user": user_id})
    return Settings(*rows[0]) if rows else Settings()


async def save_settings(db: Connection, user_id: int, chosen: Settings) -> None:
    await _put(db, user_id, asdict(chosen))


async def remember_game(
    db: Connection, user_id: int, kind: str, game_id: int, home_id: int | None
) -> None:
    await _put(db, user_id, {last_game(kind).name: game_id, "home_id": home_id})


async def save_launch(db: Connection, user_id: int, launch: Launch | None) -> None:
    game_id, at = launch or (None, None)
    await _put(db, user_id, {"launch_game": game_id, "launched_at": at})


async def launch_since(db: Connection, user_id: int, since: datetime) -> Launch | None:
    query = sa.select(players.c.launch_game, players.c.launched_at)
    recent = query.where(players.c.user_id == user_id, players.c.launched_at >= since)
    row = (await db.execute(recent)).first()
    return None if row is None else Launch(*row)


async def home_of(db: Connection, user_id: int) -> int | None:
    query = sa.select(players.c.home_id).where(players.c.user_id == user_id)
    home_id: int | None = await db.scalar(query)
    return home_id


async def hold(db: Connection, user_id: int) -> None:
    """Until the transaction ends, makes other processes that hold this player wait."""
    await db.execute(insert(db, players).values(user_id=user_id).on_conflict_do_nothing())
    this = players.c.user_id == user_id
    await db.execute(sa.select(players.c.user_id).where(this).with_for_update())


_MEMBER = sa.select(members.c.name, members.c.removed).where(
    members.c.server_id == sa.bindparam("server"), members.c.user_id == sa.bindparam("user")
)


async def member(db: Connection | Database, server_id: int, user_id: int) -> Member | None:
    """None if they have never used the bot there."""
    rows = await rows_of(db, _MEMBER, {"server": server_id, "user": user_id})
    return Member(*rows[0]) if rows else None


async def memberships(db: Connection, user_id: int) -> dict[int, Member]:
    """By server."""
    query = members.select().where(members.c.user_id == user_id)
    return {row.server_id: Member(row.name, row.removed) for row in await db.execute(query)}


async def save_member(db: Connection, server_id: int, user_id: int, name: str) -> None:
    statement = insert(db, members).values(server_id=server_id, user_id=user_id, name=name)
    await db.execute(
        statement.on_conflict_do_update(
            index_elements=["server_id", "user_id"], set_={"name": name}
        )
    )


async def set_removed(db: Connection, server_id: int, user_id: int, removed: bool) -> None:
    await db.execute(members.update().where(_member(server_id, user_id)).values(removed=removed))


async def removed_in(db: Connection, server_id: int) -> tuple[dict[int, str], int]:
    """The names of removed members by id, and how many more have since been forgotten."""
    query = members.select().where(members.c.server_id == server_id, members.c.removed)
    named = {row.user_id: row.name for row in await db.execute(query.order_by(members.c.name))}
    count = sa.select(sa.func.count()).where(removals.c.server_id == server_id)
    return named, await db.scalar(count) or 0


async def keep_removal(db: Connection, server_id: int, digest: str) -> None:
    statement = insert(db, removals).values(server_id=server_id, digest=digest)
    await db.execute(statement.on_conflict_do_nothing())


async def take_removal(db: Connection, server_id: int, digest: str) -> bool:
    """Whether there was one."""
    this = (removals.c.server_id == server_id) & (removals.c.digest == digest)
    return (await db.execute(removals.delete().where(this))).rowcount == 1


async def excused(db: Connection, user_id: int) -> set[date]:
    query = sa.select(excused_days.c.day).where(excused_days.c.user_id == user_id)
    return set(await db.scalars(query))


async def excuse(
    db: Connection, server_id: int, days: Collection[date], user_id: int | None = None
) -> None:
    """For that member of the server, or for all of them."""
    whom = members.c.server_id == server_id if user_id is None else _member(server_id, user_id)
    for day in days:
        rows = sa.select(members.c.user_id, sa.literal(day, sa.Date)).where(whom)
        statement = insert(db, excused_days).from_select(["user_id", "day"], rows)
        await db.execute(statement.on_conflict_do_nothing())


async def reminder_of(db: Connection, user_id: int) -> Reminder | None:
    row = (await db.execute(reminders.select().where(reminders.c.user_id == user_id))).first()
    return None if row is None else Reminder(*row)


async def put_reminder(db: Connection, reminder: Reminder) -> None:
    statement = insert(db, reminders).values(reminder._asdict())
    await db.execute(
        statement.on_conflict_do_update(index_elements=["user_id"], set_=reminder._asdict())
    )


async def drop_reminder(db: Connection, user_id: int) -> None:
    await db.execute(reminders.delete().where(reminders.c.user_id == user_id))


async def due_reminders(db: Connection, now: datetime, most: int) -> list[Reminder]:
    query = reminders.select().where(reminders.c.next_at <= now).order_by(reminders.c.next_at)
    return [Reminder(*row) for row in await db.execute(query.limit(most))]


async def move_reminder(db: Connection, reminder: Reminder, next_at: datetime) -> bool:
    """False if it has changed since it was read."""
    this = (reminders.c.user_id == reminder.user_id) & (reminders.c.next_at == reminder.next_at)
    return (await db.execute(reminders.update().where(this).values(next_at=next_at))).rowcount == 1
