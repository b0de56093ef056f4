"""The journal: what must outlast a restore, in a small SQLite file in the backup folder.

A backup cannot know what happened after it, and by the time that it is restored the database may
be gone. So each privacy choice is also written here, and so is how far the last restore moved the
ids on. The journal holds no name and no player's id.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from . import notes
from .database import Connection, Database, as_store_errors
from .tables.installation import notes as notes_table
from .tables.members import privacy_choices

_FOLDER_NOTE = "journal_folder"


def default_folder(database: Database) -> Path:
    """`backups`, beside a SQLite database or else in the working folder."""
    return (Path(str(database)).parent if database.is_sqlite else Path.cwd()) / "backups"


async def noted_folder(db: Connection) -> Path | None:
    noted = await notes.get(db, _FOLDER_NOTE)
    return Path(noted) if noted else None


async def note_folder(db: Connection, folder: Path) -> None:
    """It is stored in the database, so that each backup says where its journal is."""
    await notes.put(db, _FOLDER_NOTE, str(folder))


def file_in(folder: Path, installation_id: str) -> Path:
    return folder / f"privacy-{installation_id}.journal"


@asynccontextmanager
async def reading(file: Path) -> AsyncIterator[Connection]:
    """The functions of choices.py and notes.py work on a journal as they do on the database."""
    url = sa.URL.create("sqlite+aiosqlite", database=str(file))
    with as_store_errors():
        async with create_async_engine(url, poolclass=sa.NullPool).begin() as db:
            yield db


@asynccontextmanager
async def writing(file: Path) -> AsyncIterator[Connection]:
    """One transaction, which SQLite syncs to the disk as it commits."""
    with as_store_errors():
        await asyncio.to_thread(_make_if_missing, file)
    async with reading(file) as db:
        for table in (privacy_choices, notes_table):
            await db.execute(sa.schema.CreateTable(table, if_not_exists=True))
        yield db


def _make_if_missing(file: Path) -> None:
    if not file.exists():
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        file.touch(0o600)
