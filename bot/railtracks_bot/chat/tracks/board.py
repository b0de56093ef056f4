"""The private board: its picture, the hint on show, one status line, and the panel."""

from railtracks_bot.chat.core.boards import BoardView
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import bold, dotted, moment, small
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.games.titles import hints_used
from railtracks_bot.play.games.tracks import TracksGame, hint_on_show, why_not_won
from railtracks_engine.hints import Highlight
from railtracks_engine.messages import Text, tr
from railtracks_renderer import Scene

from .hints import add_hint, price_of_hint, remark_at
from .lessons import lesson_text, way_back
from .panel import add_column, add_panel
from .result import result_screen
from .scene import scene_screen

_WELCOME = tr(
    "Lay one line from A to B, so that each row and column holds its count. "
    "The arrows draw from the cursor."
)


async def board_screen(
    ctx: Context, game: TracksGame, notice: Text = "", *, step: int = 1, column: int | None = None
) -> Screen:
    """`step` is of the hint on show. With a `column`, its cells take the place of the panel."""
    if game.over:
        return await result_screen(ctx, game)
    state, hint, lesson = game.state, await hint_on_show(game), lesson_text(game.puzzle)
    step = max(min(step, len(hint.steps)), 1) if hint else 1
    scene = _scene(game, remark_at(hint, step).highlight if hint else None)
    screen = scene_screen(ctx, scene, game.settings)
    if hint:
        add_hint(screen, game, hint, step)
    is_first = not (lesson or game.row.version) and await ctx.play.players.is_new(
        ctx.visitor.user_id
    )
    screen.text(
        lesson,
        _status(game),
        ctx.escaped(state.said),
        None if hint else why_not_won(state.board),
        _WELCOME if is_first else None,
        notice,
        small(await price_of_hint(ctx, game, hint)),
    )
    if column is not None:
        add_column(screen, game, column)
        return screen
    add_panel(screen, game)
    offer = (
        button(tr("New here? Take a lesson"), "lesson", "rules", emoji="🎓") if is_first else None
    )
    return screen.row(await way_back(ctx) if lesson else offer, ctx.browser_button(game))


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
