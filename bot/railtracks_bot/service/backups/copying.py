"""A whole database, copied as of one instant to a SQLite file."""

import asyncio
import os
import shutil
import tempfile
import time
from contextlib import aclosing
from pathlib import Path

import sqlalchemy as sa

from railtracks_bot.store import restores
from railtracks_bot.store.backend import schema
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.tables import metadata

_CHUNK = 2000
_DRAFT = ".railtracks-draft-"
_ABANDONED = 3600
"""Seconds after which a draft must be what a killed backup left."""


async def back_up(
    database: Database, file: Path, *, replace: bool = False, make_folder: bool = False
) -> None:
    """The file is checked, and appears whole or not at all."""
    if not replace and await asyncio.to_thread(os.path.lexists, file):
        raise StoreError(f"{file} exists already. Choose a new name, or remove it first.")
    await database.check_integrity()  # A copy can be sound, and yet lack what was damaged.
    try:
        if make_folder:
            await asyncio.to_thread(file.parent.mkdir, 0o700, parents=True, exist_ok=True)
        await asyncio.to_thread(_sweep_drafts, file.parent)
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=file.parent) as folder:
            draft = Path(folder) / "draft.db"
            await _write_draft(database, draft)
            async with Database.existing(str(draft)) as made:
                await made.check_integrity()
                async with made.write_once() as db:
                    await restores.mark_as_backup(db, marked=True)
            await asyncio.to_thread(_put_in_place, draft, file)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}.") from None


async def copy_rows(old: Connection, new: Connection, tables: sa.MetaData) -> None:
    """Replaces all that `new` holds, and carries on each table's count of ids."""
    for table in reversed(tables.sorted_tables):
        await new.execute(table.delete())
    for table in tables.sorted_tables:
        async with old.stream(table.select().execution_options(yield_per=_CHUNK)) as rows:
            async for chunk in rows.mappings().partitions():
                await new.execute(table.insert(), list(map(dict, chunk)))
        key = table.autoincrement_column
        if key is not None and (last := await restores.last_id(old, key)):
            await restores.count_on_from(new, key, last)


async def _write_draft(database: Database, file: Path) -> None:
    """The copy has the same version as the original, even one that is yet to be migrated."""
    if database.is_sqlite:
        async with database.read() as db:
            await db.exec_driver_sql("VACUUM INTO ?", (str(file),))
        return
    async with (
        database.snapshot() as old,
        aclosing(Database(str(file))) as draft,
        draft.write() as new,
    ):
        await new.run_sync(schema.migrate, await old.run_sync(schema.revision))
        is_current = await old.run_sync(schema.is_current)
        await copy_rows(old, new, metadata if is_current else await new.run_sync(_tables_found))


def _tables_found(connection: sa.Connection) -> sa.MetaData:
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    for column in (column for table in found.tables.values() for column in table.columns):
        if isinstance(column.type, sa.JSON):
            column.type = sa.JSON(none_as_null=bool(column.nullable))
    return found


def _sweep_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{_DRAFT}*"):
        if time.time() - draft.stat().st_mtime > _ABANDONED:
            shutil.rmtree(draft, ignore_errors=True)


def _put_in_place(draft: Path, file: Path) -> None:
    draft.chmod(0o600)  # It holds the key that signs links.
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
