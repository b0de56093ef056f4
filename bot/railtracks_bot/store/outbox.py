"""What the bot owes Discord: an edit, a message or a DM. A row stays until its work is done.

A change adds its row in its own transaction, so a crash cannot lose the work. A row only names its
subject. What is sent is read afresh at each attempt, so several changes can share one.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .rows import insert
from .servers import Shards
from .tables.messages import outbox

USUAL_LIFE = timedelta(days=3)


class Item(NamedTuple):
    kind: str
    """It chooses the handler: see `chat/outbox.py`. The values are stored."""
    subject: int
    server_id: int = 0
    user_id: int = 0


class Attempt(NamedTuple):
    item: Item
    number: int
    unsure_since: datetime | None
    """When the first attempt began, unless this is the first. That one may have arrived."""


async def add(
    db: Connection, items: Iterable[Item], at: datetime, life: timedelta = USUAL_LIFE
) -> None:
    """Owes each item from `at`, or sooner if it is owed already. After `life` it is given up."""
    fresh = {"attempts": 0, "expires_at": at + life}
    if rows := [item._asdict() | fresh | {"due_at": at} for item in sorted(items)]:
        statement = insert(db, outbox).values(rows)
        owed, asked = outbox.c.due_at, statement.excluded.due_at
        again = fresh | {"due_at": sa.case((owed < asked, owed), else_=asked)}
        key = list(outbox.primary_key)
        await db.execute(statement.on_conflict_do_update(index_elements=key, set_=again))


async def due(db: Connection, shards: Shards, now: datetime, most: int) -> list[Attempt]:
    """The next attempt at each item that is due, the oldest first."""
    column = outbox.c
    query = outbox.select().where(
        column.due_at <= now, column.expires_at >= now, shards.include(column.server_id)
    )
    rows = await db.execute(query.order_by(column.due_at).limit(most))
    return [Attempt(Item(*row[:4]), row.attempts + 1, row.unsure_since) for row in rows]


async def begin(db: Connection, attempt: Attempt, since: datetime, again_at: datetime) -> None:
    values = {"attempts": attempt.number, "unsure_since": since, "due_at": again_at}
    await db.execute(outbox.update().filter_by(**attempt.item._asdict()).values(values))


async def finish(db: Connection, attempt: Attempt) -> None:
    """An item that was added again during the attempt stays, since `add` has reset its count."""
    await db.execute(outbox.delete().filter_by(**attempt.item._asdict(), attempts=attempt.number))


async def drop_expired(db: Connection, now: datetime) -> None:
    await db.execute(outbox.delete().where(outbox.c.expires_at < now))
