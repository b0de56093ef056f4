"""The end of a game: the train, the figures, and what to play next."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import dotted, heading, plain, signed, small
from railtracks_bot.chat.core.screens import Part, Screen, button, main_button
from railtracks_bot.chat.scores.races import challenge_button, race_result_lines, standings_button
from railtracks_bot.chat.scores.results import (
    add_next_puzzles,
    again_button,
    rank_lines,
    share_button,
)
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.games.results import Result
from railtracks_bot.play.games.titles import hints_used, points
from railtracks_bot.play.games.topics import TOPICS, needed_help_with
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_bot.play.schedule.days import number_of
from railtracks_bot.store.games import Mode, Outcome
from railtracks_bot.store.puzzles import Series
from railtracks_engine.board import Board
from railtracks_engine.grid import joins_along
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import Text, all_of, duration, tr
from railtracks_renderer import Scene, Theme, alt_text, draw_train

from .lessons import way_back
from .scene import scene_screen

_CREDITED = 10


async def result_screen(ctx: Context, game: TracksGame) -> Screen:
    row, result = game.row, await ctx.play.results.of(ctx.visitor, game)
    screen = (await _solution_screen(ctx, game)).text(heading(_headline(game)))
    if row.mode == Mode.RACE:
        screen.text(*await race_result_lines(ctx, game))
    elif row.outcome != Outcome.FINISHED:
        screen.text(result.note)
    elif row.mode == Mode.SHARED:
        screen.text(credits_of(game.state, await ctx.play.shared.names(game.id)))
    else:
        scored = points(row.points) if row.ranked else None
        figures = dotted(duration(row.seconds), hints_used(row.hints), scored)
        screen.text(signed("⏱️", figures), *rank_lines(ctx, result))
    is_lesson = game.puzzle.series is Series.LESSON
    topics = [] if is_lesson else needed_help_with(game.state.hints)
    if topics:
        screen.text(small(tr("Hints helped with {topics}.", topics=all_of(topics))))
    for_others = share_button(game), challenge_button(ctx, game), standings_button(game)
    screen.row(_next_button(game, result), *for_others)
    review = None if game.sealed else button(tr("Review"), "review", game.id)
    screen.row(review, again_button(game))
    if topics and topics[0] != game.puzzle.name:  # or else the first button offers the same
        screen.row(button(tr("Practise: {topic}", topic=topics[0]), "topic", topics[0]))
    screen.row(await way_back(ctx) if is_lesson else None)
    return await add_next_puzzles(ctx, screen, result)


def solved_board(state: TracksState) -> Board:
    puzzle = state.game.puzzle
    return Board(puzzle, frozenset(joins_along(state.solution)) - puzzle.fixed_joins)


def credits_of(state: TracksState, names: dict[int, str]) -> Text:
    """Everyone who laid part of a shared board's line, and may be named."""
    laid = [plain(name) for number, name in names.items() if number in state.contributors]
    return tr("The line was laid by {names}.", names=all_of(laid, _CREDITED)) if laid else ""


def _headline(game: TracksGame) -> Text:
    if game.row.outcome == Outcome.FINISHED:
        return signed("🚂", tr("Solved! {title}", title=game.title))
    if game.row.outcome == Outcome.TIMED_OUT:
        return tr("{title}: time is up", title=game.title)
    if game.sealed:
        return tr("{title}: you gave up", title=game.title)
    return tr("{title}: the solution", title=game.title)


async def _solution_screen(ctx: Context, game: TracksGame) -> Screen:
    line, solved = solved_board(game.state), game.row.outcome == Outcome.FINISHED
    if game.sealed and not solved:
        return scene_screen(ctx, Scene(game.state.board), game.settings)
    if not (solved and game.just_ended) or game.settings.text_board:
        return scene_screen(ctx, Scene(line, gave_up=not solved), game.settings)
    train = await ctx.play.jobs.run(draw_train, line, Theme(game.settings.theme))
    return Screen().picture("train.gif", train, alt_text(Scene(line), ctx.language))


def _next_button(game: TracksGame, result: Result) -> Part:
    puzzle = game.puzzle
    if game.row.mode == Mode.SHARED:
        return main_button(tr("Next board"), "together-next", game.id)
    if result.next_daily:
        day, level = result.next_daily
        label = DAILIES[level].label
        if day != puzzle.day:
            label = tr("{level} #{number}", level=label, number=number_of(day))
        return main_button(tr("Next: {puzzle}", puzzle=label), "play", day, level)
    keys = [lesson.key for lesson in LESSONS]
    if puzzle.series is Series.LESSON and puzzle.name in keys[:-1]:
        return main_button(tr("Next lesson"), "lesson", keys[keys.index(puzzle.name) + 1])
    if puzzle.series is Series.PRACTICE and puzzle.name in TOPICS:
        return main_button(tr("Practise more"), "topic", puzzle.name)
    if puzzle.name in LEVELS and puzzle.series not in (Series.RACE, Series.SPRINT):
        return main_button(tr("Practise more"), "practice", puzzle.name, puzzle.size or "")
    return main_button(tr("Today's puzzles"), "today")
