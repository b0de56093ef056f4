"""A race's standings in words, for its message, its sprint's post and its entrants' results."""

from datetime import datetime

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import MEDALS, bold, dotted, moment, plain, signed, small
from railtracks_bot.chat.core.screens import Part, button
from railtracks_bot.play.games.titles import hints_used
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.ratings import Placed, race_ms
from railtracks_bot.play.together.challenges import offers_challenge
from railtracks_bot.play.together.field import Field
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.races import Entrant, Race
from railtracks_engine.messages import Text, duration, joined, tr, trc

LISTED = 10
_LISTED_UNDER_A_BOARD = 5


def standings_lines(
    field: Field, most: int, own_id: int | None = None, *, medals: bool = True
) -> list[Text]:
    """The first `most` to arrive, and that player wherever they came. Then everyone else."""
    shown = field.shown(most, own_id)
    lines = [
        *(_arrival(each, own_id, medals) for each in shown),
        small(field.more_arrived(shown)),
        signed("🚂", field.on_the_line(_name)),
        small(field.did_not_finish(_name)),
    ]
    return [line for line in lines if line]


def closing(race: Race, now: datetime) -> Text:
    if race.takes_entries(now):
        return tr("Closes {when}.", when=moment(race.closes_at, "R"))
    return tr("Entries have closed. The result comes when the last racer is in.")


async def race_result_lines(ctx: Context, game: TracksGame) -> list[Text | None]:
    """A private message cannot be edited for long, so it gives medals only once they are won."""
    row, user_id, now = game.row, ctx.visitor.user_id, ctx.play.clock()
    race = await ctx.play.races.get(row.race_id or 0, row.opened_in)
    field, is_final = await ctx.play.races.field(race), race.closed_at is not None
    lines = standings_lines(
        field, LISTED if is_final else _LISTED_UNDER_A_BOARD, user_id, medals=is_final
    )
    if lines and not is_final:
        lines.insert(0, small(tr("So far, as of {time}:", time=moment(now, "t"))))
    unlisted = await ctx.play.players.why_unlisted(Visitor(user_id, race.server_id))
    if unlisted and row.outcome == Outcome.FINISHED:
        lines.insert(0, signed("⏱️", duration(race_ms(row.played_ms, row.hints) // 1000)))
    note = _why_unrated(field, user_id) if is_final else closing(race, now)
    return [*lines, small(unlisted), small(note)]


def standings_button(game: TracksGame) -> Part | None:
    """Shows a race's result again as it stands now, with the solution once that is unsealed."""
    return button(tr("Standings"), "race-result", game.row.race_id) if game.sealed else None


def challenge_button(ctx: Context, game: TracksGame) -> Part | None:
    offered = offers_challenge(ctx.visitor, game)
    return button(trc("a button", "Challenge"), "challenge", game.id) if offered else None


def _why_unrated(field: Field, user_id: int) -> Text | None:
    own = field.of(user_id)
    others_were = any(each.entrant.rating_change is not None for each in field.order)
    if own and own.entrant.rating_change is None and others_were:
        return tr("I was down while your clock ran, so this race leaves your rating as it was.")
    return None


def _name(entrant: Entrant) -> Text:
    return joined(" ", plain(entrant.name), rating_change(entrant.rating_change))


def _arrival(each: Placed, own_id: int | None, medals: bool) -> Text:
    entrant, name = each.entrant, plain(each.entrant.name)
    who = tr("{name} (you)", name=bold(name)) if entrant.user_id == own_id else name
    medal = MEDALS.get(each.place) if medals else None
    return dotted(
        joined(" ", medal or f"`{each.place}`", who),
        bold(duration(each.seconds or 0)),
        hints_used(entrant.hints) if entrant.hints else None,
        rating_change(entrant.rating_change),
    )


def rating_change(change: int | None) -> str:
    if change is None:
        return ""
    return f"{'▼' if change < 0 else '▲' if change else '±'}{abs(change)}"
