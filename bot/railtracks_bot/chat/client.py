"""The Discord client: it registers the commands and hands each control to its route."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import discord
from discord import app_commands

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_engine.messages import tr

from .activity import PLAY_ROUTES, is_entry_point, launch_today
from .core import internals
from .core.bot import BaseBot
from .core.context import Context, answer
from .core.pacing import Watchdog
from .core.replies import UNDELIVERED
from .registration import register
from .routes import COMMANDS, ROUTES

LOGIN_RESERVE = 50
SYNC_TIMEOUT = 20
"""Seconds that a start waits for the sync. The commands that Discord has go on working."""

log = logging.getLogger(__name__)
_signature = cache(inspect.signature)


def login_wait(allowance: Mapping[str, Any], needed: int) -> float:
    """Gives the seconds to wait before `needed` logins.

    Discord resets a token that uses up the day's allowance. The first half of that needs no wait.
    The rest, apart from a reserve, is spread over the time that is left.
    """
    if allowance["remaining"] > allowance["total"] / 2:
        return 0
    rounds = (allowance["remaining"] - LOGIN_RESERVE) / needed
    return float(allowance["reset_after"] / 1000 / max(rounds, 1))


class Bot(BaseBot):
    def __init__(self, play: Play, share: float = 1, **sharding: Any) -> None:
        super().__init__(play, share, **sharding)
        self.tree = _Tree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        self.joined: Callable[[discord.Guild], Awaitable[None]] = lambda guild: asyncio.sleep(0)
        """It is called when a server has added the bot."""
        self.sync_fault: str | None = None
        """Why Discord does not have this version's commands, if it does not."""
        internals.wrap_requests(self, Watchdog().watch)

    async def setup_hook(self) -> None:
        internals.keep_gate_open(self)
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.sync_commands()

    async def sync_commands(self) -> None:
        try:
            async with asyncio.timeout(SYNC_TIMEOUT):
                await register(self.tree)
        except (*UNDELIVERED, OSError, app_commands.TranslationError) as fault:
            self.sync_fault = " ".join(str(fault).split())[:300].rstrip(".") or "no answer in time"
        else:
            self.sync_fault = None

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        with suppress(discord.GatewayNotFound, *UNDELIVERED):
            # A session that keeps being dropped could use up the allowance too.
            left = None if initial else (await internals.gateway_advice(self))[2]
            if left and left["remaining"] < 10:
                await asyncio.sleep(left["reset_after"] / 1000)

    async def on_ready(self) -> None:
        log.info("Connected, in %d servers", len(self.guilds))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.admission.catching_up.add(shard_id)
        if not self.is_closed():
            log.warning("Shard %d lost the gateway, and is reconnecting", shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.admission.catching_up.discard(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.admission.catching_up.discard(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.play.setups.note_presence(guild.id, True)
        await self.joined(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.play.setups.note_presence(guild.id, False)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds and interaction.data is not None:
            await answer(interaction, _follow, str(interaction.data.get("custom_id")))


async def _follow(ctx: Context, custom_id: str) -> None:
    name, *arguments = custom_id.split(":")
    try:
        route = ROUTES[name]
        _signature(route).bind(ctx, *arguments)
    except (KeyError, TypeError):
        # It is on a private message that an earlier version sent.
        route, arguments = ROUTES["games"], []
    ctx.pressed_play = name in PLAY_ROUTES
    await route(ctx, *arguments)


class _Tree(app_commands.CommandTree[Bot]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """discord.py's tree cannot run an Entry Point command, and would never answer it."""
        if not is_entry_point(interaction):
            return True
        await answer(interaction, launch_today)
        return False

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Answers a command that could not be started, such as an old one that an app cached."""
        log.warning("A command could not be run: %s", error)

        async def refuse(ctx: Context) -> None:
            raise RefusedError(tr("I could not read that command. Restart Discord and try again."))

        if interaction.type is discord.InteractionType.application_command:
            await answer(interaction, refuse)
