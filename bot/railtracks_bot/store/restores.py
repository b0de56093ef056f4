"""Changes to a backup that keep it from repeating what happened after it was made."""

import sqlalchemy as sa

from .database import Connection
from .puzzles import Series
from .tables import metadata
from .tables.games import puzzles

COUNTED = [table for table in metadata.sorted_tables if table.kwargs.get("sqlite_autoincrement")]
"""The tables whose ids are never used twice, because buttons and links hold them."""


async def drop_stock(db: Connection) -> None:
    """Players may since have seen these puzzles, as practice or in a race."""
    await db.execute(puzzles.delete().where(puzzles.c.series == Series.STOCK))


async def last_id(db: Connection, key: sa.Column[int]) -> int:
    """Old buttons hold the ids of deleted rows too, so this can be above any that is stored."""
    if db.dialect.name == "sqlite":
        query = sa.text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        counted = await db.scalar(query, {"name": key.table.name})
    else:
        sequence = await db.scalar(sa.select(_sequence_of(key)))
        counted = sequence and await db.scalar(
            sa.text(f"SELECT last_value FROM {sequence} WHERE is_called")
        )
    return int(counted or await db.scalar(sa.select(sa.func.max(key))) or 0)


async def count_on_from(db: Connection, key: sa.Column[int], last: int) -> None:
    if db.dialect.name == "sqlite":
        values = {"name": key.table.name, "last": last}
        await db.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        await db.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    else:
        await db.execute(sa.select(sa.func.setval(_sequence_of(key), last)))


async def mark_as_backup(db: Connection, *, marked: bool) -> None:
    """Sets a number in a SQLite file's header, which travels with any copy of that file."""
    await db.exec_driver_sql(f"PRAGMA user_version={int(marked)}")


async def is_backup(db: Connection) -> bool:
    return db.dialect.name == "sqlite" and bool(await db.scalar(sa.text("PRAGMA user_version")))


def _sequence_of(key: sa.Column[int]) -> sa.Function[str]:
    return sa.func.pg_get_serial_sequence(key.table.name, key.name)
