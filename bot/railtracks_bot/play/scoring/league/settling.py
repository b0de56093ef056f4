"""The end of a league's week, which draws the next. It is safe to repeat, in any process.

The draw is worked out with no lock held, since a week is settled only when it can no longer change.
One short transaction then stores it, unless another process was first.
"""

from collections import defaultdict
from datetime import date, datetime, timedelta

from railtracks_bot.play.dailies import Cadence
from railtracks_bot.play.schedule.days import DAY, Schedule
from railtracks_bot.play.scoring.standings import OVERALL, Period
from railtracks_bot.store import league_scores, leagues, outbox, posts, role_holders, servers
from railtracks_bot.store.database import Connection, Database
from railtracks_bot.store.leagues import WEEK, LeagueRow
from railtracks_bot.store.members import listed_names
from railtracks_bot.store.scores import Table

from .divisions import final_at, sunday_of, week_scores
from .joining import join
from .rules import FEWEST_MEMBERS, Score, draw, moves

LAST_SAVES = timedelta(minutes=1)
"""Time for a solve that was finished at the last moment to be saved."""
_SPRINT_WAIT = timedelta(seconds=10)


async def settle_if_over(database: Database, server_id: int, now: datetime) -> None:
    """Settles at most one week. A server that is further behind stays due."""
    league = await _league_of(database, server_id, now)
    async with database.read() as db:
        setup, drawn = await servers.get(db, server_id), None
        if await _due_at(db, league, Schedule.of(setup), now) <= now:
            drawn = await _draw_next(db, league) if setup.league else ({}, 0)
    async with database.write() as db:
        locked = await leagues.lock(db, [server_id])
        if not locked or locked[0].week != league.week:
            return
        league = locked[0] if drawn is None else await _begin_next(db, league, *drawn, now)
        setup = await servers.get(db, server_id)
        due_at = await _due_at(db, league, Schedule.of(setup), now)
        await leagues.save(db, league._replace(due_at=due_at))
        if setup.champion_role_id or await role_holders.of_server(db, server_id):
            await outbox.add(db, [outbox.Item(role_holders.CHAMPION, 0, server_id)], now)


async def _league_of(database: Database, server_id: int, now: datetime) -> LeagueRow:
    """A new one begins with last week unsettled, so that its points draw the first divisions."""
    async with database.read() as db:
        if league := await leagues.get(db, server_id):
            return league
        today = Schedule.of(await servers.get(db, server_id)).date_at(now)
    league = LeagueRow(server_id, Cadence.WEEKLY.first_day(today) - WEEK, 0, 0, now)
    async with database.write_once() as db:
        await leagues.add(db, league)
    return league


async def _due_at(db: Connection, league: LeagueRow, schedule: Schedule, now: datetime) -> datetime:
    """Sprints break ties, so a week that is over also waits for its sprints to be rated."""
    week, due_at = league.week, final_at(schedule, league.week) + LAST_SAVES
    if due_at <= now and await league_scores.has_unrated_sprint(
        db, league.server_id, week, sunday_of(week)
    ):
        return now + _SPRINT_WAIT
    return due_at


def _week_table(server_id: int, week: date) -> Table:
    return Table(server_id, Period.WEEK.key(week), OVERALL)


async def _draw_next(db: Connection, league: LeagueRow) -> tuple[dict[int, int], int]:
    """The next week's divisions by user, and how many listed members they hold."""
    server_id, week = league.server_id, league.week
    scores, _ = await week_scores(db, server_id, week, sunday_of(week))
    listed = await listed_names(db, server_id)
    if len(scores.keys() & listed) < FEWEST_MEMBERS:
        return {}, 0
    before = await leagues.divisions_of(db, server_id, week)
    lately = await league_scores.scorers(db, _week_table(server_id, week - WEEK))
    staying = scores.keys() | (before.keys() & lately)
    early = await league_scores.scorers(db, _week_table(server_id, week + WEEK))
    taking_part = {user_id: scores.get(user_id, Score()) for user_id in staying.union(early)}
    earned = _earned(league, {user: before[user] for user in before.keys() & listed}, scores)
    drawn = draw(
        {user_id: taking_part[user_id] for user_id in taking_part.keys() & listed},
        {user_id: earned[user_id] for user_id in earned.keys() & staying},
    )
    # Hidden and removed members keep their division, for when they are listed again.
    lowest = max(drawn.values())
    unlisted = {user: min(before.get(user, lowest), lowest) for user in taking_part.keys() - listed}
    return drawn | unlisted, len(drawn)


def _earned(league: LeagueRow, before: dict[int, int], scores: dict[int, Score]) -> dict[int, int]:
    """By user. The lowest division is left out, so that the draw can split it if it has grown."""
    by_division = defaultdict(list)
    for user_id, division in before.items():
        by_division[division].append(user_id)
    earned: dict[int, int] = {}
    for division, user_ids in by_division.items():
        table = [scores.get(user_id, Score()) for user_id in user_ids]
        moved = moves(table, division, league.divisions, league.members)
        earned |= {user_id: division + move for user_id, move in zip(user_ids, moved, strict=True)}
    return {user_id: number for user_id, number in earned.items() if number < league.divisions}


async def _begin_next(
    db: Connection, ended: LeagueRow, drawn: dict[int, int], members: int, now: datetime
) -> LeagueRow:
    server_id, week = ended.server_id, ended.week + WEEK
    league = LeagueRow(server_id, week, max(drawn.values(), default=0), members, now)
    await leagues.add_places(db, server_id, week, drawn)
    await leagues.drop_spare_places(db, server_id, week)
    if drawn:
        table = _week_table(server_id, week)
        for user_id in await league_scores.scorers(db, table, unplaced_in=week):
            league = await join(db, league, user_id)
    if drawn or ended.divisions:  # Monday's post tells of the league.
        await posts.ask_refresh(db, [server_id], max(week, now.date() - 2 * DAY), now)
    return league
