"""Where a finished daily counts, and adding it to the leaderboards there, exactly once.

A solve is added when the game ends, in the same transaction, to each of the player's servers where
its date is still open. A server that they first use later takes the solves whose dates are open
then. Both hold the player's row, so neither can miss or repeat the other's work.

A Railz! daily that is left unfinished stays open until its date has ended in all of the player's
servers. It then counts as it stands, in each where it was opened in time.
"""

from datetime import date, datetime

from railtracks_bot.play.dailies import DAILIES, LEVELS
from railtracks_bot.play.schedule.days import GRACE, OUTSIDE, Schedule
from railtracks_bot.play.schedule.posts import REFRESH_AFTER
from railtracks_bot.store import games, posts, scores, servers
from railtracks_bot.store.database import Connection
from railtracks_bot.store.games import GameRow, Mode, Outcome
from railtracks_bot.store.scores import Table

from .league.joining import note_solve
from .standings import OVERALL, Period

Schedules = dict[int, Schedule]
"""By server, with `OUTSIDE` for none."""


async def schedules_of(db: Connection, user_id: int, game: GameRow | None = None) -> Schedules:
    """The player's servers, and UTC's day if they have none or had none when `game` began."""
    setups = await servers.used_by(db, user_id)
    schedules = {each.server_id: Schedule.of(each) for each in setups if each.server_id != OUTSIDE}
    if not schedules or (game and game.opened_in == OUTSIDE):
        schedules[OUTSIDE] = Schedule()
    return schedules


def servers_open_to(game: GameRow, day: date, schedules: Schedules, now: datetime) -> list[int]:
    """Where the game counts, or would if it were finished now."""
    if game.mode != Mode.SOLO or game.second_try:
        return []
    # For a game that closes by itself, only its start need be in time.
    end = game.started_at if game.closes_at else game.finished_at or now
    return [server for server, each in schedules.items() if each.ranks(day, game.started_at, end)]


def last_moment(game: GameRow, day: date, schedules: Schedules) -> datetime | None:
    """The latest that the game could be finished and count somewhere. None if it never could."""
    in_time = servers_open_to(game, day, schedules, game.started_at)
    return max((schedules[server_id].end_of(day) + GRACE for server_id in in_time), default=None)


async def rank(db: Connection, game: GameRow, day: date, level: str, schedules: Schedules) -> bool:
    """Adds a finished game to those of `schedules` where it counts. False if that is none."""
    if game.outcome != Outcome.FINISHED or game.finished_at is None:
        return False
    counted = servers_open_to(game, day, schedules, game.finished_at)
    if counted:
        await games.mark_ranked(db, game.id)
    if server_ids := [server_id for server_id in counted if server_id != OUTSIDE]:
        own = DAILIES[level].scale_of(game.state).table
        names = (own, OVERALL) if level in LEVELS else (own,)
        tables = [Table(s, p.key(day), name) for s in server_ids for p in Period for name in names]
        await scores.add(db, tables, game)
        await scores.add_to_tallies(db, server_ids, day, level)
        if level in LEVELS and game.owner_id:
            await note_solve(db, server_ids, game.owner_id, day)
        # The next day's post too, as a late finish can change its podium.
        await posts.ask_refresh(db, server_ids, day, game.finished_at + REFRESH_AFTER)
    return bool(counted)
