"""The messages of races, shared boards and day cards, and when each is next to be edited."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection, insert
from .servers import Shards
from .tables.messages import public_messages as messages


class MessageKind(StrEnum):
    RACE = "race"  # the subject is its id
    BOARD = "board"  # the game's id
    CARD = "card"  # the date's ordinal


class PublicMessage(NamedTuple):
    kind: str
    subject: int
    user_id: int
    server_id: int
    channel_id: int
    message_id: int
    sent_at: datetime
    refresh_at: datetime | None = None


def _this(message: PublicMessage) -> sa.ColumnElement[bool]:
    return sa.and_(*(column == getattr(message, column.name) for column in messages.primary_key))


def _not_sooner(at: datetime) -> sa.ColumnElement[bool]:
    return messages.c.refresh_at.is_(None) | (messages.c.refresh_at > at)


async def put(db: Connection, message: PublicMessage) -> None:
    statement = insert(db, messages).values(message._asdict())
    key = list(messages.primary_key)
    await db.execute(statement.on_conflict_do_update(index_elements=key, set_=message._asdict()))


async def find(
    db: Connection, kind: MessageKind, subject: int, user_id: int, server_id: int
) -> PublicMessage | None:
    key = zip(messages.primary_key, (kind, subject, user_id, server_id), strict=True)
    row = (await db.execute(messages.select().where(*(c == value for c, value in key)))).first()
    return None if row is None else PublicMessage(*row)


async def drop(db: Connection, message: PublicMessage) -> None:
    await db.execute(messages.delete().where(_this(message)))


async def drop_before(db: Connection, moment: datetime) -> None:
    await db.execute(messages.delete().where(messages.c.sent_at < moment))


async def ask_refresh(
    db: Connection, kind: MessageKind, subject: int, at: datetime, user_id: int = 0
) -> None:
    """Unless one is due sooner."""
    these = (messages.c.kind == kind, messages.c.subject == subject, messages.c.user_id == user_id)
    await db.execute(messages.update().where(*these, _not_sooner(at)).values(refresh_at=at))


async def ask_refresh_in(db: Connection, server_ids: Collection[int], at: datetime) -> None:
    """Of those that name other members."""
    these = messages.c.server_id.in_(server_ids) & (messages.c.kind != MessageKind.CARD)
    await db.execute(messages.update().where(these, _not_sooner(at)).values(refresh_at=at))


async def due(db: Connection, shards: Shards, now: datetime, most: int) -> list[PublicMessage]:
    query = messages.select().where(
        messages.c.refresh_at <= now, shards.include(messages.c.server_id)
    )
    rows = await db.execute(query.order_by(messages.c.refresh_at).limit(most))
    return [PublicMessage(*row) for row in rows]


async def move_refresh(db: Connection, message: PublicMessage, at: datetime | None) -> None:
    """Unless another has been asked for since `message` was read."""
    unchanged = messages.c.refresh_at == message.refresh_at
    await db.execute(messages.update().where(_this(message), unchanged).values(refresh_at=at))
