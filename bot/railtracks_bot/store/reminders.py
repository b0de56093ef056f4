"""The daily reminders that players have asked for."""

from datetime import datetime, time
from typing import NamedTuple

from .database import Connection
from .rows import upsert
from .tables.messages import reminders


class Reminder(NamedTuple):
    user_id: int
    at: time
    zone: str
    language: str
    next_at: datetime
    channel_id: int | None = None


async def reminder_of(db: Connection, user_id: int) -> Reminder | None:
    row = (await db.execute(reminders.select().where(reminders.c.user_id == user_id))).first()
    return None if row is None else Reminder(*row)


async def put_reminder(db: Connection, reminder: Reminder) -> None:
    await upsert(db, reminders, **reminder._asdict())


async def keep_channel(db: Connection, user_id: int, channel_id: int) -> None:
    theirs = reminders.c.user_id == user_id
    await db.execute(reminders.update().where(theirs).values(channel_id=channel_id))


async def drop_reminder(db: Connection, user_id: int) -> None:
    await db.execute(reminders.delete().where(reminders.c.user_id == user_id))


async def due_reminders(db: Connection, now: datetime, most: int) -> list[Reminder]:
    query = reminders.select().where(reminders.c.next_at <= now).order_by(reminders.c.next_at)
    return [Reminder(*row) for row in await db.execute(query.limit(most))]


async def move_reminder(db: Connection, reminder: Reminder, next_at: datetime) -> bool:
    """False if it has changed since it was read."""
    this = (reminders.c.user_id == reminder.user_id) & (reminders.c.next_at == reminder.next_at)
    return (await db.execute(reminders.update().where(this).values(next_at=next_at))).rowcount == 1
