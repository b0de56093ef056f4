"""Past days: finding one, and seeing what is left to solve on it."""

from collections.abc import Mapping
from datetime import date

from discord import app_commands

from railtracks_bot.chat.core.commands import LEVEL_CHOICES, described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold
from railtracks_bot.chat.core.screens import MENU_SIZE, Screen, button
from railtracks_bot.chat.core.suggestions import suggesting
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.parsing.dates import read_dates, split_level, suggest_dates
from railtracks_bot.play.schedule.days import DAY, FIRST_DAY, check_is_out, number_of
from railtracks_bot.store.games import GameRow, Outcome
from railtracks_engine.messages import Text, joined, tr

from .opening import open_daily

_MARKS: dict[str | None, str] = {Outcome.FINISHED: "✅", Outcome.GAVE_UP: "🏳️", None: "▶️"}


def _mark(game: GameRow | None) -> str | None:
    return None if game is None else _MARKS[game.outcome]


async def _find(ctx: Context, text: str, level: str) -> None:
    text, named = split_level(text, ctx.language)
    level = level or named or ""
    days = read_dates(text or "today", await ctx.play.players.today(ctx.visitor), ctx.language)
    if len(days) == 1:
        await _day(ctx, days[0].isoformat(), level)
        return
    choices = (button(tr("{day:long}", day=day), "day", day, level) for day in days)
    await ctx.show(Screen().text(tr("Which date do you mean?")).row(*choices))


async def _day(ctx: Context, iso_day: str, level: str) -> None:
    day = date.fromisoformat(iso_day)
    if level:
        await open_daily(ctx, day, level)
        return
    today = await ctx.play.players.today(ctx.visitor)
    check_is_out(day, today)
    played = (await ctx.play.games.played(ctx.visitor.user_id, day, day)).get(day, {})
    screen = Screen().text(joined(" · ", bold(f"Rail Tracks #{number_of(day)}"), day))
    levels = [button(DAILIES[n].label, "play", day, n, emoji=_mark(played.get(n))) for n in LEVELS]
    screen.row(*levels[:2]).row(*levels[2:])
    screen.row(
        button(tr("Earlier"), "day", day - DAY, "", emoji="◀️", disabled=day <= FIRST_DAY),
        button(tr("Later"), "day", day + DAY, "", emoji="▶️", disabled=day >= today),
    )
    await ctx.show(screen)


async def _today(ctx: Context) -> None:
    await _find(ctx, "today", "")


def _label(day: date, played: Mapping[str, GameRow], level: str | None) -> Text:
    solved = [n for n in LEVELS if n in played and played[n].outcome == Outcome.FINISHED]
    ticks = solved and joined(" ", "✓", joined(", ", *(DAILIES[name].label for name in solved)))
    return joined(" · ", day, f"#{number_of(day)}", DAILIES[level].label if level else ticks)


@suggesting
async def _suggest(ctx: Context, text: str) -> list[tuple[Text, str]]:
    text, level = split_level(text, ctx.language)
    today = await ctx.play.players.today(ctx.visitor)
    days = suggest_dates(text, today, MENU_SIZE, ctx.language)
    played = await ctx.play.games.played(ctx.visitor.user_id, min(days, default=today), today)
    return [
        (_label(day, played.get(day, {}), level), f"{day} {level}" if level else str(day))
        for day in days
    ]


@slash_command("Play an earlier day's puzzles, unranked")
@app_commands.describe(
    day=described("Such as yesterday, 24 Dec, 2026-12-24, or a puzzle number"),
    level=described("Open this one at once"),
)
@app_commands.rename(day="date")
@app_commands.autocomplete(day=_suggest)
@app_commands.choices(level=LEVEL_CHOICES)
async def archive(ctx: Context, day: str, level: str = "") -> None:
    await _find(ctx, day, level)


ROUTES: dict[str, Route] = {"day": _day, "today": _today}
