"""Opening or resuming a game of any kind, and the list of those left unfinished."""

from datetime import date
from typing import Any

import discord
from discord import app_commands

from railtracks_bot.chat.core.boards import BoardView
from railtracks_bot.chat.core.commands import LEVEL_CHOICES, described
from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.markdown import bold, heading, moment, small
from railtracks_bot.chat.core.screens import Screen, button, main_button
from railtracks_bot.chat.railz.board import RAILZ_BOARD
from railtracks_bot.chat.tracks.board import TRACKS_BOARD
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.games.titles import title_of
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_engine.messages import joined, tr

GAMES_LISTED = 8

_BOARDS: dict[str, BoardView[Any]] = {TRACKS.name: TRACKS_BOARD, RAILZ.name: RAILZ_BOARD}


def board_of(game: AnyGame) -> BoardView[Any]:
    return _BOARDS[game.kind.name]


async def show_opened(ctx: Context, game: AnyGame) -> None:
    await board_of(game).show_opened(ctx, game)


async def open_daily(ctx: Context, day: date | None, level: str) -> None:
    await show_opened(ctx, await ctx.play.opener.daily(ctx.visitor, level, day))


async def _play(ctx: Context, day: str, level: str) -> None:
    await open_daily(ctx, date.fromisoformat(day), level)


async def _practice(ctx: Context, level: str) -> None:
    await show_opened(ctx, await ctx.play.opener.practice(ctx.visitor, level))


async def _resume(ctx: Context, game_id: str) -> None:
    await show_opened(ctx, await ctx.play.games.load(ctx.visitor, int(game_id)))


async def _again(ctx: Context, game_id: str) -> None:
    await show_opened(ctx, await ctx.play.opener.again(ctx.visitor, int(game_id)))


async def _unfinished(ctx: Context, page_text: str = "1") -> None:
    listed = await ctx.play.games.unfinished(ctx.visitor.user_id, int(page_text), GAMES_LISTED)
    screen = Screen().text(heading(tr("Your unfinished games")))
    for puzzle, row in listed.games:
        when = small(tr("Last played {when}", when=moment(row.acted_at, "R")))
        about = joined("\n", bold(title_of(puzzle, row.mode)), when)
        screen.beside(about, button(tr("Resume"), "game", row.id))
    if not listed.games:
        screen.text(tr("You have none.")).row(main_button(tr("Today's puzzles"), "today"))
    await ctx.show(screen.pages(listed.page, listed.pages, "games"))


@app_commands.command(description=described("Open or resume today's puzzle, privately"))
@app_commands.describe(level=described("Easy and Medium are 6×6, Hard is 7×7, Expert is 8×8"))
@app_commands.choices(level=LEVEL_CHOICES)
async def today(interaction: discord.Interaction, level: str) -> None:
    await answer(interaction, open_daily, None, level)


@app_commands.command(description=described("A fresh, unranked puzzle, as often as you like"))
@app_commands.describe(level=described("How hard"))
@app_commands.choices(level=LEVEL_CHOICES)
async def practice(interaction: discord.Interaction, level: str) -> None:
    await answer(interaction, _practice, level)


@app_commands.command(description=described("Your unfinished games, to go on with"))
async def games(interaction: discord.Interaction) -> None:
    await answer(interaction, _unfinished)


ROUTES: dict[str, Route] = {
    "play": _play,
    "post": _play,  # on the daily post, which is found again by these ids
    "practice": _practice,
    "game": _resume,
    "again": _again,
    "games": _unfinished,
}
