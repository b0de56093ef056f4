"""Races, their entrants and results, and each member's rating."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection, insert
from .games import Outcome
from .members import IS_LISTED
from .tables.games import games
from .tables.members import members
from .tables.players import players
from .tables.races import race_results, races, ratings


@dataclass(frozen=True)
class Race:
    id: int
    server_id: int
    level: str
    opened_at: datetime
    closes_at: datetime
    opener_id: int | None = None
    day: date | None = None
    """Of a sprint."""
    puzzle_id: int | None = None
    rated: bool = False


class Entrant(NamedTuple):
    user_id: int
    name: str
    outcome: str | None
    played_ms: int
    hints: int
    rating_change: int | None


class Rating(NamedTuple):
    mu: float
    sigma: float
    rating: int
    races: int


_RACES = sa.select(*(races.c[each.name] for each in fields(Race)))
_SPRINT = _RACES.where(
    races.c.server_id == sa.bindparam("server"), races.c.day == sa.bindparam("day")
)


async def _all(db: Connection, query: sa.Select[*tuple[Any, ...]]) -> list[Race]:
    return [Race(*row) for row in await db.execute(query)]


async def by_id(db: Connection, race_id: int, *, lock: bool = False) -> Race | None:
    """With `lock`, other processes that lock this race wait until the transaction ends."""
    query = _RACES.where(races.c.id == race_id)
    return next(iter(await _all(db, query.with_for_update() if lock else query)), None)


async def sprint(db: Connection, server_id: int, day: date) -> Race | None:
    rows = (await db.execute(_SPRINT, {"server": server_id, "day": day})).all()
    return Race(*rows[0]) if rows else None


async def open_in(db: Connection, server_id: int, now: datetime) -> list[Race]:
    query = _RACES.where(races.c.server_id == server_id, races.c.closes_at > now)
    return await _all(db, query.order_by(races.c.closes_at))


async def due(db: Connection, now: datetime, most: int) -> list[Race]:
    """Those that have closed and are yet to be rated, in the order that they closed."""
    query = _RACES.where(races.c.rated == sa.false(), races.c.closes_at <= now)
    return await _all(db, query.order_by(races.c.closes_at).limit(most))


async def add(db: Connection, race: Race) -> int:
    values = {name: value for name, value in vars(race).items() if name != "id"}
    race_id: int = (await db.execute(races.insert().returning(races.c.id), values)).scalar_one()
    return race_id


async def change(db: Connection, race_id: int, **values: Any) -> None:
    await db.execute(races.update().where(races.c.id == race_id).values(values))


async def drop_unstarted(db: Connection, race_id: int) -> None:
    await db.execute(races.delete().where(races.c.id == race_id, races.c.puzzle_id.is_(None)))


async def time_out(db: Connection, race: Race) -> None:
    """Ends the games still in play."""
    await db.execute(
        games.update()
        .where(games.c.race_id == race.id, games.c.outcome.is_(None))
        .values(outcome=Outcome.TIMED_OUT, finished_at=race.closes_at, version=games.c.version + 1)
    )


async def ended_games(db: Connection, race_id: int) -> list[tuple[int, int]]:
    """Each one's id and version."""
    ended = (games.c.race_id == race_id) & games.c.outcome.is_not(None)
    rows = await db.execute(sa.select(games.c.id, games.c.version).where(ended))
    return [(row.id, row.version) for row in rows]


async def entrants(db: Connection, race: Race, *, with_hidden: bool = False) -> list[Entrant]:
    """In the order that they started. Removed members are always left out."""
    member = (members.c.server_id == race.server_id) & (members.c.user_id == games.c.owner_id)
    result = (race_results.c.race_id == race.id) & (race_results.c.user_id == games.c.owner_id)
    query = (
        sa.select(games.c.owner_id, members.c.name, games.c.outcome, games.c.played_ms)
        .add_columns(games.c.hints, race_results.c.rating_change)
        .select_from(games)
        .join(members, member)
        .join(players, players.c.user_id == games.c.owner_id)
        .outerjoin(race_results, result)
        .where(games.c.race_id == race.id, ~members.c.removed if with_hidden else IS_LISTED)
    )
    return [Entrant(*row) for row in await db.execute(query.order_by(games.c.id))]


async def ratings_of(db: Connection, server_id: int, users: Collection[int]) -> dict[int, Rating]:
    query = sa.select(ratings.c.user_id, *(ratings.c[name] for name in Rating._fields)).where(
        ratings.c.server_id == server_id, ratings.c.user_id.in_(users)
    )
    return {row[0]: Rating(*row[1:]) for row in await db.execute(query)}


async def add_result(
    db: Connection, race: Race, user_id: int, rating: Rating, change: int, *, won: bool
) -> None:
    who = {"server_id": race.server_id, "user_id": user_id}
    await db.execute(
        race_results.insert().values(**who, race_id=race.id, won=won, rating_change=change)
    )
    statement = insert(db, ratings).values(**who, **rating._asdict())
    await db.execute(statement.on_conflict_do_update(index_elements=[*who], set_=rating._asdict()))


async def wins_of(db: Connection, user_id: int) -> Counter[str]:
    """By level."""
    query = sa.select(races.c.level).join(race_results, race_results.c.race_id == races.c.id)
    won = query.where(race_results.c.user_id == user_id, race_results.c.won)
    return Counter(await db.scalars(won))
