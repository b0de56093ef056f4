"""Past days: finding one, and seeing what is left to solve on it."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date

import discord
from discord import app_commands

from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.phrases import day_name
from railtracks_bot.chat.core.screens import Screen, button
from railtracks_bot.play.schedule.dates import read_dates
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, check_is_out, number_of
from railtracks_bot.store.errors import StoreError
from railtracks_bot.store.games import GameRow, Outcome
from railtracks_engine.errors import RailTracksError
from railtracks_engine.puzzle import Level

from .opening import LEVELS, open_daily

MAX_CHOICES = 25
_MARKS: dict[str | None, str] = {Outcome.FINISHED: "✅", Outcome.GAVE_UP: "🏳️", None: "▶️"}


def _mark(record: GameRow | None) -> str | None:
    return None if record is None else _MARKS[record.outcome]


async def _find(ctx: Context, text: str, level: str) -> None:
    days = read_dates(text, await ctx.play.days.today(ctx.visitor.server_id))
    if len(days) == 1:
        await _day(ctx, days[0].isoformat(), level)
        return
    choices = (button(f"{day.day} {day:%B %Y}", "day", day, level) for day in days)
    await ctx.show(Screen().text("Which date do you mean?").row(*choices))


async def _day(ctx: Context, iso_day: str, level: str) -> None:
    day = date.fromisoformat(iso_day)
    if level:
        await open_daily(ctx, level, day)
        return
    today = await ctx.play.days.today(ctx.visitor.server_id)
    check_is_out(day, today)
    played = (await ctx.play.games.played(ctx.visitor.user_id, day, day)).get(day, {})
    screen = Screen().text(f"**Rail Tracks #{number_of(day)}** · {day_name(day)}")
    levels = [button(n.title(), "play", day, n, emoji=_mark(played.get(n))) for n in Level]
    screen.row(*levels[:2]).row(*levels[2:])
    screen.row(
        button("Earlier", "day", day - DAY, "", emoji="◀️", disabled=day <= FIRST_DAY),
        button("Later", "day", day + DAY, "", emoji="▶️", disabled=day >= today),
    )
    await ctx.show(screen)


async def _today(ctx: Context) -> None:
    await _find(ctx, "today", "")


def _label(day: date, played: Mapping[str, GameRow]) -> str:
    solved = [n.title() for n in Level if n in played and played[n].outcome == Outcome.FINISHED]
    tally = f" · ✓ {', '.join(solved)}" if solved else ""
    return f"{day_name(day)} · #{number_of(day)}{tally}"


async def _choices(ctx: Context, text: str) -> list[app_commands.Choice[str]]:
    today = await ctx.play.days.today(ctx.visitor.server_id)
    played = await ctx.play.games.played(ctx.visitor.user_id, FIRST_DAY, today)
    days: list[date] = []
    with suppress(RailTracksError):
        days = [day for day in read_dates(text, today) if FIRST_DAY <= day <= today]
    words, day = text.casefold().split()[:4], today
    while len(days) < MAX_CHOICES and day >= FIRST_DAY:
        names = f"{day:%A} {day.day} {day:%B} {day} #{number_of(day)}".casefold()
        if day not in days and all(word in names for word in words):
            days.append(day)
        day -= DAY
    return [app_commands.Choice(name=_label(d, played.get(d, {})), value=str(d)) for d in days]


async def _suggest(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
    try:
        return await _choices(Context(interaction), text)
    except StoreError:
        return []


@app_commands.command(description="Play an earlier day's puzzles, unranked")
@app_commands.describe(
    day="Such as yesterday, 24 Dec, 2026-12-24, or a puzzle number", level="Open this one at once"
)
@app_commands.rename(day="date")
@app_commands.autocomplete(day=_suggest)
@app_commands.choices(level=LEVELS)
async def archive(interaction: discord.Interaction, day: str, level: str = "") -> None:
    await answer(interaction, _find, day, level)


ROUTES: dict[str, Route] = {"day": _day, "today": _today}
