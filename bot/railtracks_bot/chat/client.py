"""The Discord client: it registers the commands and hands each control to its route."""

import asyncio
import inspect
import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from ..play.errors import RefusedError
from ..play.installation import Play
from ..play.players import Visitor
from .asks import Ask, answer
from .catalogue import COMMANDS, ROUTES
from .desks import Desks

BoardLink = Callable[[Visitor, int], str]
"""Gives the address at which that player can play that puzzle in a browser."""

log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    def __init__(self, play: Play, **sharding: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **sharding,
        )
        self.play = play
        self.desks = Desks()
        self.posts_changed = asyncio.Event()
        """Set by a handler to wake the poster, which runs beside the client."""
        self.board_link: BoardLink | None = None
        self.note_answer: Callable[[str, float], None] = lambda outcome, seconds: None
        """Told each interaction's outcome and how long it took."""
        self.tree = _Tree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        if self.shard_ids is None or 0 in self.shard_ids:
            await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds and interaction.data is not None:
            await answer(interaction, _follow, str(interaction.data.get("custom_id")))


async def _follow(ask: Ask, custom_id: str) -> None:
    name, *arguments = custom_id.split(":")
    try:
        route = ROUTES[name]
        inspect.signature(route).bind(ask, *arguments)
    except (KeyError, TypeError):
        raise RefusedError("I do not know that control. Try /railtracks help.") from None
    await route(ask, *arguments)


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """For what goes wrong before a command runs, such as one that Discord has cached."""
        log.warning("A command could not be run: %s", error)

        async def refuse(ask: Ask) -> None:
            raise RefusedError("I could not read that command. Restart Discord and try again.")

        if interaction.type is discord.InteractionType.application_command:
            await answer(interaction, refuse)
