"""Whether the bot is well. While connected, it leaves the time and its alerts in the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from aiohttp import web

from railtracks_bot import alerts
from railtracks_bot.config import Config, HostError
from railtracks_bot.play.schedule.days import system_clock
from railtracks_bot.store import notes
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import StoreError

BEAT = 20
"""Seconds."""
STALE = timedelta(seconds=90)

log = logging.getLogger(__name__)


def _note(config: Config) -> str:
    return f"alive {min(config.shards, default=0)}"


@contextmanager
def logging_alerts(changed: asyncio.Event) -> Iterator[None]:
    """Logs each alert as it begins and ends, and sets `changed`."""
    loop = asyncio.get_running_loop()

    def tell(name: str, text: str | None) -> None:
        if text is None:
            log.info("The alert has ended: %s", name)
        else:
            log.error("%s", text)
        loop.call_soon_threadsafe(changed.set)

    with alerts.watching(tell):
        yield


async def mark(database: Database, config: Config, *, alive: bool) -> None:
    lines = [system_clock().isoformat(), *alerts.current().values()] if alive else []
    async with database.write_once() as db:
        await notes.put(db, _note(config), "\n".join(lines))


async def check(config: Config) -> None:
    """Raises, saying why, unless the bot is well."""
    async with Database.existing(config.database) as database:
        if faults := await faults_of_bot(database, config):
            raise HostError("\n".join(faults))


async def faults_of_bot(database: Database, config: Config) -> list[str]:
    async with database.read() as db:
        note = await notes.get(db, _note(config))
    if not note:
        return ["The bot is not running, or not connected to Discord."]
    last, *faults = note.splitlines()
    age = system_clock() - datetime.fromisoformat(last)
    if age > STALE:
        faults.insert(0, f"The bot has not been connected and able to save since {last[:19]}Z.")
    elif age < -STALE:
        faults.insert(0, f"The bot last reported at {last[:19]}Z, in the future. Check the clock.")
    return faults


async def faults_of_process() -> list[str]:
    """For the guests' site alone, which has no connection to Discord to report on."""
    return list(alerts.current().values())


def route(faults: Callable[[], Awaitable[list[str]]]) -> web.RouteDef:
    """Anyone can ask `/healthz`, so it answers with a status and nothing more."""

    async def answer(_request: web.Request) -> web.Response:
        try:
            return web.Response(status=503 if await faults() else 200)
        except StoreError:
            return web.Response(status=503)

    return web.get("/healthz", answer)
