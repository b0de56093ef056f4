"""Stored puzzles. One waits in stock until it is given a date or a place in practice."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from .database import Connection
from .rows import insert
from .tables.games import games, puzzles
from .tables.members import members
from .tables.races import races


class Series(StrEnum):
    STOCK = "stock"
    DAILY = "daily"
    EXPRESS = "express"
    GUEST = "guest"
    PRACTICE = "practice"
    CUSTOM = "custom"
    LESSON = "lesson"
    RACE = "race"
    SPRINT = "sprint"
    SHARED = "shared"


@dataclass(frozen=True, eq=False)
class PuzzleRow:
    id: int
    kind: str
    """Of game: see `play.games.service.KINDS`."""
    series: Series
    name: str
    """Which of its series it is: a daily, a topic, a lesson or a size. Stored as `level`."""
    day: date | None
    body: dict[str, Any]
    size: int | None = None
    """Of practice that is not its level's usual size."""


_COLUMNS = [puzzles.c[name] for name in ("id", "kind", "series", "level", "day", "body", "size")]


def _read(row: sa.Row[*tuple[Any, ...]]) -> PuzzleRow:
    return PuzzleRow(row.id, row.kind, Series(row.series), row.level, row.day, row.body, row.size)


async def _first(db: Connection, *conditions: sa.ColumnElement[bool]) -> PuzzleRow | None:
    query = sa.select(*_COLUMNS).where(*conditions).order_by(puzzles.c.id).limit(1)
    row = (await db.execute(query)).first()
    return None if row is None else _read(row)


def _of(series: Series, name: str) -> sa.ColumnElement[bool]:
    return (puzzles.c.series == series) & (puzzles.c.level == name)


async def by_id(db: Connection, puzzle_id: int) -> PuzzleRow | None:
    return await _first(db, puzzles.c.id == puzzle_id)


async def by_day(db: Connection, series: Series, name: str, day: date) -> PuzzleRow | None:
    return await _first(db, _of(series, name), puzzles.c.day == day)


async def by_digest(db: Connection, digest: str) -> PuzzleRow | None:
    return await _first(db, puzzles.c.digest == digest)


async def has_fingerprint(db: Connection, fingerprint: str) -> bool:
    return await _first(db, puzzles.c.fingerprint == fingerprint) is not None


async def dated_from(db: Connection, kind: str, series: Series, first: date) -> list[PuzzleRow]:
    query = sa.select(*_COLUMNS).where(
        puzzles.c.series == series, puzzles.c.kind == kind, puzzles.c.day >= first
    )
    return list(map(_read, await db.execute(query)))


async def in_open_races(
    db: Connection, fingerprint: str, user_id: int | None, most: int
) -> list[PuzzleRow]:
    """First any with that fingerprint, then those of that player's servers, then the newest."""
    theirs = sa.exists().where(
        members.c.server_id == races.c.server_id, members.c.user_id == user_id
    )
    # A challenge may be the morning paper's puzzle, which others are free to enter for themselves.
    could_enter = theirs & races.c.opener_id.is_distinct_from(user_id)
    is_secret = (races.c.level != "challenge") | could_enter
    query = (
        sa.select(*_COLUMNS)
        .join(races, races.c.puzzle_id == puzzles.c.id)
        .where(~races.c.rated, races.c.closed_at.is_(None), is_secret)
        .order_by((puzzles.c.fingerprint == fingerprint).desc(), theirs.desc(), races.c.id.desc())
    )
    return list(map(_read, await db.execute(query.limit(most))))


async def unplayed_practice(
    db: Connection, name: str, user_id: int, size: int | None = None
) -> PuzzleRow | None:
    played = sa.exists().where(games.c.owner_id == user_id, games.c.puzzle_id == puzzles.c.id)
    return await _first(db, _of(Series.PRACTICE, name), puzzles.c.size == size, ~played)


async def add(
    db: Connection,
    kind: str,
    series: Series,
    name: str,
    body: dict[str, Any],
    *,
    fingerprint: str | None = None,
    digest: str | None = None,
    size: int | None = None,
) -> int | None:
    """Its id, or None if one with that digest is there."""
    statement = insert(db, puzzles).values(
        kind=kind,
        series=series,
        level=name,
        body=body,
        fingerprint=fingerprint,
        digest=digest,
        size=size,
    )
    puzzle_id: int | None = await db.scalar(
        statement.on_conflict_do_nothing().returning(puzzles.c.id)
    )
    return puzzle_id


async def in_stock(db: Connection) -> dict[str, int]:
    counts = sa.select(puzzles.c.level, sa.func.count()).where(puzzles.c.series == Series.STOCK)
    return {row[0]: row[1] for row in await db.execute(counts.group_by(puzzles.c.level))}


async def take_from_stock(
    db: Connection, series: Series, name: str, day: date | None = None
) -> int | None:
    """The id of the puzzle taken. None if there was none, or another process was first."""
    spare = await _first(db, _of(Series.STOCK, name))
    if spare is None:
        return None
    still_spare = (puzzles.c.id == spare.id) & (puzzles.c.series == Series.STOCK)
    with suppress(sa.exc.IntegrityError):
        taken = await db.execute(puzzles.update().where(still_spare).values(series=series, day=day))
        return spare.id if taken.rowcount else None
    return None
