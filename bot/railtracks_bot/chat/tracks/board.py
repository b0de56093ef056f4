"""The private board: its picture, the hint on show, one status line, and the panel."""

from discord import ButtonStyle

from railtracks_bot.chat.core.boards import BoardView
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import bold, dotted, moment, plain, signed, small
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.games.service import may_manage
from railtracks_bot.play.games.sharing import lost_notice
from railtracks_bot.play.games.titles import hints_used
from railtracks_bot.play.games.tracks import TracksGame, hint_on_show, why_not_won
from railtracks_bot.store.puzzles import Series
from railtracks_engine.hints import Highlight
from railtracks_engine.lessons import FIRST_LESSON
from railtracks_engine.messages import Text, tr
from railtracks_renderer import Scene

from .first_lesson import first_lesson_screen
from .go_to import add_column
from .hints import add_hint, hint_buttons, price_of_hint, remark_at
from .lessons import lesson_text, tools_of_lesson, way_back
from .panel import ALL_TOOLS, BEGINNERS, add_panel, key
from .result import result_screen
from .scene import scene_screen

_RULE = tr(
    "Lay one line from station A to station B with the arrows. "
    "Each number counts the track cells in its row or column."
)


async def board_screen(
    ctx: Context, game: TracksGame, notice: Text = "", *, column: int | None = None
) -> Screen:
    """With a `column`, its cells take the place of the panel."""
    is_lesson = game.puzzle.series is Series.LESSON
    if is_lesson and game.puzzle.name == FIRST_LESSON.key:
        return await first_lesson_screen(ctx, game)
    if game.over:
        return await result_screen(ctx, game)
    state, hint = game.state, await hint_on_show(game, ctx.play.jobs)
    step = max(min(state.step, len(hint.steps)), 1) if hint else 1
    scene = _scene(game, remark_at(hint, step).highlight if hint else None)
    screen = scene_screen(ctx, scene, game.settings)
    if hint:
        add_hint(screen, game, hint, step)
    screen.text(
        lesson_text(game.puzzle) if is_lesson else None,
        _status(game),
        None if is_lesson or game.has_won else _RULE,
        ctx.escaped(state.said),
        None if hint else why_not_won(state.board),
        notice,
        small(await price_of_hint(ctx, game, hint)),
    )
    if column is not None:
        add_column(screen, game, column)
        return screen
    all_tools = game.settings.all_tools and not is_lesson
    drag_board = ctx.browser_button(game)
    screen.row(
        drag_board if all_tools else drag_board[:1],
        hint_buttons(game, hint, step) if hint else None,
    )
    await _add_lost(ctx, screen, game)
    if is_lesson:
        add_panel(screen, game, tools_of_lesson(game.puzzle))
        return screen.row(await way_back(ctx) or button(tr("Lessons"), "lessons"))
    manages = state.sharing is not None and may_manage(ctx.visitor, game, ctx.is_admin)
    add_panel(screen, game, ALL_TOOLS if all_tools else BEGINNERS, manages=manages)
    return screen


async def _add_lost(ctx: Context, screen: Screen, game: TracksGame) -> None:
    if lost := game.state.lost:
        names = {n: plain(name) for n, name in (await ctx.play.shared.names(game.id)).items()}
        screen.text(signed("⚠️", lost_notice(lost, names))).row(
            key(game, tr("Put it back"), "put-back", ButtonStyle.primary),
            key(game, tr("Leave it"), "leave-lost"),
        )


def _scene(game: TracksGame, highlight: Highlight | None) -> Scene:
    state = game.state
    anyone_in_pencil = any(history.pencil for history in state.game.histories)
    return Scene(
        state.board,
        cursor=state.pad.cursor,
        pen_down=state.pad.pen_down,
        recent=frozenset() if highlight else state.game.recent,  # one tint at a time
        others=state.cursors,
        highlight=highlight,
        known=(state.asked or state.coaching).known(state.board),
        pencil=state.game.pencilled if anyone_in_pencil else None,
    )


def _status(game: TracksGame) -> Text:
    hints = hints_used(game.row.hints) if game.row.hints else None
    closes_at = game.row.closes_at if game.sealed else None
    closes = tr("closes {when}", when=moment(closes_at, "R")) if closes_at else None
    at = tr("at {cell}", cell=game.state.pad.cursor)
    pencil = tr("in pencil") if game.state.game.in_pencil else None
    return dotted(bold(game.title), at, pencil, hints, closes)


TRACKS_BOARD = BoardView(board_screen)
