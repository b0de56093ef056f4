"""Choosing a channel for the bot to post in, which may be one that it has never heard of.

The gateway tells of no thread that is archived, private, or in a channel hidden from the bot.
"""

import asyncio
from typing import Any

import discord
from discord import ChannelType, app_commands

from railtracks_bot.play.errors import BusyError
from railtracks_engine.messages import Text, tr

from .faults import FAULTS, NO_SUCH_CHANNEL, code_of, is_passing
from .permissions import TO_POST, lacking_in, named
from .replies import REPLY_TIMEOUT

POST_CHANNELS = (
    ChannelType.text,
    ChannelType.news,
    ChannelType.forum,
    ChannelType.media,
    ChannelType.news_thread,
    ChannelType.public_thread,
    ChannelType.private_thread,
)

ChosenChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _AsChosen(app_commands.Transformer):
    """discord.py's own channel options fail for a channel that is not in its cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return list(POST_CHANNELS)

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


PostChannel = app_commands.Transform[ChosenChannel, _AsChosen]
"""The type of a command's option. Pass its `id` to `why_cannot_post`."""


async def why_cannot_post(client: discord.Client, server_id: int, channel_id: int) -> Text | None:
    """Says what an admin must change before the bot can post in that channel, if anything."""
    server = client.get_guild(server_id)
    if server is None or server.unavailable:
        raise BusyError(tr("Discord is not telling me about this server just now. Try again soon."))
    try:
        async with asyncio.timeout(REPLY_TIMEOUT):
            cached = server.get_channel_or_thread(channel_id)
            channel = cached or await server.fetch_channel(channel_id)
    except discord.InvalidData:
        return tr("That channel is in another server.")
    except FAULTS as fault:
        if is_passing(fault):
            raise BusyError(
                tr("Discord is not telling me about this server just now. Try again soon.")
            ) from None
        if code_of(fault) == NO_SUCH_CHANNEL:
            return tr("The channel has been deleted.")
        return tr(
            "I cannot see that thread. Let me view its channel or, if it is private, "
            "mention me in it."
        )
    granted, in_thread = channel.permissions_for(server.me), isinstance(channel, discord.Thread)
    if missing := lacking_in(granted, TO_POST, in_thread=in_thread):
        return tr(
            "In that channel I lack {permissions}. Allow that in its settings.",
            permissions=named(missing),
        )
    # An archived thread is no obstacle, since a new message reopens it.
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        return tr("That thread is locked. Unlock it, or choose another.")
    return None
