"""Races and their entrants."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Connection
from .games import Mode
from .members import is_listed
from .rows import add_numbered
from .tables.games import games
from .tables.members import members
from .tables.races import race_results, races

CHALLENGE = "challenge"
"""Stands for the level of a race whose puzzle a member chose."""


@dataclass(frozen=True)
class Race:
    id: int
    server_id: int
    level: str
    opened_at: datetime
    closes_at: datetime
    """When its entries end. Those who started late may still be running."""
    opener_id: int | None = None
    day: date | None = None
    """Of a sprint."""
    puzzle_id: int | None = None
    rated: bool = False
    closed_at: datetime | None = None
    """Set once nobody can enter and every game has ended."""
    event_id: int | None = None
    round: int | None = None

    @property
    def is_challenge(self) -> bool:
        return self.level == CHALLENGE

    @property
    def setter_id(self) -> int | None:
        """Who chose the puzzle of a challenge, and so cannot enter it."""
        return self.opener_id if self.is_challenge else None

    @property
    def is_scheduled(self) -> bool:
        """Whether the bot opened it, as a sprint or as a round of an event."""
        return self.day is not None or self.event_id is not None

    def takes_entries(self, now: datetime) -> bool:
        return self.closed_at is None and now < self.closes_at


def is_sealed(mode: str, closes_at: datetime | None) -> bool:
    """Whether a game's solution is secret even after its end, because its race has not closed."""
    return mode == Mode.RACE and closes_at is not None


class Entrant(NamedTuple):
    user_id: int
    name: str
    outcome: str | None
    played_ms: int
    hints: int
    rating_change: int | None
    started_at: datetime
    finished_at: datetime | None


_RACES = sa.select(*(races.c[each.name] for each in fields(Race)))
# Only a closed race is ever rated. Saying so lets these queries use the index of the few unrated.
_UNRATED = races.c.rated == sa.false()
_UNCLOSED = _UNRATED & races.c.closed_at.is_(None)
_RUNNING = games.c.outcome.is_(None)
_NEXT_VERSION = games.c.version + 1


async def _all(db: Connection, query: sa.Select[*tuple[Any, ...]]) -> list[Race]:
    return [Race(*row) for row in await db.execute(query)]


async def _first(db: Connection, query: sa.Select[*tuple[Any, ...]]) -> Race | None:
    return next(iter(await _all(db, query.limit(1))), None)


async def by_id(db: Connection, race_id: int, *, lock: bool = False) -> Race | None:
    """With `lock`, other processes that lock this race wait until the transaction ends."""
    query = _RACES.where(races.c.id == race_id)
    return await _first(db, query.with_for_update() if lock else query)


async def sprint(db: Connection, server_id: int, day: date) -> Race | None:
    return await _first(db, _RACES.filter_by(server_id=server_id, day=day))


async def rounds(db: Connection, event_id: int) -> list[Race]:
    return await _all(db, _RACES.where(races.c.event_id == event_id).order_by(races.c.round))


async def unclosed_in(db: Connection, server_id: int) -> list[Race]:
    """The one that closes soonest comes first."""
    query = _RACES.where(_UNCLOSED, races.c.server_id == server_id)
    return await _all(db, query.order_by(races.c.closes_at, races.c.id))


async def entered_by(db: Connection, server_id: int, user_id: int, most: int) -> list[Race]:
    """The races that the member entered last, the latest first."""
    query = _RACES.join(games, games.c.race_id == races.c.id).where(
        games.c.owner_id == user_id, races.c.server_id == server_id
    )
    return await _all(db, query.order_by(games.c.id.desc()).limit(most))


async def running_for(db: Connection, server_id: int, user_id: int, now: datetime) -> Race | None:
    """The latest race in which the member's clock is running."""
    query = _RACES.join(games, games.c.race_id == races.c.id).where(
        _RUNNING, games.c.owner_id == user_id, games.c.closes_at > now
    )
    query = query.where(races.c.server_id == server_id).order_by(games.c.id.desc())
    return await _first(db, query)


async def due(db: Connection, now: datetime) -> list[Race]:
    """The races whose entries have ended, and that have no game left running."""
    running = sa.exists().where(games.c.race_id == races.c.id, _RUNNING)
    query = _RACES.where(_UNCLOSED, races.c.closes_at <= now, ~running)
    return await _all(db, query.order_by(races.c.closes_at, races.c.id))


