"""Copying privacy choices to the journal, which store/journal.py explains."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from railtracks_bot import alerts
from railtracks_bot.store import choices, journal
from railtracks_bot.store.choices import Choice
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import StoreError

from .keys import Keys

_ALERT = "privacy journal"


async def copy_to_journal(database: Database, keys: Keys, made: Iterable[Choice]) -> None:
    """Call once the choices are committed. If this fails they still hold, and the host is told."""
    if file := await _file_of(database, keys):
        async with _reporting(file), journal.writing(file) as db:
            await choices.put(db, made)


async def update_journal(database: Database, keys: Keys) -> None:
    """Makes good a write that failed or a journal that was deleted."""
    if not (file := await _file_of(database, keys)):
        return
    async with _reporting(file):
        # A choice reaches the database first. So if the journal is read first, a removal that only
        # it holds is one whose server has been purged.
        async with journal.writing(file) as db:
            copied = set(await choices.every(db))
        async with database.read() as db:
            made = set(await choices.every(db))
        purged = {each.digest for each in copied if each.server_id} - {each.digest for each in made}
        async with journal.writing(file) as db:
            await choices.put(db, made - copied)
            await choices.drop(db, purged)
        alerts.clear(_ALERT)


async def _file_of(database: Database, keys: Keys) -> Path | None:
    """None for a PostgreSQL database on which the bot has never been started."""
    async with database.read() as db:
        folder = await journal.noted_folder(db)
    if folder is None and database.is_sqlite:
        folder = journal.default_folder(database)
    return folder and journal.file_in(folder, keys.installation_id)


@asynccontextmanager
async def _reporting(file: Path) -> AsyncIterator[None]:
    try:
        yield
    except StoreError as fault:
        alerts.report(
            _ALERT,
            f"{file} cannot be written ({fault}), so a restore could undo players' privacy "
            "choices. Set backup_folder to a folder that I can write in.",
        )
