"""Lets a command be typed straight through in the demo, as in Discord.

simcord's page sends `/move B3 right` as a plain message unless the command is picked from its list.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

import simcord
from discord import app_commands

from railtracks_bot.chat.client import Bot


class TypedCommands:
    def __init__(
        self, bot: Bot, channel: simcord.ChannelHandle, members: Sequence[simcord.MemberActor]
    ) -> None:
        self._channel, self._members = channel, {member.id: member for member in members}
        leaves = (c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command))
        self._options = {c.qualified_name: [p.display_name for p in c.parameters] for c in leaves}
        self._seen = 0

    async def run_new(self) -> bool:
        """Whether there was one. What names no command stays in the channel as a message."""
        message = self._channel.last_message
        if message is None or message.id <= self._seen or message.author.id not in self._members:
            return False
        member, text = self._members[message.author.id], " ".join(message.content.split())
        for name, options in self._options.items():
            if f"{text.lower()} ".startswith(f"/{name} "):
                given = _given(text[len(name) + 2 :], options)
                with suppress(simcord.OptionError):
                    await member.slash(self._channel, name, **given)
                    await member.delete(message)
        self._seen = message.id
        return True


def _given(text: str, options: list[str]) -> dict[str, str]:
    """Words fill the options in order, unless they are named, as in `level:hard`."""
    bare, *named = re.split(rf"\b({'|'.join(options) or '(?!)'}):", text)
    whole = len(options) == 1 or options[:1] == ["date"]
    words = [bare.strip()] if whole else bare.split()
    given = dict(zip(options, words, strict=False))
    given.update(zip(named[::2], named[1::2], strict=True))
    return {
        name: value.strip().lower() if name in ("level", "period") else value.strip()
        for name, value in given.items()
        if value.strip()
    }
