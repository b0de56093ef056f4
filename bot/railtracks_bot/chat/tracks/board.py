"""The private board: its picture, one status line, the hint on show, and the panel."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.phrases import counted, steps_text, unmarked
from railtracks_bot.chat.core.screens import Item, Screen
from railtracks_bot.play.games.titles import title_of, why_not_won
from railtracks_bot.play.games.tracks import View
from railtracks_bot.store.puzzles import Series
from railtracks_engine.hints import Press
from railtracks_engine.lessons import LESSONS
from railtracks_renderer import Scene

from .panel import add_panel
from .pictures import add_scene
from .results import result_screen


async def show_game(ctx: Context, view: View, notice: str = "", offer: Item | None = None) -> None:
    """The board, or the result once the game is over."""
    if view.sitting.over:
        await ctx.show_board(await result_screen(ctx, view), view.seat.entry.id)
        return
    screen, puzzle_id = _board_screen(view, notice), view.seat.entry.id
    await ctx.show_board(screen.row(offer, ctx.browser_button(puzzle_id)), puzzle_id)


def _board_screen(view: View, notice: str) -> Screen:
    sitting, hint = view.sitting, view.hint
    scene = Scene(
        sitting.board,
        cursor=sitting.pad.cursor,
        pen_down=sitting.pad.pen_down,
        recent=sitting.game.recent,
        highlight=hint.highlight if hint else None,
        known=(sitting.asked or sitting.coaching).known(sitting.board),
    )
    screen = Screen().text(None if hint else _lesson_text(view))
    add_scene(screen, scene, view.seat.settings)
    news = notice or (_hint_text(hint) if hint else "")
    why_not = "" if hint else why_not_won(sitting.board)
    screen.text(_status(view), unmarked(sitting.said), why_not, news)
    add_panel(screen, view)
    return screen


def _lesson_text(view: View) -> str | None:
    entry = view.seat.entry
    texts = {lesson.key: lesson.text for lesson in LESSONS if entry.series is Series.LESSON}
    return texts.get(entry.level)


def _status(view: View) -> str:
    hints = view.seat.record.hints
    parts = (f"**{title_of(view.seat.entry)}**", f"at {view.sitting.pad.cursor}")
    return " · ".join([*parts, counted(hints, "hint")] if hints else parts)


def _hint_text(hint: Press) -> str:
    more = "\n-# Press Hint again for more." if hint.tier < hint.tiers else ""
    return f"💡 **Hint {hint.tier} of {hint.tiers}**\n{steps_text(hint.text)}{more}"
