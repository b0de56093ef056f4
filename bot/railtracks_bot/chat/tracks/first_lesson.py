"""Three guided moves, which a new player makes between pressing Play and their first puzzle."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import bold, dotted, heading, signed
from railtracks_bot.chat.core.screens import Screen, button, main_button
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_engine.lessons import FIRST_LESSON
from railtracks_engine.messages import tr
from railtracks_renderer import Scene

from .lessons import waiting_game
from .panel import add_one_arrow
from .scene import scene_screen

_STEPS = FIRST_LESSON.steps


async def first_lesson_screen(ctx: Context, game: TracksGame) -> Screen:
    board, waiting = game.state.board, await waiting_game(ctx)
    way_on = ("game", waiting.id) if waiting else ("today",)
    if game.over:
        label = tr("Play {level}", level=waiting.title) if waiting else tr("Today's puzzles")
        screen = scene_screen(ctx, Scene(board), game.settings).text(
            heading("🚂", tr("That is the whole game")),
            tr("Every count is met. If your puzzle has you stuck, press Hint."),
        )
        return screen.row(main_button(label, *way_on))
    step = FIRST_LESSON.step_on(board) or _STEPS[-1]
    number, side = _STEPS.index(step) + 1, step.start.side_towards(step.end)
    assert side
    screen = scene_screen(ctx, Scene(board, cursor=step.start), game.settings).text(
        dotted(bold(FIRST_LESSON.label), tr("{page} of {pages}", page=number, pages=len(_STEPS))),
        signed("🎓", step.message),
    )
    add_one_arrow(screen, game, side, "first-step", game.id, number)
    return screen.row(button(tr("Skip"), *way_on))


def steps_up_to(number: int) -> GameAction:
    """Lays the line from its start, so that a double tap or a stray typed move does no harm."""
    cells = (_STEPS[0].start, *(step.end for step in _STEPS[:number]))
    return GameAction("path", text=" ".join(map(str, cells)))
