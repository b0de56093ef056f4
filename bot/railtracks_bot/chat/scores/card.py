"""Share: one public ticket for a member's whole day, which follows their later solves."""

from datetime import date

from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, plain
from railtracks_bot.chat.core.public import missing_here, publish, server_language, update
from railtracks_bot.chat.core.screens import Screen, main_button
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.interface import AnyGame
from railtracks_bot.play.installation import Play
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.schedule.days import OUTSIDE, number_of
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.outbox import Item
from railtracks_bot.store.public_messages import MessageKind
from railtracks_engine.messages import Language, joined, tr
from railtracks_renderer import Leg, Ticket, draw_ticket, ticket_alt_text


async def card_screen(play: Play, user_id: int, name: str, day: date, language: Language) -> Screen:
    ticket = await _ticket(play, user_id, name, day)
    picture = await play.jobs.run(draw_ticket, ticket, language)
    # The name is in the text too, because the picture's font has only the Latin alphabet.
    screen = Screen().text(dotted(bold(plain(name)), f"Rail Tracks #{ticket.number}"))
    screen.picture("ticket.png", picture, ticket_alt_text(ticket, language))
    return screen.row(main_button(tr("Play it too"), "day", day, ""))


async def _ticket(play: Play, user_id: int, name: str, day: date) -> Ticket:
    played = (await play.games.played(user_id, day, day)).get(day, {})
    done = {
        daily: await play.games.load(Visitor(user_id), row.id)
        for daily, row in played.items()
        if row.outcome == Outcome.FINISHED
    }
    legs = [_leg(each, done.get(each)) for each in DAILIES if each in LEVELS or each in done]
    total = sum(
        game.row.points for each, game in done.items() if game.row.ranked and each in LEVELS
    )
    streak = (await play.streaks.attendance(user_id)).streak_on(day) if total else 0
    return Ticket(name, number_of(day), day, tuple(legs), total, streak)


def _leg(daily: str, game: AnyGame | None) -> Leg:
    if game is None:
        return Leg(DAILIES[daily].label)
    figure, *notes = game.kind.figures(game)
    unranked = None if game.row.ranked else tr("unranked")
    return Leg(DAILIES[daily].label, figure, joined(", ", *notes, unranked))


async def _share(ctx: Context, game_id: str) -> None:
    play, visitor = ctx.play, ctx.visitor
    day = (await play.games.load(visitor, int(game_id))).puzzle.day
    if day is None:
        raise RefusedError(tr("Only daily puzzles can be shared."))
    only_answers = visitor.server_id == OUTSIDE or missing_here(ctx)
    language = ctx.language if only_answers else await server_language(ctx)
    name = ctx.interaction.user.display_name
    screen = await card_screen(play, visitor.user_id, name, day, language)
    if only_answers:
        # Here the bot can only answer, and cannot edit that answer for long.
        if int(game_id) in ctx.session.shared:
            raise RefusedError(tr("You have just shared that result."))
        await ctx.send(screen, public=True)
        ctx.session.shared |= {int(game_id)}
        return
    card = await play.public.of(
        Item(MessageKind.CARD, day.toordinal(), visitor.server_id, visitor.user_id)
    )
    if card and await update(ctx.bot, card, screen, language):
        news = tr(
            "Your ticket is in {channel} already, and up to date.", channel=f"<#{card.channel_id}>"
        )
        await ctx.tell(news)
    else:
        await publish(ctx, screen, MessageKind.CARD, day.toordinal(), visitor.user_id)
        await ctx.tell(tr("Shared. Whatever else you solve of that day goes on the same ticket."))


ROUTES: dict[str, Route] = {"share-game": _share}
