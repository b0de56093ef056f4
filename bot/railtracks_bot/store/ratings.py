"""What each race did to its entrants' ratings. A rating is `FIRST_RATING` plus those changes."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from . import servers
from .database import Connection
from .races import Race
from .rows import insert
from .tables.games import games
from .tables.races import race_results, races, ratings

FIRST_RATING = 1000


class RaceResult(NamedTuple):
    user_id: int
    won: bool
    rating_change: int | None
    beaten: int


async def of_entrants(db: Connection, race: Race) -> dict[int, int]:
    """By user. Those who have never been rated are missing."""
    entered = sa.select(games.c.owner_id).where(games.c.race_id == race.id)
    query = sa.select(ratings.c.user_id, ratings.c.rating).where(
        ratings.c.server_id == race.server_id, ratings.c.user_id.in_(entered)
    )
    return {row.user_id: row.rating for row in await db.execute(query)}


async def add_results(db: Connection, race: Race, results: Sequence[RaceResult]) -> None:
    """Stores a race's results, and adds their changes to the ratings."""
    common = {"server_id": race.server_id, "race_id": race.id}
    await db.execute(race_results.insert(), [common | each._asdict() for each in results])
    await _add_up(db, race_results.c.race_id == race.id)


async def unrate_since_first_race(db: Connection, server_id: int, user_id: int) -> None:
    """Takes back the member's first race and all later ones, so that they are rated again.

    Call it in the transaction that removes or restores the member.
    """
    await servers.lock(db, server_id)
    here = races.c.server_id == server_id
    entered = sa.select(games.c.race_id).where(games.c.owner_id == user_id)
    first = await db.scalar(
        sa.select(sa.func.min(races.c.closed_at)).where(here, races.c.id.in_(entered))
    )
    if first is None:
        return
    since = here & (races.c.closed_at >= first)
    await db.execute(races.update().where(since).values(rated=False))
    taken_back = race_results.c.race_id.in_(sa.select(races.c.id).where(since))
    await db.execute(race_results.delete().where(taken_back))
    await db.execute(ratings.delete().where(ratings.c.server_id == server_id))
    await _add_up(db, race_results.c.race_id.in_(sa.select(races.c.id).where(here)))


async def _add_up(db: Connection, results: sa.ColumnElement[bool]) -> None:
    who, change = (race_results.c.server_id, race_results.c.user_id), race_results.c.rating_change
    totals = sa.select(*who, FIRST_RATING + sa.func.sum(change), sa.func.count())
    statement = insert(db, ratings).from_select(
        list(ratings.c), totals.where(results, change.is_not(None)).group_by(*who)
    )
    new, old = statement.excluded, ratings.c
    added = {"rating": old.rating + new.rating - FIRST_RATING, "races": old.races + new.races}
    await db.execute(
        statement.on_conflict_do_update(index_elements=list(ratings.primary_key), set_=added)
    )
