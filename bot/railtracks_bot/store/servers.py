"""When each server's day begins."""

from datetime import date, time
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection, insert
from .tables import members, servers


class DayRow(NamedTuple):
    post_time: time = time(0)
    zone: str = "UTC"
    reached: date | None = None


_DAY = (servers.c.post_time, servers.c.zone, servers.c.reached)


async def day_of(db: Connection, server_id: int) -> DayRow:
    row = (await db.execute(sa.select(*_DAY).where(servers.c.server_id == server_id))).first()
    return DayRow() if row is None else DayRow(*row)


async def days_for(db: Connection, user_id: int) -> dict[int, DayRow]:
    """By server, for each in which the player has used the bot."""
    query = (
        sa.select(members.c.server_id, *_DAY)
        .outerjoin(servers, servers.c.server_id == members.c.server_id)
        .where(members.c.user_id == user_id)
        .order_by(members.c.server_id)
    )
    rows = await db.execute(query)
    return {row[0]: DayRow(*row[1:]) if row.zone else DayRow() for row in rows}


async def reach(db: Connection, server_id: int, day: date) -> None:
    statement = insert(db, servers).values(server_id=server_id, **DayRow(reached=day)._asdict())
    await db.execute(
        statement.on_conflict_do_update(
            index_elements=["server_id"],
            set_={"reached": day},
            where=servers.c.reached.is_(None) | (servers.c.reached < day),
        )
    )