async def servers_to_rate(db: Connection) -> list[int]:
    query = sa.select(races.c.server_id).where(_UNRATED, races.c.closed_at.is_not(None))
    return list(await db.scalars(query.distinct()))


async def to_rate(db: Connection, server_id: int, most: int) -> list[Race]:
    """The server's races that have closed and are not rated, in the order that they closed."""
    query = _RACES.where(_UNRATED, races.c.closed_at.is_not(None), races.c.server_id == server_id)
    return await _all(db, query.order_by(races.c.closed_at, races.c.id).limit(most))


async def add(db: Connection, race: Race) -> int:
    return await add_numbered(db, races, vars(race))


async def change(db: Connection, race_id: int, **values: Any) -> None:
    await db.execute(races.update().where(races.c.id == race_id).values(values))


async def drop_unstarted(db: Connection, race_id: int) -> None:
    started = sa.exists().where(games.c.race_id == race_id)
    await db.execute(races.delete().where(races.c.id == race_id, ~started))


# Each of the next two raises the version of the games that it changes. Boards then redraw, and a
# move that was read before the change fails to save, where it would put the old closing time back.


async def extend_sprints(
    db: Connection, server_id: int, end_of: Callable[[date], datetime]
) -> None:
    """Call it when a server's schedule changes, since a sprint lasts as long as its day."""
    for race in await unclosed_in(db, server_id):
        if race.day and race.closes_at < (end := end_of(race.day)):
            await change(db, race.id, closes_at=end)
            shorter = (games.c.race_id == race.id) & _RUNNING & (games.c.closes_at < end)
            await db.execute(
                games.update().where(shorter).values(closes_at=end, version=_NEXT_VERSION)
            )


async def close(db: Connection, race_id: int, closed_at: datetime) -> list[tuple[int, int]]:
    """Unseals the race's games by clearing their closing times. Gives their ids and versions."""
    await change(db, race_id, closed_at=closed_at)
    theirs = games.update().where(games.c.race_id == race_id)
    unsealed = theirs.values(closes_at=None, version=_NEXT_VERSION)
    rows = await db.execute(unsealed.returning(games.c.id, games.c.version))
    return [(game_id, version) for game_id, version in rows]


class Progress(NamedTuple):
    """How far a race's games have come, hidden and removed members' included."""

    started: int = 0
    ended: int = 0
    last_end: datetime | None = None

    @property
    def all_ended(self) -> bool:
        return 0 < self.started == self.ended


async def progress(db: Connection, race_ids: Collection[int]) -> dict[int, Progress]:
    counts = (sa.func.count(), sa.func.count(games.c.outcome), sa.func.max(games.c.finished_at))
    query = sa.select(games.c.race_id, *counts).where(games.c.race_id.in_(race_ids))
    found = {
        row[0]: Progress(*row[1:]) for row in await db.execute(query.group_by(games.c.race_id))
    }
    return {race_id: found.get(race_id, Progress()) for race_id in race_ids}


async def entrants(db: Connection, race: Race, *, with_hidden: bool = False) -> list[Entrant]:
    """In the order that they started. Removed members are always left out."""
    member = (members.c.server_id == race.server_id) & (members.c.user_id == games.c.owner_id)
    listed = is_listed(race.server_id, games.c.owner_id)
    result = (race_results.c.race_id == race.id) & (race_results.c.user_id == games.c.owner_id)
    query = (
        sa.select(games.c.owner_id, members.c.name, games.c.outcome, games.c.played_ms)
        .add_columns(games.c.hints, race_results.c.rating_change)
        .add_columns(games.c.started_at, games.c.finished_at)
        .select_from(games)
        .join(members, member)
        .outerjoin(race_results, result)
        .where(games.c.race_id == race.id, ~members.c.removed if with_hidden else listed)
    )
    return [Entrant(*row) for row in await db.execute(query.order_by(games.c.id))]


async def wins_of(db: Connection, user_id: int) -> Counter[str]:
    """By level."""
    query = sa.select(races.c.level).join(race_results, race_results.c.race_id == races.c.id)
    won = query.where(race_results.c.user_id == user_id, race_results.c.won)
    return Counter(await db.scalars(won))
