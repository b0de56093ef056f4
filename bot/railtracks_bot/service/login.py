"""Reaching Discord: its addresses, the token, the invite link and the day's logins."""

import asyncio
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import aiohttp
import discord

from railtracks_bot.chat.client import Bot, login_wait
from railtracks_bot.chat.core import internals
from railtracks_bot.chat.core.context import invite_link
from railtracks_bot.config import Config, HostError

PORTAL = "https://discord.com/developers/applications"
LOGIN_TIMEOUT = 20
"""Seconds in which Discord must say whose a token is."""

log = logging.getLogger(__name__)


class UnreachableError(HostError):
    """It may well work later."""


class BadTokenError(HostError):
    def __init__(self, cause: str = "Discord refused the token.", more: str = "") -> None:
        super().__init__(
            f"{cause} Copy it from the Bot page of your application at {PORTAL}, "
            f"then run railtracks-bot init, or set DISCORD_TOKEN.{more}"
        )
        self.cause = cause


@dataclass(frozen=True)
class Account:
    name: str
    logins_left: int
    invite_link: str
    application_id: int
    has_activities: bool
    """Whether they are enabled in the developer portal."""


def check_token(config: Config) -> None:
    if not config.token:
        raise BadTokenError("There is no token.", " To play without one: railtracks-bot demo")
    if not re.fullmatch(r"[\w.+/=-]+", config.token, re.ASCII):
        raise BadTokenError("The token holds a space or a character that no token has.")


def point_at(config: Config) -> None:
    if config.api_url:
        internals.use_api(config.api_url)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadTokenError from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as fault:
        cause = str(fault)[:200] or "no answer in time"
        if getattr(fault, "status", 500) < 500 and getattr(fault, "status", 0) != 429:
            raise HostError(f"{internals.api_url()} refused to log me in: {cause}.") from None
        raise UnreachableError(f"{internals.api_url()} cannot be reached: {cause}.") from None


async def log_in_briefly(client: discord.Client, config: Config) -> None:
    """Checks the token. It opens no gateway, and so uses none of the day's logins."""
    check_token(config)
    point_at(config)
    with explained():
        async with asyncio.timeout(LOGIN_TIMEOUT):
            await client.login(config.token)


async def identify(config: Config) -> Account:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await log_in_briefly(client, config)
        with explained():
            async with asyncio.timeout(LOGIN_TIMEOUT):
                allowance = (await internals.gateway_advice(client))[2]
        return Account(
            str(client.user),
            allowance["remaining"],
            invite_link(client),
            client.application_id or 0,
            client.application_flags.embedded,
        )


async def log_in(bot: Bot, config: Config) -> None:
    """Everything short of opening the gateway."""
    with explained():
        await bot.login(config.token)
        advised, gateway_url, allowance = await internals.gateway_advice(bot)
    bot.shard_count = config.shard_count or advised
    internals.use_gateway(config.gateway_url or gateway_url)
    log.info("Logged in as %s. Invite link: %s", bot.user, invite_link(bot))
    if wait := login_wait(allowance, len(bot.own_shards.ids)):
        log.warning(
            "Only %d of today's %d logins are left, and using them up would reset the token. "
            "Is the bot restarting in a loop? Waiting %.0f s.",
            *(allowance["remaining"], allowance["total"], wait),
        )
        await asyncio.sleep(wait)
