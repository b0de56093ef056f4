"""The private Railz! board and its result. The likely cells take one tap, and the rest two."""

from railtracks_bot.chat.core.boards import BoardView
from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import bold, dotted, heading, moment, signed, small
from railtracks_bot.chat.core.screens import MENU_SIZE, Option, Screen, button, main_button
from railtracks_bot.chat.scores.results import again_button, rank_lines, share_button
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.railz import RAILZ, RailzGame, as_shown, par_of, ran_out_of_time
from railtracks_engine.grid import Cell
from railtracks_engine.messages import Text, tr, trn
from railtracks_engine.railz import CURRENT_RULES, Railz, goal, likely_cells
from railtracks_renderer import Theme
from railtracks_renderer.railz import (
    draw_railz,
    draw_railz_replay,
    railz_alt_text,
    railz_replay_alt_text,
    railz_text,
)

_BUTTONS, _IN_A_ROW = 10, 5
_MENU_ROWS = (((1, 7),), ((1, 4), (5, 7)), ((1, 3), (4, 7)), ((1, 2), (3, 5), (6, 7)))
"""Ways to share the rows among menus, the fewest menus first. The last always fits."""


async def _screen(ctx: Context, game: RailzGame, notice: Text) -> Screen:
    state, screen, language, par = as_shown(game), Screen(), ctx.language, par_of(game)
    likely = likely_cells(state, _BUTTONS)
    if game.settings.text_board:
        screen.text(railz_text(state, language))
    else:
        picture = draw_railz(state, Theme(game.settings.theme), likely, par, language)
        screen.picture("railz.png", picture, railz_alt_text(state, language))
    if game.over:
        return await _add_result(ctx, screen, game)
    turn = len(state.moves)
    tile = tr("tile {turn} of {turns}", turn=turn + 1, turns=len(state.deal.tiles))
    target = None if par is None else tr("par {points}", points=par)
    screen.text(dotted(bold(game.title), tile, target), _last_loop(state), *_advice(game), notice)
    screen.row(ctx.browser_button(game))
    cells = [button(str(cell), "tile-at", game.id, turn, cell) for cell in likely]
    screen.row(*cells[:_IN_A_ROW]).row(*cells[_IN_A_ROW:])
    _add_menus(screen, state, game.id)
    teach = not turn and state.rules == CURRENT_RULES
    return screen.row(
        main_button(tr("Play the lesson"), "railz-lesson", game.id, 0) if teach else None,
        button(tr("Rules"), "railz-help", game.id),
        button(tr("Stop"), "railz-ask-stop", game.id) if turn else None,
    )


def _last_loop(state: Railz) -> Text | None:
    if (loop := state.last_loop) is None:
        return None
    return signed(
        "🔁", tr("A loop of {tiles}: +{points}", tiles=len(loop.tiles), points=loop.points)
    )


def _advice(game: RailzGame) -> list[Text]:
    if not game.state.moves:
        how = tr("Tap a cell below to put the next tile there. There is no undo.")
        return [goal(game.state.rules), how]
    if game.row.closes_at is None:
        return []
    when = moment(game.row.closes_at, "R")
    return [small(tr("If you do not finish, your score is counted {when}.", when=when))]


def _add_menus(screen: Screen, state: Railz, game_id: int) -> None:
    def cells_in(first: int, last: int) -> list[Cell]:
        return sorted(cell for cell in state.free if first <= cell.row + 1 <= last)

    spans = next(way for way in _MENU_ROWS if all(len(cells_in(*s)) <= MENU_SIZE for s in way))
    for first, last in spans:
        options = [
            Option(
                tr("{cell} (replace the broken tile)", cell=cell)
                if cell in state.board
                else str(cell),
                str(cell),
            )
            for cell in cells_in(first, last)
        ]
        if options:
            placeholder = tr("Any cell in rows {first} to {last}", first=first, last=last)
            screen.menu(placeholder, options, "tile", game_id, len(state.moves), first)


async def _add_result(ctx: Context, screen: Screen, game: RailzGame) -> Screen:
    state, result = game.state, await ctx.play.results.of(ctx.visitor, game)
    loops = trn("{count} loop", "{count} loops", len(state.loops))
    late = tr("Its day ended, so your score was counted as it stood.")
    screen.text(
        heading(tr("Game over: {title}", title=game.title)),
        _last_loop(state),
        signed("⭐", dotted(*RAILZ.figures(game), loops)),
        *rank_lines(ctx, result),
        small(late if ran_out_of_time(game) else None),
    )
    return screen.row(
        main_button(tr("Practise"), "railz-practice"),
        button(tr("Your loops"), "railz-loops", game.id) if state.loops else None,
        share_button(game),
        again_button(game),
    )


async def show_loops(ctx: Context, game_id: str) -> None:
    """Private, since it gives the deal away."""
    game = await ctx.play.games.load(ctx.visitor, int(game_id))
    screen, language = Screen(), ctx.language
    if game.kind is not RAILZ:
        raise RefusedError(tr("I do not know that control. Try /railtracks help."))
    words = railz_replay_alt_text(game.state, language)
    if game.settings.text_board:
        screen.text(words)
    else:
        theme = Theme(game.settings.theme)
        picture = await ctx.play.jobs.run(draw_railz_replay, game.state, theme, language)
        screen.picture("loops.png", picture, words)
    await ctx.show(screen.row(button(tr("Back to the result"), "game", game.id)))


RAILZ_BOARD = BoardView(_screen)
