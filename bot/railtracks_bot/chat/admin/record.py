"""`member`: one member's record in a server. It holds only what other members could have seen."""

from statistics import median_low

import discord
from discord import app_commands

from railtracks_bot.chat.core.commands import described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, heading, moment, plain, small
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.costs import LISTING_COST
from railtracks_bot.play.games.titles import hints_used, points
from railtracks_bot.play.scoring.records import RaceEntry, record_of
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.play.together.field import title_of_race
from railtracks_bot.store.scores import Totals
from railtracks_engine.messages import Text, duration, joined, ordinal, tr, trn

from . import members

_PERIODS = {
    Period.WEEK: tr("This week"),
    Period.MONTH: tr("This month"),
    Period.ALL: tr("All time"),
}


async def _show(ctx: Context, user_id: int, news: Text | None = None) -> None:
    play, server_id = ctx.play, ctx.admin_server_id()
    ctx.spend(LISTING_COST)
    record = await record_of(play.database, server_id, user_id, await play.days.today(server_id))
    if record is None:
        none = tr("That member has not played in this server, or has chosen to be hidden.")
        await ctx.show(Screen().text(news, none))
        return
    screen = Screen().text(heading(plain(record.name)), news)
    screen.text(*(_totals(label, record.totals[period]) for period, label in _PERIODS.items()))
    division = await play.league.division(server_id, user_id=user_id)
    if division and (row := division.row_of(user_id)):
        screen.text(joined(": ", bold(division.name), _place(row.rank, len(division.rows))))
    if record.races:
        screen.text(bold(tr("Latest races")), *map(_race, record.races))
    if record.removed:
        screen.text(None if news else small(tr("Removed from this server's leaderboards.")))
        await ctx.show(screen.row(button(tr("Restore"), "member-restore", user_id)))
    else:
        await ctx.show(screen.row(button(tr("Remove"), "member-remove", user_id)))


def _totals(label: Text, totals: Totals) -> Text:
    solved = trn("{count} solved", "{count} solved", totals.solved)
    return joined(
        ": ", bold(label), dotted(points(totals.points), solved, hints_used(totals.hints))
    )


def _place(rank: int, among: int) -> Text:
    return tr("{place} of {among}", place=ordinal(rank), among=among)


def _race(entry: RaceEntry) -> Text:
    own, rivals = entry.own, entry.rival_seconds
    title = joined(" ", moment(entry.race.opened_at, "d"), title_of_race(entry.race))
    if own.seconds is None:
        return dotted(title, tr("not finished"))
    hints = hints_used(own.entrant.hints) if own.entrant.hints else None
    line = dotted(title, bold(duration(own.seconds)), hints, _place(own.place, entry.entrants))
    if not rivals:
        return line
    best, median = duration(min(rivals)), duration(median_low(rivals))
    field = tr("The others: best {best}, median {median}", best=best, median=median)
    return joined("\n", line, small(field))


async def _remove(ctx: Context, user_id: str) -> None:
    name = await ctx.play.players.name_in(ctx.admin_server_id(), int(user_id))
    await _show(ctx, int(user_id), await members.take_off(ctx, int(user_id), name))


async def _restore(ctx: Context, user_id: str) -> None:
    name = await ctx.play.players.name_in(ctx.admin_server_id(), int(user_id))
    await _show(ctx, int(user_id), await members.put_back(ctx, int(user_id), name))


@slash_command("One member's points, hints and races in this server")
@app_commands.describe(member=described("Pick them, or paste the id of someone who has left"))
async def member(ctx: Context, member: discord.User) -> None:
    await _show(ctx, member.id)


ROUTES: dict[str, Route] = {"member-remove": _remove, "member-restore": _restore}
