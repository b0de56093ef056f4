"""Serving the browser board, and the Activity, beside the Discord client."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from aiohttp.web import RouteDef

from railtracks_bot.chat.activity import is_member_of
from railtracks_bot.chat.client import Bot
from railtracks_bot.config import Config
from railtracks_bot.web.activity.discord_api import Discord, DiscordApi
from railtracks_bot.web.activity.routes import NO_SDK, Activity, sdk_is_bundled
from railtracks_bot.web.server import Site, serving

from . import health

log = logging.getLogger(__name__)


def activity_of(bot: Bot, discord: Discord, stand_in: Sequence[RouteDef] = ()) -> Activity:
    return Activity(discord, partial(is_member_of, bot), stand_in)


def discord_api_of(bot: Bot, config: Config) -> DiscordApi:
    return DiscordApi(config, lambda: bot.application_id, bot.trace)


@asynccontextmanager
async def browser_board(
    bot: Bot, config: Config, simulated: Activity | None = None
) -> AsyncIterator[Site]:
    """A `simulated` Activity is served, but only a link can open it."""
    activity = _configured_activity(bot, config)
    play = bot.play
    healthz = health.route(partial(health.faults_of_bot, play.database, config))
    async with serving(
        play, config, guests=config.guests, activity=simulated or activity, routes=[healthz]
    ) as site:
        # Without a public address, a link would lead Discord's players nowhere.
        if config.public_url or simulated:
            bot.board_link, bot.has_activity = site.link, activity is not None
        yield site


def _configured_activity(bot: Bot, config: Config) -> Activity | None:
    if not (config.public_url and config.client_secret):
        return None
    if not sdk_is_bundled():
        log.warning(NO_SDK)
        return None
    return activity_of(bot, discord_api_of(bot, config))
