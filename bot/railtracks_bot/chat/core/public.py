"""Messages that the whole channel sees: sending one, and keeping it up to date."""

import asyncio
import logging

import discord

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.store.public_messages import MessageKind, PublicMessage
from railtracks_engine.messages import Language, tr

from .bot import BaseBot
from .context import UNDELIVERED, Context
from .permissions import lacking_to_post, named
from .screens import Screen

ATTEMPT_TIMEOUT = 60
"""Seconds for one attempt, discord.py's own retries included."""
_PASSING = (401, 408, 429)
_THREAD_ARCHIVED = 50083

log = logging.getLogger(__name__)


def is_passing(fault: Exception) -> bool:
    """Whether the same request may well work later."""
    status = fault.status if isinstance(fault, discord.HTTPException) else 500
    return status >= 500 or status in _PASSING


async def server_language(ctx: Context) -> Language:
    return ctx.bot.language_of(await ctx.play.setups.of(ctx.server_id()))


def missing_here(ctx: Context) -> list[str]:
    return lacking_to_post(ctx.bot, ctx.server_id(), ctx.interaction.channel_id or 0)


def check_can_publish(ctx: Context) -> None:
    if missing := missing_here(ctx):
        raise RefusedError(
            tr(
                "I cannot post here: I lack {permissions} in this channel.",
                permissions=named(missing),
            )
        )


async def publish(
    ctx: Context, screen: Screen, kind: MessageKind, subject: int, user_id: int = 0
) -> None:
    """As the bot's own message: an interaction's answer can be edited for only 15 minutes."""
    server_id, channel_id = ctx.server_id(), ctx.interaction.channel_id or 0
    channel = ctx.bot.get_partial_messageable(channel_id, guild_id=server_id)
    sent = await channel.send(view=screen.view(await server_language(ctx)), files=screen.files())
    message = PublicMessage(
        kind, subject, user_id, server_id, channel_id, sent.id, ctx.play.clock()
    )
    await ctx.play.public.keep(message)


async def edit(
    bot: BaseBot, message: discord.PartialMessage, screen: Screen, language: Language
) -> None:
    """Discord archives a quiet thread, and then refuses edits in it until it is reopened."""

    async def attempt() -> None:
        nobody = discord.AllowedMentions.none()
        await message.edit(
            view=screen.view(language), attachments=screen.files(), allowed_mentions=nobody
        )

    try:
        await attempt()
    except discord.HTTPException as refusal:
        if refusal.code != _THREAD_ARCHIVED:
            raise
        if isinstance(thread := await bot.fetch_channel(message.channel.id), discord.Thread):
            await thread.edit(archived=False)
        await attempt()


async def update(bot: BaseBot, message: PublicMessage, screen: Screen, language: Language) -> bool:
    """False if the message is gone. After a passing fault the edit stays owed."""
    channel = bot.get_partial_messageable(message.channel_id, guild_id=message.server_id)
    try:
        async with asyncio.timeout(ATTEMPT_TIMEOUT):
            await edit(bot, channel.get_partial_message(message.message_id), screen, language)
    except (*UNDELIVERED, OSError) as fault:
        log.info("A message in server %s was not updated: %s", message.server_id, fault)
        if not is_passing(fault):
            await bot.play.public.lost(message)
            return False
    else:
        await bot.play.public.refreshed(message)
    return True
