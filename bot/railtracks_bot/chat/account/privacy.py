"""Taking your data away, and having it erased."""

import asyncio
import gzip
import json
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.screens import Screen, button

MAX_PLAIN_EXPORT = 8 * 1024 * 1024
"""Discord takes 10 MiB; a longer export is compressed, to about a twentieth."""

_KEPT = (
    "For each daily puzzle you have opened that can still score, a keyed hash is kept until its "
    "date has closed everywhere, about three days, so that nobody gets a second ranked try. "
    "It holds no name, move or score."
)


def _as_file(data: dict[str, Any]) -> tuple[str, bytes]:
    text = json.dumps(data, default=str, ensure_ascii=False, indent=1).encode()
    if len(text) > MAX_PLAIN_EXPORT:
        return "railtracks.json.gz", gzip.compress(text)
    return "railtracks.json", text


async def _export(ctx: Context) -> None:
    data = await ctx.play.privacy.export(ctx.visitor.user_id)
    screen = Screen().text("Everything I hold about you. Unfinished games come without answers.")
    await ctx.show(screen.file(*await asyncio.to_thread(_as_file, data)))


async def _ask_first(ctx: Context) -> None:
    screen = Screen().text(
        "**Delete all your data?**",
        "Your games, points, streaks and settings go, in every server. This cannot be undone; "
        "`/railtracks export` gives you a copy first.",
        f"-# {_KEPT}",
    )
    delete = button("Delete everything", "forget", style=ButtonStyle.danger)
    await ctx.show(screen.row(delete, button("Keep my data", "keep")))


async def _forget(ctx: Context) -> None:
    await ctx.play.privacy.forget(ctx.visitor.user_id)
    ctx.bot.sessions.forget(ctx.visitor.user_id)
    await ctx.show(Screen().text("Your data has been deleted.", f"-# {_KEPT}"))


async def _keep(ctx: Context) -> None:
    await ctx.show(Screen().text("Nothing was deleted."))


@app_commands.command(description="Get a copy of all your data")
async def export(interaction: discord.Interaction) -> None:
    await answer(interaction, _export)


@app_commands.command(description="Delete all your data, after you confirm")
async def forget(interaction: discord.Interaction) -> None:
    await answer(interaction, _ask_first)


ROUTES: dict[str, Route] = {"forget": _forget, "keep": _keep}
