"""The bot's part in the Activity: launching it, and posting what its players start."""

import asyncio
import logging
from typing import cast

import discord

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.store.public_messages import MessageKind, PublicMessage
from railtracks_engine.messages import tr

from .core.bot import BaseBot
from .core.context import UNDELIVERED, Context, Route
from .core.permissions import lacking_to_post
from .core.replies import REPLY_TIMEOUT
from .games.opening import show_opened
from .together.boards import board_screen
from .together.races import race_screen

PLAY_ROUTES = frozenset(
    {"play", "post", "express", "race", "sprint", "join", "saturday", "together-next"}
)
"""Of the Play, Start and Join buttons. A typed command always gives a board in chat."""

_ENTRY_POINT = 4

log = logging.getLogger(__name__)


def is_entry_point(interaction: discord.Interaction) -> bool:
    return cast("dict[str, object]", interaction.data or {}).get("type") == _ENTRY_POINT


async def launch_today(ctx: Context) -> None:
    if not ctx.bot.has_activity:
        raise RefusedError(tr("The Activity is turned off. Try /railtracks today."))
    await ctx.play.players.visit(ctx.visitor)
    await ctx.launch(None)


async def _launch(ctx: Context, game_id: str) -> None:
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    await (ctx.launch(game) if ctx.bot.has_activity else show_opened(ctx, game))


async def is_member_of(bot: BaseBot, server_id: int) -> bool:
    """Discord is asked only about a server that is on another process's shard."""
    own, count = bot.own_shards
    if bot.is_ready() and (server_id >> 22) % count in own:
        return bot.get_guild(server_id) is not None
    try:
        async with asyncio.timeout(REPLY_TIMEOUT):
            await bot.fetch_guild(server_id, with_counts=False)
    except UNDELIVERED:
        return False
    return True


async def announce(
    bot: BaseBot, kind: MessageKind, subject: int, server_id: int, channel_id: int
) -> None:
    """Gives a race or a shared board its message. The game goes on without one, if it must."""
    if lacking_to_post(bot, server_id, channel_id):
        return
    play = bot.play
    language = bot.language_of(await play.setups.of(server_id))
    if kind is MessageKind.RACE:
        screen = await race_screen(play, await play.races.get(subject, server_id), language)
    else:
        screen = await board_screen(play, subject, language)
    channel = bot.get_partial_messageable(channel_id, guild_id=server_id)
    try:
        async with asyncio.timeout(REPLY_TIMEOUT):
            sent = await channel.send(view=screen.view(language), files=screen.files())
    except (*UNDELIVERED, OSError) as fault:
        log.info("A game from the Activity was not posted in server %s: %s", server_id, fault)
        return
    await play.public.keep(
        PublicMessage(kind, subject, 0, server_id, channel_id, sent.id, play.clock())
    )


ROUTES: dict[str, Route] = {"activity": _launch}
