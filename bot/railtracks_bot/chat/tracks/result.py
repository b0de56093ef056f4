"""The end of a game: the train, the figures, and what to play next."""

import asyncio

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import dotted, heading, hints_used, points, signed
from railtracks_bot.chat.core.screens import Part, Screen, button, main_button
from railtracks_bot.chat.scores.results import again_button, share_button, standing_lines
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.games.results import Result
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_bot.play.schedule.days import number_of
from railtracks_bot.store.puzzles import PuzzleRow, Series
from railtracks_engine.board import Board
from railtracks_engine.grid import joins_along
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import duration, tr
from railtracks_renderer import Scene, Theme, alt_text, draw_train

from .scene import scene_screen


async def result_screen(ctx: Context, game: TracksGame) -> Screen:
    state, row, result = game.state, game.row, await ctx.play.results.of(ctx.visitor, game)
    screen = await _solution_screen(ctx, game)
    if state.gave_up:
        title = tr("{title}: the solution", title=game.title)
        screen.text(heading(title), tr("No points for this one."))
    else:
        screen.text(
            heading("🚂", tr("Solved! {title}", title=game.title)),
            dotted(signed("⏱️", duration(row.seconds)), signed("💡", hints_used(row.hints))),
            signed("⭐", points(row.points) if row.ranked else None),
            *standing_lines(ctx, result),
        )
    screen.row(_next_button(game.puzzle, result), share_button(game))
    return screen.row(button(tr("How it could be solved"), "walk", game.id, 1), again_button(game))


async def _solution_screen(ctx: Context, game: TracksGame) -> Screen:
    state, puzzle = game.state, game.state.game.puzzle
    line = Board(puzzle, frozenset(joins_along(state.solution)) - puzzle.fixed_joins)
    if state.gave_up or game.settings.text_board or not game.just_ended:
        return scene_screen(ctx, Scene(line, gave_up=state.gave_up), game.settings)
    train = await asyncio.to_thread(draw_train, line, Theme(game.settings.theme))
    return Screen().picture("train.gif", train, alt_text(Scene(line), ctx.language))


def _next_button(puzzle: PuzzleRow, result: Result) -> Part:
    if result.next_daily:
        day, level = result.next_daily
        label = DAILIES[level].label
        if day != puzzle.day:
            label = tr("{level} #{number}", level=label, number=number_of(day))
        return main_button(tr("Next: {puzzle}", puzzle=label), "play", day, level)
    keys = [lesson.key for lesson in LESSONS]
    if puzzle.series is Series.LESSON and puzzle.level in keys[:-1]:
        return main_button(tr("Next lesson"), "lesson", keys[keys.index(puzzle.level) + 1])
    if puzzle.level in LEVELS:
        return main_button(tr("Practise more"), "practice", puzzle.level)
    return main_button(tr("Today's puzzles"), "today")
