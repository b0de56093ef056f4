"""The private Railz! board. A tile takes two taps: open a menu, pick a free cell."""

from railtracks_bot.chat.core.boards import BoardView
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import (
    bold,
    dotted,
    heading,
    signed,
)
from railtracks_bot.chat.core.screens import MENU_SIZE, Option, Screen, button, main_button
from railtracks_bot.chat.scores.results import again_button, share_button, standing_lines
from railtracks_bot.play.games.railz import RailzGame
from railtracks_bot.play.games.titles import points
from railtracks_engine.grid import Cell
from railtracks_engine.messages import Text, tr, trn
from railtracks_engine.railz import SIZE, Railz
from railtracks_renderer import Theme, draw_railz, railz_alt_text, railz_text


async def _screen(ctx: Context, game: RailzGame, notice: Text) -> Screen:
    state, screen = game.state, Screen()
    if game.settings.text_board:
        screen.text(railz_text(state))
    else:
        picture = draw_railz(state, Theme(game.settings.theme))
        screen.picture("railz.png", picture, railz_alt_text(state))
    closed = state.last_loop
    loop = (
        None
        if closed is None
        else tr("A loop of {tiles}: +{points}", tiles=len(closed.tiles), points=closed.points)
    )
    if game.over:
        result = await ctx.play.results.of(ctx.visitor, game)
        loops = trn("{count} loop", "{count} loops", len(state.loops))
        screen.text(
            heading(tr("Game over: {title}", title=game.title)),
            signed("🔁", loop),
            signed("⭐", dotted(points(state.score), loops)),
            *standing_lines(ctx, result),
        )
        practise = main_button(tr("Practise"), "railz-practice")
        return screen.row(practise, share_button(game), again_button(game))
    turn = tr("tile {turn} of {turns}", turn=len(state.moves) + 1, turns=len(state.deal.tiles))
    goal = None if state.moves else tr("Close loops of track: long ones score far more.")
    screen.text(dotted(bold(game.title), turn), signed("🔁", loop), goal, notice)
    _add_menus(screen, state, game.id)
    return screen.row(button(tr("Rules"), "railz-help", game.id), ctx.browser_button(game))


def _add_menus(screen: Screen, state: Railz, game_id: int) -> None:
    """The menus keep their cells all game, so that a thumb learns where each is."""
    cells = [Cell(col, row) for col in range(SIZE) for row in range(SIZE)]
    for first in range(0, len(cells), MENU_SIZE):
        part = cells[first : first + MENU_SIZE]
        options = [
            Option(
                tr("{cell} (replace the broken tile)", cell=cell)
                if cell in state.board
                else str(cell),
                str(cell),
            )
            for cell in part
            if cell in state.free
        ]
        if options:
            placeholder = tr("Place on {first} – {last}", first=part[0], last=part[-1])
            screen.menu(placeholder, options, "tile", game_id, len(state.moves), first)


RAILZ_BOARD = BoardView(_screen)
