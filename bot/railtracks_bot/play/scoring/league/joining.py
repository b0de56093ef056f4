"""A newcomer joins the lowest division with their first solve, in the same transaction."""

from collections.abc import Collection
from datetime import date

from railtracks_bot.play.dailies import Cadence
from railtracks_bot.store import leagues
from railtracks_bot.store.database import Connection
from railtracks_bot.store.leagues import LeagueRow
from railtracks_bot.store.members import listed_names

from .rules import LARGEST_DIVISION


async def note_solve(db: Connection, server_ids: Collection[int], user_id: int, day: date) -> None:
    """A solve in a week that has yet to be drawn is left for the draw to find.

    Both lock the league, so neither can miss the other.
    """
    week = Cadence.WEEKLY.first_day(day)
    for league in await leagues.lock(db, server_ids):
        in_play = league.divisions and league.week == week
        if in_play and not await leagues.division_of(db, league.server_id, week, user_id):
            await join(db, league, user_id)


async def join(db: Connection, league: LeagueRow, user_id: int) -> LeagueRow:
    """Opens a new lowest division if that one is full. Lock the league first."""
    server_id, week = league.server_id, league.week
    if await listed_names(db, server_id, [user_id]):  # Only the listed take a place.
        lowest = await leagues.names_in(db, server_id, week, league.divisions)
        divisions = league.divisions + (len(lowest) >= LARGEST_DIVISION)
        league = league._replace(divisions=divisions, members=league.members + 1)
        await leagues.save(db, league)
    await leagues.add_places(db, server_id, week, {user_id: league.divisions})
    return league
