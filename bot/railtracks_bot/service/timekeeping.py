"""Checks the host's clock against Discord's, and mends dates that it got wrong."""

from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime

import aiohttp
from babel.dates import format_timedelta

from railtracks_bot import alerts
from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.core.replies import UNDELIVERED
from railtracks_bot.play.schedule.clock import GuardedClock, undo_wrong_dates
from railtracks_bot.scheduler import RecurringJob

_ALERT = "the clock"


def keeping_time(bot: Bot, clock: GuardedClock) -> list[RecurringJob]:
    """Call before the login, whose replies then tell the time before any job needs it."""

    async def listen(_: object, __: object, sent: aiohttp.TraceRequestEndParams) -> None:
        # Only these are sure to come from Discord just now, and not from a cache on the way.
        if sent.response.ok and sent.url.path.endswith("/@me"):
            with suppress(KeyError, ValueError, TypeError):
                clock.confirm(parsedate_to_datetime(sent.response.headers["Date"]))

    async def check() -> None:
        if clock.error:
            with suppress(*UNDELIVERED, OSError):
                await bot.application_info()
        _report(clock.error)

    async def mend() -> None:
        with suppress(*UNDELIVERED, OSError):
            await bot.application_info()  # Nothing is mended unless the time is certain.
            if await undo_wrong_dates(bot.play.database, clock()):
                bot.posts_changed.set()

    bot.trace.on_request_end.append(listen)
    return [
        RecurringJob("Checking the clock", check, 10),
        RecurringJob("Mending dates", mend, 3600),
    ]


def _report(error: timedelta | None) -> None:
    if error is None:
        alerts.clear(_ALERT)
        return
    size = format_timedelta(error, threshold=2, locale="en")
    alerts.report(
        _ALERT,
        f"This machine's clock is {size} {'ahead' if error > timedelta(0) else 'behind'}. "
        "The bot ignores it and keeps to Discord's time. Set the clock right.",
    )
