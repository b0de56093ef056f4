"""Share: one public card for a member's whole day, which follows their later solves."""

from datetime import date

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, plain, signed
from railtracks_bot.chat.core.public import missing_here, publish, server_language, update
from railtracks_bot.chat.core.screens import Screen, main_button
from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.games.titles import points
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import OUTSIDE, number_of
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.public_messages import MessageKind
from railtracks_engine.messages import Text, joined, tr

from .results import streak_line


async def card_screen(play: Play, user_id: int, name: str, day: date) -> Screen:
    played = (await play.games.played(user_id, day, day)).get(day, {})
    rows = [played[each] for each in DAILIES if each in played]
    done = [
        await play.games.load(Visitor(user_id), r.id) for r in rows if r.outcome == Outcome.FINISHED
    ]
    total = sum(g.row.points for g in done if g.row.ranked and DAILIES[g.puzzle.name].points)
    streak = (
        streak_line((await play.streaks.of_player(user_id))._replace(freezes=0)) if total else None
    )
    screen = Screen().text(
        dotted(bold(plain(name)), f"Rail Tracks #{number_of(day)}"),
        *map(_line, done),
        dotted(signed("⭐", points(total) if total else None), streak),
    )
    return screen.row(main_button(tr("Play it too"), "day", day, ""))


def _line(game: AnyGame) -> Text:
    daily = DAILIES[game.puzzle.name]
    unranked = None if game.row.ranked else tr("unranked")
    return dotted(joined(" ", daily.emoji, daily.label), *game.kind.figures(game), unranked)


async def _share(ctx: Context, game_id: str) -> None:
    play, visitor = ctx.play, ctx.visitor
    day = (await play.games.load(visitor, int(game_id))).puzzle.day
    if day is None:
        raise RefusedError(tr("Only daily puzzles can be shared."))
    screen = await card_screen(play, visitor.user_id, ctx.interaction.user.display_name, day)
    if visitor.server_id == OUTSIDE or missing_here(ctx):
        # Here the bot can only answer, and cannot edit that answer for long.
        if int(game_id) in ctx.session.shared:
            raise RefusedError(tr("You have just shared that result."))
        await ctx.send(screen, public=True)
        ctx.session.shared |= {int(game_id)}
        return
    card = await play.public.find(
        MessageKind.CARD, day.toordinal(), visitor.server_id, visitor.user_id
    )
    if card and await update(ctx.bot, card, screen, await server_language(ctx)):
        news = tr(
            "Your card is in {channel} already, and up to date.", channel=f"<#{card.channel_id}>"
        )
        await ctx.tell(news)
    else:
        await publish(ctx, screen, MessageKind.CARD, day.toordinal(), visitor.user_id)
        await ctx.tell(tr("Shared. Whatever else you solve of that day joins the same card."))


ROUTES: dict[str, Route] = {"share-game": _share}
