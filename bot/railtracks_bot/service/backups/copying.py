"""A whole database, copied as of one instant: to a backup, back from one, or to PostgreSQL."""

import asyncio
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from railtracks_bot.store.backend import schema
from railtracks_bot.store.backend.engines import to_json
from railtracks_bot.store.database import Database, as_store_errors
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.tables import metadata

_CHUNK = 2000
_SIGNS_OF_USE = ("players", "games", "servers")
_DRAFT = ".railtracks-draft-"
_ABANDONED = 3600
"""Seconds after which a draft must be what a killed backup left."""


async def back_up(
    database: Database, file: Path, *, replace: bool = False, make_folder: bool = False
) -> None:
    """To a SQLite file, which is checked, and appears whole or not at all."""
    if not replace and await asyncio.to_thread(os.path.lexists, file):
        raise StoreError(f"{file} exists already. Choose a new name, or remove it first.")
    await database.check_integrity()  # a copy can be sound, and yet lack what was damaged
    try:
        if make_folder:
            await asyncio.to_thread(file.parent.mkdir, 0o700, parents=True, exist_ok=True)
        await asyncio.to_thread(_sweep_drafts, file.parent)
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=file.parent) as folder:
            draft = Path(folder) / "draft.db"
            if database.is_sqlite:
                async with database.read() as db:
                    await db.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            else:
                async with database.snapshot() as db:
                    await db.run_sync(_write_sqlite, draft)
            async with Database.existing(str(draft)) as made:
                await made.check_integrity()
            await asyncio.to_thread(_put_in_place, draft, file)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}.") from None


async def restore(file: Path, url_or_path: str) -> None:
    """Into a database that nobody has used. `file` is left as it is."""
    async with Database.existing(str(file)) as backup:
        await backup.check_integrity()
    # An older backup is migrated in a database with no name. SQLite unlinks its file as it opens
    # it, so not even a kill leaves players' data behind.
    with as_store_errors(), closing(sqlite3.connect("")) as draft:
        with closing(sqlite3.connect(str(backup))) as original:
            original.backup(draft)
        with _connected(draft) as old:
            schema.migrate(old)
            async with Database.open(url_or_path) as target, target.write() as new:
                if await new.run_sync(_is_in_use):
                    raise StoreError(
                        f"The database {target} is in use, and has not been touched. "
                        "Move it aside, or name an empty one in RAILTRACKS_DATABASE."
                    )
                await new.run_sync(lambda connection: _copy(old, connection, metadata))


@contextmanager
def _connected(connection: sqlite3.Connection) -> Iterator[sa.Connection]:
    engine = sa.create_engine(
        "sqlite://", creator=lambda: connection, json_serializer=to_json, hide_parameters=True
    )
    with engine.begin() as transaction:
        yield transaction


def _write_sqlite(old: sa.Connection, file: Path) -> None:
    """The copy has the same version as the original, even one that is yet to be migrated."""
    with closing(sqlite3.connect(file)) as draft, _connected(draft) as new:
        schema.migrate(new, schema.revision(old))
        _copy(old, new, metadata if schema.is_current(old) else _tables_found(new))


def _tables_found(connection: sa.Connection) -> sa.MetaData:
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    for column in (column for table in found.tables.values() for column in table.columns):
        if isinstance(column.type, sa.JSON):
            column.type = sa.JSON(none_as_null=bool(column.nullable))
    return found


def _is_in_use(connection: sa.Connection) -> bool:
    tables = (metadata.tables[name] for name in _SIGNS_OF_USE)
    return any(connection.scalar(sa.select(sa.exists().select_from(table))) for table in tables)


def _copy(old: sa.Connection, new: sa.Connection, tables: sa.MetaData) -> None:
    for table in reversed(tables.sorted_tables):
        new.execute(table.delete())
    for table in tables.sorted_tables:
        with old.execute(table.select().execution_options(yield_per=_CHUNK)) as rows:
            for chunk in rows.mappings().partitions():
                new.execute(table.insert(), list(map(dict, chunk)))
        if (key := table.autoincrement_column) is not None and (last := _last_id(old, key)):
            _count_on_from(new, key, last)


def _last_id(connection: sa.Connection, key: sa.Column[int]) -> int:
    """Old buttons hold the ids of deleted rows too, so this can be above any that is stored."""
    if connection.dialect.name == "sqlite":
        query = sa.text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        counted = connection.scalar(query, {"name": key.table.name})
    else:
        sequence = connection.scalar(sa.select(_sequence_of(key)))
        counted = sequence and connection.scalar(
            sa.text(f"SELECT last_value FROM {sequence} WHERE is_called")
        )
    return int(counted or connection.scalar(sa.select(sa.func.max(key))) or 0)


def _count_on_from(connection: sa.Connection, key: sa.Column[int], last: int) -> None:
    if connection.dialect.name == "sqlite":
        values = {"name": key.table.name, "last": last}
        connection.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    else:
        connection.execute(sa.select(sa.func.setval(_sequence_of(key), last)))


def _sequence_of(key: sa.Column[int]) -> sa.Function[str]:
    return sa.func.pg_get_serial_sequence(key.table.name, key.name)


def _sweep_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{_DRAFT}*"):
        if time.time() - draft.stat().st_mtime > _ABANDONED:
            shutil.rmtree(draft, ignore_errors=True)


def _put_in_place(draft: Path, file: Path) -> None:
    draft.chmod(0o600)  # it holds the key that signs links
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
