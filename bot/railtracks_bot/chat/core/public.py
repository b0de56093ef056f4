"""Messages that the whole channel sees: sending one, and keeping it up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from railtracks_bot.play.errors import BusyError, NoGameError, RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.store.outbox import Attempt, Item
from railtracks_bot.store.public_messages import MessageKind, PublicMessage
from railtracks_engine.messages import Language, tr

from .bot import BaseBot
from .context import Context
from .faults import ATTEMPT_TIMEOUT, FAULTS, THREAD_ARCHIVED, NotNowError, is_passing
from .permissions import check_ready_to_post, named
from .screens import Screen
from .sending import arguments_for, overwrite, send_once

log = logging.getLogger(__name__)


async def server_language(ctx: Context) -> Language:
    return ctx.bot.language_of(await ctx.play.setups.of(ctx.server_id()))


def missing_here(ctx: Context) -> list[str]:
    ctx.server_id()  # This refuses outside a server.
    return ctx.lacking_to_post()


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
    """Sends the bot's own message, since an interaction's answer can be edited for 15 minutes."""
    server_id, channel_id = ctx.server_id(), ctx.interaction.channel_id or 0
    channel = ctx.bot.get_partial_messageable(channel_id, guild_id=server_id)
    try:
        sent = await channel.send(**arguments_for(screen, await server_language(ctx)))
    except FAULTS as fault:
        log.info("A %s was not posted in server %s: %r", kind, server_id, fault)
        if is_passing(fault):
            raise BusyError(tr("Discord did not take my message. Please try again.")) from None
        raise RefusedError(
            tr("I cannot post in this thread: it is locked, or I have not been added to it.")
            if isinstance(ctx.interaction.channel, discord.Thread)
            else tr("Discord does not let me post in this channel.")
        ) from None
    message = PublicMessage(
        kind, subject, user_id, server_id, channel_id, sent.id, ctx.play.clock()
    )
    await ctx.play.public.keep(message)


async def edit(
    bot: BaseBot, message: discord.PartialMessage, screen: Screen, language: Language
) -> None:
    """Discord archives a quiet thread, and then refuses edits in it until it is reopened."""
    if not bot.old_edits.admit(message):
        raise NotNowError("old messages in that channel have been edited too often")
    try:
        await overwrite(message, screen, language)
    except discord.HTTPException as refusal:
        if refusal.code != THREAD_ARCHIVED:
            raise
        if isinstance(thread := await bot.fetch_channel(message.channel.id), discord.Thread):
            await thread.edit(archived=False)
        await overwrite(message, screen, language)


async def update(bot: BaseBot, message: PublicMessage, screen: Screen, language: Language) -> bool:
    """Edits it at once, or else through the outbox. False if the message is gone."""
    try:
        async with asyncio.timeout(ATTEMPT_TIMEOUT):
            await _edit_or_forget(bot, message, screen, language)
    except FAULTS as fault:
        if not is_passing(fault):
            return False
        await bot.outbox.add(message.item)
    return True


def showing(
    draw: Callable[[Play, Item, Language], Awaitable[Screen]],
) -> Callable[[BaseBot, Attempt], Awaitable[None]]:
    """Makes the outbox's handler for a kind of public message, which sends it or edits it."""

    async def show(bot: BaseBot, attempt: Attempt) -> None:
        play, item = bot.play, attempt.item
        if (message := await play.public.of(item)) is None:
            return
        check_ready_to_post(bot, item.server_id, message.channel_id)
        language = bot.language_of(await play.setups.of(item.server_id))
        try:
            screen = await draw(play, item, language)
        except NoGameError:
            await play.public.lost(message)
            return
        if message.message_id is None:
            sent = await send_once(bot, attempt, message.channel_id, screen, language)
            await play.public.keep(message := message._replace(message_id=sent))
            if attempt.unsure_since is None:
                return  # Otherwise an earlier attempt may have sent it, with older news.
        await _edit_or_forget(bot, message, screen, language)

    return show


async def delete_withdrawn(bot: BaseBot, attempt: Attempt) -> None:
    """The outbox's handler for a message that is to be deleted."""
    if (message := await bot.play.public.of(attempt.item)) and message.message_id:
        channel = bot.get_partial_messageable(message.channel_id, guild_id=message.server_id)
        with suppress(discord.NotFound):
            await channel.get_partial_message(message.message_id).delete()
        await bot.play.public.lost(message)


async def _edit_or_forget(
    bot: BaseBot, message: PublicMessage, screen: Screen, language: Language
) -> None:
    if message.message_id is None:
        raise NotNowError("the message has yet to be sent")
    channel = bot.get_partial_messageable(message.channel_id, guild_id=message.server_id)
    try:
        await edit(bot, channel.get_partial_message(message.message_id), screen, language)
    except discord.HTTPException as fault:
        if not is_passing(fault):
            await bot.play.public.lost(message)
        raise
