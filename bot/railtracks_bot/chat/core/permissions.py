"""What the bot needs to be allowed, and what Discord's settings call each permission."""

from collections.abc import Iterable

import discord

from railtracks_engine.messages import Text, all_of, tr

_LABELS = {
    "view_channel": tr("View Channel"),
    "send_messages": tr("Send Messages"),
    "send_messages_in_threads": tr("Send Messages in Threads"),
    "attach_files": tr("Attach Files"),
    "read_message_history": tr("Read Message History"),
    "create_public_threads": tr("Create Public Threads"),
}

TO_POST = ("view_channel", "send_messages", "attach_files")
TO_CHECK = ("read_message_history",)
"""For finding its own post after a crash."""
FOR_THREADS = ("create_public_threads",)

POST_CHANNELS = (
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.public_thread,
)

ALL = discord.Permissions(**dict.fromkeys(_LABELS, True))


def lacking(
    client: discord.Client, server_id: int, channel_id: int, needs: Iterable[str]
) -> list[str]:
    """It asks the cache, never Discord."""
    server = client.get_guild(server_id)
    channel = server.get_channel_or_thread(channel_id) if server else None
    if server is None or channel is None or server.me is None:
        return []
    if isinstance(channel, discord.Thread):
        if channel.parent is None:
            return []
        needs = ["send_messages_in_threads" if name == "send_messages" else name for name in needs]
    granted = channel.permissions_for(server.me)
    return [name for name in needs if not getattr(granted, name)]


def lacking_to_post(client: discord.Client, server_id: int, channel_id: int) -> list[str]:
    return lacking(client, server_id, channel_id, TO_POST)


def named(permissions: Iterable[str]) -> Text:
    return all_of(_LABELS[name] for name in permissions)
