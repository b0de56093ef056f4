"""Tries a failed sync of the slash commands again, and tells `health` and `doctor` of it."""

from railtracks_bot import alerts
from railtracks_bot.chat.client import Bot
from railtracks_bot.scheduler import RecurringJob
from railtracks_bot.store import notes
from railtracks_bot.store.database import Database

SYNC_AGAIN = 300
"""Seconds."""

_SYNC = "command sync"


def keeping_commands_synced(bot: Bot) -> RecurringJob:
    noted: str | None = None

    async def sync() -> None:
        nonlocal noted
        if noted is not None and bot.sync_fault:  # The login made the first attempt.
            await bot.sync_commands()
        text = ""
        if bot.sync_fault:
            text = (
                f"Discord did not take the slash commands, so they may be missing or out of date: "
                f"{bot.sync_fault}. The bot tries again every {SYNC_AGAIN // 60} minutes."
            )
            alerts.report(_SYNC, text)
        else:
            alerts.clear(_SYNC)
        if text != noted and 0 in bot.own_shards.ids:
            async with bot.play.database.write_once() as db:
                await notes.put(db, _SYNC, text)
        noted = text

    return RecurringJob("Syncing the commands", sync, SYNC_AGAIN)


async def last_sync_fault(database: Database) -> str | None:
    """Kept in the database, so that `doctor` can tell of it without syncing."""
    async with database.read() as db:
        return await notes.get(db, _SYNC)
