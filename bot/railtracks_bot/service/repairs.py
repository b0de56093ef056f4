"""Chores that put right what the host's clock, or a failed sync of the commands, has left wrong."""

from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

from railtracks_bot import troubles
from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.core import internals
from railtracks_bot.chat.core.context import UNDELIVERED
from railtracks_bot.play.schedule.clock import GuardedClock, undo_wrong_dates
from railtracks_bot.store import notes
from railtracks_bot.store.database import Database

from .chores import Chore

TIME_CHECK = 10
SYNC_AGAIN = 300
"""Seconds."""

_SYNC = "command sync"


def keeping_time(bot: Bot, clock: GuardedClock) -> list[Chore]:
    """Call before the login, whose replies then tell the time before any chore needs it."""

    async def listen(_: object, __: object, sent: aiohttp.TraceRequestEndParams) -> None:
        # Only these are sure to come from Discord just now, and not from a cache on the way.
        if sent.response.ok and sent.url.path.endswith("/@me"):
            with suppress(KeyError, ValueError, TypeError):
                clock.confirm(parsedate_to_datetime(sent.response.headers["Date"]))

    async def ask_discord() -> None:
        with suppress(*UNDELIVERED, OSError):
            await bot.application_info()

    async def check() -> None:
        await bot.wait_until_ready()
        clock()
        if not clock.is_confirmed:
            await ask_discord()

    async def mend() -> None:
        await bot.wait_until_ready()
        await ask_discord()  # a clock can also drift, with no jump
        now = clock()
        if clock.is_confirmed and await undo_wrong_dates(bot.play.database, now):
            bot.posts_changed.set()

    internals.trace_of(bot).on_request_end.append(listen)
    return [Chore("Checking the clock", check, TIME_CHECK), Chore("Mending dates", mend, 3600)]


def keeping_commands_synced(bot: Bot) -> Chore:
    noted: str | None = None

    async def sync() -> None:
        nonlocal noted
        await bot.wait_until_ready()
        if noted is not None and bot.sync_fault:  # the login made the first attempt
            await bot.sync_commands()
        text = ""
        if bot.sync_fault:
            text = (
                f"Discord did not take the slash commands, so they may be missing or out of date: "
                f"{bot.sync_fault}. The bot tries again every {SYNC_AGAIN // 60} minutes."
            )
            troubles.report(_SYNC, text)
        else:
            troubles.clear(_SYNC)
        if text != noted and 0 in bot.own_shards.ids:
            async with bot.play.database.write_once() as db:
                await notes.put(db, _SYNC, text)
        noted = text

    return Chore("Syncing the commands", sync, SYNC_AGAIN)


async def last_sync_fault(database: Database) -> str | None:
    """Kept in the database, so that `doctor` can tell of it without syncing."""
    async with database.read() as db:
        return await notes.get(db, _SYNC)
