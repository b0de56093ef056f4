"""Taking your data away, and having it erased."""

import asyncio
import gzip
from typing import Any

import orjson
from discord import ButtonStyle

from railtracks_bot.chat.core.commands import slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, small
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.costs import MAKING_COST
from railtracks_engine.messages import tr

MAX_PLAIN_EXPORT = 8 * 1024 * 1024
"""Discord takes 10 MiB; a longer export is compressed, to about a twentieth."""

_LAYOUT = orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME

_KEPT = tr(
    "I keep only keyed hashes, with no name, move or score. They stop a backup from bringing your "
    "data back, allow no second ranked try at an open puzzle, and keep an admin's removal in force."
)


async def _as_file(data: dict[str, Any]) -> tuple[str, bytes]:
    text = orjson.dumps(data, default=str, option=_LAYOUT)
    if len(text) > MAX_PLAIN_EXPORT:
        return "railtracks.json.gz", await asyncio.to_thread(gzip.compress, text)
    return "railtracks.json", text


async def _forget(ctx: Context) -> None:
    await ctx.play.privacy.forget(ctx.visitor.user_id)
    ctx.bot.sessions.forget(ctx.visitor.user_id)
    await ctx.show(Screen().text(tr("Your data has been deleted."), small(_KEPT)))


async def _keep(ctx: Context) -> None:
    await ctx.show(Screen().text(tr("Nothing was deleted.")))


@slash_command("Get a copy of all your data")
async def export(ctx: Context) -> None:
    ctx.spend(MAKING_COST)
    data = await ctx.play.privacy.export(ctx.visitor.user_id)
    summary = data["summary"]
    figures = tr(
        "Games: {opened} · finished: {finished} · best streak: {streak} · servers: {servers}",
        opened=summary["games_opened"],
        finished=summary["games_finished"],
        streak=summary["best_streak"],
        servers=summary["servers"],
    )
    about = tr("Everything I hold about you. Unfinished games come without answers.")
    await ctx.show(Screen().text(about, figures).file(*await _as_file(data)))


@slash_command("Delete all your data, after you confirm")
async def forget(ctx: Context) -> None:
    screen = Screen().text(
        bold(tr("Delete all your data?")),
        tr(
            "Your games, points, streaks and settings go, in every server. This cannot be undone; "
            "`/railtracks export` gives you a copy first."
        ),
        small(_KEPT),
    )
    delete = button(tr("Delete everything"), "forget", style=ButtonStyle.danger)
    await ctx.show(screen.row(delete, button(tr("Keep my data"), "keep")))


ROUTES: dict[str, Route] = {"forget": _forget, "keep": _keep}
