"""Repairs to schedules that were written under a wrong clock. Games and scores are left alone."""

from datetime import date, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from railtracks_bot.store.tables.installation import notes, outages
from railtracks_bot.store.tables.messages import outbox, posts
from railtracks_bot.store.tables.players import excused_days
from railtracks_bot.store.tables.servers import servers

_DAY = timedelta(days=1)


async def mend(
    db: AsyncConnection, earliest: datetime, now: datetime, latest: datetime, last_day: date
) -> int:
    """Mends moments outside `earliest` to `latest`, and dates after `last_day`. Gives how many."""
    beat_is_possible = notes.c.value.between(earliest.isoformat(), latest.isoformat())
    statements: list[sa.Update | sa.Delete] = [
        posts.delete().where(posts.c.day > last_day),
        posts.update().where(posts.c.try_at > latest).values(try_at=now),
        outbox.update().where(outbox.c.due_at > latest).values(due_at=now),
        # The channel is searched from this moment on, so it must be before the send.
        posts.update().where(posts.c.unsure_since > latest).values(unsure_since=now - 2 * _DAY),
        servers.update().where(servers.c.left_at > latest).values(left_at=now),
        servers.update().where(servers.c.left_at < earliest).values(left_at=now),
        excused_days.delete().where(excused_days.c.day > last_day),
        outages.delete().where((outages.c.ended_at > latest) | (outages.c.began_at < earliest)),
        notes.delete().where(notes.c.name == "heartbeat", ~beat_is_possible),
    ]
    changed = [(await db.execute(statement)).rowcount for statement in statements]
    return sum(changed) + await _mend_servers(db, now, last_day)


async def _mend_servers(db: AsyncConnection, now: datetime, last_day: date) -> int:
    column = servers.c
    # A server plans again when its next day begins, which is never three days off.
    ahead = (
        (column.reached > last_day)
        | (column.posts_from > last_day)
        | (column.plan_at > now + 3 * _DAY)
    )
    rows = (await db.execute(sa.select(servers).where(ahead).with_for_update())).all()
    last = last_day.isoformat()
    for row in rows:
        values: dict[str, Any] = {
            "plan_at": row.plan_at and now,
            "promised": {day: end for day, end in (row.promised or {}).items() if day <= last},
            "excused": [day for day in row.excused or () if day <= last],
        }
        if row.reached and row.reached > last_day:
            values["reached"] = None
        if row.posts_from and row.posts_from > last_day:
            values["posts_from"] = now.date() - _DAY
        await db.execute(servers.update().where(column.server_id == row.server_id).values(values))
    return len(rows)
