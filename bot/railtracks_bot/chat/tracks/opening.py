"""Opening a game: today's, another day's, a practice puzzle, or one that the player brings."""

from datetime import date

import discord
from discord import app_commands

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.screens import button
from railtracks_bot.play.games.service import LoadedGame
from railtracks_bot.play.games.tracks import View
from railtracks_bot.store.puzzles import Series
from railtracks_engine.puzzle import Level

from .board import show_game

LEVELS = [app_commands.Choice(name=level.value, value=level.value) for level in Level]

_WELCOME = (
    "Lay one line from A to B, so that each row and column holds its count. "
    "The arrows draw from the cursor."
)


async def _show_opened(ctx: Context, view: View) -> None:
    seat, notice, offer = view.seat, "", None
    if seat.record.version == 0 and await ctx.play.players.is_new(ctx.visitor.user_id):
        notice, offer = _WELCOME, button("New here? Take a lesson", "lesson", "rules", emoji="🎓")
    await show_game(ctx, view, f"{notice}\n{await why_unranked(ctx, seat)}".strip(), offer)


async def why_unranked(ctx: Context, seat: LoadedGame) -> str:
    """For a daily that cannot score here, a line that says so before any effort is spent."""
    if seat.entry.series is not Series.DAILY or await ctx.play.games.can_rank(ctx.visitor, seat):
        return ""
    why = "you have had your try at it" if seat.record.second_try else "its day is over here"
    return f"-# This one is unranked: {why}."


async def open_daily(ctx: Context, level: str, day: date | None = None) -> None:
    await _show_opened(ctx, await ctx.play.tracks.daily(ctx.visitor, Level(level), day))


async def _play(ctx: Context, day: str, level: str) -> None:
    await open_daily(ctx, level, date.fromisoformat(day))


async def _practice(ctx: Context, level: str) -> None:
    await _show_opened(ctx, await ctx.play.tracks.practice(ctx.visitor, Level(level)))


async def _custom(ctx: Context, text: str) -> None:
    await _show_opened(ctx, await ctx.play.tracks.custom(ctx.visitor, text))


@app_commands.command(description="Open or resume today's puzzle, privately")
@app_commands.describe(level="Easy and Medium are 6×6, Hard is 7×7, Expert is 8×8")
@app_commands.choices(level=LEVELS)
async def today(interaction: discord.Interaction, level: str) -> None:
    await answer(interaction, open_daily, level)


@app_commands.command(description="A fresh, unranked puzzle, as often as you like")
@app_commands.describe(level="How hard")
@app_commands.choices(level=LEVELS)
async def practice(interaction: discord.Interaction, level: str) -> None:
    await answer(interaction, _practice, level)


@app_commands.command(description="Play a puzzle from elsewhere, with this board and these hints")
@app_commands.describe(puzzle="A Tracks game ID (8x8:…), a link that holds one, or JSON")
async def custom(interaction: discord.Interaction, puzzle: str) -> None:
    await answer(interaction, _custom, puzzle)


ROUTES: dict[str, Route] = {"play": _play, "practice": _practice}
