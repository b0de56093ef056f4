"""Checks an installation without changing it, and without opening the gateway."""

import asyncio
from collections.abc import AsyncIterator

import discord

from railtracks_bot.config import Config, HostError
from railtracks_bot.store import copying
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import NoDatabaseError, StoreError

from . import login

PATIENCE = 20


async def findings(config: Config) -> AsyncIterator[tuple[bool, str]]:
    """Each with whether it is good news."""
    yield True, "The settings can be read."
    for check in (_database, _token):
        try:
            yield True, await check(config)
        except (HostError, StoreError) as fault:
            yield False, str(fault)


async def _database(config: Config) -> str:
    try:
        async with Database.existing(config.database) as database:
            await copying.check_integrity(database)
            async with database.write():
                return f"The database {database} is sound and can be written."
    except NoDatabaseError as absent:
        absent.check_can_be_made()
        return f"{absent} The bot makes it at first start."


async def _token(config: Config) -> str:
    login.check_token(config)
    login.point_at(config)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with login.explained():
            async with asyncio.timeout(PATIENCE):
                await client.login(config.token)
                allowance = (await client.http.get_bot_gateway())[2]
        return (
            f"The token is {client.user}'s, with {allowance['remaining']:,} logins left today. "
            f"Invite link: {login.invite_link(client.application_id or 0)}"
        )
