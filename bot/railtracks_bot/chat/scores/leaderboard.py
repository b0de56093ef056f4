"""A server's leaderboards, for both games."""

from datetime import date
from typing import NamedTuple

from cachetools import TTLCache
from discord import app_commands

from railtracks_bot.chat.core.commands import LEVEL_NAMES, choices, described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import MEDALS, bold, dotted, heading, number, plain, small
from railtracks_bot.chat.core.public import server_language
from railtracks_bot.chat.core.screens import Option, Part, Screen, button
from railtracks_bot.play.costs import LISTING_COST
from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.games.service import KINDS
from railtracks_bot.play.games.titles import hints_used
from railtracks_bot.play.schedule.days import OUTSIDE
from railtracks_bot.play.scoring.standings import OVERALL, RACES, Leaderboard, Period
from railtracks_bot.store.scores import Standing
from railtracks_engine.messages import Text, duration, joined, tr, trn

from .league import division_screen, why_no_league
from .races import rating_change

LEAGUE = "league"
SHOWN_EVERY = 60
"""Seconds between one member's showing of leaderboards to the channel."""


class _Span(NamedTuple):
    label: Text
    period: Period
    is_past: bool = False


# The keys are in control ids and in the commands' choices.
_SPANS = {
    "today": _Span(tr("Today"), Period.TODAY),
    "week": _Span(tr("This week"), Period.WEEK),
    "last-week": _Span(tr("Last week"), Period.WEEK, is_past=True),
    "month": _Span(tr("This month"), Period.MONTH),
    "last-month": _Span(tr("Last month"), Period.MONTH, is_past=True),
    "all": _Span(tr("All time"), Period.ALL),
}
_SCALES = {scale.name: scale for name in DAILIES for scale in DAILIES[name].scales}
_DAILY_OF = {scale.name: name for name in DAILIES for scale in DAILIES[name].scales}
_LEAGUE_SPANS = ("week", "last-week")
_LEVELS = {
    LEAGUE: tr("League"),
    OVERALL: tr("Overall"),
    **{name: daily.label for name, daily in DAILIES.items()},
    RACES: tr("Races"),
}

PERIOD_CHOICES = choices(
    [
        ("today", described("today")),
        ("week", described("week")),
        ("last-week", described("last week")),
        ("month", described("month")),
        ("last-month", described("last month")),
        ("all", described("all time")),
    ]
)
_LEVEL_CHOICES = choices(
    [
        (LEAGUE, described("league")),
        (OVERALL, described("overall")),
        *LEVEL_NAMES,
        ("railz", described("railz")),
        (RACES, described("races")),
    ]
)

_showed_lately: TTLCache[int, bool] = TTLCache(10_000, SHOWN_EVERY)


def _detail(row: Standing, period: Period, level: str, own: bool) -> Text | None:
    if level == RACES:
        return trn("{count} race", "{count} races", row.solved)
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
    is_gain = level == RACES and period is not Period.ALL
    score = rating_change(row.points) if is_gain else number(row.points)
    return dotted(who, bold(score), _detail(row, period, level, own))


def _heading(span: _Span, level: str, today: date) -> Text:
    label = _SCALES[level].label if level in _SCALES else _LEVELS[level]
    game = "Rail Tracks" if level == OVERALL else label
    when = today if span.period is Period.TODAY else span.label
    is_rating = level == RACES and span.period is Period.ALL
    return heading("🏆", joined(" · ", game, tr("Rating") if is_rating else when))


async def _read(
    ctx: Context, span: _Span, level: str, page: int, user_id: int | None
) -> tuple[Leaderboard, Screen]:
    """The leaderboard, and a screen of its heading and rows with that player's marked."""
    server_id, period = ctx.visitor.server_id, span.period
    today = await ctx.play.days.today(server_id)
    day = period.last_before(today) if span.is_past else today
    table = _SCALES[level].table if level in _SCALES else level
    board = await ctx.play.standings.leaderboard(
        server_id, period, day, table, user_id=user_id, page=page
    )
    lines: list[Text] = [_row(row, period, level, row == board.own) for row in board.rows]
    if board.own and board.own not in board.rows:
        lines += ["⋯", _row(board.own, period, level, own=True)]
    return board, Screen().text(
        _heading(span, level, today), *(lines or [tr("Nobody is here yet.")])
    )


def _how_to_join(level: str) -> Text:
    if level not in _LEVELS:
        return tr("These games were played under earlier rules, so their scores stand apart.")
    kind = KINDS[DAILIES[_DAILY_OF.get(level, LEVELS[0])].kind]
    command = "/railtracks race" if level == RACES else kind.command
    return tr("Join in with `{command}`.", command=command)


async def _other_scales(ctx: Context, span_name: str, level: str) -> list[Part]:
    """Buttons to the same daily's leaderboards: the one in use, and earlier ones that have rows."""
    daily = _DAILY_OF.get(level)
    return [
        button(scale.label, "ranks", span_name, name)
        for name, scale in _SCALES.items()
        if name != level
        and _DAILY_OF[name] == daily
        and (name == daily or (await _read(ctx, _SPANS[span_name], name, 1, None))[0].rows)
    ]


async def _visit(ctx: Context) -> None:
    if ctx.visitor.server_id == OUTSIDE:
        raise RefusedError(
            tr(
                "Leaderboards belong to servers that have added the bot. "
                "Your own figures are in /railtracks stats."
            )
        )
    await ctx.play.players.visit(ctx.visitor)


