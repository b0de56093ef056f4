"""Filling a database from a backup, without undoing or repeating what has happened since."""

import asyncio
import gzip
import shutil
import tempfile
import zlib
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path

import aiosqlite
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from railtracks_bot.config import Config
from railtracks_bot.play.choices import catch_up
from railtracks_bot.play.keys import Keys
from railtracks_bot.store import choices, journal, notes, restores
from railtracks_bot.store.backend import schema
from railtracks_bot.store.backend.engines import to_json
from railtracks_bot.store.database import Connection, Database, as_store_errors
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.tables import metadata

from .copying import copy_rows
from .folder import folder_path

ID_GAP = 10_000_000
"""More ids than a table can have given out since the backup. A column has room for 200 gaps."""

_SIGNS_OF_USE = ("players", "games", "servers")
_GZIP = b"\x1f\x8b"
_LAST_ID = "last_id"


async def restore(file: Path, config: Config, now: datetime) -> int | None:
    """Fills a database that nobody has used, and leaves `file` as it is.

    Gives the number of privacy choices that were applied, or None if no journal was found.
    """
    async with _draft_of(file) as draft:
        await draft.run_sync(schema.migrate)
        async with Database.open(config.database) as target, target.write() as new:
            if await _is_in_use(new):
                raise StoreError(
                    f"The database {target} is in use, and has not been touched. "
                    "Move it aside, or name an empty one in RAILTRACKS_DATABASE."
                )
            # This comes before the copy, so that no forgotten name reaches the new database.
            folder = folder_path(target, config)
            applied = await recover(draft, folder, now, also_in=[file.parent])
            await copy_rows(draft, new, metadata)
    return applied


async def recover(
    db: Connection, folder: Path, now: datetime, also_in: Iterable[Path] = ()
) -> int | None:
    """Makes a backup fit to be the database. `folder` is where its journal is to be from now on."""
    journals = await find_journals(db, folder, *also_in)
    applied = await apply_journals(db, journals, now)
    await restores.drop_stock(db)
    await notes.note_restore(db, now)
    await journal.note_folder(db, folder)
    last_id = await _skip_ids(db, journals)
    keys = await Keys.of(db)
    try:
        async with journal.writing(journal.file_in(folder, keys.installation_id)) as kept:
            await choices.put(kept, await choices.every(db))
            await notes.put(kept, _LAST_ID, str(last_id))
    except StoreError as fault:
        raise StoreError(f"The privacy journal cannot be written in {folder}: {fault}.") from None
    return applied if journals else None


async def find_journals(db: Connection, *folders: Path) -> list[Path]:
    """This installation's, in those folders and in the one that the database names."""
    installation_id, noted = (await Keys.of(db)).installation_id, await journal.noted_folder(db)
    files = {journal.file_in(folder, installation_id) for folder in (*folders, noted) if folder}
    return await asyncio.to_thread(
        lambda: sorted(file for file in files if file.is_file() and file.stat().st_size)
    )


async def apply_journals(db: Connection, files: list[Path], now: datetime) -> int:
    keys, applied = await Keys.of(db), 0
    for file in files:
        try:
            async with journal.reading(file) as kept:
                made = await choices.every(kept)
        except StoreError as fault:
            raise StoreError(
                f"The privacy journal {file} cannot be read: {fault}. "
                "Put a copy in its place, or move it aside to go on without it."
            ) from None
        applied += await catch_up(db, keys, made, now)
    return applied


async def _skip_ids(db: Connection, journals: list[Path]) -> int:
    """The journal's number keeps two restores of one backup from giving out the same ids."""
    used = [await restores.last_id(db, table.c.id) for table in restores.COUNTED]
    for file in journals:
        async with journal.reading(file) as kept:
            used.append(int(await notes.get(kept, _LAST_ID) or 0))
    last = max(used) + ID_GAP
    for table in restores.COUNTED:
        await restores.count_on_from(db, table.c.id, last)
    return last


@asynccontextmanager
async def _draft_of(file: Path) -> AsyncIterator[Connection]:
    """A copy to work on, in a database with no name.

    SQLite unlinks such a file as it opens it, so not even a kill leaves players' data behind.
    """
    with as_store_errors():
        async with aiosqlite.connect("") as draft:
            async with _unpacked(file) as plain, Database.existing(str(plain)) as backup:
                await backup.check_integrity()
                async with aiosqlite.connect(plain) as original:
                    await original.backup(draft)

            async def connect() -> aiosqlite.Connection:
                return draft

            engine = create_async_engine(
                "sqlite+aiosqlite://",
                async_creator=connect,
                json_serializer=to_json,
                hide_parameters=True,
            )
            async with engine.begin() as db:
                yield db


@asynccontextmanager
async def _unpacked(file: Path) -> AsyncIterator[Path]:
    """The file itself, unless it is gzipped. That is told by its content, whatever its name."""
    if not await asyncio.to_thread(_is_gzipped, file):
        yield file
        return
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / file.name
        await asyncio.to_thread(_gunzip, file, plain)
        yield plain


def _is_gzipped(file: Path) -> bool:
    if not file.is_file():
        raise StoreError(f"There is no file {file.absolute()}.")
    with file.open("rb") as data:
        return data.read(len(_GZIP)) == _GZIP


def _gunzip(file: Path, plain: Path) -> None:
    try:
        with gzip.open(file) as packed, plain.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise StoreError(f"{file} is damaged or cut short. Restore another backup.") from None


async def _is_in_use(db: Connection) -> bool:
    found = (sa.exists().select_from(metadata.tables[name]) for name in _SIGNS_OF_USE)
    return bool(await db.scalar(sa.select(sa.or_(*found))))
