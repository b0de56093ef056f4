"""A whole database, copied as of one instant: to a backup, back from one, or to PostgreSQL."""

import asyncio
import os
import tempfile
from pathlib import Path

import sqlalchemy as sa

from .database import Connection, Database
from .errors import StoreError
from .tables import games, metadata, players, puzzles, servers

_CHUNK = 2000


async def check_integrity(database: Database) -> None:
    if database.is_sqlite:
        async with database.read() as db:
            verdict = (await db.exec_driver_sql("PRAGMA integrity_check(1)")).scalar()
        if verdict != "ok":
            raise StoreError(f"The database {database} is damaged ({verdict}). Restore a backup.")


async def back_up(database: Database, file: Path) -> None:
    """To a new SQLite file, which appears whole or not at all."""
    if await asyncio.to_thread(os.path.lexists, file):
        raise StoreError(f"{file} exists already. Choose a new name, or remove it first.")
    try:
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
            draft = Path(folder) / "draft.db"
            if database.is_sqlite:
                async with database.read() as db:
                    await db.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            else:
                async with Database.open(str(draft)) as target:
                    await copy(database, target)
            async with Database.existing(str(draft)) as made:
                await check_integrity(made)
            await asyncio.to_thread(_put_in_place, draft, file)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}.") from None


async def restore(file: Path, place: str) -> None:
    """Into a database that nobody has used. `file` is left as it is."""
    with tempfile.TemporaryDirectory(prefix="railtracks-") as folder:
        draft = Path(folder) / "draft.db"  # an older backup is migrated here
        async with Database.existing(str(file)) as backup:
            await back_up(backup, draft)
        async with Database.open(str(draft)) as source, Database.open(place) as target:
            await copy(source, target)


async def copy(source: Database, target: Database) -> None:
    async with source.snapshot() as old, target.write() as new:
        for table in (players, games, servers):
            if await new.scalar(sa.select(sa.func.count()).select_from(table)):
                raise StoreError(
                    f"The database {target} is in use, and has not been touched. "
                    "Move it aside, or name an empty one in RAILTRACKS_DATABASE."
                )
        for table in metadata.tables.values():
            await new.execute(table.delete())
            rows = await old.stream(table.select())
            async for chunk in rows.mappings().partitions(_CHUNK):
                await new.execute(table.insert(), list(map(dict, chunk)))
        await _carry_last_id(old, new)


async def _carry_last_id(old: Connection, new: Connection) -> None:
    """Old buttons hold the ids of deleted puzzles too, so counting goes on where it stood."""
    if old.dialect.name == "sqlite":
        last = await old.scalar(sa.text("SELECT seq FROM sqlite_sequence WHERE name = 'puzzles'"))
    else:
        last = await old.scalar(sa.text("SELECT last_value FROM puzzles_id_seq"))
    if new.dialect.name == "sqlite":
        statement = "UPDATE sqlite_sequence SET seq = :last WHERE name = 'puzzles'"
    else:
        statement = f"SELECT setval('{puzzles.name}_id_seq', :last)"
    await new.execute(sa.text(statement), {"last": last or 1})


def _put_in_place(draft: Path, file: Path) -> None:
    draft.chmod(0o600)  # it holds the key that signs links
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.rename(file)
