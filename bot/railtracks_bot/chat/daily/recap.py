"""What a daily post says of the days before it: who played, and who won what."""

from collections.abc import Iterable
from datetime import date

from railtracks_bot.chat.core.markdown import bold, dotted, plain, signed
from railtracks_bot.play.dailies import DAILIES, EXPRESS
from railtracks_bot.play.games.titles import points
from railtracks_bot.play.installation import Play
from railtracks_bot.play.schedule.days import DAY
from railtracks_bot.play.scoring.recaps import Recap, Recaps
from railtracks_bot.play.scoring.standings import Period
from railtracks_bot.store.posts import Post
from railtracks_bot.store.servers import Setup
from railtracks_engine.messages import Text, all_of, joined, tr, trn

NAMED = 3
"""How many members one line names."""
EVERYONE_UP_TO = 10
"""A day with no more players than this names them all."""
_FEATS_SHOWN = 2
_SHORTEST_STREAK = 2


async def yesterday(play: Play, post: Post, setup: Setup) -> list[Text]:
    day = post.day - DAY
    recap = await Recaps(play.database).of(post.server_id, day)
    if not (count := len(recap.by_points)):
        return []
    days = await play.streaks.of_server(setup, post.day)
    streak = trn("{count} day in a row", "{count} days in a row", days)
    if count <= EVERYONE_UP_TO:
        who = _played(recap.by_points)
    elif recap.others:
        names = all_of(map(plain, recap.others[:NAMED]))
        who = trn(
            "{count} played, among them {names}",
            "{count} played, among them {names}",
            count,
            names=names,
        )
    else:
        who = trn("{count} played", "{count} played", count)
    in_a_row = signed("🔥", streak if days >= _SHORTEST_STREAK else None)
    return [dotted(bold(tr("Yesterday")), who, in_a_row), *_feats(recap, day)]


def _played(names: list[str]) -> Text:
    return trn("{names} played", "{names} played", len(names), names=all_of(map(plain, names)))


def _feats(recap: Recap, day: date) -> list[Text]:
    """Lines for first solves, milestones and bests. When all three happen, they take turns."""
    firsts = [plain(name) for name in recap.first_solves[:NAMED]]
    milestones = [
        _with(name, trn("{count} solved", "{count} solved", count))
        for name, count in recap.milestones[:NAMED]
    ]
    bests = [_with(name, DAILIES[level].label) for name, level in recap.bests[:NAMED]]
    kinds = (
        ("👋", firsts, tr("First solve: {names}", names=all_of(firsts))),
        ("🎉", milestones, tr("Milestone: {names}", names=all_of(milestones))),
        ("⏱️", bests, tr("Personal best: {names}", names=all_of(bests))),
    )
    turn = day.toordinal() % len(kinds)
    lines = [signed(sign, line) for sign, names, line in kinds[turn:] + kinds[:turn] if names]
    return lines[:_FEATS_SHOWN]


def _with(name: str, detail: Text) -> Text:
    return joined("", plain(name), " (", detail, ")")


async def champions(play: Play, post: Post) -> list[Text]:
    """The week's champions on a Monday, and the month's on the first."""
    lines = []
    for period in (Period.MONTH, Period.WEEK):
        if period.last_before(post.day) != post.day - DAY:
            continue
        podium = await play.standings.podium(post.server_id, period, post.day - DAY)
        if first := [row.name for row in podium if row.rank == 1]:
            title = _crown(period, len(first), bold(winners(first)))
            lines.append(signed("👑", dotted(title, points(podium[0].points))))
    return lines


def _crown(period: Period, count: int, names: Text) -> Text:
    if period is Period.WEEK:
        return trn(
            "Champion of the week: {names}", "Champions of the week: {names}", count, names=names
        )
    return trn(
        "Champion of the month: {names}", "Champions of the month: {names}", count, names=names
    )


async def express_finishers(play: Play, post: Post) -> Text | None:
    """A Monday's post names who finished the last Express, the earliest first."""
    if EXPRESS.cadence.first_day(post.day) != post.day:
        return None
    names = await play.express.finishers(post.server_id, post.day - EXPRESS.cadence * DAY)
    if not names:
        return None
    who = all_of(map(plain, names), EVERYONE_UP_TO)
    return signed(EXPRESS.emoji, tr("Finished last week's Express: {names}", names=who))


def winners(names: Iterable[str]) -> Text:
    """Names all who tied, or only counts them, so that nobody is cut for their initial."""
    tied = list(map(plain, names))
    if len(tied) > EVERYONE_UP_TO:
        return trn("{count} member", "{count} members", len(tied))
    return all_of(tied)
