"""Sending a message exactly once, although an attempt that seemed to fail may have arrived.

A later attempt first looks in the channel for a control that only this message has. For a few
minutes Discord also drops a repeat, by its nonce.
"""

import hashlib
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import discord
from discord import ui

from railtracks_bot.store.outbox import Attempt
from railtracks_engine.messages import Language, Text

from .screens import Part, Screen

CLOCK_ERROR = timedelta(minutes=5)
"""How far our clock may be ahead of Discord's."""
MAX_SEARCHED = 1000


class Notice(NamedTuple):
    """Plain text over one row of buttons. A phone can preview it, which it cannot a `Screen`."""

    text: Text
    buttons: list[Part]


def arguments_for(message: Screen | Notice, language: Language) -> dict[str, Any]:
    """Gives the arguments of `send`. A file can be read only once, so call it for each send."""
    if isinstance(message, Screen):
        return {"view": message.view(language), "files": message.files()}
    view = ui.View(timeout=None)
    for button in message.buttons:
        view.add_item(button(language))
    view.stop()  # discord.py keeps no view that has stopped.
    return {"content": language.say(message.text), "view": view}


async def overwrite(message: discord.PartialMessage, screen: Screen, language: Language) -> None:
    """Puts a screen in place of one of the bot's messages, which may have begun as a `Notice`."""
    await message.edit(
        content=None,
        view=screen.view(language),
        attachments=screen.files(),
        allowed_mentions=discord.AllowedMentions.none(),
    )


def nonce_of(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()[:25]


def sent_since(
    channel: discord.abc.Messageable, moment: datetime
) -> AsyncIterator[discord.Message]:
    return channel.history(limit=MAX_SEARCHED, after=moment - CLOCK_ERROR)


def is_own(client: discord.Client, message: discord.Message, marker: str) -> bool:
    """Says whether the bot sent it, with a control whose id is `marker`."""
    return message.author == client.user and marker in _control_ids(message.components)


async def find_own(
    client: discord.Client, messages: AsyncIterator[discord.Message], marker: str
) -> int | None:
    """Gives the id of the first message that `is_own`."""
    async for message in messages:
        if is_own(client, message, marker):
            return message.id
    return None


async def send_once(
    client: discord.Client,
    attempt: Attempt,
    channel_id: int,
    message: Screen | Notice,
    language: Language,
) -> int:
    """Sends the message, unless an earlier attempt did, and gives its id.

    No other recent message of the bot's in that channel may have the same first control.
    """
    channel = client.get_partial_messageable(channel_id)
    arguments = arguments_for(message, language)
    marker = next(_control_ids(arguments["view"].children), None)
    if marker and attempt.unsure_since:
        found = await find_own(client, sent_since(channel, attempt.unsure_since), marker)
        if found:
            return found
    nonce = nonce_of(" ".join(map(str, (channel_id, *attempt.item))))
    return (await channel.send(**arguments, nonce=nonce)).id


def _control_ids(components: Iterable[object]) -> Iterator[str]:
    """It takes the components of a message that was received, or the items of a view."""
    for each in components:
        if custom_id := getattr(each, "custom_id", None):
            yield custom_id
        yield from _control_ids(getattr(each, "children", ()))
        if accessory := getattr(each, "accessory", None):
            yield from _control_ids([accessory])
