"""Each daily message: owed, perhaps sent, sent, or given up."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from . import outbox
from .database import Connection
from .servers import Shards
from .tables.messages import posts

POST = "post"
"""The outbox's kind for bringing a day's posts up to date. The subject is the date's ordinal."""

Key = tuple[int, date, str]


@dataclass(frozen=True)
class Post:
    server_id: int
    day: date
    levels: str
    channel_id: int
    leads: bool
    try_at: datetime | None = None
    attempts: int = 0
    unsure_since: datetime | None = None
    message_id: int | None = None
    sent_at: datetime | None = None
    problem: str | None = None
    reposts: int = 0

    @property
    def key(self) -> Key:
        return self.server_id, self.day, self.levels


_POSTS = sa.select(*(posts.c[each.name] for each in fields(Post)))


def _key_of(post: Post) -> dict[str, Any]:
    return {"server_id": post.server_id, "day": post.day, "levels": post.levels}


async def add(db: Connection, post: Post) -> None:
    await db.execute(posts.insert(), vars(post))


async def change(db: Connection, post: Post, **values: Any) -> bool:
    """False if another process has begun an attempt since `post` was read."""
    this = posts.update().filter_by(**_key_of(post), attempts=post.attempts)
    return (await db.execute(this.values(values))).rowcount == 1


async def drop(db: Connection, post: Post) -> None:
    await db.execute(posts.delete().filter_by(**_key_of(post)))


async def of_day(db: Connection, server_id: int, day: date) -> list[Post]:
    query = _POSTS.where(posts.c.server_id == server_id, posts.c.day == day)
    return [Post(*row) for row in await db.execute(query)]


async def latest(db: Connection, server_id: int, limit: int) -> list[Post]:
    query = _POSTS.where(posts.c.server_id == server_id).order_by(posts.c.day.desc()).limit(limit)
    return [Post(*row) for row in await db.execute(query)]


async def due(db: Connection, shards: Shards, now: datetime, limit: int) -> list[Post]:
    query = _POSTS.where(posts.c.try_at <= now, shards.include(posts.c.server_id))
    return [Post(*row) for row in await db.execute(query.order_by(posts.c.try_at).limit(limit))]


async def ask_refresh(
    db: Connection, server_ids: Collection[int], first: date, at: datetime
) -> None:
    """Asks for edits of the posts of `first` and later dates."""
    these = posts.c.server_id.in_(server_ids) & (posts.c.day >= first)
    rows = await db.execute(sa.select(posts.c.server_id, posts.c.day).where(these).distinct())
    await outbox.add(db, [outbox.Item(POST, day.toordinal(), server) for server, day in rows], at)


async def drop_before(db: Connection, day: date) -> None:
    await db.execute(posts.delete().where(posts.c.day < day))
