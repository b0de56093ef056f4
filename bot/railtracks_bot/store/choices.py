"""The latest use of `forget`, Hide me and `remove`, each under a keyed hash of whom it concerns.

A choice holds no name and no player's id, so it can outlast `forget`. journal.py keeps a copy
outside the database, so that it outlasts a restore too.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .rows import insert
from .tables.members import privacy_choices

_TICK = timedelta(milliseconds=1)


class Choice(NamedTuple):
    digest: str
    server_id: int | None
    """Only a removal has one."""
    in_force: bool
    at: datetime


async def find(db: Connection, digest: str) -> Choice | None:
    query = privacy_choices.select().where(privacy_choices.c.digest == digest)
    row = (await db.execute(query)).first()
    return None if row is None else Choice(*row)


async def is_in_force(db: Connection, digest: str) -> bool:
    choice = await find(db, digest)
    return choice is not None and choice.in_force


async def every(db: Connection) -> list[Choice]:
    return [Choice(*row) for row in await db.execute(privacy_choices.select())]


async def count_removals(db: Connection, server_id: int) -> int:
    these = (privacy_choices.c.server_id == server_id) & privacy_choices.c.in_force
    return await db.scalar(sa.select(sa.func.count()).where(these)) or 0


async def record(
    db: Connection, digest: str, now: datetime, *, in_force: bool, server_id: int | None = None
) -> Choice:
    """Dates the choice after the one that it replaces, even if the clock has been set back."""
    last = await find(db, digest)
    choice = Choice(digest, server_id, in_force, max(now, last.at + _TICK) if last else now)
    await put(db, [choice])
    return choice


async def put(db: Connection, made: Iterable[Choice]) -> None:
    """Keeps each choice, unless a later one is stored under its digest."""
    statement = insert(db, privacy_choices)
    new = statement.excluded
    statement = statement.on_conflict_do_update(
        index_elements=["digest"],
        set_={"in_force": new.in_force, "at": new.at},
        where=new.at > privacy_choices.c.at,
    )
    if rows := [choice._asdict() for choice in made]:
        await db.execute(statement, rows)


async def drop(db: Connection, digests: Iterable[str]) -> None:
    for digest in digests:
        await db.execute(privacy_choices.delete().where(privacy_choices.c.digest == digest))
