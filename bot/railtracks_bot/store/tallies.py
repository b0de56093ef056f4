"""How many have solved each daily in each server."""

from datetime import date

import sqlalchemy as sa

from .database import Connection, insert
from .tables import tallies


async def add(db: Connection, server_ids: list[int], day: date, level: str) -> None:
    await db.execute(
        insert(db, tallies).on_conflict_do_update(
            index_elements=list(tallies.primary_key), set_={"solved": tallies.c.solved + 1}
        ),
        [{"server_id": each, "day": day, "level": level, "solved": 1} for each in server_ids],
    )


async def between(
    db: Connection, server_id: int, first: date, last: date
) -> dict[tuple[date, str], int]:
    query = tallies.select().where(
        tallies.c.server_id == server_id, tallies.c.day.between(first, last)
    )
    return {(row.day, row.level): row.solved for row in await db.execute(query)}


async def days_before(db: Connection, server_id: int, day: date, levels: list[str]) -> set[date]:
    query = sa.select(tallies.c.day).where(
        tallies.c.server_id == server_id, tallies.c.day < day, tallies.c.level.in_(levels)
    )
    return set(await db.scalars(query.distinct()))
