"""Opening or resuming a game of any kind."""

from datetime import date
from typing import Any

from discord import app_commands

from railtracks_bot.chat.core.boards import BoardView
from railtracks_bot.chat.core.commands import LEVEL_CHOICES, described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.railz.board import RAILZ_BOARD
from railtracks_bot.chat.tracks.board import TRACKS_BOARD
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.dailies import EXPRESS, LEVELS
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.railz import RAILZ
from railtracks_bot.play.games.tracks import TRACKS
from railtracks_engine.generator import SIZE_RANGES
from railtracks_engine.lessons import FIRST_LESSON
from railtracks_engine.puzzle import Level

from .unfinished import show_unfinished

_SMALLEST, *_, _LARGEST = SIZE_RANGES[Level.EASY]

_BOARDS: dict[str, BoardView[Any]] = {TRACKS.name: TRACKS_BOARD, RAILZ.name: RAILZ_BOARD}


def board_of(game: AnyGame) -> BoardView[Any]:
    return _BOARDS[game.kind.name]


async def show_opened(ctx: Context, game: AnyGame) -> None:
    await board_of(game).show_opened(ctx, game)


async def open_daily(ctx: Context, day: date | None, name: str) -> None:
    await show_opened(ctx, await ctx.play.opener.daily(ctx.visitor, name, day))


async def _play(ctx: Context, day: str, name: str) -> None:
    await open_daily(ctx, date.fromisoformat(day), name)


async def _play_from_post(ctx: Context, day: str, name: str) -> None:
    """A new player's puzzle is opened too, and waits behind the first lesson."""
    is_new = name in LEVELS and await ctx.play.players.is_new(ctx.visitor.user_id)
    game = await ctx.play.opener.daily(ctx.visitor, name, date.fromisoformat(day))
    if is_new:
        game = await ctx.play.opener.lesson(ctx.visitor, FIRST_LESSON.key)
    await show_opened(ctx, game)


async def _express(ctx: Context, day: str = "") -> None:
    await open_daily(ctx, date.fromisoformat(day) if day else None, EXPRESS.name)


async def _practice(ctx: Context, name: str, size: str = "") -> None:
    ctx.spend(SOLVING_COST)
    game = await ctx.play.opener.practice(ctx.visitor, name, int(size) if size else None)
    await show_opened(ctx, game)


async def _resume(ctx: Context, game_id: str) -> None:
    await show_opened(ctx, await ctx.play.games.resume(ctx.visitor, int(game_id)))


async def _again(ctx: Context, game_id: str) -> None:
    await show_opened(ctx, await ctx.play.opener.again(ctx.visitor, int(game_id)))


@slash_command("Open or resume today's puzzle, privately")
@app_commands.describe(level=described("Easy and Medium are 6×6, Hard is 7×7, Expert is 8×8"))
@app_commands.choices(level=LEVEL_CHOICES)
async def today(ctx: Context, level: str) -> None:
    await open_daily(ctx, None, level)


@slash_command("A fresh, unranked puzzle, as often as you like")
@app_commands.describe(
    level=described("How hard"),
    size=described("From 6 to 10 cells wide, or to 12 for Easy and Medium"),
)
@app_commands.choices(level=LEVEL_CHOICES)
async def practice(
    ctx: Context,
    level: str,
    size: app_commands.Range[int, _SMALLEST, _LARGEST] | None = None,
) -> None:
    await _practice(ctx, level, str(size or ""))


@slash_command("This week's 10×10 Expert, open until Monday")
async def express(ctx: Context) -> None:
    await _express(ctx)


@slash_command("Your unfinished games, to go on with")
async def games(ctx: Context) -> None:
    await show_unfinished(ctx)


ROUTES: dict[str, Route] = {
    "play": _play,
    "post": _play_from_post,  # The daily post is found again by these ids.
    "express": _express,
    "practice": _practice,
    "game": _resume,
    "again": _again,
}
