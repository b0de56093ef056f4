"""The backups that the bot makes by itself: one each night, and one before each migration."""

import asyncio
import logging
import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import chain, count
from pathlib import Path

import aiosqlite

from railtracks_bot.config import Config
from railtracks_bot.store import journal, notes
from railtracks_bot.store.database import Database

from .copying import back_up

NIGHT = timedelta(hours=3)
"""How long after midnight, UTC, a new backup is due."""

_NIGHTLY, _BEFORE_UPGRADE = "nightly", "before-upgrade"
_DATE = r"(?P<date>\d{4}-\d\d-\d\d)"

log = logging.getLogger(__name__)


def dated_name(database: Database, now: datetime) -> str:
    """For a backup that the host asks for. Rotation leaves these alone."""
    return f"{_stem(database)}-{now:%Y-%m-%d-%H%M%S}.db"


def _stem(database: Database) -> str:
    return Path(database.url.database or "railtracks").stem


def folder_path(database: Database, config: Config) -> Path:
    """Where backups go if they are on. The privacy journal is there in any case."""
    return Path(config.backup_folder or journal.default_folder(database)).expanduser().absolute()


def backups_in(folder: Path, database: Database) -> list[Path]:
    """All that are named for that database, whoever made them, with the newest last."""
    name = re.compile(rf"{re.escape(_stem(database))}(-{_NIGHTLY}|-{_BEFORE_UPGRADE})?-{_DATE}.*")
    found = [file for file in folder.glob("*.db*") if name.fullmatch(file.name)]
    return sorted(found, key=lambda file: (file.stat().st_mtime, file.name))


class BackupFolder:
    """It may hold another installation's backups too, which are never replaced or deleted.

    A backup is this installation's if it has the same secret key.
    """

    def __init__(self, database: Database, path: Path, kept: int) -> None:
        self.path, self.kept, self._database = path, kept, database

    @classmethod
    def of(cls, database: Database, config: Config) -> "BackupFolder | None":
        """None if backups are off, as on PostgreSQL they are until a folder is named."""
        if not config.backups_kept or not (config.backup_folder or database.is_sqlite):
            return None
        return cls(database, folder_path(database, config), config.backups_kept)

    def nightly(self) -> dict[date, Path]:
        """Of any installation."""
        return dict(self._named(_NIGHTLY))

    async def keep_up(self, now: datetime) -> None:
        """Old backups go only once a new one is made and checked."""
        night = (now - NIGHT).date()
        if night not in await self._own(_NIGHTLY):
            await self._make(_NIGHTLY, night)
            await self._rotate(night)

    async def before_upgrade(self, now: datetime) -> None:
        await self._make(_BEFORE_UPGRADE, (now - NIGHT).date())

    async def _make(self, kind: str, night: date) -> None:
        own = (await self._own(kind)).get(night)
        file = own or await asyncio.to_thread(self._free_name, kind, night)
        await back_up(self._database, file, replace=True, make_folder=True)
        log.info("Backed up to %s", file)

    def _free_name(self, kind: str, night: date) -> Path:
        endings = chain([""], (f"-{number}" for number in count(2)))
        files = (self.path / f"{_stem(self._database)}-{kind}-{night}{end}.db" for end in endings)
        return next(file for file in files if not file.exists())

    def _named(self, kind: str) -> list[tuple[date, Path]]:
        name = re.compile(rf"{re.escape(_stem(self._database))}-{kind}-{_DATE}(-\d+)?\.db")
        found = []
        for file in self.path.glob("*.db"):
            if match := name.fullmatch(file.name):
                with suppress(ValueError):
                    found.append((date.fromisoformat(match["date"]), file))
        return found

    async def _own(self, kind: str) -> dict[date, Path]:
        async with self._database.read() as db:
            secret = await notes.get(db, notes.SECRET)
        named = await asyncio.to_thread(self._named, kind)
        return {night: file for night, file in named if await _has_secret(file, secret)}

    async def _rotate(self, tonight: date) -> None:
        # By count, not age, so that a wrong clock costs one backup and not all of them. One that
        # such a clock dated in the future is the first to go.
        nightly = await self._own(_NIGHTLY)
        nights = sorted(nightly, key=lambda night: (night <= tonight, night), reverse=True)
        old = [nightly[night] for night in nights[self.kept :]]
        for night, file in (await self._own(_BEFORE_UPGRADE)).items():
            if sum(night < later <= tonight for later in nights) >= self.kept:
                old.append(file)
        for file in old:
            await asyncio.to_thread(file.unlink, missing_ok=True)


async def _has_secret(file: Path, secret: str | None) -> bool:
    """False too if it cannot be read, since then it might be anyone's."""
    with suppress(aiosqlite.Error):
        async with aiosqlite.connect(f"{file.as_uri()}?immutable=1", uri=True) as backup:
            query = "SELECT (SELECT value FROM notes WHERE name = ?)"
            ((found,),) = await backup.execute_fetchall(query, [notes.SECRET])
            return bool(found == secret)
    return False
