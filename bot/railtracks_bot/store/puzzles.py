"""Stored puzzles. One waits in stock until it is given a date or a place in practice."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from .database import Connection, insert
from .tables import games, puzzles


class Series(StrEnum):
    STOCK = "stock"
    DAILY = "daily"
    GUEST = "guest"
    PRACTICE = "practice"
    CUSTOM = "custom"
    LESSON = "lesson"


@dataclass(frozen=True, eq=False)
class PuzzleRow:
    id: int
    series: Series
    level: str
    """A level, `railz`, a lesson's key, or `custom`."""
    day: date | None
    body: dict[str, Any]


_ENTRIES = sa.select(puzzles.c.id, puzzles.c.series, puzzles.c.level, puzzles.c.day, puzzles.c.body)


async def _first(db: Connection, *conditions: sa.ColumnElement[bool]) -> PuzzleRow | None:
    rows = await db.execute(_ENTRIES.where(*conditions).order_by(puzzles.c.id).limit(1))
    row = rows.first()
    return (
        None if row is None else PuzzleRow(row.id, Series(row.series), row.level, row.day, row.body)
    )


def _of(series: Series, level: str) -> sa.ColumnElement[bool]:
    return (puzzles.c.series == series) & (puzzles.c.level == level)


async def by_id(db: Connection, puzzle_id: int) -> PuzzleRow | None:
    return await _first(db, puzzles.c.id == puzzle_id)


async def by_day(db: Connection, series: Series, level: str, day: date) -> PuzzleRow | None:
    return await _first(db, _of(series, level), puzzles.c.day == day)


async def by_digest(db: Connection, digest: str) -> PuzzleRow | None:
    return await _first(db, puzzles.c.digest == digest)


async def by_fingerprint(db: Connection, fingerprint: str, *among: Series) -> PuzzleRow | None:
    return await _first(db, puzzles.c.fingerprint == fingerprint, puzzles.c.series.in_(among))


async def unplayed_practice(db: Connection, level: str, user_id: int) -> PuzzleRow | None:
    played = sa.exists().where(games.c.user_id == user_id, games.c.puzzle_id == puzzles.c.id)
    return await _first(db, _of(Series.PRACTICE, level), ~played)


async def add(
    db: Connection,
    series: Series,
    level: str,
    body: dict[str, Any],
    *,
    fingerprint: str | None = None,
    digest: str | None = None,
) -> None:
    statement = insert(db, puzzles).values(
        series=series, level=level, body=body, fingerprint=fingerprint, digest=digest
    )
    await db.execute(statement.on_conflict_do_nothing())


async def in_stock(db: Connection) -> dict[str, int]:
    counts = sa.select(puzzles.c.level, sa.func.count()).where(puzzles.c.series == Series.STOCK)
    return {row[0]: row[1] for row in await db.execute(counts.group_by(puzzles.c.level))}


async def take_from_stock(db: Connection, series: Series, level: str, day: date | None) -> bool:
    """False if the stock is empty. If another process filled the day first, its choice stands."""
    spare = await _first(db, _of(Series.STOCK, level))
    if spare is None:
        return False
    still_spare = (puzzles.c.id == spare.id) & (puzzles.c.series == Series.STOCK)
    with suppress(sa.exc.IntegrityError):
        await db.execute(puzzles.update().where(still_spare).values(series=series, day=day))
    return True
