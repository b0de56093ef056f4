"""A server's leaderboards, for both games."""

from datetime import date

import discord
from discord import app_commands

from railtracks_bot.chat.core.commands import LEVEL_NAMES, choices, described
from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.markdown import (
    MEDALS,
    bold,
    dotted,
    heading,
    hints_used,
    number,
    plain,
    small,
)
from railtracks_bot.chat.core.screens import Option, Screen
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.service import KINDS
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.play.scoring.standings import OVERALL, Period
from railtracks_bot.store.scores import Standing
from railtracks_engine.messages import Text, duration, joined, tr, trn

_PERIODS = {
    Period.TODAY: tr("Today"),
    Period.WEEK: tr("This week"),
    Period.MONTH: tr("This month"),
    Period.ALL: tr("All time"),
}
_LEVELS = {OVERALL: tr("Overall"), **{name: daily.label for name, daily in DAILIES.items()}}

PERIOD_CHOICES = choices(
    [
        (Period.TODAY, described("today")),
        (Period.WEEK, described("week")),
        (Period.MONTH, described("month")),
        (Period.ALL, described("all time")),
    ]
)
_LEVEL_CHOICES = choices(
    [(OVERALL, described("overall")), *LEVEL_NAMES, ("railz", described("railz"))]
)


def _detail(row: Standing, period: Period, level: str, own: bool) -> Text | None:
    if level not in (OVERALL, *LEVELS):
        return (
            None if period is Period.TODAY else trn("{count} played", "{count} played", row.solved)
        )
    if period is Period.TODAY and level != OVERALL:
        return dotted(hints_used(row.hints), duration(row.seconds) if own else None)
    return trn("{count} solved", "{count} solved", row.solved)


def _row(row: Standing, period: Period, level: str, own: bool) -> Text:
    name = tr("{name} (you)", name=bold(plain(row.name))) if own else plain(row.name)
    who = joined(" ", MEDALS.get(row.rank, f"`{row.rank}`"), name)
    return dotted(who, bold(number(row.points)), _detail(row, period, level, own))


def _heading(period: Period, level: str, today: date) -> Text:
    game = "Rail Tracks" if level == OVERALL else _LEVELS[level]
    return heading("🏆", joined(" · ", game, today if period is Period.TODAY else _PERIODS[period]))


async def show_leaderboard(ctx: Context, period_name: str, level: str, page: str = "1") -> None:
    visitor, period = ctx.visitor, Period(period_name)
    if visitor.server_id == OUTSIDE:
        raise RefusedError(
            tr(
                "Leaderboards belong to servers that have added the bot. "
                "Your own figures are in /railtracks stats."
            )
        )
    await ctx.play.players.visit(visitor)
    today = await ctx.play.days.today(visitor.server_id)
    board = await ctx.play.standings.leaderboard(
        visitor.server_id, period, today, level, user_id=visitor.user_id, page=int(page)
    )
    lines: list[Text | None] = [_row(row, period, level, row == board.own) for row in board.rows]
    if board.own is None:
        command = KINDS[DAILIES.get(level, DAILIES[LEVELS[0]]).kind].command
        why = await ctx.play.players.why_unlisted(visitor)
        why = why or tr("Join in with `{command}`.", command=command)
        lines.append(small(why) if lines else joined(" ", tr("Nobody is here yet."), why))
    elif board.own not in board.rows:
        lines += ["⋯", _row(board.own, period, level, own=True)]
    screen = Screen().text(_heading(period, level, today), *lines)
    screen.pages(board.page, board.pages, "ranks", period, level)
    periods = (Option(label, key, chosen=key is period) for key, label in _PERIODS.items())
    levels = (Option(label, key, chosen=key == level) for key, label in _LEVELS.items())
    screen.menu(tr("Period"), periods, "ranks-period", level)
    await ctx.show(screen.menu(tr("Level"), levels, "ranks-level", period))


async def _period(ctx: Context, level: str) -> None:
    await show_leaderboard(ctx, ctx.choice, level)


async def _level(ctx: Context, period: str) -> None:
    await show_leaderboard(ctx, period, ctx.choice)


@app_commands.command(description=described("Who is ahead in this server"))
@app_commands.describe(
    period=described("Today, unless you choose"), level=described("All four, unless you choose")
)
@app_commands.choices(period=PERIOD_CHOICES, level=_LEVEL_CHOICES)
async def leaderboard(
    interaction: discord.Interaction, period: str = "today", level: str = OVERALL
) -> None:
    await answer(interaction, show_leaderboard, period, level)


ROUTES: dict[str, Route] = {
    "ranks": show_leaderboard,
    "ranks-period": _period,
    "ranks-level": _level,
}
