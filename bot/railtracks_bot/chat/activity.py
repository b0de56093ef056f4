"""The bot's part in the Activity: launching it, and knowing which servers it is in."""

import asyncio
from typing import cast

import discord

from railtracks_bot.play.errors import RefusedError
from railtracks_engine.messages import tr

from .core.bot import BaseBot
from .core.context import Context, Route
from .core.replies import REPLY_TIMEOUT, UNDELIVERED
from .games.opening import show_opened

PLAY_ROUTES = frozenset(
    {"play", "post", "express", "race", "sprint", "join", "saturday", "together-next"}
)
"""Of the Play, Start and Join buttons. A typed command always gives a board in chat."""

_ENTRY_POINT = 4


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


ROUTES: dict[str, Route] = {"activity": _launch}
