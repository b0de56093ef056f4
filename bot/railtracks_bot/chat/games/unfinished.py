"""The list of a player's unfinished games, to resume or to discard."""

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, heading, moment, small
from railtracks_bot.chat.core.screens import Option, Screen, button, main_button
from railtracks_bot.play.costs import LISTING_COST
from railtracks_bot.play.games.interface import AnyGame
from railtracks_engine.messages import joined, tr

GAMES_LISTED = 8


async def show_unfinished(
    ctx: Context, page: str = "1", *, discarded: AnyGame | None = None
) -> None:
    ctx.spend(LISTING_COST)
    listed = await ctx.play.games.unfinished(ctx.visitor.user_id, int(page), GAMES_LISTED)
    screen = Screen().text(heading(tr("Your unfinished games")))
    for game in listed.games:
        about = small(dotted(game.kind.summary(game.state), moment(game.row.acted_at, "R")))
        screen.beside(joined("\n", bold(game.title), about), button(tr("Resume"), "game", game.id))
    if not listed.games:
        screen.text(tr("You have none.")).row(main_button(tr("Today's puzzles"), "today"))
    if unranked := await ctx.play.games.discardable(ctx.visitor.user_id, listed.games):
        options = [Option(g.title, str(g.id), g.kind.summary(g.state)) for g in unranked]
        # The last argument changes the id, or a client may go on showing the last choice.
        screen.menu(
            tr("Discard…"), options, "discard", listed.page, discarded.id if discarded else 0
        )
    if discarded:
        said = tr("Discarded {title}.", title=discarded.title)
        screen.beside(said, button(tr("Undo"), "game", discarded.id))
    await ctx.show(screen.pages(listed.page, listed.pages, "games"))


async def _discard(ctx: Context, page: str, _last: str) -> None:
    game = await ctx.play.games.discard(ctx.visitor.user_id, int(ctx.choice))
    await show_unfinished(ctx, page, discarded=game)


ROUTES: dict[str, Route] = {"games": show_unfinished, "discard": _discard}
