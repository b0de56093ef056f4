"""The end of a game: the train, the figures, what to play next, and sharing without spoilers."""

import asyncio

from discord import ButtonStyle

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.phrases import (
    LEVEL_EMOJI,
    counted,
    duration,
    hints_used,
    ordinal,
    plain,
)
from railtracks_bot.chat.core.screens import Item, Screen, button
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.service import LoadedGame
from railtracks_bot.play.games.titles import title_of
from railtracks_bot.play.games.tracks import View
from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.play.scoring.results import Result, result_of
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.board import Board
from railtracks_engine.grid import joins_along
from railtracks_engine.lessons import LESSONS
from railtracks_renderer import Scene, Theme, alt_text, draw_train

from .pictures import add_scene


async def result_screen(ctx: Context, view: View) -> Screen:
    seat, sitting = view.seat, view.sitting
    entry, record, puzzle = seat.entry, seat.record, sitting.game.puzzle
    line = Board(puzzle, frozenset(joins_along(sitting.solution)) - puzzle.fixed_joins)
    result = await result_of(ctx.play, ctx.visitor, seat)
    screen = Screen()
    if seat.just_ended and not sitting.gave_up and not seat.settings.text_board:
        train = await asyncio.to_thread(draw_train, line, Theme(seat.settings.theme))
        screen.picture("train.gif", train, alt_text(Scene(line)))
    else:
        add_scene(screen, Scene(line), seat.settings)
    if sitting.gave_up:
        screen.text(f"### {title_of(entry)}: the solution", "No points for this one.")
    else:
        figures = f"⏱️ {duration(record.seconds)} · 💡 {hints_used(record.hints)}"
        points = f"⭐ {counted(record.points, 'point')}" if record.ranked else None
        screen.text(f"### 🚂 Solved! {title_of(entry)}", figures, points, *standing(seat, result))
    screen.row(_next(entry, result), share_button(seat))
    return screen.row(button("How it could be solved", "steps", entry.id, 1))


def standing(seat: LoadedGame, result: Result) -> list[str]:
    """Lines on rank and streak, or on why there are none."""
    if not seat.record.ranked:
        return [] if seat.entry.series is Series.LESSON else ["-# Unranked"]
    own = result.standing
    lines = [f"🏆 {ordinal(own.rank)} of {own.among:,} in this server"] if own else []
    return [*lines, f"🔥 {result.streak}-day streak"] if result.streak else lines


def share_button(seat: LoadedGame) -> Item | None:
    worth_telling = seat.entry.series is Series.DAILY and seat.record.outcome == Outcome.FINISHED
    game = "railz" if seat.entry.level == RAILZ else "tracks"
    return button("Share", "share", game, seat.entry.id) if worth_telling else None


def play_button(label: str, entry: PuzzleRow) -> Item:
    """Opens a daily puzzle for whoever presses it."""
    route = ("railz-play", entry.day) if entry.level == RAILZ else ("play", entry.day, entry.level)
    return button(label, *route, style=ButtonStyle.primary)


def _next(entry: PuzzleRow, result: Result) -> Item:
    def offer(label: str, route: str, *arguments: object) -> Item:
        return button(label, route, *arguments, style=ButtonStyle.primary)

    if result.next_level:
        return offer(f"Next: {result.next_level.title()}", "play", entry.day, result.next_level)
    if entry.series is Series.LESSON:
        keys = [lesson.key for lesson in LESSONS]
        if entry.level in keys[:-1]:
            return offer("Next lesson", "lesson", keys[keys.index(entry.level) + 1])
    if entry.series in (Series.LESSON, Series.CUSTOM):
        return offer("Today's puzzles", "today")
    return offer("Practise more", "practice", entry.level)


async def _share(ctx: Context, game: str, puzzle: str) -> None:
    games = ctx.play.games
    seat = await games.find(
        ctx.visitor, "last_railz" if game == RAILZ else "last_tracks", int(puzzle)
    )
    entry, record = seat.entry, seat.record
    shared = ctx.bot.sessions.of(ctx.visitor.user_id).shared
    if share_button(seat) is None or entry.id in shared:
        raise RefusedError("You have just shared that result.")
    result = await result_of(ctx.play, ctx.visitor, seat)
    name = f"{LEVEL_EMOJI[entry.level]} **{plain(ctx.interaction.user.display_name)}**"
    if entry.level == RAILZ:
        feat = f"{name} scored **{record.points:,}** in **{title_of(entry)}**"
    else:
        figures = f"in {duration(record.seconds)} with {hints_used(record.hints)}"
        feat = f"{name} solved **Rail Tracks {title_of(entry)}** {figures}"
    screen = Screen().text(feat, " · ".join(standing(seat, result)))
    await ctx.send(screen.row(play_button("Play it too", entry)), public=True)
    shared.add(entry.id)


ROUTES: dict[str, Route] = {"share": _share}
