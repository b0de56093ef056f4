"""The commands and controls of Railz!"""

from datetime import date

import discord
from discord import app_commands

from railtracks_bot.chat.core.commands import described
from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.markdown import heading, small
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.chat.scores.leaderboard import PERIOD_CHOICES, show_leaderboard
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.railz import RAILZ
from railtracks_engine.grid import Cell
from railtracks_engine.messages import tr
from railtracks_engine.notation import read_cell

from .board import RAILZ_BOARD

_RULES = (
    heading("Railz!"),
    tr(
        "Place tiles to **close loops** of track. The next tile goes on any empty cell, as it is, "
        "or replaces a broken tile. There is no undo."
    ),
    tr(
        "A closed loop scores its **length squared** and leaves the board. Each **bonus** tile in "
        "it adds that much again; each **broken** tile halves the total."
    ),
    tr(
        "Tiles come in **cycles of 18**: six shapes, each once normal, once bonus and once broken. "
        "The picture shows which are still to come, so you can plan a long loop and know that its "
        "last tile will arrive."
    ),
    tr(
        "The game ends after four cycles, or when no cell can take the tile. Everyone gets the "
        "same daily deal, and one try at it."
    ),
    small(tr("The deal is the original game's. Placing, scoring and the end are our house rules.")),
)

group = app_commands.Group(name="railz", description=described("Railz!: close loops for points"))


async def _daily(ctx: Context, day: str = "") -> None:
    chosen = date.fromisoformat(day) if day else None
    await RAILZ_BOARD.show_opened(ctx, await ctx.play.opener.daily(ctx.visitor, "railz", chosen))


async def _practice(ctx: Context) -> None:
    await RAILZ_BOARD.show_opened(ctx, await ctx.play.opener.practice(ctx.visitor, "railz"))


async def _place_typed(ctx: Context, text: str) -> None:
    action = GameAction("place", (read_cell(text),))
    await RAILZ_BOARD.show(ctx, await ctx.play.games.act(ctx.visitor, RAILZ, action))


async def _place(ctx: Context, game_id: str, turn: str, _menu: str) -> None:
    action = GameAction("place", (Cell.named(ctx.choice),), turn=int(turn))
    await RAILZ_BOARD.act(ctx, int(game_id), action)


async def _rules(ctx: Context, game_id: str = "") -> None:
    back = button(tr("Back to the board"), "game", game_id) if game_id else None
    await ctx.show(Screen().text(*_RULES).row(back or button(tr("Today's deal"), "railz-play")))


@group.command(description=described("Open or resume today's deal, privately. You get one try"))
async def today(interaction: discord.Interaction) -> None:
    await answer(interaction, _daily)


@group.command(description=described("A fresh, unranked deal"))
async def practice(interaction: discord.Interaction) -> None:
    await answer(interaction, _practice)


@group.command(description=described("Put the next tile on a cell. There is no undo"))
@app_commands.describe(cell=described("Such as C4"))
async def place(interaction: discord.Interaction, cell: str) -> None:
    await answer(interaction, _place_typed, cell)


@group.command(description=described("The best Railz! scores in this server"))
@app_commands.describe(period=described("Today, unless you choose"))
@app_commands.choices(period=PERIOD_CHOICES)
async def leaderboard(interaction: discord.Interaction, period: str = "today") -> None:
    await answer(interaction, show_leaderboard, period, "railz")


@group.command(description=described("How Railz! is played and scored"))
async def rules(interaction: discord.Interaction) -> None:
    await answer(interaction, _rules)


ROUTES: dict[str, Route] = {
    "railz-play": _daily,
    "railz-practice": _practice,
    "tile": _place,
    "railz-help": _rules,
}
