"""Where the messages of races, shared boards and day cards are, so that they can be edited."""

import secrets
from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from . import outbox
from .database import Connection
from .outbox import Item
from .rows import add_if_missing, upsert
from .tables.messages import public_messages as messages


class MessageKind(StrEnum):
    """Each is also a kind of item in the outbox."""

    RACE = "race"  # The subject is the race's id.
    BOARD = "board"  # The subject is the game's id.
    CARD = "card"  # The subject is the date's ordinal.
    WITHDRAWN = "withdrawn"  # A card that is to be deleted. The subject is a random number.


class PublicMessage(NamedTuple):
    kind: str
    subject: int
    user_id: int
    server_id: int
    channel_id: int
    message_id: int | None
    """None until the outbox has sent it."""
    sent_at: datetime

    @property
    def item(self) -> Item:
        return Item(self.kind, self.subject, self.server_id, self.user_id)


async def put(db: Connection, message: PublicMessage) -> None:
    await upsert(db, messages, **message._asdict())


async def announce(db: Connection, item: Item, channel_id: int, at: datetime) -> None:
    """Has the outbox send the item's message to that channel, unless it has a message already."""
    await add_if_missing(db, messages, **item._asdict(), channel_id=channel_id, sent_at=at)
    await outbox.add(db, [item], at)


async def find(db: Connection, item: Item) -> PublicMessage | None:
    row = (await db.execute(messages.select().filter_by(**item._asdict()))).first()
    return None if row is None else PublicMessage(*row)


async def drop(db: Connection, item: Item) -> None:
    await db.execute(messages.delete().filter_by(**item._asdict()))


async def withdraw_cards(db: Connection, user_id: int, at: datetime) -> None:
    """Has the outbox delete a player's cards, through rows that do not say whose they were."""
    theirs = messages.select().where(
        messages.c.kind == MessageKind.CARD, messages.c.user_id == user_id
    )
    for row in (await db.execute(theirs)).all():
        nobodys = PublicMessage(*row)._replace(
            kind=MessageKind.WITHDRAWN, subject=secrets.randbits(31), user_id=0, sent_at=at
        )
        await put(db, nobodys)
        await outbox.add(db, [nobodys.item], at)


async def drop_before(db: Connection, moment: datetime) -> None:
    await db.execute(messages.delete().where(messages.c.sent_at < moment))


async def ask_refresh(
    db: Connection, kind: MessageKind, subject: int, at: datetime, user_id: int = 0
) -> None:
    these = (messages.c.kind == kind, messages.c.subject == subject, messages.c.user_id == user_id)
    await _ask_refresh(db, sa.and_(*these), at)


async def ask_refresh_in(db: Connection, server_ids: Collection[int], at: datetime) -> None:
    """Asks for edits of the messages that name other members than the one who shared them."""
    these = messages.c.server_id.in_(server_ids) & (messages.c.kind != MessageKind.CARD)
    await _ask_refresh(db, these, at)


async def _ask_refresh(db: Connection, these: sa.ColumnElement[bool], at: datetime) -> None:
    rows = await db.execute(messages.select().where(these))
    await outbox.add(db, [PublicMessage(*row).item for row in rows], at)