async def _add_menus(ctx: Context, screen: Screen, span_name: str, level: str) -> None:
    names = _LEAGUE_SPANS if level == LEAGUE else _SPANS
    spans = (Option(_SPANS[name].label, name, chosen=name == span_name) for name in names)
    screen.menu(tr("Period"), spans, "ranks-period", level)
    has_league = level == LEAGUE or await ctx.play.league.count_divisions(ctx.visitor.server_id)
    levels = (
        Option(label, name, chosen=name == level)
        for name, label in _LEVELS.items()
        if has_league or name != LEAGUE
    )
    screen.menu(tr("Level"), levels, "ranks-level", span_name)


async def show_leaderboard(ctx: Context, span_name: str, level: str, page: str = "1") -> None:
    if level == LEAGUE:
        await _show_division(ctx, span_name if span_name in _LEAGUE_SPANS else "week")
        return
    await _visit(ctx)
    visitor, span = ctx.visitor, _SPANS[span_name]
    board, screen = await _read(ctx, span, level, int(page), visitor.user_id)
    if board.own is None:
        why = await ctx.play.players.why_unlisted(visitor)
        screen.text(small(why or (None if span.is_past else _how_to_join(level))))
    screen.pages(board.page, board.pages, "ranks", span_name, level)
    await _add_menus(ctx, screen, span_name, level)
    show = button(tr("Show the channel"), "ranks-show", span_name, level) if board.rows else None
    await ctx.show(screen.row(show, *await _other_scales(ctx, span_name, level)))


async def _show_division(ctx: Context, span_name: str, form: str = "", number: str = "0") -> None:
    """`form` is "words" or "picture". Without it or a `number`, the member's own are used."""
    await _visit(ctx)
    ctx.spend(LISTING_COST)
    play, visitor, is_past = ctx.play, ctx.visitor, _SPANS[span_name].is_past
    server_id, user_id = visitor.server_id, visitor.user_id
    division = await play.league.division(
        server_id, number=int(number), user_id=user_id, last_week=is_past
    )
    if division is None:
        screen = Screen().text(await why_no_league(ctx, last_week=is_past))
        await _add_menus(ctx, screen, span_name, LEAGUE)
        await ctx.show(screen)
        return
    in_words = form == "words" if form else (await play.players.settings(user_id)).text_board
    screen = await division_screen(ctx, division, user_id, in_words=in_words)
    if not (int(number) or is_past or division.row_of(user_id)):
        screen.text(small(await play.players.why_unlisted(visitor) or _how_to_join(OVERALL)))
    screen.pages(division.number, division.out_of, "division", span_name, form)
    await _add_menus(ctx, screen, span_name, LEAGUE)
    label, other = (tr("As a picture"), "picture") if in_words else (tr("In words"), "words")
    screen.row(
        button(tr("Show the channel"), "division-show", span_name, division.number),
        button(label, "division", span_name, other, division.number),
    )
    await ctx.show(screen)


async def _begin_showing(ctx: Context) -> None:
    if ctx.visitor.user_id in _showed_lately:
        raise RefusedError(tr("You can show the channel one leaderboard a minute."))
    ctx.language = await server_language(ctx)


async def _send_to_channel(ctx: Context, screen: Screen) -> None:
    screen.text(small(tr("Shown by {name}", name=plain(ctx.interaction.user.display_name))))
    await ctx.send(screen, public=True)
    _showed_lately[ctx.visitor.user_id] = True


async def _share_leaderboard(ctx: Context, span_name: str, level: str) -> None:
    await _begin_showing(ctx)
    _, screen = await _read(ctx, _SPANS[span_name], level, 1, None)
    await _send_to_channel(ctx, screen)


async def _share_division(ctx: Context, span_name: str, number: str) -> None:
    is_past = _SPANS[span_name].is_past
    division = await ctx.play.league.division(
        ctx.server_id(), number=int(number), last_week=is_past
    )
    if division is None:
        raise RefusedError(await why_no_league(ctx, last_week=is_past))
    await _begin_showing(ctx)
    await _send_to_channel(ctx, await division_screen(ctx, division, None))


async def _period(ctx: Context, level: str) -> None:
    await show_leaderboard(ctx, ctx.choice, level)


async def _level(ctx: Context, period: str) -> None:
    await show_leaderboard(ctx, "all" if ctx.choice == RACES else period, ctx.choice)


@slash_command("Who is ahead in this server")
@app_commands.describe(
    period=described("Today, unless you choose"), level=described("All four, unless you choose")
)
@app_commands.choices(period=PERIOD_CHOICES, level=_LEVEL_CHOICES)
async def leaderboard(ctx: Context, period: str | None = None, level: str | None = None) -> None:
    # With nothing chosen, a member of the league sees their division.
    visitor = ctx.visitor
    if not (period or level):
        division = await ctx.play.league.division(visitor.server_id, user_id=visitor.user_id)
        level = LEAGUE if division and division.row_of(visitor.user_id) else None
    await show_leaderboard(ctx, period or ("all" if level == RACES else "today"), level or OVERALL)


ROUTES: dict[str, Route] = {
    "ranks": show_leaderboard,
    "ranks-period": _period,
    "ranks-level": _level,
    "ranks-show": _share_leaderboard,
    "division": _show_division,
    "division-show": _share_division,
}
