"""A division of the league on the screen, and the league's news on Monday's post."""

from railtracks_bot.chat.core.context import Context
from railtracks_bot.chat.core.markdown import (
    MEDALS,
    bold,
    dotted,
    heading,
    moment,
    number,
    plain,
    signed,
    small,
)
from railtracks_bot.chat.core.screens import Screen
from railtracks_bot.play.installation import Play
from railtracks_bot.play.scoring.league.divisions import Division, Row, final_at, sunday_of
from railtracks_bot.play.scoring.league.rules import BEST_DAYS, FEWEST_MEMBERS, Move
from railtracks_bot.play.scoring.league.service import standing
from railtracks_bot.store.posts import Post
from railtracks_engine.messages import Text, all_of, joined, tr, trn
from railtracks_renderer import Theme
from railtracks_renderer.league.picture import RouteMap, Stop, Zone, can_draw, draw_division

_MOST_ROWS = 20
"""Only ties make a division larger than this."""
_MOST_ALT_TEXT = 1024
_MOST_NAMED = 6
"""A longer tie for promotion is counted, so that nobody is cut for their initial."""
_ZONES: dict[Move, Zone] = {Move.UP: "up", Move.DOWN: "down", Move.STAY: None}
_ARROWS = {"up": "🔼", "down": "🔽", None: None}


async def why_no_league(ctx: Context, *, last_week: bool) -> Text:
    if not (await ctx.play.setups.of(ctx.visitor.server_id)).league:
        return tr("This server has turned the league off.")
    if last_week:
        return tr("There was no league last week.")
    return tr(
        "The league begins in the week after {count} members have solved a daily here.",
        count=FEWEST_MEMBERS,
    )


def _route_map(division: Division, reader_id: int | None) -> RouteMap:
    """With no reader it is for the channel, where nobody is shown as going down."""

    def stop(row: Row) -> Stop:
        zone = _ZONES[row.move] if reader_id or row.move is Move.UP else None
        return Stop(row.rank, row.name, row.score.points, row.days, zone, row.user_id == reader_id)

    shown = [
        row for at, row in enumerate(division.rows) if at < _MOST_ROWS or row.user_id == reader_id
    ]
    subtitle = dotted(
        tr("Division {number} of {count}", number=division.number, count=division.out_of),
        tr("Week to {day}", day=sunday_of(division.week)),
    )
    captions: dict[Zone, Text] = {"up": tr("Going up"), "down": tr("Going down")}
    if division.settled:
        captions = {"up": tr("Went up"), "down": tr("Went down")}
    stops = tuple(map(stop, shown))
    return RouteMap(division.name, division.number, subtitle, stops, BEST_DAYS, captions)


def _line(stop: Stop) -> Text:
    name = tr("{name} (you)", name=bold(plain(stop.name))) if stop.is_reader else plain(stop.name)
    rank = MEDALS.get(stop.rank, f"`{stop.rank}`") if stop.points else "`–`"
    score = joined(" ", bold(number(stop.points)), _ARROWS[stop.zone])
    return dotted(joined(" ", rank, name), score)


def _alt_text(ctx: Context, table: RouteMap) -> str:
    stops = (
        joined(
            ", ",
            f"{stop.rank}. {stop.name}",
            number(stop.points),
            stop.zone and table.captions[stop.zone],
        )
        for stop in table.stops
    )
    words = ctx.language.say(joined(". ", table.name, table.subtitle, joined("; ", *stops)))
    return words[:_MOST_ALT_TEXT]


async def division_screen(
    ctx: Context, division: Division, reader_id: int | None, *, in_words: bool = False
) -> Screen:
    """The table, and the reader's place in it. With no reader it is for the channel."""
    table, screen = _route_map(division, reader_id), Screen()
    if in_words:
        screen.text(heading("🚉", table.name), small(table.subtitle))
    else:
        theme = (await ctx.play.players.settings(reader_id)).theme if reader_id else Theme.LIGHT
        picture = await ctx.play.jobs.run(draw_division, table, Theme(theme), ctx.language)
        screen.picture("league.png", picture, _alt_text(ctx, table))
    # A name that the picture cannot show is given in words.
    screen.text(*(_line(stop) for stop in table.stops if in_words or not can_draw(stop.name)))
    own = division.row_of(reader_id)
    return screen.text(
        own and bold(standing(division, own)),
        None if division.settled else small(await _how_it_ends(ctx, division)),
    )


async def _how_it_ends(ctx: Context, division: Division) -> Text:
    schedule = await ctx.play.days.schedule(ctx.visitor.server_id)
    return tr(
        "Each member's best {days} days count, and sprints break ties. Final {when}.",
        days=BEST_DAYS,
        when=moment(final_at(schedule, division.week), "R"),
    )


async def league_news(play: Play, post: Post) -> Text | None:
    """A line for Monday's post. It names nobody for going down."""
    if post.day.weekday():
        return None
    news = await play.league.news(post.server_id, post.day)
    if news.begins:
        return signed("🚉", tr("The league has begun. `/leaderboard` shows your division."))
    if not news.going_up:
        return None
    names = dotted(*map(_named, news.going_up))
    others = trn("{count} more division", "{count} more divisions", news.untold)
    return signed(
        "🚉", dotted(tr("Going up: {names}", names=names), (news.untold and others) or None)
    )


def _named(names: list[str]) -> Text:
    if len(names) > _MOST_NAMED:
        return trn("{count} member", "{count} members", len(names))
    return all_of(map(plain, names))
