"""Chores that check the host's clock against Discord's, and mend dates that it got wrong."""

from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.core import internals
from railtracks_bot.chat.core.context import UNDELIVERED
from railtracks_bot.play.schedule.clock import GuardedClock, undo_wrong_dates

from .chores import Chore

TIME_CHECK = 10
"""Seconds."""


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
