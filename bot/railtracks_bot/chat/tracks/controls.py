"""What the panel's buttons and menus do. Each acts on the present state of its own game."""

from collections import Counter

from discord import ButtonStyle

from railtracks_bot.chat.account.settings import show_settings
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold
from railtracks_bot.chat.core.screens import MENU_SIZE, Option, Screen, button
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.games.sharing import Sharing, name_of
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_bot.store.games import Mode
from railtracks_engine.grid import Cell
from railtracks_engine.messages import Text, tr

from .actions import action_for
from .board import TRACKS_BOARD, board_screen
from .first_lesson import steps_up_to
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


async def _key(ctx: Context, game_id: str, name: str, seen: str = "") -> None:
    await TRACKS_BOARD.act(ctx, int(game_id), action_for(ctx, name, "", game_id, seen))


async def _hint_step(ctx: Context, game_id: str, step: str) -> None:
    await TRACKS_BOARD.act(ctx, int(game_id), action_for(ctx, "hint-step", step))


async def _first_step(ctx: Context, game_id: str, number: str, _side: str) -> None:
    await TRACKS_BOARD.act(ctx, int(game_id), steps_up_to(int(number)))


async def _set_tools(ctx: Context, game_id: str, *, all_tools: bool = True) -> None:
    await ctx.play.players.choose(ctx.visitor.user_id, all_tools=all_tools)
    await TRACKS_BOARD.show(ctx, await ctx.play.games.load(ctx.visitor, int(game_id)))


async def _go_to(ctx: Context, game_id: str, _menu: str, _parity: str) -> None:
    """The choice is a cell's name, or a column's index."""
    if not ctx.choice.isdecimal():
        await _go_to_cell(ctx, game_id, ctx.choice)
        return
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    await ctx.show(await board_screen(ctx, game, column=int(ctx.choice)))


async def _go_to_cell(ctx: Context, game_id: str, cell: str) -> None:
    await TRACKS_BOARD.act(ctx, int(game_id), GameAction("go", (Cell.named(cell),)))


async def _menu(ctx: Context, game_id: str, _parity: str) -> None:
    match ctx.choice:
        case "help":
            await ctx.show(help_screen().row(button(tr("Back to the board"), "game", game_id)))
        case "settings":
            await show_settings(ctx, back_to=game_id)
        case "fewer-tools":
            await _set_tools(ctx, game_id, all_tools=False)
        case "take-back":
            await _ask_whose_moves(ctx, int(game_id))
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


async def _ask_whose_moves(ctx: Context, game_id: int) -> None:
    game: TracksGame = await ctx.play.games.load(ctx.visitor, game_id)
    names, sharing = await ctx.play.shared.names(game_id), game.state.sharing or Sharing()
    laid, erased = Counter(m.player for m in game.state.game.marks), Counter(sharing.lost.values())
    options = [
        Option(
            name_of(number, names),
            str(number),
            tr(
                "On the board: {laid}. Erased from others: {erased}.",
                laid=laid[number],
                erased=erased[number],
            ),
        )
        for number, _ in (laid + erased).most_common()
        if number != game.player
    ]
    screen = Screen().text(
        bold(tr("Take back a player's moves")),
        tr("Their track and marks go, and what they erased comes back.")
        if options
        else tr("Nobody else has a move to take back."),
    )
    for first in range(0, len(options), MENU_SIZE):
        screen.menu(tr("Whose?"), options[first : first + MENU_SIZE], "take-back", game_id, first)
    await ctx.show(screen.row(button(tr("Back to the board"), "game", game_id)))


async def _take_back(ctx: Context, game_id: str, _menu: str) -> None:
    await TRACKS_BOARD.act(ctx, int(game_id), action_for(ctx, "take-back", ctx.choice))


ROUTES: dict[str, Route] = {
    "key": _key,
    "hint-step": _hint_step,
    "goto": _go_to,
    "goto-cell": _go_to_cell,
    "first-step": _first_step,
    "tools": _set_tools,
    "take-back": _take_back,
    "menu": _menu,
}
