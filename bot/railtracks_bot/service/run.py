"""The bot, from start to clean stop."""

import asyncio
import gc
import logging
from contextlib import suppress

import discord

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.config import Config, HostError
from railtracks_bot.play.installation import Play
from railtracks_bot.store.errors import StoreError

from . import health, login
from .background import background
from .chores import Chore, doing
from .metrics import measuring
from .signals import stop_requested

LAST_ANSWERS = 5
"""Seconds that a stop waits for the interactions in hand."""

_BAD_TOKEN = 4004

log = logging.getLogger(__name__)


async def run(config: Config) -> None:
    login.check_token(config)
    login.point_at(config)
    gc.freeze()  # the libraries live for ever, so no collection need pause play to walk them
    # A move makes thousands of objects and frees them itself. Old interactions are cycles, though.
    gc.set_threshold(5000, 1, 1)
    stop = stop_requested()
    async with Play.open(config.database) as play, _bot(play, config) as bot:
        poster, pulse = Poster(bot), _pulse(bot, config)
        with measuring(config, bot, poster):
            async with background(bot, poster, config, web=bool(config.public_url)), doing(pulse):
                connection = asyncio.create_task(_connect(bot, config))
                connection.add_done_callback(lambda _: stop.set())
                await stop.wait()
                if connection.done():
                    return connection.result()
                log.info("Stopping")
                await bot.admission.leave(LAST_ANSWERS)
        connection.cancel()
        with suppress(StoreError):
            await health.mark(play.database, config, alive=False)
    return log.info("Stopped")


def _bot(play: Play, config: Config) -> Bot:
    if not config.shards:
        return Bot(play)
    share = len(config.shards) / config.shard_count
    return Bot(play, share, shard_ids=list(config.shards), shard_count=config.shard_count)


def _pulse(bot: Bot, config: Config) -> Chore:
    async def beat() -> None:
        await bot.wait_until_ready()
        if bot.is_connected:
            await bot.play.streaks.heartbeat()
        await health.mark(bot.play.database, config, alive=bot.is_connected)

    return Chore("Noting that I am up", beat, health.BEAT)


async def _connect(bot: Bot, config: Config) -> None:
    await login.log_in(bot, config)
    log.info("Using the database %s", bot.play.database)
    try:
        await bot.connect()
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise HostError(login.REFUSED) from None
        raise HostError(
            f"Discord closed the gateway with code {closed.code}. Check shard_count and shards."
        ) from None
