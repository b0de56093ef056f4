"""A race in a channel: its message, which never shows the grid, and entering it."""

from datetime import date, timedelta

import discord
from discord import app_commands

from railtracks_bot.chat.core.commands import LEVEL_CHOICES, choices, described
from railtracks_bot.chat.core.context import Context, Route, answer
from railtracks_bot.chat.core.markdown import heading, small
from railtracks_bot.chat.core.public import check_can_publish, publish, server_language
from railtracks_bot.chat.core.screens import Screen, main_button
from railtracks_bot.chat.scores.races import closing, standings_lines
from railtracks_bot.chat.tracks.board import TRACKS_BOARD
from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.installation import Play
from railtracks_bot.play.scoring.ratings import HINT_SECONDS, Placed
from railtracks_bot.play.together.races import ClosedError
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.store.races import Race
from railtracks_engine.messages import Language, joined, tr
from railtracks_renderer.races import MOST_LANES, Lane, draw_race

LISTED = 10
_MINUTES = choices(
    [
        ("10", described("10 minutes")),
        ("30", described("30 minutes")),
        ("60", described("1 hour")),
        ("180", described("3 hours")),
        ("720", described("12 hours")),
        ("1440", described("1 day")),
    ]
)


async def race_screen(play: Play, race: Race, language: Language) -> Screen:
    order, level = await play.races.standings(race), DAILIES[race.level].label
    lines = standings_lines(order, LISTED)
    if not race.rated:
        rules = tr(
            "Your clock starts when you press Start. Each hint adds {seconds} seconds.",
            seconds=HINT_SECONDS,
        )
        screen = Screen().text(
            heading("🏁", tr("{level} race", level=level)),
            *(lines or [tr("Nobody has started yet.")]),
            small(joined(" ", closing(race), rules)),
        )
        return screen.row(main_button(tr("Start"), "race", race.id))
    screen = Screen().text(heading("🏁", tr("{level} race: the result", level=level)))
    if lanes := _lanes(order):
        finish = await play.jobs.run(draw_race, lanes, language)
        screen.picture("race.gif", finish, tr("A train for each finisher, arriving in order."))
    rated = any(each.entrant.rating_change is not None for each in order)
    screen.text(
        *(lines or [tr("Nobody ran it.")]),
        small(tr("▲ and ▼ are changes in rating: see `/leaderboard level:races`."))
        if rated
        else None,
    )
    return screen.row(None if race.day else main_button(tr("Rematch"), "rematch", race.id))


def _lanes(order: list[Placed]) -> list[Lane]:
    first = order[:MOST_LANES]
    return [Lane(e.entrant.name, e.seconds, e.place) for e in first if e.seconds is not None]


async def _open(ctx: Context, level: str, length: timedelta) -> None:
    check_can_publish(ctx)
    race = await ctx.play.races.open(ctx.visitor, level, length)
    try:
        screen = await race_screen(ctx.play, race, await server_language(ctx))
        await publish(ctx, screen, MessageKind.RACE, race.id)
    except Exception:
        await ctx.play.races.withdraw(race)
        raise
    await ctx.tell(tr("Your race is open. Press its Start when you are ready."))


async def _rematch(ctx: Context, race_id: str) -> None:
    last = await ctx.play.races.get(int(race_id), ctx.server_id())
    for race in await ctx.play.races.open_in(last.server_id):
        if not race.day and race.level == last.level and race.opened_at >= last.closes_at:
            raise RefusedError(tr("A rematch is open already. Press Start on the newer race."))
    await _open(ctx, last.level, last.closes_at - last.opened_at)


async def _start(ctx: Context, race_id: str) -> None:
    race = await ctx.play.races.get(int(race_id), ctx.server_id())
    try:
        game = await ctx.play.races.start(ctx.visitor, race.id)
    except ClosedError:
        await ctx.play.races.close_due()
        closed = await ctx.play.races.get(race.id, race.server_id)
        await ctx.show(await race_screen(ctx.play, closed, ctx.language))
        return
    unlisted = None if game.over else await ctx.play.players.why_unlisted(ctx.visitor)
    await TRACKS_BOARD.show(ctx, game, small(unlisted))


async def _sprint(ctx: Context, day: str) -> None:
    race = await ctx.play.races.sprint(ctx.server_id(), date.fromisoformat(day))
    await _start(ctx, str(race.id))


@app_commands.command(
    description=described("Post a race: a puzzle that nobody has seen, against the clock")
)
@app_commands.describe(
    level=described("How hard"),
    open_for=described("How long members can enter and finish. Ten minutes, unless you choose"),
)
@app_commands.choices(level=LEVEL_CHOICES, open_for=_MINUTES)
async def race(interaction: discord.Interaction, level: str, open_for: str = "10") -> None:
    await answer(interaction, _open, level, timedelta(minutes=int(open_for)))


ROUTES: dict[str, Route] = {"race": _start, "rematch": _rematch, "sprint": _sprint}
