"""The leaderboard of races. A row's `solved` is how many races have moved its rating."""

from datetime import datetime

import sqlalchemy as sa

from .database import Connection
from .scores import Standing, Wanted, ranked
from .tables.games import games
from .tables.races import race_results, races, ratings

_UNUSED = [sa.literal(0).label(name) for name in ("hints", "seconds")]


async def by_rating(
    db: Connection, server_id: int, since: datetime, wanted: Wanted
) -> list[Standing]:
    """Of the members who have started a race since then."""
    active = (
        sa.select(games.c.owner_id)
        .join(races, races.c.id == games.c.race_id)
        .where(races.c.server_id == server_id, races.c.closes_at > since)
        .where(games.c.started_at > since)
    )
    totals = sa.select(
        ratings.c.user_id,
        ratings.c.rating.label("points"),
        ratings.c.races.label("solved"),
        *_UNUSED,
    ).where(ratings.c.server_id == server_id, ratings.c.user_id.in_(active))
    return await ranked(db, server_id, totals, wanted)


async def by_gain(
    db: Connection, server_id: int, since: datetime, until: datetime, wanted: Wanted
) -> list[Standing]:
    """By the rating gained in the races that closed between those moments."""
    change = race_results.c.rating_change
    sums = sa.func.sum(change).label("points"), sa.func.count().label("solved")
    totals = (
        sa.select(race_results.c.user_id, *sums, *_UNUSED)
        .join(races, races.c.id == race_results.c.race_id)
        .where(races.c.server_id == server_id, change.is_not(None))
        .where(races.c.closed_at >= since, races.c.closed_at < until)
        .group_by(race_results.c.user_id)
    )
    return await ranked(db, server_id, totals, wanted)
