"""A server's leaderboards, for both games."""

from datetime import date

import discord
from discord import SelectOption, app_commands

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.phrases import day_name, duration, hints_used, plain
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.titles import level_name
from railtracks_bot.play.puzzles.pool import RAILZ
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.play.schedule.posts import POSTABLE
from railtracks_bot.play.scoring.standings import OVERALL, Period
from railtracks_bot.store.scores import Standing

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIODS = {
    Period.TODAY: "Today",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.ALL: "All time",
}
_LEVELS = (OVERALL, *POSTABLE)

PERIOD_CHOICES = [
    app_commands.Choice(name="all time" if period is Period.ALL else str(period), value=str(period))
    for period in Period
]


def _row(row: Standing, period: Period, level: str, own: bool) -> str:
    if level == RAILZ:
        detail = "" if period is Period.TODAY else f" · {row.solved:,} played"
    elif period is Period.TODAY and level != OVERALL:
        detail = f" · {hints_used(row.hints)}" + (f" · {duration(row.seconds)}" if own else "")
    else:
        detail = f" · {row.solved:,} solved"
    place, name = MEDALS.get(row.rank, f"`{row.rank}`"), plain(row.name)
    return f"{place} {f'**{name}** (you)' if own else name} · **{row.points:,}**{detail}"


def _heading(period: Period, level: str, today: date) -> str:
    game = "Rail Tracks" if level == OVERALL else level_name(level)
    return f"### 🏆 {game} · {day_name(today) if period is Period.TODAY else _PERIODS[period]}"


async def show_leaderboard(ctx: Context, period_name: str, level: str, page: str = "1") -> None:
    visitor, period = ctx.visitor, Period(period_name)
    if visitor.server_id == OUTSIDE:
        raise RefusedError(
            "Leaderboards belong to servers that have added the bot. "
            "Your own figures are in /railtracks stats."
        )
    await ctx.play.players.visit(visitor)
    today = await ctx.play.days.today(visitor.server_id)
    board = await ctx.play.standings.leaderboard(
        visitor.server_id, period, today, level, user_id=visitor.user_id, page=int(page)
    )
    lines = [_row(row, period, level, row == board.own) for row in board.rows]
    if board.own is None:
        start = "/railz today" if level == RAILZ else "/railtracks today"
        hidden = (await ctx.play.players.settings(visitor.user_id)).hidden
        why = (
            "You are hidden: see `/railtracks settings`." if hidden else f"Join in with `{start}`."
        )
        lines.append(f"-# {why}" if lines else f"Nobody is here yet. {why}")
    elif board.own not in board.rows:
        lines += ["⋯", _row(board.own, period, level, own=True)]
    screen = Screen().text(_heading(period, level, today), *lines)
    if board.pages > 1:
        here = ("ranks", period, level)
        screen.row(
            button(None, *here, board.page - 1, emoji="◀️", disabled=board.page == 1),
            button(f"{board.page} of {board.pages}", *here, board.page, disabled=True),
            button(None, *here, board.page + 1, emoji="▶️", disabled=board.page == board.pages),
        )
    periods = (SelectOption(label=v, value=k, default=k is period) for k, v in _PERIODS.items())
    levels = (SelectOption(label=level_name(n), value=n, default=n == level) for n in _LEVELS)
    screen.menu("Period", periods, "ranks-period", level)
    await ctx.show(screen.menu("Level", levels, "ranks-level", period))


async def _period(ctx: Context, level: str) -> None:
    await show_leaderboard(ctx, ctx.choice, level)


async def _level(ctx: Context, period: str) -> None:
    await show_leaderboard(ctx, period, ctx.choice)


@app_commands.command(description="Who is ahead in this server")
@app_commands.describe(period="Today, unless you choose", level="All four, unless you choose")
@app_commands.choices(
    period=PERIOD_CHOICES, level=[app_commands.Choice(name=str(n), value=str(n)) for n in _LEVELS]
)
async def leaderboard(
    interaction: discord.Interaction, period: str = "today", level: str = OVERALL
) -> None:
    await answer(interaction, show_leaderboard, period, level)


ROUTES: dict[str, Route] = {
    "ranks": show_leaderboard,
    "ranks-period": _period,
    "ranks-level": _level,
}
