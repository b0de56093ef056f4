"""What the panel's buttons and menus do. Each acts on the present state of its own game."""

from discord import ButtonStyle

from railtracks_bot.chat.account.settings import show_settings
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.store.games import Mode
from railtracks_engine.grid import Axis, Cell
from railtracks_engine.messages import Text, tr

from .board import TRACKS_BOARD, board_screen
from .learn import help_screen

_RESTARTING: dict[str, Text] = {
    Mode.SOLO: tr("This clears your track and marks. The clock and hints used stay."),
    Mode.SHARED: tr("This clears everyone's track and marks."),
}
_GIVING_UP: dict[str, Text] = {
    Mode.SOLO: tr("You will see the solution, and this puzzle will score nothing."),
    Mode.RACE: tr("You will come last. The solution is shown once the race has closed."),
    Mode.SHARED: tr("This ends the game for everyone, and shows the solution."),
}


async def _key(ctx: Context, game_id: str, name: str) -> None:
    await TRACKS_BOARD.act(ctx, int(game_id), GameAction(name, by_admin=ctx.is_admin))


async def _hint_step(ctx: Context, game_id: str, step: str) -> None:
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    await ctx.show_board(game, lambda: board_screen(ctx, game, step=int(step)))


async def _go_to(ctx: Context, game_id: str, _menu: str, _parity: str) -> None:
    """The choice is a cell's name, or a column's index."""
    if not ctx.choice.isdecimal():
        await _go_to_cell(ctx, game_id, ctx.choice)
        return
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    await ctx.show(await board_screen(ctx, game, column=int(ctx.choice)))


async def _go_to_cell(ctx: Context, game_id: str, cell: str) -> None:
    await TRACKS_BOARD.act(ctx, int(game_id), GameAction("go", (Cell.named(cell),)))


async def _go_to_line(ctx: Context, game_id: str, axis: str, _parity: str) -> None:
    """Only boards that were sent by an earlier release have these menus."""
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    (col, row), at = game.state.pad.cursor, int(ctx.choice)
    cell = Cell(at, row) if axis == Axis.COLUMN else Cell(col, at)
    await TRACKS_BOARD.act(ctx, game.id, GameAction("go", (cell,)))


async def _menu(ctx: Context, game_id: str, _parity: str) -> None:
    match ctx.choice:
        case "help":
            await ctx.show(help_screen().row(button(tr("Back to the board"), "game", game_id)))
        case "settings":
            await show_settings(ctx, back_to=game_id)
        case "restart" | "give-up" as name:
            await _confirm(ctx, int(game_id), name)
        case name:
            await _key(ctx, game_id, name)


async def _confirm(ctx: Context, game_id: int, name: str) -> None:
    game = await ctx.play.games.load(ctx.visitor, game_id)
    if game.over:
        await TRACKS_BOARD.show(ctx, game)
        return
    if name == "restart":
        label, question = tr("Restart"), tr("Restart {title}?", title=game.title)
        warning = _RESTARTING.get(game.row.mode, _RESTARTING[Mode.SOLO])
    else:
        label, question = tr("Give up"), tr("Give up {title}?", title=game.title)
        warning = _GIVING_UP.get(game.row.mode, _GIVING_UP[Mode.SOLO])
    confirm = button(label, "key", game_id, name, style=ButtonStyle.danger)
    screen = Screen().text(bold(question), warning)
    await ctx.show(screen.row(confirm, button(tr("Keep playing"), "game", game_id)))


ROUTES: dict[str, Route] = {
    "key": _key,
    "hint-step": _hint_step,
    "goto": _go_to,
    "goto-cell": _go_to_cell,
    "goto-line": _go_to_line,
    "menu": _menu,
}
