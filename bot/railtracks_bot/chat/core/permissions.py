"""What the bot needs to be allowed, by the names that Discord's settings use."""

import discord

TO_POST = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
}
TO_CHECK = {"read_message_history": "Read Message History"}
"""For finding its own post after a crash."""
FOR_THREADS = {"create_public_threads": "Create Public Threads"}

ALL = discord.Permissions(**dict.fromkeys(TO_POST | TO_CHECK | FOR_THREADS, True))


def lacking(client: discord.Client, server_id: int, channel_id: int, needs: dict[str, str]) -> str:
    """The names of those that are missing, or nothing. It asks the cache, never Discord."""
    server = client.get_guild(server_id)
    channel = server.get_channel(channel_id) if server else None
    if server is None or channel is None or server.me is None:
        return ""
    granted = channel.permissions_for(server.me)
    return ", ".join(label for name, label in needs.items() if not getattr(granted, name))
