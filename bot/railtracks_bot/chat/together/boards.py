"""A shared board in a channel: its public picture, and joining it."""

from datetime import date

from discord import app_commands

from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, heading, plain, small
from railtracks_bot.chat.core.public import (
    check_can_publish,
    missing_here,
    publish,
    server_language,
)
from railtracks_bot.chat.core.screens import Screen, main_button
from railtracks_bot.chat.tracks.board import TRACKS_BOARD
from railtracks_bot.chat.tracks.result import credits_of, solved_board
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.installation import Play
from railtracks_bot.play.queues import Queues
from railtracks_bot.play.together.shared import LARGEST, SMALLEST, USUAL, Watched
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.public_messages import MessageKind
from railtracks_engine.messages import Language, Text, tr, trn
from railtracks_renderer import Scene, alt_text, draw_board, draw_train

_joining = Queues()
"""By server, so that members who press Join or Next board together make only one board."""


async def board_screen(play: Play, game_id: int, language: Language) -> Screen:
    watched = await play.shared.watch(game_id)
    game, state = watched.game, watched.game.state
    screen = Screen().text(heading("🤝", game.title))
    again = main_button(tr("Next board"), "together-next", game_id)
    if game.row.outcome == Outcome.FINISHED:
        train = await play.jobs.run(draw_train, solved_board(state))
        screen.picture("train.gif", train, alt_text(Scene(solved_board(state)), language))
        screen.text(bold(tr("Solved together!")), credits_of(state, watched.names))
        return screen.row(again)
    if game.over:
        scene = Scene(solved_board(state), gave_up=True)
        screen.picture("board.png", draw_board(scene), alt_text(scene, language))
        return screen.text(tr("It ended unsolved. This was the line.")).row(again)
    scene = Scene(state.board, others=state.cursors)
    screen.picture("board.png", draw_board(scene), alt_text(scene, language))
    about = tr("Anyone here can join. Each of you has a cursor, and undoes only your own moves.")
    return screen.text(_status(watched), small(about)).row(main_button(tr("Join"), "join", game_id))


def _status(watched: Watched) -> Text:
    name = None if watched.last_mover is None else watched.names.get(watched.last_mover)
    return dotted(
        name and tr("Last move: {name}", name=bold(plain(name))),
        trn("{count} player", "{count} players", watched.players),
    )


async def _publish(ctx: Context, game_id: int) -> None:
    screen = await board_screen(ctx.play, game_id, await server_language(ctx))
    await publish(ctx, screen, MessageKind.BOARD, game_id)


async def _post_new(ctx: Context, size: int) -> int:
    check_can_publish(ctx)
    ctx.spend(SOLVING_COST)
    game_id = await ctx.play.shared.open(ctx.visitor, size)
    try:
        await _publish(ctx, game_id)
    except Exception:
        await ctx.play.shared.withdraw(game_id)
        raise
    return game_id


async def _next(ctx: Context, game_id: str) -> None:
    """The first to press opens a board of the same size, and everyone after them joins it."""
    async with _joining.of(ctx.server_id()):
        if (next_id := await _open_here_since(ctx, int(game_id))) is None:
            ended = await ctx.play.shared.watch(int(game_id))
            next_id = await _post_new(ctx, ended.game.state.game.puzzle.width)
    await _join(ctx, str(next_id))


async def _open_here_since(ctx: Context, game_id: int) -> int | None:
    """Finds a board that is newer than that one, and is open in this channel."""
    for game in await ctx.play.shared.open_in(server_id := ctx.server_id()):
        posted = await ctx.play.public.of(Item(MessageKind.BOARD, game.id, server_id))
        if game.id > game_id and posted and posted.channel_id == ctx.interaction.channel_id:
            return game.id
    return None


async def _saturday(ctx: Context, day: str) -> None:
    """Whoever joins while the board has no message of its own brings one into the channel."""
    play, server_id = ctx.play, ctx.server_id()
    async with _joining.of(server_id):
        game_id = await play.shared.of_saturday(ctx.visitor, date.fromisoformat(day))
        game = await play.shared.join(ctx.visitor, game_id)
        posted = await play.public.of(Item(MessageKind.BOARD, game_id, server_id))
        if not (posted or game.over or missing_here(ctx)):
            await _publish(ctx, game_id)
    await TRACKS_BOARD.show(ctx, game)


async def _join(ctx: Context, game_id: str) -> None:
    await TRACKS_BOARD.show(ctx, await ctx.play.shared.join(ctx.visitor, int(game_id)))


@slash_command("Post a board that this channel solves together")
@app_commands.describe(size=described("From 6 to 10 cells wide. 8, unless you choose"))
async def together(ctx: Context, size: app_commands.Range[int, SMALLEST, LARGEST] = USUAL) -> None:
    await _join(ctx, str(await _post_new(ctx, size)))


ROUTES: dict[str, Route] = {"join": _join, "saturday": _saturday, "together-next": _next}
