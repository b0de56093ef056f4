"""The backups that the bot makes by itself: one each night, and one before each migration."""

import asyncio
import logging
import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.schedule.days import system_clock
from railtracks_bot.store.backend import schema
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import NoDatabaseError, StoreError

from .copying import back_up

NIGHT = timedelta(hours=3)
"""How long after midnight, UTC, a new backup is due."""

_NIGHTLY, _BEFORE_UPGRADE = "nightly", "before-upgrade"

log = logging.getLogger(__name__)


def dated_name(database: Database, now: datetime) -> str:
    """For a backup that the host asks for. Rotation leaves these alone."""
    return f"{_stem(database)}-{now:%Y-%m-%d-%H%M%S}.db"


def _stem(database: Database) -> str:
    return Path(database.url.database or "railtracks").stem


class BackupFolder:
    def __init__(self, database: Database, path: Path, kept: int) -> None:
        self.path, self.kept, self._database = path, kept, database

    @classmethod
    def of(cls, database: Database, config: Config) -> "BackupFolder | None":
        """None if backups are off, as on PostgreSQL they are until a folder is named."""
        if not config.backups_kept or not (config.backup_folder or database.is_sqlite):
            return None
        path = Path(config.backup_folder or Path(str(database)).with_name("backups"))
        return cls(database, path.expanduser().absolute(), config.backups_kept)

    def nightly(self) -> dict[date, Path]:
        return self._found(_NIGHTLY)

    async def keep_up(self, now: datetime) -> None:
        """Old backups go only once a new one is made and checked."""
        night = (now - NIGHT).date()
        if night not in await asyncio.to_thread(self.nightly):
            await self._make(_NIGHTLY, night)
            await asyncio.to_thread(self._rotate, night)

    async def before_upgrade(self, now: datetime) -> None:
        await self._make(_BEFORE_UPGRADE, (now - NIGHT).date())

    async def _make(self, kind: str, night: date) -> None:
        file = self.path / f"{_stem(self._database)}-{kind}-{night}.db"
        await back_up(self._database, file, replace=True, make_folder=True)
        log.info("Backed up to %s", file)

    def _found(self, kind: str) -> dict[date, Path]:
        name = re.compile(rf"{re.escape(_stem(self._database))}-{kind}-(\d{{4}}-\d\d-\d\d)\.db")
        found = {}
        for file in self.path.glob("*.db"):
            if match := name.fullmatch(file.name):
                with suppress(ValueError):
                    found[date.fromisoformat(match[1])] = file
        return found

    def _rotate(self, tonight: date) -> None:
        # By count, not age, so that a wrong clock costs one backup and not all of them. One that
        # such a clock dated in the future is the first to go.
        nightly = self.nightly()
        nights = sorted(nightly, key=lambda night: (night <= tonight, night), reverse=True)
        for night in nights[self.kept :]:
            nightly[night].unlink(missing_ok=True)
        for night, file in self._found(_BEFORE_UPGRADE).items():
            if sum(night < later <= tonight for later in nights) >= self.kept:
                file.unlink(missing_ok=True)


async def back_up_if_outdated(config: Config) -> None:
    """Call before anything opens the database, since opening migrates it."""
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
