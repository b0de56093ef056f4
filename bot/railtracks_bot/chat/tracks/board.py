"""The private board: its picture, one status line, the hint on show, and the panel."""

from railtracks_bot.chat.core.boards import BoardView
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import (
    bold,
    dotted,
    moment,
    signed,
    small,
)
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.games.titles import hints_used
from railtracks_bot.play.games.tracks import TracksGame, hint_on_show, why_not_won
from railtracks_bot.store.puzzles import Series
from railtracks_engine.hints import Press
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import Text, joined, tr
from railtracks_renderer import Scene

from .panel import add_panel
from .result import result_screen
from .scene import scene_screen, steps_text

_WELCOME = tr(
    "Lay one line from A to B, so that each row and column holds its count. "
    "The arrows draw from the cursor."
)


async def _screen(ctx: Context, game: TracksGame, notice: Text) -> Screen:
    if game.over:
        return await result_screen(ctx, game)
    state, hint, lesson = game.state, await hint_on_show(game), _lesson_text(game)
    scene = Scene(
        state.board,
        cursor=state.pad.cursor,
        pen_down=state.pad.pen_down,
        recent=state.game.recent,
        others=state.cursors,
        highlight=hint.highlight if hint else None,
        known=(state.asked or state.coaching).known(state.board),
    )
    is_first = not (lesson or game.row.version) and await ctx.play.players.is_new(
        ctx.visitor.user_id
    )
    screen = scene_screen(ctx, scene, game.settings).text(
        _status(game),
        ctx.escaped(state.said),
        _hint_text(hint) if hint else why_not_won(state.board) or lesson,
        _WELCOME if is_first else None,
        notice,
    )
    add_panel(screen, game)
    offer = (
        button(tr("New here? Take a lesson"), "lesson", "rules", emoji="🎓") if is_first else None
    )
    return screen.row(offer, ctx.browser_button(game))


def _lesson_text(game: TracksGame) -> Text | None:
    if game.puzzle.series is not Series.LESSON:
        return None
    return next(lesson.text for lesson in LESSONS if lesson.key == game.puzzle.level)


def _status(game: TracksGame) -> Text:
    hints = hints_used(game.row.hints) if game.row.hints else None
    closes_at = game.row.closes_at if game.sealed else None
    closes = tr("closes {when}", when=moment(closes_at, "R")) if closes_at else None
    return dotted(bold(game.title), tr("at {cell}", cell=game.state.pad.cursor), hints, closes)


def _hint_text(hint: Press) -> Text:
    tier = tr("Hint {tier} of {tiers}", tier=hint.tier, tiers=hint.tiers)
    more = small(tr("Press Hint again for more.")) if hint.tier < hint.tiers else None
    return joined("\n", signed("💡", bold(tier)), steps_text(hint.text), more)


TRACKS_BOARD = BoardView(_screen)
