"""What is done to the database before the bot opens it."""

import asyncio
import logging
from contextlib import aclosing, suppress

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.journal import update_journal
from railtracks_bot.play.keys import Keys
from railtracks_bot.play.schedule.days import system_clock
from railtracks_bot.store import journal, notes, restores
from railtracks_bot.store.backend import schema
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import NoDatabaseError, StoreError

from .folder import BackupFolder, backups_in, folder_path
from .restoring import apply_journals, find_journals, recover

log = logging.getLogger(__name__)


async def prepare_database(config: Config) -> None:
    """Makes or migrates it. Call this before anything else opens it."""
    await refuse_if_lost(config)
    await _back_up_if_outdated(config)
    async with Database.open(config.database) as database:
        await _catch_up(database, config)


async def refuse_if_lost(config: Config) -> None:
    """Backups with no database mean that it has been lost, or that a disk is not mounted."""
    if await has_begun(config):
        return
    async with aclosing(Database(config.database)) as database:
        backups = await asyncio.to_thread(backups_in, folder_path(database, config), database)
    if backups:
        raise HostError(
            f"The database {database} is missing or empty, but there are backups of it. "
            f"Run `railtracks-bot restore {backups[-1]}` to restore the newest, "
            "or `railtracks-bot start-afresh` to begin again with no games."
        )


async def has_begun(config: Config) -> bool:
    """Tables alone do not count, since a restore that is cut short leaves them empty."""
    with suppress(NoDatabaseError):
        async with Database.existing(config.database) as database, database.read() as db:
            return await notes.get(db, notes.SECRET) is not None
    return False


async def _back_up_if_outdated(config: Config) -> None:
    with suppress(NoDatabaseError):
        async with Database.existing(config.database) as database:
            async with database.read() as db:
                current = await db.run_sync(schema.is_current)
            if not current and (folder := BackupFolder.of(database, config)):
                try:
                    await folder.before_upgrade(system_clock())
                except StoreError as fault:
                    raise HostError(
                        f"The database has not been upgraded, since its backup failed. "
                        f"{str(fault).rstrip('.')}. To go on without one, set backups_kept to 0."
                    ) from None


async def _catch_up(database: Database, config: Config) -> None:
    """The host may have put an older copy in place by hand, or with PostgreSQL's own tools."""
    folder, now = folder_path(database, config), system_clock()
    async with database.write() as db:
        if await restores.is_backup(db):
            log.info("The database is a backup that was copied into place, so I am restoring it")
            applied = await recover(db, folder, now)
            await restores.mark_as_backup(db, marked=False)
        else:
            applied = await apply_journals(db, await find_journals(db, folder), now)
            await journal.note_folder(db, folder)
        keys = await Keys.of(db)
    if applied:
        log.info("Applied %d privacy choices that were newer than the database", applied)
    await update_journal(database, keys)
