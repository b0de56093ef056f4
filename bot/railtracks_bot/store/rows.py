"""The ways to add a row, which are the same on SQLite and PostgreSQL."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from .database import Connection


def insert(db: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


async def upsert(db: Connection, table: sa.Table, **row: Any) -> None:
    """Adds the row or, if its primary key is there, changes the columns given."""
    statement = insert(db, table).values(row)
    await db.execute(statement.on_conflict_do_update(index_elements=table.primary_key, set_=row))


async def add_if_missing(db: Connection, table: sa.Table, **row: Any) -> None:
    await db.execute(insert(db, table).values(row).on_conflict_do_nothing())


async def add_numbered(db: Connection, table: sa.Table, row: Mapping[str, Any]) -> int:
    """Gives the id that the database chose. The row's own is ignored."""
    values = {name: value for name, value in row.items() if name != "id"}
    return int((await db.execute(table.insert().returning(table.c.id), values)).scalar_one())
