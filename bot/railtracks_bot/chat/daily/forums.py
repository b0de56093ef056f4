"""Which of a forum's tags the daily post gets."""

import re

import discord

_FITTING = (r"rail ?tracks", r"puzzle|r[aä]e?tsel|[eé]nigm|rompecabezas|quebra-cabe")
"""What a tag made for the post is likely to be called, the likeliest first."""


def tag_for(forum: discord.ForumChannel) -> discord.ForumTag | None:
    """One whose name fits. Failing that, if the forum requires a tag, the first that is allowed."""
    moderates = forum.permissions_for(forum.guild.me).manage_threads
    allowed = [tag for tag in forum.available_tags if moderates or not tag.moderated]
    fitting = [tag for name in _FITTING for tag in allowed if re.search(name, tag.name.lower())]
    return next(iter(fitting or (allowed if forum.flags.require_tag else [])), None)
