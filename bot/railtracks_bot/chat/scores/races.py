"""A race's standings in words, for its message, its sprint's post and its entrants' results."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import MEDALS, bold, dotted, moment, plain, signed, small
from railtracks_bot.play.games.titles import hints_used
from railtracks_bot.play.games.tracks import TracksGame
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.scoring.ratings import Placed, race_ms
from railtracks_bot.store.games import Outcome
from railtracks_bot.store.races import Race
from railtracks_engine.messages import Text, all_of, duration, joined, tr, trn

NAMED = 5
_RACERS_LISTED = 5


def standings_lines(order: list[Placed], most: int, own_id: int | None = None) -> list[Text | None]:
    """The first `most` to arrive, and that player wherever they came. Then everyone else."""
    arrived = [each for each in order if each.seconds is not None]
    shown = [each for n, each in enumerate(arrived) if n < most or each.entrant.user_id == own_id]
    lines: list[Text | None] = [_arrival(each, own_id) for each in shown]
    if more := len(arrived) - len(shown):
        lines.append(small(trn("{count} more has arrived.", "{count} more have arrived.", more)))
    others = [each.entrant for each in order if each.seconds is None]
    if running := [plain(each.name) for each in others if not each.outcome]:
        lines.append(signed("🚂", tr("On the line: {names}", names=all_of(running, NAMED))))
    if out := [joined(" ", plain(e.name), _change(e.rating_change)) for e in others if e.outcome]:
        lines.append(small(tr("Did not finish: {names}", names=all_of(out, NAMED))))
    return lines


def closing(race: Race) -> Text:
    return tr("Closes {when}.", when=moment(race.closes_at, "R"))


def _arrival(each: Placed, own_id: int | None) -> Text:
    entrant, name = each.entrant, plain(each.entrant.name)
    who = tr("{name} (you)", name=bold(name)) if entrant.user_id == own_id else name
    return dotted(
        joined(" ", MEDALS.get(each.place, f"`{each.place}`"), who),
        bold(duration(each.seconds or 0)),
        hints_used(entrant.hints) if entrant.hints else None,
        _change(entrant.rating_change),
    )


def _change(change: int | None) -> str | None:
    return None if change is None else f"{'▼' if change < 0 else '▲'}{abs(change)}"


async def race_result_lines(ctx: Context, game: TracksGame) -> list[Text | None]:
    row, user_id = game.row, ctx.visitor.user_id
    race = await ctx.play.races.get(row.race_id or 0, row.opened_in)
    lines = standings_lines(await ctx.play.races.standings(race), _RACERS_LISTED, user_id)
    unlisted = await ctx.play.players.why_unlisted(Visitor(user_id, race.server_id))
    if unlisted and row.outcome == Outcome.FINISHED:
        lines.insert(0, signed("⏱️", duration(race_ms(row.played_ms, row.hints) // 1000)))
    return [*lines, small(unlisted), small(closing(race) if game.sealed else None)]
