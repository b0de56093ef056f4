"""Checks an installation without changing it, and without opening the gateway."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import NamedTuple

import aiohttp

from railtracks_bot.config import Config, HostError
from railtracks_bot.play.keys import Keys
from railtracks_bot.store.database import Database
from railtracks_bot.store.errors import NoDatabaseError, StoreError, unwritable
from railtracks_bot.web.activity.discord_api import (
    BadCodeError,
    BadSecretError,
    DiscordApi,
    NoAnswerError,
)
from railtracks_bot.web.activity.routes import NO_SDK, sdk_is_bundled

from . import login
from .backups.folder import BackupFolder
from .command_sync import last_sync_fault

FETCH_TIMEOUT = 10
"""Seconds in which the public address must answer."""


class Finding(NamedTuple):
    good: bool | None
    """None if the check was skipped."""
    text: str

    def __str__(self) -> str:
        mark = {True: "ok", False: "FAIL", None: "skip"}[self.good]
        return f"{mark:4} {self.text}"


async def findings(config: Config) -> AsyncIterator[Finding]:
    yield Finding(True, "The settings can be read.")
    checks = [_database, _backups, _token]
    checks += [_public_address] if config.public_url else []
    checks += [_activity] if config.client_secret else []
    for check in checks:
        try:
            yield Finding(True, await check(config))
        except (HostError, StoreError) as fault:
            yield Finding(False, str(fault))
    with suppress(StoreError):  # The check of the database has reported it.
        async with Database.existing(config.database) as database:
            if unsynced := await last_sync_fault(database):
                yield Finding(False, unsynced)


async def _database(config: Config) -> str:
    try:
        async with Database.existing(config.database) as database:
            await database.check_integrity()
            async with database.write():
                return f"The database {database} is sound and can be written."
    except NoDatabaseError as absent:
        absent.check_can_be_made()
        return f"{absent} The bot makes it at first start."


async def _backups(config: Config) -> str:
    async with aclosing(Database(config.database)) as database:
        folder = BackupFolder.of(database, config)
    if folder is None:
        return "The bot makes no backups of its own: see backup_folder and backups_kept."
    if blocked := unwritable(folder.path):
        raise HostError(
            f"Backups cannot go to {folder.path}: {blocked} is no folder I can write in."
        )
    newest = max(folder.nightly(), default=None)
    state = f"The newest is from {newest}." if newest else "There are none yet."
    return f"Nightly backups go to {folder.path}. {state}"


async def _token(config: Config) -> str:
    account = await login.identify(config)
    return (
        f"The token is {account.name}'s, with {account.logins_left:,} logins left today. "
        f"Invite link: {account.invite_link}"
    )


async def _public_address(config: Config) -> str:
    """Only a server with this database's key can sign a fresh challenge."""
    url, challenge = config.public_url, secrets.token_hex(16)
    try:
        async with Database.existing(config.database) as database:
            keys = await Keys.load(database)
    except NoDatabaseError:
        raise HostError(f"{url} cannot be checked until the bot is running. Start it.") from None
    advice = f"The bot must be running, and your proxy must lead to its port {config.web_port}."
    try:
        status, body = await _fetch(f"{url}/api/identity?challenge={challenge}")
    except (aiohttp.ClientError, OSError) as fault:
        cause = str(fault)[:200] or f"no answer in {FETCH_TIMEOUT} s"
        raise HostError(f"{url} cannot be reached from here: {cause}. {advice}") from None
    try:
        proof = json.loads(body)["proof"]
    except (ValueError, LookupError, TypeError):
        raise HostError(f"{url} answers with status {status}, but not as a bot. {advice}") from None
    if proof != keys.sign("identity", challenge):
        raise HostError(f"{url} reaches another railtracks-bot, which does not use {database}.")
    return f"{url} reaches this bot."


async def _activity(config: Config) -> str:
    needs = [] if sdk_is_bundled() else [NO_SDK]
    if not config.public_url.startswith("https://"):
        needs.append("The Activity needs a public_url that begins https://.")
    try:
        account = await login.identify(config)
    except HostError:
        needs.append("The Activity cannot be checked with Discord until the token works.")
    else:
        if not account.has_activities:
            needs.append(f"Enable Activities in your application's settings at {login.PORTAL}.")
        needs += await _secret_faults(DiscordApi(config, lambda: account.application_id))
    if needs:
        raise HostError(" ".join(needs))
    host = config.public_url.removeprefix("https://")
    return f"The Activity is on. In the portal, its URL mapping must lead from / to {host}."


async def _secret_faults(discord: DiscordApi) -> list[str]:
    """Discord checks the secret before the code, so a code that is no good will do."""
    try:
        with suppress(BadCodeError):
            await discord.identify("doctor")
    except BadSecretError:
        return ["Discord refuses client_secret. Copy it from your application's OAuth2 page."]
    except NoAnswerError:
        return ["Discord did not say whether client_secret is right. Try again."]
    return []


async def _fetch(url: str) -> tuple[int, bytes]:
    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(FETCH_TIMEOUT)) as http,
        http.get(url, allow_redirects=False) as response,
    ):
        try:
            return response.status, await response.content.readexactly(1000)
        except asyncio.IncompleteReadError as whole:
            return response.status, whole.partial
