"""What the bot needs to be allowed, and what Discord's settings call each permission."""

from collections.abc import Iterable

import discord

from railtracks_engine.messages import Text, all_of, tr

from .faults import NotNowError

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

ALL = discord.Permissions(**dict.fromkeys(_LABELS, True))


def lacking_in(granted: discord.Permissions, needs: Iterable[str], *, in_thread: bool) -> list[str]:
    if in_thread:
        needs = ["send_messages_in_threads" if name == "send_messages" else name for name in needs]
    return [name for name in needs if not getattr(granted, name)]


def lacking(
    client: discord.Client, server_id: int, channel_id: int, needs: Iterable[str]
) -> list[str]:
    """It asks the cache, never Discord, and so finds nothing lacking in an archived thread."""
    server = client.get_guild(server_id)
    channel = server.get_channel_or_thread(channel_id) if server else None
    if server is None or channel is None or server.me is None:
        return []
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return []
    return lacking_in(channel.permissions_for(server.me), needs, in_thread=in_thread)


def lacking_to_post(client: discord.Client, server_id: int, channel_id: int) -> list[str]:
    return lacking(client, server_id, channel_id, TO_POST)


def check_available(client: discord.Client, server_id: int) -> None:
    """During an outage Discord may tell nothing of a server but its id."""
    if (server := client.get_guild(server_id)) and server.unavailable:
        raise NotNowError("the server is unavailable")


def check_ready_to_post(client: discord.Client, server_id: int, channel_id: int) -> None:
    """It costs no request, which matters since too many refused ones get an address banned."""
    check_available(client, server_id)
    if missing := lacking_to_post(client, server_id, channel_id):
        raise NotNowError(f"the bot lacks {', '.join(missing)}")


def named(permissions: Iterable[str]) -> Text:
    return all_of(_LABELS[name] for name in permissions)
