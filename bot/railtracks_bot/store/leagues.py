"""Each server's league: its week, and which division each member is in."""

from collections.abc import Collection, Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from .database import Connection
from .members import listed_names
from .rows import add_if_missing
from .tables.league import league_places as places
from .tables.league import leagues
from .tables.members import members
from .tables.scores import scores
from .tables.servers import servers

WEEK = timedelta(days=7)


class LeagueRow(NamedTuple):
    server_id: int
    week: date
    """The Monday of the first week that has not been settled."""
    divisions: int
    """0 in a week with no league."""
    members: int
    """How many were drawn, or have joined since."""
    due_at: datetime


def _of_week(server_id: int, week: date) -> sa.ColumnElement[bool]:
    return (places.c.server_id == server_id) & (places.c.week == week)


async def get(db: Connection, server_id: int) -> LeagueRow | None:
    row = (await db.execute(leagues.select().where(leagues.c.server_id == server_id))).first()
    return LeagueRow(*row) if row else None


async def lock(db: Connection, server_ids: Collection[int]) -> list[LeagueRow]:
    """Other processes that lock these leagues wait until the transaction ends."""
    query = leagues.select().where(leagues.c.server_id.in_(server_ids))
    rows = await db.execute(query.order_by(leagues.c.server_id).with_for_update())
    return [LeagueRow(*row) for row in rows]


async def add(db: Connection, league: LeagueRow) -> None:
    await add_if_missing(db, leagues, **league._asdict())


async def save(db: Connection, league: LeagueRow) -> None:
    this = leagues.c.server_id == league.server_id
    await db.execute(leagues.update().where(this).values(league._asdict()))


async def make_due(db: Connection, server_ids: Collection[int], now: datetime) -> None:
    """Call it when the end of a week, or its champion, may have changed."""
    for league in await lock(db, server_ids):
        await save(db, league._replace(due_at=now))


async def drop(db: Connection, server_id: int) -> None:
    for table in (leagues, places):
        await db.execute(table.delete().where(table.c.server_id == server_id))


async def due(db: Connection, now: datetime, most: int) -> list[int]:
    """The servers whose league is due, or that have a score and have never been looked at."""
    is_new = leagues.c.due_at.is_(None) & sa.exists().where(
        scores.c.server_id == servers.c.server_id
    )
    query = (
        sa.select(servers.c.server_id)
        .outerjoin(leagues, leagues.c.server_id == servers.c.server_id)
        .where(servers.c.left_at.is_(None), is_new | (leagues.c.due_at <= now))
    )
    return list(await db.scalars(query.limit(most)))


async def division_of(db: Connection, server_id: int, week: date, user_id: int) -> int | None:
    query = sa.select(places.c.division).where(_of_week(server_id, week))
    division: int | None = await db.scalar(query.where(places.c.user_id == user_id))
    return division


async def divisions_of(
    db: Connection, server_id: int, week: date, user_ids: Collection[int] | None = None
) -> dict[int, int]:
    """By user, for those given or else for everyone."""
    query = sa.select(places.c.user_id, places.c.division).where(_of_week(server_id, week))
    if user_ids is not None:
        query = query.where(places.c.user_id.in_(user_ids))
    return {row.user_id: row.division for row in await db.execute(query)}


async def count_divisions(db: Connection, server_id: int, week: date) -> int:
    query = sa.select(sa.func.max(places.c.division)).where(_of_week(server_id, week))
    return await db.scalar(query) or 0


async def names_in(db: Connection, server_id: int, week: date, division: int) -> dict[int, str]:
    """By user. Hidden and removed members are left out."""
    query = sa.select(places.c.user_id).filter_by(server_id=server_id, week=week, division=division)
    return await listed_names(db, server_id, list(await db.scalars(query)))


async def add_places(
    db: Connection, server_id: int, week: date, divisions: Mapping[int, int]
) -> None:
    """`divisions` is by user."""
    common = {"server_id": server_id, "week": week}
    if rows := [common | {"user_id": user, "division": n} for user, n in divisions.items()]:
        await db.execute(places.insert(), rows)


async def drop_spare_places(db: Connection, server_id: int, week: date) -> None:
    """Drops the weeks before last, and whoever used `forget` while `week` was being drawn."""
    here = places.c.server_id == server_id
    await db.execute(places.delete().where(here, places.c.week < week - WEEK))
    known = sa.exists().where(
        members.c.server_id == server_id, members.c.user_id == places.c.user_id
    )
    await db.execute(places.delete().where(_of_week(server_id, week), ~known))
