"""What the panel's buttons and menus do. Each acts on the present state of its own game."""

from functools import partial

from discord import ButtonStyle

from railtracks_bot.chat.account.settings import settings_screen
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.phrases import unmarked
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.errors import BusyError
from railtracks_bot.play.games.tracks import Act
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_engine.errors import RailTracksError
from railtracks_engine.grid import Axis, Cell, Side
from railtracks_engine.moves import Action

from .board import show_game
from .learn import help_screen

_ACTS: dict[str, Act] = {
    **{side: partial(TracksState.arrow, side=side) for side in Side},
    **{
        action: partial(TracksState.mark, action=action)
        for action in (Action.CROSS, Action.DOT, Action.CLEAR)
    },
    "pen": TracksState.flip_pen,
    "undo": TracksState.undo,
    "redo": TracksState.redo,
    "hint": TracksState.hint,
    "cross-finished": TracksState.cross_finished,
    "restart": TracksState.restart,
    "give-up": TracksState.give_up,
}
_CONFIRM = {
    "restart": ("Restart", "This clears your track and marks. The clock and hints used stay."),
    "give-up": ("Give up", "You will see the solution, and this puzzle will score nothing."),
}


async def act_on_board(ctx: Context, puzzle_id: int, act: Act) -> bool:
    """False if it was refused; the board is then shown as it stands, with the reason."""
    try:
        view = await ctx.play.tracks.act(ctx.visitor, puzzle_id, act)
    except BusyError:
        raise
    except RailTracksError as refusal:
        view = await ctx.play.tracks.look(ctx.visitor, puzzle_id)
        await show_game(ctx, view, f"⚠️ {unmarked(str(refusal))}")
        return False
    await show_game(ctx, view)
    return True


async def _pad(ctx: Context, puzzle: str, name: str) -> None:
    await act_on_board(ctx, int(puzzle), _ACTS[name])


async def _go(ctx: Context, puzzle: str, _menu: str, _beat: str) -> None:
    await act_on_board(ctx, int(puzzle), partial(TracksState.go_to, cell=Cell.named(ctx.choice)))


async def _go_line(ctx: Context, puzzle: str, axis: str, _beat: str) -> None:
    def go(sitting: TracksState) -> TracksState:
        (col, row), at = sitting.pad.cursor, int(ctx.choice)
        return sitting.go_to(Cell(at, row) if axis == Axis.COLUMN else Cell(col, at))

    await act_on_board(ctx, int(puzzle), go)


async def _more(ctx: Context, puzzle: str, _beat: str) -> None:
    name = ctx.choice
    if name == "help":
        await ctx.show(help_screen().row(button("Back to the board", "board", puzzle)))
    elif name == "settings":
        chosen = await ctx.play.players.settings(ctx.visitor.user_id)
        await ctx.show(settings_screen(chosen, back_to=puzzle))
    elif name in _CONFIRM:
        label, warning = _CONFIRM[name]
        confirm = button(label, "pad", puzzle, name, style=ButtonStyle.danger)
        question = Screen().text(f"**{label}?**", warning)
        await ctx.show(question.row(confirm, button("Keep playing", "board", puzzle)))
    else:
        await _pad(ctx, puzzle, name)


async def _board(ctx: Context, puzzle: str) -> None:
    await show_game(ctx, await ctx.play.tracks.look(ctx.visitor, int(puzzle)))


ROUTES: dict[str, Route] = {
    "pad": _pad,
    "go": _go,
    "go-line": _go_line,
    "more": _more,
    "board": _board,
}
