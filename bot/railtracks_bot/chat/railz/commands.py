"""The commands and controls of Railz!"""

from datetime import date

from discord import ButtonStyle, app_commands

from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.chat.scores.leaderboard import PERIOD_CHOICES, show_leaderboard
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.railz import RAILZ
from railtracks_engine.grid import Cell
from railtracks_engine.messages import tr, trn
from railtracks_engine.notation import read_cell

from .board import RAILZ_BOARD, show_loops
from .learn import show_lesson, show_rules

group = app_commands.Group(name="railz", description=described("Railz!: close loops for points"))


async def _daily(ctx: Context, day: str = "") -> None:
    chosen = date.fromisoformat(day) if day else None
    await RAILZ_BOARD.show_opened(ctx, await ctx.play.opener.daily(ctx.visitor, "railz", chosen))


async def _practice(ctx: Context) -> None:
    ctx.spend(SOLVING_COST)
    await RAILZ_BOARD.show_opened(ctx, await ctx.play.opener.practice(ctx.visitor, "railz"))


async def _place_picked(ctx: Context, game_id: str, turn: str, _menu: str) -> None:
    await _place_tapped(ctx, game_id, turn, ctx.choice)


async def _place_tapped(ctx: Context, game_id: str, turn: str, cell: str) -> None:
    action = GameAction("place", (Cell.named(cell),), turn=int(turn))
    await RAILZ_BOARD.act(ctx, int(game_id), action)


async def _ask_to_stop(ctx: Context, game_id: str) -> None:
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    if game.over:
        await RAILZ_BOARD.show(ctx, game)
        return
    question = trn(
        "Stop here and keep {count} point? You cannot go on afterwards.",
        "Stop here and keep {count} points? You cannot go on afterwards.",
        game.row.points,
    )
    stop = button(tr("Stop and keep the score"), "railz-stop", game_id, style=ButtonStyle.danger)
    await ctx.show(Screen().text(question).row(button(tr("Keep playing"), "game", game_id), stop))


async def _stop(ctx: Context, game_id: str) -> None:
    await RAILZ_BOARD.act(ctx, int(game_id), GameAction("stop"))


@slash_command("Open or resume today's deal, privately. You get one try", group)
async def today(ctx: Context) -> None:
    await _daily(ctx)


@slash_command("A fresh, unranked deal", group)
async def practice(ctx: Context) -> None:
    await _practice(ctx)


@slash_command("Put the next tile on a cell. There is no undo", group)
@app_commands.describe(cell=described("Such as C4"))
async def place(ctx: Context, cell: str) -> None:
    action = GameAction("place", (read_cell(cell, ctx.language),))
    await RAILZ_BOARD.show(ctx, await ctx.play.games.act(ctx.visitor, RAILZ, action))


@slash_command("The best Railz! scores in this server", group)
@app_commands.describe(period=described("Today, unless you choose"))
@app_commands.choices(period=PERIOD_CHOICES)
async def leaderboard(ctx: Context, period: str = "today") -> None:
    await show_leaderboard(ctx, period, "railz")


@slash_command("How Railz! is played and scored", group)
async def rules(ctx: Context) -> None:
    await show_rules(ctx)


ROUTES: dict[str, Route] = {
    "railz-play": _daily,
    "railz-practice": _practice,
    "tile": _place_picked,
    "tile-at": _place_tapped,
    "railz-ask-stop": _ask_to_stop,
    "railz-stop": _stop,
    "railz-loops": show_loops,
    "railz-help": show_rules,
    "railz-lesson": show_lesson,
}
