"""A race in a channel: its message, which never shows the grid, and entering it."""

from datetime import date, datetime, timedelta

from discord import app_commands

from railtracks_bot.chat.core.commands import LEVEL_CHOICES, choices, described, slash_command
from railtracks_bot.chat.core.context import Context, Route
from railtracks_bot.chat.core.markdown import bold, dotted, heading, plain, small
from railtracks_bot.chat.core.public import check_can_publish, publish, server_language
from railtracks_bot.chat.core.screens import Part, Screen, button, main_button
from railtracks_bot.chat.scores.races import LISTED, closing, standings_lines
from railtracks_bot.chat.tracks.board import TRACKS_BOARD
from railtracks_bot.chat.tracks.scene import scene_screen
from railtracks_bot.play.costs import SOLVING_COST
from railtracks_bot.play.dailies import DAILIES
from railtracks_bot.play.installation import Play
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_bot.play.scoring.ratings import HINT_SECONDS
from railtracks_bot.play.together.field import Field, title_of_race
from railtracks_bot.play.together.race_events import EventTable
from railtracks_bot.store.public_messages import MessageKind
from railtracks_bot.store.races import Race
from railtracks_engine.board import Board
from railtracks_engine.grid import joins_along
from railtracks_engine.messages import Language, Text, joined, tr, trc
from railtracks_renderer import Scene
from railtracks_renderer.races import MOST_LANES, Lane, draw_race

from .events import crowning, table_lines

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
    field, table = await play.races.field(race), await play.race_events.table_at(race)
    screen = Screen().text(*await _header(play, race, table))
    if race.closed_at:
        await _add_result(screen, play, field, language)
    else:
        _add_progress(screen, field, play.clock())
    return screen.text(*(table_lines(table) if table else ())).row(_buttons(field))


async def _header(play: Play, race: Race, table: EventTable | None) -> list[Text | None]:
    title = plain(table.event.name) if table else title_of_race(race)
    if table:
        number = tr("Round {round} of {rounds}", round=race.round or 0, rounds=table.event.rounds)
        detail = dotted(number, DAILIES[race.level].label)
    elif race.is_challenge:
        puzzle, _ = puzzle_of(await play.pool.get(race.puzzle_id or 0))
        setter = await play.challenges.setter_name(race)
        set_by = tr("Set by {name}", name=bold(plain(setter))) if setter else None
        detail = dotted(set_by, f"{puzzle.width}×{puzzle.height}")
    else:
        detail = ""
    if race.closed_at and not table:
        title = tr("{title}: the result", title=title)
    return [heading("🏁", title), detail, crowning(table) if table else None]


def _add_progress(screen: Screen, field: Field, now: datetime) -> None:
    race = field.race
    rules = tr(
        "Your clock starts when you press Start. Each hint adds {seconds} seconds.",
        seconds=HINT_SECONDS,
    )
    screen.text(
        *(standings_lines(field, LISTED) or [tr("Nobody has started yet.")]),
        small(joined(" ", closing(race, now), rules if race.takes_entries(now) else None)),
    )


async def _add_result(screen: Screen, play: Play, field: Field, language: Language) -> None:
    if lanes := [Lane(e.entrant.name, e.seconds or 0, e.place) for e in field.shown(MOST_LANES)]:
        finish = await play.jobs.run(draw_race, lanes, language)
        screen.picture("race.gif", finish, tr("A train for each finisher, arriving in order."))
    rated = any(each.entrant.rating_change is not None for each in field.order)
    screen.text(
        *(standings_lines(field, LISTED) or [tr("Nobody ran it.")]),
        small(tr("▲ and ▼ are changes in rating: see `/leaderboard level:races`."))
        if rated
        else None,
    )


def _buttons(field: Field) -> list[Part]:
    race = field.race
    if race.closed_at:
        has_rematch = not (race.is_scheduled or race.is_challenge)
        first = main_button(tr("Rematch"), "rematch", race.id) if has_rematch else None
        second = button(tr("Solution"), "race-result", race.id) if race.puzzle_id else None
    else:
        can_close = field.progress.all_ended and not race.is_scheduled
        first = main_button(tr("Start"), "race", race.id)
        second = button(trc("a race", "Close"), "race-close", race.id) if can_close else None
    return [each for each in (first, second) if each]


