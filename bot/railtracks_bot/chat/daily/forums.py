"""The daily post in a forum: which tag it gets, and how it is found again."""

import re
from collections.abc import AsyncIterator
from datetime import datetime

import discord

from railtracks_bot.chat.core.sending import CLOCK_ERROR, sent_since

_FITTING = (r"rail ?tracks", r"puzzle|r[aä]e?tsel|[eé]nigm|rompecabezas|quebra-cabe")
"""What a tag made for the post is likely to be called, the likeliest first."""


def tag_for(forum: discord.ForumChannel) -> discord.ForumTag | None:
    """Picks a tag whose name fits. Failing that, it takes any, if the forum requires one."""
    me = forum.guild.me  # A client that has not opened the gateway knows no members.
    moderates = me is not None and forum.permissions_for(me).manage_threads
    allowed = [tag for tag in forum.available_tags if moderates or not tag.moderated]
    fitting = [tag for name in _FITTING for tag in allowed if re.search(name, tag.name.lower())]
    return next(iter(fitting or (allowed if forum.flags.require_tag else [])), None)


async def _first_messages(
    client: discord.Client, forum: discord.ForumChannel, since: datetime
) -> AsyncIterator[discord.Message]:
    """Gives the first message of each post that the bot has begun since then.

    It asks Discord, because the cache may not have heard of a new post, and drops archived ones.
    """
    earliest = since - CLOCK_ERROR
    threads = [each for each in await forum.guild.active_threads() if each.parent_id == forum.id]
    async for thread in forum.archived_threads(limit=None):  # The latest to be archived is first.
        if thread.archive_timestamp < earliest:
            break
        threads.append(thread)
    assert client.user is not None
    for thread in threads:
        if thread.owner_id == client.user.id and discord.utils.snowflake_time(thread.id) > earliest:
            async for message in thread.history(limit=1, oldest_first=True):
                yield message


def recent_posts(
    client: discord.Client, channel: discord.abc.Messageable | discord.ForumChannel, since: datetime
) -> AsyncIterator[discord.Message]:
    """Gives the messages among which a post would be, in a forum or in any other channel."""
    if isinstance(channel, discord.ForumChannel):
        return _first_messages(client, channel, since)
    return sent_since(channel, since)
