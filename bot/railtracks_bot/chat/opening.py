"""Opening a game: today's, another day's, a practice puzzle, or one that the player brings."""

from datetime import date

import discord
from discord import app_commands

from railtracks_engine.puzzle import Level

from ..play.games import Seat
from ..play.tracks import View
from ..store.puzzles import Series
from .asks import Ask, Route, answer
from .board import show_game
from .screens import button

LEVELS = [app_commands.Choice(name=level.value, value=level.value) for level in Level]

_WELCOME = (
    "Lay one line from A to B, so that each row and column holds its count. "
    "The arrows draw from the cursor."
)


async def _show_opened(ask: Ask, view: View) -> None:
    seat, notice, offer = view.seat, "", None
    if seat.record.version == 0 and await ask.play.players.is_new(ask.visitor.user_id):
        notice, offer = _WELCOME, button("New here? Take a lesson", "lesson", "rules", emoji="🎓")
    await show_game(ask, view, f"{notice}\n{await why_unranked(ask, seat)}".strip(), offer)


async def why_unranked(ask: Ask, seat: Seat) -> str:
    """For a daily that cannot score here, a line that says so before any effort is spent."""
    if seat.entry.series is not Series.DAILY or await ask.play.games.can_rank(ask.visitor, seat):
        return ""
    why = "you have had your try at it" if seat.record.second_try else "its day is over here"
    return f"-# This one is unranked: {why}."


async def open_daily(ask: Ask, level: str, day: date | None = None) -> None:
    await _show_opened(ask, await ask.play.tracks.daily(ask.visitor, Level(level), day))


async def _play(ask: Ask, day: str, level: str) -> None:
    await open_daily(ask, level, date.fromisoformat(day))


async def _practice(ask: Ask, level: str) -> None:
    await _show_opened(ask, await ask.play.tracks.practice(ask.visitor, Level(level)))


async def _custom(ask: Ask, text: str) -> None:
    await _show_opened(ask, await ask.play.tracks.custom(ask.visitor, text))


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
