"""Events: named series of races, one a day."""

from dataclasses import dataclass, fields
from datetime import datetime, time
from typing import Any

import sqlalchemy as sa

from .database import Connection
from .rows import add_numbered
from .tables.races import race_events


@dataclass(frozen=True)
class RaceEvent:
    id: int
    server_id: int
    channel_id: int
    name: str
    level: str
    rounds: int
    at: time
    """When each round opens, in `zone`."""
    zone: str
    next_at: datetime | None
    """When the next round opens or the last one closes. None once the event is over."""
    opened: int = 0
    """How many rounds have opened."""
    cancelled: bool = False


_EVENTS = sa.select(*(race_events.c[each.name] for each in fields(RaceEvent)))


async def by_id(db: Connection, event_id: int, *, lock: bool = False) -> RaceEvent | None:
    """With `lock`, other processes that lock this event wait until the transaction ends."""
    query = _EVENTS.where(race_events.c.id == event_id)
    row = (await db.execute(query.with_for_update() if lock else query)).first()
    return None if row is None else RaceEvent(*row)


async def unfinished_in(db: Connection, server_id: int) -> list[RaceEvent]:
    query = _EVENTS.where(race_events.c.next_at.is_not(None), race_events.c.server_id == server_id)
    return [RaceEvent(*row) for row in await db.execute(query.order_by(race_events.c.id))]


async def due(db: Connection, now: datetime) -> list[int]:
    return list(await db.scalars(sa.select(race_events.c.id).where(race_events.c.next_at <= now)))


async def add(db: Connection, event: RaceEvent) -> int:
    return await add_numbered(db, race_events, vars(event))


async def change(db: Connection, event_id: int, **values: Any) -> None:
    await db.execute(race_events.update().where(race_events.c.id == event_id).values(values))