async def _post(ctx: Context, race: Race) -> None:
    """Sends a new race's message to this channel. If that fails, the race is withdrawn."""
    try:
        screen = await race_screen(ctx.play, race, await server_language(ctx))
        await publish(ctx, screen, MessageKind.RACE, race.id)
    except Exception:
        await ctx.play.races.withdraw(race)
        raise


async def _open(ctx: Context, level: str, length: timedelta, last: Race | None = None) -> None:
    check_can_publish(ctx)
    await _post(ctx, await ctx.play.races.open(ctx.visitor, level, length, rematch_of=last))
    await ctx.tell(tr("Your race is open. Press its Start when you are ready."))


async def _rematch(ctx: Context, race_id: str) -> None:
    last = await ctx.play.races.get(int(race_id), ctx.server_id())
    await _open(ctx, last.level, last.closes_at - last.opened_at, last)


async def _challenge(ctx: Context, game_id: str) -> None:
    check_can_publish(ctx)
    ctx.spend(SOLVING_COST)
    await _post(ctx, await ctx.play.challenges.open(ctx.visitor, int(game_id)))
    await ctx.tell(tr("Your challenge is in the channel, and is open for a day."))


async def _start(ctx: Context, race_id: str) -> None:
    race = await ctx.play.races.get(int(race_id), ctx.server_id())
    if not race.takes_entries(ctx.play.clock()):
        await _result(ctx, race_id)
        return
    game = await ctx.play.races.start(ctx.visitor, race.id)
    unlisted = None if game.over else await ctx.play.players.why_unlisted(ctx.visitor)
    await TRACKS_BOARD.show(ctx, game, small(unlisted))


async def _sprint(ctx: Context, day: str) -> None:
    race = await ctx.play.races.sprint(ctx.server_id(), date.fromisoformat(day))
    await _start(ctx, str(race.id))


async def _result(ctx: Context, race_id: str) -> None:
    """An entrant gets their own game. Anyone else gets the standings, and any unsealed solution."""
    play, user_id = ctx.play, ctx.visitor.user_id
    race = await play.races.get(int(race_id), ctx.server_id())
    if not (race.closed_at or race.takes_entries(play.clock())):
        await play.races.close_due()
        race = await play.races.get(race.id, race.server_id)
    if own := await play.races.game_in(race, user_id):
        await TRACKS_BOARD.show(ctx, await play.games.load(ctx.visitor, own.id))
        return
    lines = standings_lines(await play.races.field(race), LISTED, medals=bool(race.closed_at))
    header = await _header(play, race, await play.race_events.table_at(race))
    if not race.closed_at:
        await ctx.show(Screen().text(*header, *lines, small(closing(race, play.clock()))))
        return
    screen = Screen()
    if race.puzzle_id:
        puzzle, line = puzzle_of(await play.pool.get(race.puzzle_id))
        solved = Board(puzzle, frozenset(joins_along(line)) - puzzle.fixed_joins)
        screen = scene_screen(ctx, Scene(solved), await play.players.settings(user_id))
    await ctx.show(screen.text(*header, *(lines or [tr("Nobody ran it.")])))


async def _close(ctx: Context, race_id: str) -> None:
    ctx.server_id()
    await ctx.play.races.close_early(ctx.visitor, int(race_id), by_admin=ctx.is_admin)
    await ctx.tell(tr("The race is closed. Its message will show the result."))


@slash_command("Post a race: a puzzle that nobody has seen, against the clock")
@app_commands.describe(
    level=described("How hard"),
    open_for=described("How long members can enter. Ten minutes, unless you choose"),
)
@app_commands.choices(level=LEVEL_CHOICES, open_for=_MINUTES)
async def race(ctx: Context, level: str, open_for: str = "10") -> None:
    await _open(ctx, level, timedelta(minutes=int(open_for)))


ROUTES: dict[str, Route] = {
    "challenge": _challenge,
    "race": _start,
    "race-close": _close,
    "race-result": _result,
    "rematch": _rematch,
    "sprint": _sprint,
}
