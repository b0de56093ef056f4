"""What the panel's buttons and menus do. Each acts on the present state of its own game."""

from functools import partial

from discord import ButtonStyle

from railtracks_engine.errors import RailTracksError
from railtracks_engine.grid import Axis, Cell, Side
from railtracks_engine.moves import Action

from ..play.errors import BusyError
from ..play.sitting import Sitting
from ..play.tracks import Act
from .asks import Ask, Route
from .board import show_game
from .learn import help_screen
from .phrases import unmarked
from .screens import Screen, button
from .settings import settings_screen

_ACTS: dict[str, Act] = {
    **{side: partial(Sitting.arrow, side=side) for side in Side},
    **{
        action: partial(Sitting.mark, action=action)
        for action in (Action.CROSS, Action.DOT, Action.CLEAR)
    },
    "pen": Sitting.flip_pen,
    "undo": Sitting.undo,
    "redo": Sitting.redo,
    "hint": Sitting.hint,
    "cross-finished": Sitting.cross_finished,
    "restart": Sitting.restart,
    "give-up": Sitting.give_up,
}
_CONFIRM = {
    "restart": ("Restart", "This clears your track and marks. The clock and hints used stay."),
    "give-up": ("Give up", "You will see the solution, and this puzzle will score nothing."),
}


async def act_on_board(ask: Ask, puzzle_id: int, act: Act) -> bool:
    """False if it was refused; the board is then shown as it stands, with the reason."""
    try:
        view = await ask.play.tracks.act(ask.visitor, puzzle_id, act)
    except BusyError:
        raise
    except RailTracksError as refusal:
        view = await ask.play.tracks.look(ask.visitor, puzzle_id)
        await show_game(ask, view, f"⚠️ {unmarked(str(refusal))}")
        return False
    await show_game(ask, view)
    return True


async def _pad(ask: Ask, puzzle: str, name: str) -> None:
    await act_on_board(ask, int(puzzle), _ACTS[name])


async def _go(ask: Ask, puzzle: str, _menu: str, _beat: str) -> None:
    await act_on_board(ask, int(puzzle), partial(Sitting.go_to, cell=Cell.named(ask.choice)))


async def _go_line(ask: Ask, puzzle: str, axis: str, _beat: str) -> None:
    def go(sitting: Sitting) -> Sitting:
        (col, row), at = sitting.pad.cursor, int(ask.choice)
        return sitting.go_to(Cell(at, row) if axis == Axis.COLUMN else Cell(col, at))

    await act_on_board(ask, int(puzzle), go)


async def _more(ask: Ask, puzzle: str, _beat: str) -> None:
    name = ask.choice
    if name == "help":
        await ask.show(help_screen().row(button("Back to the board", "board", puzzle)))
    elif name == "settings":
        chosen = await ask.play.players.settings(ask.visitor.user_id)
        await ask.show(settings_screen(chosen, back_to=puzzle))
    elif name in _CONFIRM:
        label, warning = _CONFIRM[name]
        confirm = button(label, "pad", puzzle, name, style=ButtonStyle.danger)
        question = Screen().text(f"**{label}?**", warning)
        await ask.show(question.row(confirm, button("Keep playing", "board", puzzle)))
    else:
        await _pad(ask, puzzle, name)


async def _board(ask: Ask, puzzle: str) -> None:
    await show_game(ask, await ask.play.tracks.look(ask.visitor, int(puzzle)))


ROUTES: dict[str, Route] = {
    "pad": _pad,
    "go": _go,
    "go-line": _go_line,
    "more": _more,
    "board": _board,
}
