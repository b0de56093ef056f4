"""The bot, from start to clean stop."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext, suppress

import discord

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.config import Config, HostError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.jobs import Jobs
from railtracks_bot.play.schedule.clock import GuardedClock
from railtracks_bot.scheduler import RecurringJob
from railtracks_bot.store.errors import DamagedError, StoreError

from . import health, login
from .advice import drag_board_advice
from .background import background
from .backups.folder import BackupFolder
from .backups.starting import prepare_database
from .browser_board import browser_board
from .command_sync import keeping_commands_synced
from .metrics import measuring
from .signals import stop_requested
from .sole_run import sole_run
from .timekeeping import keeping_time

LAST_ANSWERS = 5
"""Seconds that a stop waits for the interactions in hand."""

_BAD_TOKEN = 4004

log = logging.getLogger(__name__)


async def run(config: Config) -> None:
    login.check_token(config)
    login.point_at(config)
    stop = stop_requested()
    await prepare_database(config)  # This comes first, since no upgrade runs beside a locked bot.
    async with sole_run(config) as keep_lock, AsyncExitStack() as stack:
        lock = _stopping_with(keep_lock(), stop, stack)
        clock = GuardedClock()
        jobs = stack.enter_context(Jobs.in_processes())
        async with Play.open(config.database, clock, jobs=jobs) as play, _bot(play, config) as bot:
            await _serve(bot, clock, config, stop)
        if lock.done():
            lock.result()
    log.info("Stopped")


async def _serve(bot: Bot, clock: GuardedClock, config: Config, stop: asyncio.Event) -> None:
    poster, alerts_changed = Poster(bot), asyncio.Event()
    recurring = [
        _reporting_health(bot, config, alerts_changed),
        *keeping_time(bot, clock),
        keeping_commands_synced(bot),
        *_upkeep(bot, config),
    ]
    async with AsyncExitStack() as stack:
        with measuring(config, bot, poster), health.logging_alerts(alerts_changed):
            async with (
                _board_if_wanted(bot, config),
                background(bot, poster, *recurring, guests=config.guests),
            ):
                connection = _stopping_with(_connect(bot, config), stop, stack)
                await stop.wait()
                if connection.done():
                    return connection.result()
                log.info("Stopping")
                await bot.admission.leave(LAST_ANSWERS)
    with suppress(StoreError):
        await health.mark(bot.play.database, config, alive=False)
    return None


def _board_if_wanted(bot: Bot, config: Config) -> AbstractAsyncContextManager[object]:
    """A host who has chosen only an address or a port gets `/healthz` there."""
    default = Config()
    listens = (config.web_host, config.web_port) != (default.web_host, default.web_port)
    wanted = config.public_url or config.guests or listens
    return browser_board(bot, config) if wanted else nullcontext()


def _stopping_with(
    work: Awaitable[None], stop: asyncio.Event, stack: AsyncExitStack
) -> asyncio.Future[None]:
    """Starts work that the bot cannot go on without. Leaving `stack` cancels it."""
    task = asyncio.ensure_future(work)
    task.add_done_callback(lambda _: stop.set())
    stack.push_async_callback(asyncio.wait, [task], timeout=1)
    stack.callback(task.cancel)
    return task


def _bot(play: Play, config: Config) -> Bot:
    if not config.shards:
        return Bot(play)
    share = len(config.shards) / config.shard_count
    return Bot(play, share, shard_ids=list(config.shards), shard_count=config.shard_count)


def _reporting_health(bot: Bot, config: Config, alerts_changed: asyncio.Event) -> RecurringJob:
    async def beat() -> None:
        await health.mark(bot.play.database, config, alive=bot.is_connected)
        await bot.play.uptime.heartbeat(connected=bot.is_connected)

    return RecurringJob("Noting that I am up", beat, health.BEAT, alerts_changed)


def _upkeep(bot: Bot, config: Config) -> list[RecurringJob]:
    database = bot.play.database
    folder = BackupFolder.of(database, config)

    async def check() -> None:
        with suppress(DamagedError):  # it has been reported, and trying again would not help
            await database.check_integrity()

    async def back_up() -> None:
        if folder and 0 in bot.own_shards.ids:
            await folder.keep_up(bot.play.clock())

    hour = 3600
    return [
        RecurringJob("Checking the database", check, 24 * hour, stuck_after=hour),
        RecurringJob("Backing up", back_up, 600, stuck_after=hour),
    ]


async def _connect(bot: Bot, config: Config) -> None:
    await login.log_in(bot, config)
    log.info("Using the database %s", bot.play.database)
    if advice := drag_board_advice(config):
        log.info(advice)
    try:
        await bot.connect()
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise login.BadTokenError from None
        raise HostError(
            f"Discord closed the gateway with code {closed.code}. Check shard_count and shards."
        ) from None
