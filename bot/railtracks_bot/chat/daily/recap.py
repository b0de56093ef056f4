"""What a daily post says of the days before it: the podium, the sprint and the champions."""

from collections.abc import Iterable
from itertools import groupby

from railtracks_bot.chat.core.markdown import MEDALS, bold, dotted, plain, signed
from railtracks_bot.play.games.titles import points
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import DAY
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.store.posts import Post
from railtracks_bot.store.races import Race
from railtracks_bot.store.servers import Setup
from railtracks_engine.messages import Text, all_of, duration, tr, trn

NAMED = 3
"""How many members one line names."""


async def yesterday(play: Play, post: Post, setup: Setup, *, any_solved: bool) -> list[Text | None]:
    lines, streak = [], None
    if any_solved:
        podium = await play.standings.podium(post.server_id, Period.TODAY, post.day - DAY)
        for (rank, total), rows in groupby(podium, lambda row: (row.rank, row.points)):
            lines.append(dotted(signed(MEDALS[rank], _names(r.name for r in rows)), points(total)))
        days = await play.streaks.of_server(setup, post.day)
        streak = trn(
            "This server is on a {count}-day streak.",
            "This server is on a {count}-day streak.",
            days,
        )
    sprint = await play.races.sprint_of(post.server_id, post.day - DAY)
    lines += [
        signed("🏁", await sprint_winner(play, sprint) if sprint else None),
        signed("🔥", streak),
    ]
    return [bold(tr("Yesterday")), *lines] if any(lines) else []


async def champions(play: Play, post: Post) -> list[Text]:
    """Of the week on a Monday, and of the month on the first."""
    lines = []
    for period in (Period.MONTH, Period.WEEK):
        if period.last_before(post.day) != post.day - DAY:
            continue
        podium = await play.standings.podium(post.server_id, period, post.day - DAY)
        if first := [row.name for row in podium if row.rank == 1]:
            names = bold(_names(first))
            title = (
                trn(
                    "Champion of the week: {names}",
                    "Champions of the week: {names}",
                    len(first),
                    names=names,
                )
                if period is Period.WEEK
                else trn(
                    "Champion of the month: {names}",
                    "Champions of the month: {names}",
                    len(first),
                    names=names,
                )
            )
            lines.append(signed("👑", dotted(title, points(podium[0].points))))
    return lines


async def sprint_winner(play: Play, race: Race) -> Text | None:
    """None while it is open, and if nobody finished."""
    if race.closes_at > play.clock():
        return None
    order = await play.races.standings(race)
    if not order or order[0].seconds is None:
        return None
    winners = [each.entrant.name for each in order if each.place == 1]
    return trn(
        "{names} won the sprint in {time}.",
        "{names} won the sprint in {time}.",
        len(winners),
        names=bold(_names(winners)),
        time=duration(order[0].seconds),
    )


def _names(names: Iterable[str]) -> Text:
    return all_of(map(plain, names), NAMED)
