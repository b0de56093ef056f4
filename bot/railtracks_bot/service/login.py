"""Reaching Discord: its addresses, the token, the invite link and the daily allowance of logins."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from railtracks_bot.chat.client import Bot, login_wait
from railtracks_bot.chat.core import permissions as rights
from railtracks_bot.config import Config, HostError

_WHERE = (
    "Copy it from the Bot page of your application at https://discord.com/developers/applications, "
    "and set DISCORD_TOKEN"
)
REFUSED = f"Discord refused the token. {_WHERE}."

log = logging.getLogger(__name__)


class UnreachableError(HostError):
    """It may well work later."""


def check_token(config: Config) -> None:
    if not config.token:
        raise HostError(f"There is no token. {_WHERE}. To play without one: railtracks-bot demo")
    if not (config.token.isascii() and config.token.isprintable()) or " " in config.token:
        raise HostError(f"The token holds a space or a character that no token has. {_WHERE}.")


def point_at(config: Config) -> None:
    if config.api_url:
        discord.http.Route.BASE = config.api_url


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(REFUSED) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as fault:
        cause = str(fault)[:200] or "no answer in time"
        if getattr(fault, "status", 500) < 500 and getattr(fault, "status", 0) != 429:
            raise HostError(f"{discord.http.Route.BASE} refused to log me in: {cause}.") from None
        raise UnreachableError(f"{discord.http.Route.BASE} cannot be reached: {cause}.") from None


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=rights.ALL)


async def log_in(bot: Bot, config: Config) -> None:
    """Everything short of opening the gateway."""
    with explained():
        await bot.login(config.token)
        advised, gateway_url, allowance = await bot.http.get_bot_gateway()
    bot.shard_count = config.shard_count or advised
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.gateway_url or gateway_url)
    log.info("Logged in as %s. Invite link: %s", bot.user, invite_link(bot.application_id or 0))
    if wait := login_wait(allowance, len(bot.own_shards.ids)):
        log.warning(
            "Only %d of today's %d logins are left, and using them up would reset the token. "
            "Is the bot restarting in a loop? Waiting %.0f s.",
            *(allowance["remaining"], allowance["total"], wait),
        )
        await asyncio.sleep(wait)
