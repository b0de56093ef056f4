"""Whether the bot is well: while connected it leaves the time in the database."""

from datetime import datetime, timedelta

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.schedule.days import system_clock
from railtracks_bot.store import notes
from railtracks_bot.store.database import Database

BEAT = 20
"""Seconds."""
STALE = timedelta(seconds=90)


def _note(config: Config) -> str:
    return f"alive {min(config.shards, default=0)}"


async def mark(database: Database, config: Config, *, alive: bool) -> None:
    async with database.write_once() as db:
        await notes.put(db, _note(config), system_clock().isoformat() if alive else "")


async def check(config: Config) -> None:
    """Raises, saying why, unless it is well."""
    async with Database.existing(config.database) as database, database.read() as db:
        last = await notes.get(db, _note(config))
    if not last:
        raise HostError("The bot is not running, or not connected to Discord.")
    if system_clock() - datetime.fromisoformat(last) > STALE:
        raise HostError(f"The bot has not been connected and able to save since {last[:19]}Z.")
